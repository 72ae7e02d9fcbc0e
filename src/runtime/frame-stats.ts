/**
 * The last few seconds of frames, unsmoothed, so that a single spike stays visible. Every mean is taken over
 * the same frames, so the figures add up. Recording is a few array writes. The sums are made only on request.
 */

/** Frames kept: two seconds on a 240 Hz screen, and enough for a 99th percentile to mean something. */
export const KEPT_FRAMES = 480;
/** The span that rates and means are taken over, in ms. */
const WINDOW_MS = 1000;

export interface FrameSummary {
  fps: number;
  /** The mean time from one frame to the next. */
  frameMs: number;
  /** The 99th percentile and the maximum of that time, over all the frames kept. */
  p99Ms: number;
  worstMs: number;
  /** The mean cost of one fixed step, and of submitting one frame. */
  stepMs: number;
  drawMs: number;
  /** Simulated time over real time: 1 when the simulation keeps up, 0 when it is paused. */
  speed: number;
}

/** A world and a renderer, as far as their own timings go. */
export interface Timed {
  world?(): { readonly stats: { readonly stepMs: number; readonly phaseMs: Times } } | undefined;
  renderer?: { readonly stats: { readonly gpuMs: number | undefined } };
}

type Times = Readonly<Record<string, number>>;

/** A value for each frame kept, and a slot for the frame under way. */
const SLOTS = KEPT_FRAMES + 1;
const series = (): Float64Array => new Float64Array(SLOTS);

export class FrameStats {
  /** Fixed steps and frames recorded so far. */
  steps = 0;
  frames = 0;
  private readonly stepLengthMs: number;
  private readonly intervals = series();
  private readonly stepCounts = series();
  private readonly stepCosts = series();
  private readonly drawCosts = series();
  private readonly gpuCosts = series();
  private readonly phaseCosts: Record<string, Float64Array> = {};
  private readonly sorted = new Float64Array(KEPT_FRAMES);
  private readonly figures = { fps: 0, frameMs: 0, p99Ms: 0, worstMs: 0, stepMs: 0, drawMs: 0, speed: 0 };
  private timed: Timed = {};
  /** A world updates this object in place, so another object means another world. */
  private phases: Times | undefined;
  /** The frame that first sees the world, which is no change of world. */
  private firstFollowed = 0;
  private stepRecorded = false;
  private running = true;
  /** The first frame of this world, and the first since the simulation last stopped or started. */
  private firstKept = 0;
  private firstAveraged = 0;

  constructor(stepSeconds: number) {
    this.stepLengthMs = stepSeconds * 1000;
  }

  /**
   * Records the world's phases and the GPU's time as well, and starts afresh whenever the world is replaced.
   * It lasts until the next call, or until the function that it returns is called.
   */
  follow(timed: Timed): () => void {
    this.timed = timed;
    this.firstFollowed = this.frames + 1;
    return (): void => {
      if (this.timed === timed) this.follow({});
    };
  }

  /** Says whether simulated time passes. The means start afresh when that changes. */
  setRunning(running: boolean): void {
    if (running !== this.running) this.firstAveraged = this.frames;
    this.running = running;
  }

  /** Adds the phases of a step that has just taken `ms`. Without it, `record` sees only a frame's last step. */
  recordStep(ms: number): void {
    this.stepRecorded = true;
    const stats = this.timed.world?.()?.stats;
    // A world's step lies inside this one. A longer time is left from an earlier step: the world stood still.
    if (!stats || stats.stepMs > ms) return;
    for (const phase in stats.phaseMs) {
      this.phaseCosts[phase] ??= series();
      this.phaseCosts[phase][this.frames % SLOTS] += stats.phaseMs[phase];
    }
  }

  /** Adds a frame that came `intervalMs` after the one before, and whose steps took `stepsMs` in all. */
  record(intervalMs: number, steps: number, stepsMs: number, drawMs: number): void {
    if (steps > 0 && !this.stepRecorded) this.recordStep(stepsMs);
    this.stepRecorded = false;
    const slot = this.frames++ % SLOTS;
    this.steps += steps;
    this.intervals[slot] = intervalMs;
    this.stepCounts[slot] = steps;
    this.stepCosts[slot] = stepsMs;
    this.drawCosts[slot] = drawMs;
    this.gpuCosts[slot] = this.timed.renderer?.stats.gpuMs ?? 0;
    for (const phase in this.phaseCosts) this.phaseCosts[phase][this.frames % SLOTS] = 0;

    // This frame's interval holds the building of the new world, so it goes with the old one.
    const phases = this.timed.world?.()?.stats.phaseMs;
    if (phases !== this.phases && this.frames > this.firstFollowed)
      this.firstKept = this.firstAveraged = this.frames;
    this.phases = phases;
  }

  /** The interval of the frame `age` frames before the latest, or 0 if it isn't kept. */
  interval(age: number): number {
    return age < this.kept ? this.intervals[(this.frames - 1 - age) % SLOTS] : 0;
  }

  /** What that frame's steps took in all. */
  stepsMs(age: number): number {
    return age < this.kept ? this.stepCosts[(this.frames - 1 - age) % SLOTS] : 0;
  }

  /** Figures over about the last second. Every call fills and returns the same object. */
  summary(): Readonly<FrameSummary> {
    const { figures, sorted, kept } = this;
    const frames = this.averaged;
    for (let age = 0; age < KEPT_FRAMES; age++) sorted[age] = this.interval(age);
    sorted.sort();
    const elapsed = this.sum(this.intervals);
    const simulated = this.running ? this.sum(this.stepCounts) * this.stepLengthMs : 0;
    figures.fps = divide(frames * 1000, elapsed);
    figures.frameMs = divide(elapsed, frames);
    figures.p99Ms = sorted[KEPT_FRAMES - 1 - Math.floor(kept / 100)];
    figures.worstMs = sorted[KEPT_FRAMES - 1];
    figures.stepMs = divide(this.sum(this.stepCosts), this.sum(this.stepCounts));
    figures.drawMs = divide(this.sum(this.drawCosts), frames);
    // Steps come whole, so a span can hold a fraction of one more than its time.
    figures.speed = Math.min(divide(simulated, elapsed), 1);
    return figures;
  }

  /** One phase's part of the summary's `stepMs`. */
  phaseMs(phase: string): number {
    const costs = this.phaseCosts[phase];
    return costs ? divide(this.sum(costs), this.sum(this.stepCounts)) : 0;
  }

  /** The GPU's mean time for the summary's frames. */
  gpuMs(): number {
    return divide(this.sum(this.gpuCosts), this.averaged);
  }

  private get kept(): number {
    return Math.min(this.frames - this.firstKept, KEPT_FRAMES);
  }

  /** How many of the latest frames the means are taken over. */
  private get averaged(): number {
    const most = Math.min(this.frames - this.firstAveraged, KEPT_FRAMES);
    let frames = 0;
    for (let elapsed = 0; frames < most && elapsed < WINDOW_MS; ) elapsed += this.interval(frames++);
    return frames;
  }

  private sum(values: Float64Array): number {
    let total = 0;
    for (let age = this.averaged; age > 0; age--) total += values[(this.frames - age) % SLOTS];
    return total;
  }
}

function divide(total: number, count: number): number {
  return count > 0 ? total / count : 0;
}
