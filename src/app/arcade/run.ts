/** One run of a game: its rules, its view, and the keeping of its score. */
import type { Result, Rules, Size, View } from '../../games/game.ts';
import { type InputSnapshot, STEP } from '../../index.ts';

export class Run {
  readonly rules: Rules;
  readonly field: Size;
  private readonly view: View;
  private readonly submit: (score: number) => boolean;
  private steps = 0;
  /** The last score that was submitted, and whether it was the best. */
  private submitted = 0;
  private isRecord = false;

  /** `submit` saves a score, and says whether it is the best. */
  constructor(rules: Rules, view: View, field: Size, submit: (score: number) => boolean) {
    this.rules = rules;
    this.view = view;
    this.field = field;
    this.submit = submit;
  }

  get begun(): boolean {
    return this.steps > 0;
  }

  /** The last ranked score. In a run that isn't ranked, it is that of the one which it replaced. */
  get kept(): number {
    return this.submitted;
  }

  /** Points are saved as they are earned, so that no way of leaving a run loses them. */
  step(input: InputSnapshot): void {
    this.rules.step(input);
    this.steps++;
    const { points } = this.rules;
    if (points !== undefined) this.keep(points);
  }

  /** Saves the result, and says whether it is a new best. */
  finish({ ranked, score }: Result): boolean {
    if (ranked) this.keep(score);
    return ranked && this.isRecord;
  }

  draw(alpha: number): void {
    this.view.draw(alpha, Math.max(0, this.steps - 1 + alpha) * STEP);
  }

  dispose(): void {
    this.view.dispose?.();
    this.rules.dispose?.();
  }

  private keep(score: number): void {
    if (score === this.submitted) return;
    this.submitted = score;
    this.isRecord = this.submit(score);
  }
}
