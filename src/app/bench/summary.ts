/** A result in words. */
import { MAX_BODIES } from '../../index.ts';
import { describeRatio, type Hardware, type SceneResult } from '../../measure/index.ts';
import type { Work } from './probe.ts';
import { FRAME_MS, holds60, PRECISION } from './search.ts';

/** A ramp's outcome: its figure, and a line that qualifies it. */
export function describeRamp(scene: SceneResult, work: Work): [figure: string, detail: string] {
  const most = mostOf(scene, work);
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

/** A ramp's outcome against that of an earlier run, which may not have had the scene. */
export function describeChange(old: SceneResult | undefined, scene: SceneResult, work: Work): string {
  const [before, now] = [old && mostOf(old, work), mostOf(scene, work)];
  if (now === undefined) return '';
  if (before === undefined) return 'not in the earlier run';
  const ratio = before > 0 && now > 0 && describeRatio(now / before, PRECISION - 1, ['more', 'fewer']);
  const unlike = work === 'colliding' && old?.simd !== scene.simd && `SIMD was ${old?.simd ? 'on' : 'off'}`;
  return [`was ${before > 0 ? before.toLocaleString('en') : 'none'}`, ratio, unlike]
    .filter(Boolean)
    .join(' · ');
}

function mostOf(scene: SceneResult, work: Work): number | undefined {
  return work === 'drawn' ? scene.mostDrawn : scene.mostColliding;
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

/** All that makes one run's counts unlike another's. The measured refresh rate varies too much to count. */
export function describeSetUp(hardware: Hardware): string[] {
  return [...describeHardware({ ...hardware, screen: undefined }).split(' · '), hardware.runtime];
}

/** Why no count can hold, if the screen is the reason. */
export function describeSlowScreen({ screen }: Hardware): string | undefined {
  const interval = screen?.refreshHz ? 1000 / screen.refreshHz : FRAME_MS;
  if (holds60([interval, interval])) return undefined;
  return `With nothing to do, the browser gave only ${screen?.refreshHz} frames a second. A slow screen, a power saver or another program can cause that.`;
}
