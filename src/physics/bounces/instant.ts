/**
 * Solves together the impacts that come at one instant and share bodies, as in "Reflections on Simultaneous Impact"
 * (Smith and others, 2012). It finds the impulses that would just stop them all, and each gets 1 + its restitution
 * times that. Contacts that aren't closing have no part in it, which is what keeps Newton's cradle working.
 */

import {
  BODY_A,
  BODY_B,
  INV_MASS_A,
  INV_MASS_B,
  NORMAL_X,
  NORMAL_Y,
  PAIR_RESTITUTION,
} from '../contacts/constants.ts';
import type { BounceStore } from './tables.ts';

export const MAX_AT_ONCE = 32;
/** Sweeps of Gauss-Seidel, which end sooner once no speed is off by this share of the first impact's. */
const MAX_SWEEPS = 64;
const PRECISION = 1e-6;
/** Nothing can stop a wedge that closes on a body. So no change is more than so many times the fastest impact. */
const MAX_CHANGE = 2;

export class Instant {
  count = 0;
  /** The words of the contacts, and how fast each closes. */
  readonly contacts = new Int32Array(MAX_AT_ONCE);
  readonly closing = new Float64Array(MAX_AT_ONCE);
  /** What `solve` leaves: the change that each impulse alone makes to its own contact's speed. */
  readonly change = new Float64Array(MAX_AT_ONCE);
  /** How much of such a change at each contact is felt at each other one. */
  private readonly coupling = new Float64Array(MAX_AT_ONCE * MAX_AT_ONCE);
  private readonly store: BounceStore;

  constructor(store: BounceStore) {
    this.store = store;
  }

  has(contact: number): boolean {
    for (let k = 0; k < this.count; k++) if (this.contacts[k] === contact) return true;
    return false;
  }

  solve(): void {
    const { count, contacts, closing, change } = this;
    const { floats } = this.store.contacts;
    if (count === 1) change[0] = closing[0];
    else this.stopAll();
    for (let k = 0; k < count; k++) change[k] *= 1 + floats[contacts[k] + PAIR_RESTITUTION];
    if (count > 1) this.limitEnergy();
  }

  private stopAll(): void {
    const { count, closing, change, coupling } = this;
    this.couple();
    change.fill(0, 0, count);
    let limit = 0;
    for (let i = 0; i < count; i++) limit = Math.max(limit, MAX_CHANGE * closing[i]);
    for (let sweep = 0, error = Infinity; sweep < MAX_SWEEPS && error > PRECISION * closing[0]; sweep++) {
      error = 0;
      for (let i = 0; i < count; i++) {
        let left = closing[i];
        for (let j = 0; j < count; j++) left -= coupling[i * count + j] * change[j];
        const correction = Math.min(Math.max(left, -change[i]), limit - change[i]);
        change[i] += correction;
        error = Math.max(error, Math.abs(correction));
      }
    }
  }

  private couple(): void {
    const { count, contacts, coupling } = this;
    const { floats, words } = this.store.contacts;
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < count; j++) {
        const at = contacts[i];
        const by = contacts[j];
        const a = words[by + BODY_A];
        const b = words[by + BODY_B];
        const throughA =
          floats[by + INV_MASS_A] * (+(a === words[at + BODY_A]) - +(a === words[at + BODY_B]));
        const throughB =
          floats[by + INV_MASS_B] * (+(b === words[at + BODY_B]) - +(b === words[at + BODY_A]));
        const cosine =
          floats[at + NORMAL_X] * floats[by + NORMAL_X] + floats[at + NORMAL_Y] * floats[by + NORMAL_Y];
        coupling[i * count + j] =
          (cosine * (throughA + throughB)) / (floats[by + INV_MASS_A] + floats[by + INV_MASS_B]);
      }
    }
  }

  /** Unequal restitutions, or sweeps that ran out, could add energy. All the impulses are then cut until they don't. */
  private limitEnergy(): void {
    const { count, contacts, closing, change, coupling } = this;
    const { floats } = this.store.contacts;
    let taken = 0;
    let given = 0;
    for (let i = 0; i < count; i++) {
      const impulse = change[i] / (floats[contacts[i] + INV_MASS_A] + floats[contacts[i] + INV_MASS_B]);
      taken += impulse * closing[i];
      for (let j = 0; j < count; j++) given += (impulse * coupling[i * count + j] * change[j]) / 2;
    }
    if (given > taken) for (let k = 0; k < count; k++) change[k] *= taken / given;
  }
}
