/** Lists each body's joints, by ids. It follows from the joints alone, and so is no part of a snapshot. */

export interface Tie {
  joint: number;
  /** The id of the other side, if the two don't collide. */
  partner: number | undefined;
}

const NONE: readonly Tie[] = [];

export class Joined {
  private readonly ties = new Map<number, Tie[]>();

  of(id: number): readonly Tie[] {
    return this.ties.get(id) ?? NONE;
  }

  /** Whether a joint or a rod turns off the collisions of two bodies. */
  has(a: number, b: number): boolean {
    const isFewer = this.of(a).length <= this.of(b).length;
    const ties = this.of(isFewer ? a : b);
    for (let k = 0; k < ties.length; k++) if (ties[k].partner === (isFewer ? b : a)) return true;
    return false;
  }

  add(id: number, tie: Tie): void {
    const ties = this.ties.get(id);
    if (ties) ties.push(tie);
    else this.ties.set(id, [tie]);
  }

  /** Returns whether the body has any left. */
  remove(id: number, joint: number): boolean {
    const ties = this.ties.get(id) as Tie[];
    // From the end, as a body that goes takes its last joint first.
    let k = ties.length - 1;
    while (ties[k].joint !== joint) k--;
    ties.splice(k, 1);
    if (ties.length === 0) this.ties.delete(id);
    return ties.length > 0;
  }

  clear(): void {
    this.ties.clear();
  }
}
