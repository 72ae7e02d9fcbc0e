/** A result in words. */
import { MAX_BODIES } from '../../index.ts';
import {
  type BenchmarkResult,
  describeRatio,
  type Hardware,
  type Headline,
  physicsMs,
  type Sample,
  type SceneResult,
  STEP_NOISE,
} from '../../measure/index.ts';
import type { Work } from './probe.ts';
import { FRAME_MS, holds60, isContradictory, PRECISION } from './search.ts';

const NOT_RUN = 'not in the earlier run';

export type Cell = [figure: string, detail?: string, change?: string];

export function nameHeadline({ name, samples: [sample], canvas }: Headline): string {
  const count = sample?.count.toLocaleString('en');
  return `The ${name} of ${count}, at ${canvas.width} × ${canvas.height}`;
}

/** The first result's figures by name, each with its change since `old`. */
export function describeHeadline(headline: Headline, old?: BenchmarkResult): Record<string, Cell> {
  const [sample] = headline.samples;
  const before = old?.headline?.samples[0];
  const was = (read: (each: Sample) => number | undefined, unit: string): string | undefined => {
    const value = before && read(before);
    return value === undefined ? undefined : `was ${value.toFixed(1)} ${unit}`;
  };
  const { fps = 0, p99Ms, timed, phaseMs } = sample;
  const step = `step ${physicsMs(sample).toFixed(1)} ms · ${describeEngine(headline, sample)}`;
  return {
    'Frame rate': [`${fps.toFixed(1)} fps`, step, old && (was((each) => each.fps, 'fps') ?? NOT_RUN)],
    'p99 frame': [`${p99Ms.toFixed(1)} ms`, `of ${timed} frames`, was((each) => each.p99Ms, 'ms')],
    'GPU time':
      phaseMs.gpu === undefined
        ? ['Unknown', 'this browser has no GPU timer']
        : [`${phaseMs.gpu.toFixed(1)} ms`, 'median a frame', was((each) => each.phaseMs.gpu, 'ms')],
  };
}

/** A ramp's outcome: its figure, and a line that qualifies it. */
export function describeRamp(scene: SceneResult, work: Work): [figure: string, detail: string] {
  const most = mostOf(scene, work);
  const samples = scene.samples.filter((sample) => sample.work === work);
  if (most === undefined) return ['–', ''];
  const [best] = most > 0 ? samples.filter(({ count }) => count === most) : samples.sort(fastestFirst);
  if (!best) return ['None', ''];
  const { fps = 0, count } = best;
  const engine = describeEngine(scene, best);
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
  if (before === undefined) return NOT_RUN;
  const ratio = before > 0 && now > 0 && describeRatio(now / before, PRECISION - 1, ['more', 'fewer']);
  const unlike = work === 'colliding' && old?.simd !== scene.simd && `SIMD was ${old?.simd ? 'on' : 'off'}`;
  return [`was ${before > 0 ? before.toLocaleString('en') : 'none'}`, ratio, unlike]
    .filter(Boolean)
    .join(' · ');
}

/** A saved sandbox's step and frame rate. Each has a figure, a line that qualifies it, and its change since `old`. */
export function describeSavedRun(scene: SceneResult, old: BenchmarkResult | undefined): Cell[] {
  const [sample] = scene.samples;
  if (!sample) return [['–'], ['–']];
  const earlier = old?.scenes.find(({ name }) => name === scene.name);
  const before = earlier?.samples[0];
  const ms = (each: Sample): string => `${physicsMs(each).toFixed(2)} ms`;
  const fps = (each: Sample): string => `${each.fps?.toFixed(1)} fps`;
  const step: Cell = [
    ms(sample),
    `${sample.count.toLocaleString('en')} bodies · ${describeEngine(scene, sample)}`,
  ];
  const frames: Cell = [fps(sample), `p99 ${sample.p99Ms.toFixed(1)} ms a frame`];
  if (old && !before) step[2] = NOT_RUN;
  if (!before) return [step, frames];
  const change = (was: string, ratio: number): string =>
    `was ${was} · ${describeRatio(ratio, STEP_NOISE, ['faster', 'slower'])}`;
  const engine = describeEngine(earlier, before);
  step[2] = change(ms(before), physicsMs(before) / physicsMs(sample));
  if (engine !== describeEngine(scene, sample)) step[2] += ` · that had ${engine}`;
  // The command times no frames.
  if (before.fps) frames[2] = change(fps(before), Number(sample.fps) / before.fps);
  return [step, frames];
}

function describeEngine({ simd }: SceneResult, { threads }: Sample): string {
  return threads ? `SIMD ${simd ? 'on' : 'off'}, ${threads} thread${threads === 1 ? '' : 's'}` : '';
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

/** Why a run's counts can't be trusted, if they contradict each other. */
export function describeBusyMachine(scenes: readonly SceneResult[]): string | undefined {
  const names = scenes.filter(isContradictory).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return `The machine was busy: it drew fewer bodies than it collided in ${names.join(', ')}. Close other programs, and run again.`;
}

/** Explains a count of drawn bodies that is the lower, but only by what a ramp can't tell apart. */
export function describeTie(scene: SceneResult): string | undefined {
  const { name, mostDrawn = Infinity, mostColliding = 0 } = scene;
  if (mostDrawn >= mostColliding || isContradictory(scene)) return undefined;
  return `In ${name}, the two counts are too close to tell apart: drawing is the limit, or the machine was busy.`;
}
