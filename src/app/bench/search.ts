/**
 * Finds the most bodies that hold 60 fps, from timed frames alone. Every frame takes one step, whatever the
 * screen's rate, and is judged against 1/60 s and not against the screen. So 144 Hz needs no special case.
 * Another program can slow any trial down, but none can speed one up. So a count holds once, and fails only twice.
 */
import { MAX_BODIES } from '../../index.ts';
import type { SceneResult } from '../../measure/index.ts';

export const FRAME_MS = 1000 / 60;
export const MIN_COUNT = 100;
/** Many enough to be drawn as dots. A few large, detailed bodies can cost a slow rasteriser more than these. */
const FIRST_COUNT = 16_000;
/** Frames may average a little longer than 1/60 s, which covers 59.94 Hz screens and a timer's noise. */
export const LIMIT_MS = 1.035 * FRAME_MS;
/** The largest and smallest ratios from one count to the next. */
const MAX_LEAP = 4;
const MIN_LEAP = 1.08;
/** The search ends when a count that holds and one that doesn't are within this ratio. */
export const PRECISION = 1.12;
/** A backstop for timings that contradict each other. */
const MAX_TRIALS = 28;

export interface Trial {
  readonly count: number;
  readonly holds: boolean;
  /** The time that a frame kept the main thread busy. Unlike its interval, it shows how much room is left. */
  readonly busyMs: number;
}

/** The mean time between frames. The worst one is forgiven, since the browser has work of its own. */
export function judgeFrames(intervalsMs: readonly number[]): number {
  const kept = [...intervalsMs].sort((a, b) => a - b).slice(0, -1);
  return kept.reduce((sum, ms) => sum + ms, 0) / kept.length;
}

/** Whether frames came at 60 a second. */
export function holds60(intervalsMs: readonly number[]): boolean {
  return judgeFrames(intervalsMs) <= LIMIT_MS;
}

/** Less work can't be slower, so if clearly fewer bodies were drawn than collided, something else had the machine. */
export function isContradictory({ mostDrawn = Infinity, mostColliding = 0 }: SceneResult): boolean {
  return mostDrawn * PRECISION < mostColliding;
}

/** The largest count that held, or 0. */
export function mostHeld(trials: readonly Trial[]): number {
  return Math.max(0, ...trials.filter(({ holds }) => holds).map(({ count }) => count));
}

/** The counts that failed since the last one to fail and then hold, which casts doubt on all before it. */
function failedCounts(trials: readonly Trial[]): number[] {
  let failed: number[] = [];
  for (const { count, holds } of trials) {
    if (!holds) failed.push(count);
    else if (failed.includes(count)) failed = [];
  }
  return failed;
}

/** The count to try next, or undefined when the search is over. */
export function nextCount(trials: readonly Trial[]): number | undefined {
  if (trials.length === 0) return FIRST_COUNT;
  const low = mostHeld(trials);
  const failed = failedCounts(trials);
  const high = Math.min(...failed);
  if (low === MAX_BODIES || trials.length >= MAX_TRIALS) return undefined;
  // The second try comes last, when a slow spell is most likely to be over.
  if (high <= Math.max(low * PRECISION, MIN_COUNT))
    return failed.filter((count) => count === high).length === 1 ? high : undefined;
  if (low === 0) return tidy(high / MAX_LEAP);

  // Work grows about as the count does. A guess well past a count that failed means that drawing ran out first.
  const busyMs = trials.find(({ count, holds }) => holds && count === low)?.busyMs ?? 0;
  const guess = low * Math.max(FRAME_MS / busyMs, MIN_LEAP);
  if (guess > high * PRECISION) return tidy(Math.sqrt(low * high));
  return tidy(Math.min(guess, low * MAX_LEAP, high / MIN_LEAP));
}

/** Three digits are more than the search resolves. */
function tidy(count: number): number {
  return Math.min(Math.max(Number(count.toPrecision(3)), MIN_COUNT), MAX_BODIES);
}
