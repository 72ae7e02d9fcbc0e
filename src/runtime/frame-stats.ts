/**
 * The last few seconds of frames, unsmoothed, so that a single spike stays visible.
 * Recording is a few array writes. The sums are made only when someone asks.
 */

/** Frames kept: two seconds on a 240 Hz screen, and enough for a 99th percentile to mean something. */
const KEPT_FRAMES = 480;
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

export class FrameStats {
  /** Fixed steps and frames recorded so far. */
  steps = 0;
  frames = 0;
  private readonly stepLengthMs: number;
  private readonly intervals = new Float32Array(KEPT_FRAMES);
  private readonly stepCounts = new Float32Array(KEPT_FRAMES);
  private readonly stepCosts = new Float32Array(KEPT_FRAMES);
  private readonly drawCosts = new Float32Array(KEPT_FRAMES);
  private readonly sorted = new Float32Array(KEPT_FRAMES);
  private readonly figures = { fps: 0, frameMs: 0, p99Ms: 0, worstMs: 0, stepMs: 0, drawMs: 0, speed: 0 };

  constructor(stepSeconds: number) {
    this.stepLengthMs = stepSeconds * 1000;
  }

  /** Adds a frame that came `intervalMs` after the one before, and whose steps took `stepsMs` in all. */
  record(intervalMs: number, steps: number, stepsMs: number, drawMs: number): void {
    const slot = this.frames++ % KEPT_FRAMES;
    this.steps += steps;
    this.intervals[slot] = intervalMs;
    this.stepCounts[slot] = steps;
    this.stepCosts[slot] = stepsMs;
    this.drawCosts[slot] = drawMs;
  }

  /** The interval of the frame `age` frames before the latest, or 0 if it isn't kept. */
  interval(age: number): number {
    if (age >= Math.min(this.frames, KEPT_FRAMES)) return 0;
    return this.intervals[(this.frames - 1 - age) % KEPT_FRAMES];
  }

  /** Figures over about the last second. Every call fills and returns the same object. */
  summary(): Readonly<FrameSummary> {
    const { figures, sorted } = this;
    const kept = Math.min(this.frames, KEPT_FRAMES);
    let frames = 0;
    let elapsed = 0;
    let steps = 0;
    let stepCost = 0;
    let drawCost = 0;
    while (frames < kept && elapsed < WINDOW_MS) {
      const slot = (this.frames - ++frames) % KEPT_FRAMES;
      elapsed += this.intervals[slot];
      steps += this.stepCounts[slot];
      stepCost += this.stepCosts[slot];
      drawCost += this.drawCosts[slot];
    }
    if (elapsed === 0) return figures;
    // Slots not yet used hold 0, and so sort below every real frame.
    sorted.set(this.intervals);
    sorted.sort();
    figures.fps = (frames * 1000) / elapsed;
    figures.frameMs = elapsed / frames;
    figures.p99Ms = sorted[KEPT_FRAMES - 1 - Math.floor(kept / 100)];
    figures.worstMs = sorted[KEPT_FRAMES - 1];
    figures.stepMs = steps > 0 ? stepCost / steps : 0;
    figures.drawMs = drawCost / frames;
    figures.speed = (steps * this.stepLengthMs) / elapsed;
    return figures;
  }
}
