/** The lists that a step reports. They grow as needed and never shrink, so a steady step allocates nothing. */

import type { Contacts, Hits, Pairs } from '../types.ts';

const FIRST_SIZE = 64;

function doubled<T extends Float64Array | Float32Array | Uint8Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(array.length * 2);
  larger.set(array);
  return larger;
}

export class HitList implements Hits {
  count = 0;
  projectile = new Float64Array(FIRST_SIZE);
  target = new Float64Array(FIRST_SIZE);
  vx = new Float32Array(FIRST_SIZE);
  vy = new Float32Array(FIRST_SIZE);

  /** Adds an entry, and returns its place for the caller to fill. */
  append(): number {
    if (this.count === this.target.length) {
      this.projectile = doubled(this.projectile);
      this.target = doubled(this.target);
      this.vx = doubled(this.vx);
      this.vy = doubled(this.vy);
    }
    return this.count++;
  }
}

export class PairList implements Pairs {
  count = 0;
  a = new Float64Array(FIRST_SIZE);
  b = new Float64Array(FIRST_SIZE);

  append(): number {
    if (this.count === this.a.length) this.grow();
    return this.count++;
  }

  protected grow(): void {
    this.a = doubled(this.a);
    this.b = doubled(this.b);
  }
}

export class ContactList extends PairList implements Contacts {
  began = new Uint8Array(FIRST_SIZE);
  normalX = new Float32Array(FIRST_SIZE);
  normalY = new Float32Array(FIRST_SIZE);
  speed = new Float32Array(FIRST_SIZE);

  protected override grow(): void {
    super.grow();
    this.began = doubled(this.began);
    this.normalX = doubled(this.normalX);
    this.normalY = doubled(this.normalY);
    this.speed = doubled(this.speed);
  }
}
