/**
 * Chooses each step's substeps, unless the world was given a count. Constraints are springs whose frequency follows the
 * substep rate, so those that sag under their loads ask for more. The stiffness rises at once and glides back down,
 * and the count is the next whole number. So a heap never drops by the sag of a whole substep at a time.
 */

import type { Bodies } from '../core/bodies.ts';
import type { Config } from '../core/config.ts';
import { RECOVERY, STIFFNESS, SUBSTEP_SECONDS, SUBSTEPS } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { MAX_SUBSTEPS } from '../core/limits.ts';
import { uses } from '../core/store.ts';
import { ADAPTS, MIN_SUBSTEPS, TURNS } from './constants.ts';
import { highestRequest, type SubstepStore } from './tables.ts';

/** The stiffness is left alone while the need is between this share of it and all of it. Or a heap would never rest. */
const STEADY = 0.8;
/** It falls once it has been higher than that for so many seconds, by at most this share a second. */
const WAIT_SECONDS = 0.5;
const FALL_RATE = 1.5;
/** Sag goes as 1 / stiffness². It grows at an even pace, and takes so many seconds from none to that of the fewest substeps. */
const SETTLING_SECONDS = 4;
/** Seconds in which constraints come to feel all the overlap that softer ones have left them. */
const RECOVERY_SECONDS = 4;

export class Substeps implements Feature {
  private readonly store: SubstepStore;
  private readonly bodies: Bodies;
  private readonly config: Config;

  constructor(store: SubstepStore, bodies: Bodies, config: Config) {
    this.store = store;
    this.bodies = bodies;
    this.config = config;
  }

  /** Call once, for a new world. */
  start(): void {
    if (this.config.substeps !== undefined) return;
    this.store.substepChoice.stiffness[0] = MIN_SUBSTEPS;
    this.bodies.enable(ADAPTS);
  }

  reset(): void {
    const { settings } = this.store.world;
    const { stiffness, shock } = this.store.substepChoice;
    settings[STIFFNESS] = this.config.substeps ?? stiffness[0];
    settings[SUBSTEPS] = Math.ceil(settings[STIFFNESS]);
    settings[SUBSTEP_SECONDS] = this.config.stepSeconds / settings[SUBSTEPS];
    settings[RECOVERY] = (1 - shock[0]) * (1 - shock[0]);
  }

  /** As a step begins, which is already known to need so many. */
  choose(foreseen: number): void {
    const { stiffness, need, spareSeconds, shock, turn } = this.store.substepChoice;
    const { settings } = this.store.world;
    const seconds = this.config.stepSeconds;
    const before = stiffness[0];
    const countBefore = settings[SUBSTEPS];
    need[0] = Math.max(need[0], foreseen);
    spareSeconds[0] = need[0] < STEADY * before ? Math.min(spareSeconds[0] + seconds, WAIT_SECONDS) : 0;
    const sag = 1 / (before * before) + seconds / (SETTLING_SECONDS * MIN_SUBSTEPS * MIN_SUBSTEPS);
    const fallen = Math.max(1 / Math.sqrt(sag), before / (1 + FALL_RATE * seconds));
    const kept = spareSeconds[0] < WAIT_SECONDS ? before : fallen;
    stiffness[0] = Math.max(MIN_SUBSTEPS, Math.min(Math.max(kept, need[0]), MAX_SUBSTEPS));
    const recovered = Math.min(1, 1 - shock[0] + seconds / RECOVERY_SECONDS);
    const softer = Math.min(1, before / stiffness[0]);
    shock[0] = 1 - recovered * softer * softer;
    turn[0] = (turn[0] + 1) % TURNS;
    this.reset();
    if (settings[SUBSTEPS] !== countBefore) this.bodies.rescale(countBefore / settings[SUBSTEPS]);
  }

  /** As a step ends. */
  gatherRequests(): void {
    const { need, field } = this.store.substepChoice;
    if (uses(this.store, ADAPTS)) need[0] = Math.min(highestRequest(this.store), MAX_SUBSTEPS);
    this.store.substepRequests.count.fill(0);
    field[0] = 0;
  }
}
