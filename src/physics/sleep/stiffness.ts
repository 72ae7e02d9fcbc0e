/**
 * Sleepers make no contacts to ask for substeps, yet they lie only as deep in each other as their stiffness allowed. With
 * less, a heap would sink as it fell asleep from the bottom up, and slump as it woke. So each goes on asking for what it had.
 */

import { CONTACT_CYCLES } from '../contacts/constants.ts';
import * as L from '../core/constants.ts';
import { MIN_SUBSTEPS } from '../substeps/constants.ts';
import { askForSubsteps, highestRequest } from '../substeps/tables.ts';
import { STRESS, XX, YY } from './constants.ts';
import type { SleepStore } from './tables.ts';

/** A sleeper keeps no more stiffness than holds its own sag to this many radii. The rest was for something else. */
const SLIGHT_SAG = 0.1;

export class KeptStiffness {
  private readonly store: SleepStore;
  /** The most that any sleeper keeps, while `isKnown`. */
  private highest = Number.NaN;
  private isKnown = false;
  /** The most that those may keep that fall asleep in this step. */
  private needed = Number.NaN;

  constructor(store: SleepStore) {
    this.store = store;
  }

  forget(): void {
    this.isKnown = false;
  }

  /** Call before `keep` and `ask`. Only what is awake counts, or sleepers would hand a need on to each other for ever. */
  measure(): void {
    this.needed = Math.min(this.store.world.settings[L.STIFFNESS], highestRequest(this.store));
  }

  /** Call as a body falls asleep. */
  keep(index: number): void {
    const { bodies, sleep, world } = this.store;
    // The sag is the acceleration that is borne over the square of the contacts' angular frequency.
    const borne = sleep.stress[index * STRESS + XX] + sleep.stress[index * STRESS + YY];
    const frequency = Math.sqrt(borne / (SLIGHT_SAG * bodies.radius[index]));
    const enough = (frequency * world.settings[L.STEP_SECONDS]) / (2 * Math.PI * CONTACT_CYCLES);
    const kept = Math.min(this.needed, enough);
    sleep.stiffness[index] = kept > MIN_SUBSTEPS ? kept : 0;
    this.highest = Math.max(this.highest, sleep.stiffness[index]);
  }

  /** Call as a body wakes. */
  release(index: number): void {
    const { stiffness } = this.store.sleep;
    if (stiffness[index] > 0 && stiffness[index] === this.highest) this.forget();
    stiffness[index] = 0;
  }

  /** Call as a step ends. */
  ask(): void {
    if (!this.isKnown) this.findHighest();
    askForSubsteps(this.store, 0, this.highest);
  }

  private findHighest(): void {
    const { stiffness } = this.store.sleep;
    const count = this.store.world.counts[L.BODIES];
    let highest = 0;
    for (let index = 0; index < count; index++) highest = Math.max(highest, stiffness[index]);
    this.highest = highest;
    this.isKnown = true;
  }
}
