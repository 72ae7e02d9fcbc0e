/** An experiment's last seconds, as snapshots at even gaps. It has no DOM, and knows nothing of undo. */
import { STEP } from '../../index.ts';
import { countBodies } from '../../scenes/index.ts';
import type { Experiment, Moment } from './experiment.ts';

export const MAX_BYTES = 128 * 2 ** 20;
/** Past this, too few snapshots would fit to be of use. */
const MAX_REMEMBERED_BODIES = 150_000;
/** In steps: how far the timeline reaches, and the least gap between its moments. */
const SPAN = 600;
const MIN_GAP = 6;

/** A whole timeline, set aside. */
export interface Past {
  readonly moments: readonly Moment[];
  readonly back: number;
  readonly isSeeking: boolean;
}

export function bytesOf(moments: readonly Moment[]): number {
  return moments.reduce((sum, { state }) => sum + state.world.buffer.byteLength, 0);
}

export class Timeline {
  /** How many moments before the present the scene stands. */
  back = 0;
  private readonly experiment: Experiment;
  private readonly maxBytes: number;
  private moments: Moment[] = [];
  /** Whether the last moment is the present, which it is once the timeline has been sought in. */
  private isSeeking = false;
  /** Moments that a `Past` holds too, and whose memory can't be reused. */
  private readonly shared = new WeakSet<Moment>();

  constructor(experiment: Experiment, maxBytes: number = MAX_BYTES) {
    this.experiment = experiment;
    this.maxBytes = maxBytes;
  }

  /** Why this scene's past can't be kept, or an empty string. */
  get whyUnavailable(): string {
    const { scene } = this.experiment;
    if (!scene.snapshot) return "A game's scene can't be rewound.";
    if (countBodies(scene.world) <= MAX_REMEMBERED_BODIES) return '';
    return `Rewind needs at most ${MAX_REMEMBERED_BODIES.toLocaleString('en')} bodies.`;
  }

  /** The furthest that `seek` can go. */
  get length(): number {
    return this.moments.length - (this.isSeeking ? 1 : 0);
  }

  /** While the scene stands in the past: the moment that it shows, and the latest. */
  get visit(): { shown: Moment; present: Moment } | undefined {
    const { moments, length, back } = this;
    return back > 0 ? { shown: moments[length - back], present: moments[length] } : undefined;
  }

  get secondsBack(): number {
    return (this.presentSteps - this.experiment.steps) * STEP;
  }

  /** How far it reaches. */
  get seconds(): number {
    return (this.presentSteps - (this.moments[0]?.state.steps ?? this.presentSteps)) * STEP;
  }

  get bytes(): number {
    return bytesOf(this.moments);
  }

  /** Call it before each step while rewind is on. Returns whether the timeline changed. */
  record(): boolean {
    const last = this.moments.at(-1);
    // Large snapshots are taken less often, so that they still reach back as far.
    const gap = last ? Math.max(MIN_GAP, (SPAN * last.state.world.buffer.byteLength) / this.maxBytes) : 0;
    if ((last && this.experiment.steps - last.state.steps < gap) || this.whyUnavailable) return false;
    this.extend();
    return true;
  }

  /** Puts the scene `back` moments before the present. The later ones stay until `dropLater`. */
  seek(back: number): void {
    if (this.length === 0 || (!this.isSeeking && (back <= 0 || this.whyUnavailable))) return;
    if (!this.isSeeking) this.extend();
    this.isSeeking = this.moments.length > 0;
    this.back = Math.min(Math.max(back, 0), this.length);
    if (this.isSeeking) this.experiment.restore(this.moments[this.length - this.back]);
  }

  /** Goes at least this much further back, or as far as it can. */
  rewind(seconds: number): void {
    const target = this.experiment.steps - Math.round(seconds / STEP);
    this.seek(this.back + 1);
    const at = this.moments.findLastIndex(({ state }) => state.steps <= target);
    this.seek(this.length - Math.max(at, 0));
  }

  /** Makes the moment that is shown the present. */
  dropLater(): void {
    if (this.isSeeking) this.moments.length -= this.back;
    this.isSeeking = false;
    this.back = 0;
  }

  setAside(): Past {
    const { moments, back, isSeeking } = this;
    for (const moment of moments) this.shared.add(moment);
    return { moments: [...moments], back, isSeeking };
  }

  /** It leaves the scene as it is. With nothing, it frees the timeline. */
  takeUp({ moments, back, isSeeking }: Past = { moments: [], back: 0, isSeeking: false }): void {
    for (const moment of moments) this.shared.add(moment);
    Object.assign(this, { moments: [...moments], back, isSeeking });
  }

  private get presentSteps(): number {
    return this.visit?.present.state.steps ?? this.experiment.steps;
  }

  /** The oldest moment to make way lends its memory. */
  private extend(): void {
    const { moments, maxBytes, experiment } = this;
    const { steps } = experiment;
    const room = maxBytes - bytesOf(moments.slice(-1));
    let spare = moments.at(-1)?.state.steps === steps ? moments.pop() : undefined;
    while (moments.length > 0 && (steps - moments[0].state.steps > SPAN || bytesOf(moments) > room))
      spare = moments.shift();
    moments.push(experiment.snapshot(spare && this.shared.has(spare) ? undefined : spare));
    while (bytesOf(moments) > maxBytes) moments.shift();
  }
}
