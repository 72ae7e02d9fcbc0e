/**
 * Chooses the resolution from frame times. No browser says why a frame was late, so each change is a trial: a lower
 * resolution stays only if frames got quicker, and a higher one only if they didn't get slower. A trial that fails
 * isn't made again until the load has changed or a wait has passed, which grows, so the picture holds still.
 */
import type { FrameStats } from './frame-stats.ts';

/** Each has half the pixels of the one before. */
const LEVELS = [1, 0.7, 0.5];
/** Frames are late if their mean is this many times the target. */
const LATE = 1.05;
/** Frames are judged in spans of at least this much, without the worst, so that one hitch changes nothing. */
const SPAN = { ms: 400, frames: 5 };
/** Late spans in a row before the resolution falls, and the spans in which the lowest may show a gain. */
const LATE_SPANS = 2;
const TRIAL_SPANS = 3;
/** The frames after a change that aren't judged: they resize the canvas, or wait for earlier ones. */
const SETTLING_FRAMES = 3;
/** From this share of a frame, the steps are what holds it back. Below this share, the GPU isn't. */
const STEPS_SHARE = 0.75;
const GPU_SHARE = 0.1;
/** A lower resolution must make frames this much quicker. A higher one may make them this much slower. */
const MIN_GAIN = 1.08;
const MAX_LOSS = 1.03;
/** A time that has changed by this factor means another load. */
const NEW_LOAD = 1.3;
/** In ms: the waits before a higher resolution is tried, and the first after a lower one was of no use. */
const RISE_WAIT = { min: 4000, max: 64_000 };
const FALL_WAIT_MS = 30_000;
/** A failed trial multiplies its wait by this, and a lighter load divides the wait for a rise by this. */
const BACK_OFF = 4;
const HURRY = 8;
/** A rise that is undone sooner than this, in ms, has failed. */
const PROBATION_MS = 120_000;

export interface AutoResolutionOptions {
  /** The resolutions to choose from, falling, and starting with the first. Default: 1, 0.7 and 0.5. */
  levels?: readonly number[];
  /** The frame rate to hold. Default: 60. */
  fps?: number;
}

/** The means of a span of frames. `gpuMs` is NaN without a timer. */
interface Load {
  frameMs: number;
  stepsMs: number;
  gpuMs: number;
}

export class AutoResolution {
  private readonly levels: readonly number[];
  private readonly targetMs: number;
  private level = 0;
  /** The sum of the intervals that have been seen: the only clock. */
  private time = 0;
  private lastFrame = 0;
  private settling = SETTLING_FRAMES;
  private readonly span = { frames: 0, ms: 0, worstMs: 0, stepsMs: 0, gpuMs: 0 };
  private readonly load: Load = { frameMs: 0, stepsMs: 0, gpuMs: 0 };
  /** The change that is being judged: the level that it left, and the frame time there. */
  private trial: { from: number; frameMs: number } | undefined;
  /** The late spans in a row so far, and the best of their frame times. */
  private readonly late = { spans: 0, frameMs: 0 };
  /** Spans that have been judged at this level. */
  private spans = 0;
  /** When this level was chosen, and the first load after that. */
  private chosenAt = 0;
  private firstLoad: Load | undefined;
  /** When the load was last no lighter than that. */
  private heavyAt = 0;
  private riseWaitMs = RISE_WAIT.min;
  private roseAt = Number.NEGATIVE_INFINITY;
  /** The frame time that a lower resolution didn't help, and until when that is believed. */
  private readonly futile = { frameMs: 0, until: 0, waitMs: FALL_WAIT_MS };

  constructor({ levels = LEVELS, fps = 60 }: AutoResolutionOptions = {}) {
    const falls = (level: number, i: number): boolean => level > 0 && level <= 1 && !(level >= levels[i - 1]);
    if (!(Array.isArray(levels) && levels.length > 0 && levels.every(falls))) {
      throw new RangeError(`levels must be falling numbers above 0 and at most 1, got [${levels}]`);
    }
    if (!(fps > 0 && fps < Infinity)) throw new RangeError(`fps must be a number above 0, got ${fps}`);
    this.levels = [...levels];
    this.targetMs = 1000 / fps;
  }

  /**
   * Call it once a frame, before `renderer.begin`. Returns the resolution to draw with.
   * @param gpuMs The renderer's `stats.gpuMs`, which spares some trials.
   */
  update(stats: FrameStats, gpuMs: number = Number.NaN): number {
    const passed = stats.frames - this.lastFrame;
    this.lastFrame = stats.frames;
    // Frames that weren't seen here may have been drawn at another resolution, and another world has another load.
    if (passed > 1 || stats.interval(0) === 0) this.interrupt();
    else if (passed === 1) this.record(stats.interval(0), stats.stepsMs(0), gpuMs);
    return this.levels[this.level];
  }

  private interrupt(): void {
    this.late.spans = 0;
    this.settling = SETTLING_FRAMES;
    this.clearSpan();
  }

  private clearSpan(): void {
    const { span } = this;
    span.frames = span.ms = span.worstMs = span.stepsMs = span.gpuMs = 0;
  }

  private record(intervalMs: number, stepsMs: number, gpuMs: number): void {
    const { span, load } = this;
    this.time += intervalMs;
    if (this.settling > 0) {
      this.settling--;
      return;
    }
    span.frames++;
    span.ms += intervalMs;
    span.worstMs = Math.max(span.worstMs, intervalMs);
    span.stepsMs += stepsMs;
    span.gpuMs += gpuMs;
    if (span.frames < SPAN.frames || span.ms - span.worstMs < SPAN.ms) return;
    load.frameMs = (span.ms - span.worstMs) / (span.frames - 1);
    load.stepsMs = span.stepsMs / span.frames;
    load.gpuMs = span.gpuMs / span.frames;
    this.clearSpan();
    this.spans++;
    if (!this.trial) this.watch();
    else if (this.level > this.trial.from) this.judgeFall(this.trial.from, this.trial.frameMs);
    else this.judgeRise(this.trial.from, this.trial.frameMs);
  }

  private watch(): void {
    const { load, late, level } = this;
    this.firstLoad ??= { ...load };
    if (!this.isLighterThan(this.firstLoad)) this.heavyAt = this.time;
    if (this.mayFall()) {
      late.frameMs = late.spans++ === 0 ? load.frameMs : Math.min(late.frameMs, load.frameMs);
      if (late.spans < LATE_SPANS) return;
      this.trial = { from: level, frameMs: late.frameMs };
      this.moveTo(this.levelFor(late.frameMs));
    } else if (this.mayRise()) {
      this.trial = { from: level, frameMs: load.frameMs };
      this.moveTo(level - 1);
    } else late.spans = 0;
  }

  private judgeFall(from: number, beforeMs: number): void {
    const { load, futile } = this;
    if (!this.isLate(load) || load.frameMs * MIN_GAIN <= beforeMs) {
      this.backOff(this.time - this.roseAt < PROBATION_MS);
      this.choose(this.level);
    } else if (this.level < this.levels.length - 1 && this.isHeldByDrawing(load)) {
      // A screen shows frames on its own beat, which can hide a small gain.
      this.moveTo(this.level + 1);
    } else if (this.spans >= TRIAL_SPANS) {
      // Not sooner, as a new size may need new shaders.
      futile.frameMs = beforeMs;
      futile.until = this.time + futile.waitMs;
      futile.waitMs *= BACK_OFF;
      this.choose(from);
    }
  }

  private judgeRise(from: number, beforeMs: number): void {
    const holds = !this.isLate(this.load) || this.load.frameMs <= beforeMs * MAX_LOSS;
    const { firstLoad } = this;
    if (holds) this.roseAt = this.time;
    else this.backOff(true);
    this.choose(holds ? this.level : from);
    // A load that is still lighter, with more pixels, may well rise again.
    if (holds && firstLoad && this.isLighterThan(firstLoad)) this.firstLoad = firstLoad;
  }

  private backOff(hasFailed: boolean): void {
    this.riseWaitMs = hasFailed ? Math.min(this.riseWaitMs * BACK_OFF, RISE_WAIT.max) : RISE_WAIT.min;
  }

  private mayFall(): boolean {
    const { load, futile } = this;
    const change = Math.max(load.frameMs / futile.frameMs, futile.frameMs / load.frameMs);
    const isFutile = this.time < futile.until && change < NEW_LOAD;
    return this.level < this.levels.length - 1 && !isFutile && this.isHeldByDrawing(load);
  }

  private mayRise(): boolean {
    const { time, load, level, levels } = this;
    if (level === 0) return false;
    const hasRisen = this.roseAt === this.chosenAt;
    const waitMs = Math.max(this.riseWaitMs / (hasRisen ? BACK_OFF : 1), RISE_WAIT.min);
    const isLighter = time - this.heavyAt >= Math.max(waitMs / HURRY, RISE_WAIT.min / 2);
    const foreseenMs = load.gpuMs * (levels[level - 1] / levels[level]) ** 2;
    const isHeld = this.isHeldByDrawing(load);
    const isHopeless = isHeld || foreseenMs > Math.max(load.frameMs, this.targetMs);
    return (isLighter && !isHeld) || time - this.chosenAt >= (isHopeless ? RISE_WAIT.max : waitMs);
  }

  /** The highest level that would be on time, if pixels were all that a frame costs. */
  private levelFor(frameMs: number): number {
    const { levels, level } = this;
    let next = level + 1;
    while (next < levels.length - 1 && frameMs * (levels[next] / levels[level]) ** 2 > this.targetMs) next++;
    return next;
  }

  private isLate({ frameMs }: Load): boolean {
    return frameMs > this.targetMs * LATE;
  }

  private isHeldByDrawing(load: Load): boolean {
    const { frameMs, stepsMs, gpuMs } = load;
    // Steps that overrun a refresh make the frame wait for the next one.
    const stepsAloneMs = Math.ceil(stepsMs / this.targetMs) * this.targetMs;
    const isHeldBySteps = stepsMs > frameMs * STEPS_SHARE || frameMs <= stepsAloneMs * LATE;
    return this.isLate(load) && !isHeldBySteps && !(gpuMs < frameMs * GPU_SHARE);
  }

  private isLighterThan({ frameMs, gpuMs }: Load): boolean {
    return this.load.frameMs * NEW_LOAD < frameMs || this.load.gpuMs * NEW_LOAD < gpuMs;
  }

  /** Ends the trial. */
  private choose(level: number): void {
    this.trial = this.firstLoad = undefined;
    this.chosenAt = this.heavyAt = this.time;
    if (level !== this.level) this.moveTo(level);
  }

  private moveTo(level: number): void {
    this.level = level;
    this.spans = 0;
    this.interrupt();
  }
}
