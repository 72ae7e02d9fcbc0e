/**
 * Decides whether sharing steps pays. On cores that are busy with other work, a worker can lose its core while it
 * holds a task, and the whole step then waits for it. Every path gives the same bits, so the choice is free.
 *
 * Steps are timed in windows. After a shared window that seems to have gained little, one thread gets a trial,
 * and the quicker way is kept. Each time that a trial fails, the next one is put off twice as long.
 */

/** Steps in a window. */
const WINDOW = 16;
/** The most windows between trials. */
const LONGEST_WAIT = 32;
/** Sharing that seems to gain more than this is left alone, so an idle machine never pays for a trial. */
const SURE_GAIN = 1.4;

export class Governor {
  /** Whether the next step should be shared. */
  shares = true;
  /** In a trial, the time of the last window before it. Otherwise 0. */
  private rivalMs = 0;
  private wait = 1;
  private windowsLeft = 1;

  private steps = 0;
  private elapsedMs = 0;
  private stalledMs = 0;
  private ownTasks = 0;
  private allTasks = 0;

  /** Counts tasks that were shared out, and those of them that the calling thread ran itself. */
  countTasks(own: number, all: number): void {
    this.ownTasks += own;
    this.allTasks += all;
  }

  /** Counts a long wait for a worker. */
  countStall(ms: number): void {
    this.stalledMs += ms;
  }

  countStep(ms: number): void {
    this.elapsedMs += ms;
    this.steps++;
    const hasLost = this.rivalMs > 0 && this.elapsedMs > this.rivalMs;
    if (this.steps < WINDOW && !hasLost) return;
    if (this.rivalMs > 0) this.endTrial(hasLost);
    else if (
      --this.windowsLeft <= 0 &&
      this.elapsedMs > 0 &&
      !(this.shares && this.likelyGain() > SURE_GAIN)
    ) {
      this.rivalMs = this.elapsedMs;
      this.shares = !this.shares;
    }
    this.steps = this.elapsedMs = this.stalledMs = this.ownTasks = this.allTasks = 0;
  }

  private endTrial(hasLost: boolean): void {
    if (hasLost) this.shares = !this.shares;
    this.wait = hasLost ? Math.min(2 * this.wait, LONGEST_WAIT) : 1;
    this.windowsLeft = this.wait;
    this.rivalMs = 0;
  }

  /** How much longer the window would have been, had the calling thread run every task at its own pace. */
  private likelyGain(): number {
    return (1 - this.stalledMs / this.elapsedMs) * (this.allTasks / this.ownTasks);
  }
}
