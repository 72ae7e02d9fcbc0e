/** The beetle's hearts. Falling hail chips at one, and a boulder takes a whole one. */

/** The pips of one heart. */
export const HEART = 8;
const FIRST_HEARTS = 4;
/** Steps of safety after a sting of hail, and after a boulder. */
const STING_GRACE = 10;
const BLOW_GRACE = 90;

export class Health {
  most = FIRST_HEARTS * HEART;
  pips = this.most;
  /** Boulders that the bubble will still take in this stage. */
  bubbles = 0;
  /** Steps for which a boulder's blow keeps it safe. */
  dazed = 0;
  private stung = 0;

  step(): void {
    if (this.dazed > 0) this.dazed--;
    if (this.stung > 0) this.stung--;
  }

  /** Each of these says what came of it, if anything did. */
  sting(): 'sting' | undefined {
    if (this.dazed > 0 || this.stung > 0) return undefined;
    this.stung = STING_GRACE;
    this.add(-1);
    return 'sting';
  }

  blow(): 'hurt' | 'pop' | undefined {
    if (this.dazed > 0) return undefined;
    this.dazed = BLOW_GRACE;
    if (this.bubbles === 0) {
      this.add(-HEART);
      return 'hurt';
    }
    this.bubbles--;
    return 'pop';
  }

  add(pips: number): void {
    this.pips = Math.min(Math.max(this.pips + pips, 0), this.most);
  }
}
