/** A result in words. */
import { MAX_BODIES } from '../../index.ts';
import type { Hardware, SceneResult } from '../../measure/index.ts';
import type { Work } from './probe.ts';
import { FRAME_MS, holds60 } from './search.ts';

/** A ramp's outcome: its figure, and a line that qualifies it. */
export function describeRamp(scene: SceneResult, work: Work): [figure: string, detail: string] {
  const most = work === 'drawn' ? scene.mostDrawn : scene.mostColliding;
  const samples = scene.samples.filter((sample) => sample.work === work);
  if (most === undefined) return ['–', ''];
  const [best] = most > 0 ? samples.filter(({ count }) => count === most) : samples.sort(fastestFirst);
  if (!best) return ['None', ''];
  const { threads, fps = 0, count } = best;
  const engine = threads && `SIMD ${scene.simd ? 'on' : 'off'}, ${threads} thread${threads === 1 ? '' : 's'}`;
  const limit = most === MAX_BODIES && "the engine's limit";
  const nearest = most === 0 && `at best ${Math.floor(fps)} fps, with ${count.toLocaleString('en')}`;
  return [
    most > 0 ? most.toLocaleString('en') : 'None',
    [nearest, limit, engine].filter(Boolean).join(' · '),
  ];
}

function fastestFirst(a: { fps?: number }, b: { fps?: number }): number {
  return (b.fps ?? 0) - (a.fps ?? 0);
}

export function describeHardware({ cores, gpu, screen, canvas }: Hardware): string {
  const parts = [
    `${cores} core${cores === 1 ? '' : 's'}`,
    gpu && `${gpu.name} · ${gpu.feed} feed`,
    canvas && `${canvas.width} × ${canvas.height} pixels drawn`,
    screen?.refreshHz && `${screen.refreshHz} Hz`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Why no count can hold, if the screen is the reason. */
export function describeSlowScreen({ screen }: Hardware): string | undefined {
  const interval = screen?.refreshHz ? 1000 / screen.refreshHz : FRAME_MS;
  if (holds60([interval, interval])) return undefined;
  return `With nothing to do, the browser gave only ${screen?.refreshHz} frames a second. A slow screen, a power saver or another program can cause that.`;
}
