/** The score, and the meter of the chain that is running. A bullet's depth is 0, and each burst adds one. */

const MAX_WORTH = 9999;
/** The first depth whose doubled worth would pass that. */
export const MAX_WORTH_DEPTH = 14;
/** Steps without a new link after which a chain is over. It outlasts a star. */
export const CHAIN_STEPS = 75;

export function worthAt(depth: number): number {
  return depth < MAX_WORTH_DEPTH ? 1 << depth : MAX_WORTH;
}

/** A pentatonic scale over two octaves, which a chain climbs as its colour changes. */
const PITCHES = [1, 9 / 8, 5 / 4, 3 / 2, 5 / 3, 2, 9 / 4, 5 / 2, 3, 10 / 3, 4];

export function pitchAt(rung: number): number {
  return PITCHES[Math.min(Math.floor(rung), PITCHES.length - 1)];
}

export class Chain {
  score = 0;
  /** The running chain's greatest depth, or 0, and the most links of any chain so far. */
  depth = 0;
  longest = 0;
  stepsLeft = 0;

  /** Scores a shell that a projectile of `depth` has burst. True if the chain has never been so deep. */
  link(depth: number, worth: number = worthAt(depth)): boolean {
    this.score += worth;
    this.longest = Math.max(this.longest, depth + 1);
    // The first links of a new chain don't keep an old, deep one on the meter.
    if (depth > 0 && 2 * depth >= this.depth) this.stepsLeft = CHAIN_STEPS;
    if (depth <= this.depth) return false;
    this.depth = depth;
    return true;
  }

  reset(): void {
    this.score = this.depth = this.longest = this.stepsLeft = 0;
  }

  step(): void {
    if (this.stepsLeft > 0 && --this.stepsLeft === 0) this.depth = 0;
  }
}
