/**
 * An experiment's past, with no DOM: a moment from before each use of a tool, for undo, and while rewind is on, moments
 * at even gaps, for the timeline. Going on from an earlier moment forgets the later ones, but Undo can
 * still bring back what tools did in them.
 */
import { STEP } from '../../index.ts';
import { countBodies } from '../../scenes/index.ts';
import type { Experiment, Moment } from './experiment.ts';

/** The memory that undo may hold, and that the timeline may hold besides. */
const MAX_BYTES = 128 * 2 ** 20;
const MAX_UNDOS = 100;
/** Past this, too few snapshots would fit to be of use. */
const MAX_REMEMBERED_BODIES = 150_000;
/** In steps: how far the timeline reaches, and the least gap between its moments. */
const SPAN = 600;
const MIN_GAP = 6;

/** `order` counts up, and so tells apart the moments of a pause. */
export interface Mark extends Moment {
  readonly order: number;
}

function bytesOf(marks: readonly Mark[]): number {
  return marks.reduce((sum, { state }) => sum + state.world.buffer.byteLength, 0);
}

export class History {
  /** How many moments before the timeline's last the scene stands. */
  back = 0;
  private readonly experiment: Experiment;
  private readonly maxBytes: number;
  private undos: Mark[] = [];
  private timeline: Mark[] = [];
  /** Whether the timeline's last moment is the present, which it is once it has been sought in. */
  private isSeeking = false;
  private order = 0;

  constructor(experiment: Experiment, maxBytes: number = MAX_BYTES) {
    this.experiment = experiment;
    this.maxBytes = maxBytes;
  }

  /** Why this scene's past can't be kept, or an empty string. */
  get whyUnavailable(): string {
    const { scene } = this.experiment;
    if (!scene.snapshot) return "A game's scene can't be rewound.";
    if (countBodies(scene.world) <= MAX_REMEMBERED_BODIES) return '';
    return `Undo and rewind need at most ${MAX_REMEMBERED_BODIES.toLocaleString('en')} bodies.`;
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  /** The furthest that `seek` can go. */
  get length(): number {
    return this.timeline.length - (this.isSeeking ? 1 : 0);
  }

  get secondsBack(): number {
    const last = this.timeline.at(-1);
    return this.isSeeking && last ? (last.state.steps - this.experiment.steps) * STEP : 0;
  }

  /** Whether going on from here would leave behind something that a tool did. */
  get leavesWork(): boolean {
    return this.isSeeking && this.laterUndos.length > 0;
  }

  get bytes(): { undo: number; timeline: number } {
    return { undo: bytesOf(this.undos), timeline: bytesOf(this.timeline) };
  }

  /** Call it before each step while rewind is on. Returns whether the timeline changed. */
  record(): boolean {
    const last = this.timeline.at(-1);
    // Large snapshots are taken less often, so that they still reach back as far.
    const gap = last ? Math.max(MIN_GAP, (SPAN * last.state.world.buffer.byteLength) / this.maxBytes) : 0;
    if ((last && this.experiment.steps - last.state.steps < gap) || this.whyUnavailable) return false;
    this.extendTimeline();
    return true;
  }

  /** Frees the timeline. */
  forget(): void {
    this.goOn();
    this.timeline = [];
  }

  /** Puts the scene `back` moments before the present. The later ones stay until `goOn`. */
  seek(back: number): void {
    if (this.length === 0 || this.whyUnavailable) return;
    if (!this.isSeeking) this.extendTimeline();
    this.isSeeking = this.timeline.length > 0;
    this.back = Math.min(Math.max(back, 0), this.length);
    if (this.isSeeking) this.experiment.restore(this.sought);
  }

  /** Call it before anything changes the scene. Returns whether the timeline had been sought in. */
  goOn(): boolean {
    if (!this.isSeeking) return false;
    const later = this.leavesWork ? [...this.laterUndos, this.timeline[this.length]] : [];
    this.dropAfter(this.sought);
    for (const mark of later) this.keep({ ...mark, order: this.order++ });
    return true;
  }

  /** The present, to hand to `keep` if the change that is about to be made comes to anything. */
  mark(): Mark | undefined {
    this.goOn();
    return this.whyUnavailable ? undefined : this.take();
  }

  /** A change without a mark can't be undone, and so nor can those before it. */
  keep(mark: Mark | undefined): void {
    this.undos = mark ? [...this.undos, mark].slice(-MAX_UNDOS) : [];
    while (bytesOf(this.undos) > this.maxBytes) this.undos.shift();
  }

  /** Returns whether there was anything to undo. */
  undo(): boolean {
    const now = this.isSeeking ? this.sought.order : this.order;
    const mark = this.undos.findLast(({ order }) => order < now);
    if (mark) this.returnTo(mark);
    return mark !== undefined;
  }

  returnTo(mark: Mark): void {
    this.experiment.restore(mark);
    this.dropAfter(mark);
  }

  private get sought(): Mark {
    return this.timeline[this.length - this.back];
  }

  private get laterUndos(): Mark[] {
    return this.undos.filter(({ order }) => order > this.sought.order);
  }

  private take(earlier?: Mark): Mark {
    return { ...this.experiment.snapshot(earlier), order: this.order++ };
  }

  /** The oldest moment to make way lends its memory. */
  private extendTimeline(): void {
    const { timeline, maxBytes } = this;
    const { steps } = this.experiment;
    const room = maxBytes - bytesOf(timeline.slice(-1));
    let spare = timeline.at(-1)?.state.steps === steps ? timeline.pop() : undefined;
    while (timeline.length > 0 && (steps - timeline[0].state.steps > SPAN || bytesOf(timeline) > room))
      spare = timeline.shift();
    timeline.push(this.take(spare));
    while (bytesOf(timeline) > maxBytes) timeline.shift();
  }

  private dropAfter({ order }: Mark): void {
    this.timeline = this.timeline.filter((each) => each.order <= order);
    this.undos = this.undos.filter((each) => each.order < order);
    this.isSeeking = false;
    this.back = 0;
  }
}
