/**
 * Viewfinder's rules. The state is a whole number of net successes, and the speed is worked out from that, so no
 * sum of 0.3s can drift past the winning speed.
 */
import { type InputSnapshot, type Press, Random } from '../../index.ts';
import type { Report, Rules, Setup } from '../game.ts';
import { FIELD, INNER_RADIUS, REACH, RING_RADIUS } from './layout.ts';

export type ViewfinderAction = 'shoot';
export type Verdict = 'success' | 'miss' | 'irrelevant';
export type ViewfinderEvent = Verdict | 'won';

/** The first speed and its change, in tenths of a pixel a step. */
const FIRST_SPEED = 40;
const SPEED_CHANGE = 3;
export const WINNING_LEVEL = 12;
/** Steps between the last success and the end screen, to see the pie fill. */
export const AFTERMATH_STEPS = 36;

/** A press as it was judged, and where the target was drawn then. */
export interface Shot {
  readonly verdict: Verdict;
  readonly x: number;
  readonly y: number;
  readonly targetX: number;
  readonly targetY: number;
}

export class ViewfinderRules implements Rules<ViewfinderAction> {
  /** Net successes. */
  level = 0;
  /** The target's centre. */
  x = 0;
  y = 0;
  /** Steps until the win, or so far. */
  steps = 0;
  /** How many presses there have been of each kind, and the latest. */
  readonly tally: Record<Verdict, number> = { success: 0, miss: 0, irrelevant: 0 };
  last: Shot | undefined;
  private previousY = 0;
  private stepsWon = 0;
  private readonly random: Random;
  private readonly report: Report<ViewfinderEvent>;

  constructor({ seed, report }: Setup<ViewfinderEvent>) {
    this.random = new Random(seed);
    this.report = report;
    this.nextTarget();
  }

  /** In pixels a step. */
  get speed(): number {
    return (FIRST_SPEED + SPEED_CHANGE * this.level) / 10;
  }

  /** From 0 at the first speed to 1 at the winning one. */
  get progress(): number {
    return this.level / WINNING_LEVEL;
  }

  get won(): boolean {
    return this.level === WINNING_LEVEL;
  }

  get presses(): number {
    return this.tally.success + this.tally.miss + this.tally.irrelevant;
  }

  /** The height at which a frame draws the target. */
  drawnY(alpha: number): number {
    return this.previousY + (this.y - this.previousY) * alpha;
  }

  step(input: InputSnapshot<ViewfinderAction>): void {
    // Presses come first: they were made while the state before this step was on screen.
    for (const press of input.presses) if (press.action === 'shoot' && !this.won) this.judge(press);
    if (this.won) {
      if (++this.stepsWon === AFTERMATH_STEPS) this.finish();
      return;
    }
    this.steps++;
    if (this.y - REACH >= FIELD.height) this.nextTarget();
    this.previousY = this.y;
    this.y += this.speed;
  }

  private judge({ x, y, alpha }: Press): void {
    const targetY = this.drawnY(alpha);
    const distance = Math.sqrt((x - this.x) * (x - this.x) + (y - targetY) * (y - targetY));
    const verdict = distance <= INNER_RADIUS ? 'success' : distance <= RING_RADIUS ? 'miss' : 'irrelevant';
    this.last = { verdict, x, y, targetX: this.x, targetY };
    this.tally[verdict]++;
    // Successes climb an octave on the way to the win.
    this.report.event(verdict, verdict === 'success' ? 1 + this.progress : 1);
    if (verdict === 'irrelevant') return;
    this.level = Math.max(0, this.level + (verdict === 'success' ? 1 : -1));
    this.nextTarget();
  }

  private nextTarget(): void {
    this.x = this.random.range(REACH, FIELD.width - REACH);
    this.y = this.previousY = -REACH;
  }

  private finish(): void {
    this.report.event('won');
    this.report.finish({
      title: 'Congratulations',
      detail: `${this.tally.success} of your ${this.presses} presses hit the centre.`,
      score: this.steps,
      ranked: true,
    });
  }
}
