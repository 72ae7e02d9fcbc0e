/**
 * The fixed-step loop. Real time is owed to the simulation and paid in whole steps, so its states don't depend
 * on the screen's refresh rate. What is left over places the drawing between the last two states.
 * Time that can't be paid is dropped: a heavy simulation runs slowly, and the page stays responsive.
 */
import { FrameStats } from './frame-stats.ts';

/** The most steps in one frame. With it the simulation keeps up with real time at 10 fps or more. */
const MAX_STEPS = 6;
/** A frame begins no further step once its steps have taken this long, in ms. */
const STEP_BUDGET_MS = 10;
/** Starting half a step in keeps a 60 Hz screen's jitter from giving frames of no step and of two. */
const START_PHASE = 0.5;

export interface LoopOptions {
  step(): void;
  /** `alpha` says how far to draw from the state before the last step (0) to the one after it (1). */
  draw(alpha: number): void;
  /** Runs at the start of each frame, paused or not: the place to read gamepads. */
  poll?(): void;
  /** Default: 1/60, the length of `world.step()`. */
  stepSeconds?: number;
  /** The clock that times the work, in ms. Default: `performance.now`. */
  now?(): number;
}

export class Loop {
  readonly stats: FrameStats;
  /** A paused loop still draws. */
  paused = false;
  /** Set it while `step` simulates nothing, so that the statistics give a speed of 0. */
  idle = false;
  private readonly options: LoopOptions;
  private readonly stepMs: number;
  private readonly now: () => number;
  /** Time owed, in steps. */
  private owed = START_PHASE;
  private singleSteps = 0;
  private lastTime = Number.NaN;
  private request = 0;

  constructor(options: LoopOptions) {
    const { stepSeconds = 1 / 60, now = (): number => performance.now() } = options;
    if (!(stepSeconds > 0 && stepSeconds < Infinity)) {
      throw new RangeError(`stepSeconds must be a number above 0, got ${stepSeconds}`);
    }
    this.options = options;
    this.stepMs = stepSeconds * 1000;
    this.now = now;
    this.stats = new FrameStats(stepSeconds);
  }

  /** Runs `frame` on every animation frame, until `stop` or until a callback throws. */
  start(): void {
    this.stop();
    if (typeof requestAnimationFrame !== 'function') {
      throw new Error(
        'start needs requestAnimationFrame, as in a page or its worker. Elsewhere, call frame(time)',
      );
    }
    // A worker has no document.
    globalThis.document?.addEventListener('visibilitychange', this.forgetTime);
    this.request = requestAnimationFrame(this.tick);
  }

  stop(): void {
    if (this.request === 0) return;
    globalThis.document?.removeEventListener('visibilitychange', this.forgetTime);
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.forgetTime();
  }

  /** Pauses, and takes exactly one more step. */
  stepOnce(): void {
    this.paused = true;
    this.singleSteps++;
  }

  /** One frame at `time`, in ms. Call it yourself to run the loop without a browser. */
  frame(time: number): void {
    const interval = time - this.lastTime;
    this.lastTime = time;
    this.options.poll?.();
    if (!this.paused && interval > 0) this.owed += interval / this.stepMs;
    if (interval >= 0) this.stats.setRunning(!this.paused && !this.idle);

    const began = this.now();
    let stepped = began;
    let steps = 0;
    while (steps < MAX_STEPS && stepped - began < STEP_BUDGET_MS && interval >= 0 && this.takeStep()) {
      this.options.step();
      steps++;
      const before = stepped;
      stepped = this.now();
      this.stats.recordStep(stepped - before);
    }
    // A constant phase keeps the movement even while the simulation is behind.
    if (this.owed >= 1) this.owed = START_PHASE;

    this.options.draw(this.owed);
    if (interval >= 0) this.stats.record(interval, steps, stepped - began, this.now() - stepped);
  }

  private takeStep(): boolean {
    if (this.singleSteps > 0) this.singleSteps--;
    else if (!this.paused && this.owed >= 1) this.owed--;
    else return false;
    return true;
  }

  private readonly tick = (time: number): void => {
    const { request } = this;
    this.frame(time);
    // A callback may have stopped or restarted the loop.
    if (this.request === request) this.request = requestAnimationFrame(this.tick);
  };

  /** Time spent hidden or stopped is neither owed nor a slow frame. */
  private readonly forgetTime = (): void => {
    this.lastTime = Number.NaN;
  };
}
