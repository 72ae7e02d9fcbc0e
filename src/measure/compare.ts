/** What a result has in common with an earlier one, whether the command or the benchmark page wrote them. */
import type { BenchmarkResult, Hardware, Sample, SceneResult } from './result.ts';

/** The benchmark page's longest warm-up. Even a large flood has landed by then, and a trial still takes under 15 s. */
export const MAX_PAGE_WARM_UP_STEPS = 900;
/** A change in a step's time that is smaller than this share is within what two runs of the same code differ by. */
export const STEP_NOISE = 0.05;
const FRAME_MS = 1000 / 60;
/** The phases of a frame that aren't the step's. */
const DRAWING = ['draw', 'gpu'];

/** The sum of the step's phases: the one time that a sample of frames shares with a sample of steps. */
export function physicsMs({ phaseMs }: Sample): number {
  return Object.entries(phaseMs).reduce((sum, [phase, ms]) => (DRAWING.includes(phase) ? sum : sum + ms), 0);
}

/** The sample that timed a scene's step at `count`, or without one, the sample that stands for the scene. */
export function findStepped({ samples, mostColliding }: SceneResult, count?: number): Sample | undefined {
  const stepped = samples.filter(({ work }) => work !== 'drawn');
  if (count !== undefined) return stepped.find((sample) => sample.count === count);
  const fallingCounts = [...stepped].sort((a, b) => b.count - a.count);
  return (
    stepped.find((sample) => sample.work === 'step' || sample.count === mostColliding) ??
    // The page cuts short the warm-up of counts far past the limit.
    fallingCounts.find((sample) => physicsMs(sample) <= FRAME_MS) ??
    fallingCounts.at(-1)
  );
}

/** Sentences that a reader of any ratio against `old` should know. `describe` lists the parts of a set-up. */
export function listCaveats(
  old: BenchmarkResult,
  now: Hardware | undefined,
  describe: (hardware: Hardware) => string[],
): string[] {
  const caveats = [`Compared with Shellstorm ${old.shellstorm} on ${old.date.slice(0, 10)}.`];
  const unlike = now ? describe(old.hardware).filter((part) => !describe(now).includes(part)) : [];
  if (unlike.length > 0) caveats.push(`That run was on another set-up: ${unlike.join(' · ')}`);
  if (!old.valid) caveats.push(`That run was marked invalid: ${old.invalidReason ?? 'no reason given'}`);
  return caveats;
}

/** A ratio in words, such as "1.20× faster". A change by less than the share `noise` is none. */
export function describeRatio(ratio: number, noise: number, [above, below]: [string, string]): string {
  if (!(ratio > 0 && ratio < Infinity)) return 'no ratio';
  const larger = Math.max(ratio, 1 / ratio);
  return larger > 1 + noise ? `${larger.toFixed(2)}× ${ratio > 1 ? above : below}` : 'about the same';
}
