/**
 * Chooses the rigid links' stiffness, in substeps, and asks the world for that many. A load's stretch falls with its square.
 *
 * Stiffening a stretched link puts energy into it, and a sudden rise would fling what hangs there. So links have a
 * ceiling of their own, which follows their lasting loads smoothly, whatever else raises the world's count.
 */

import { HEAVY_SAG } from '../contacts/constants.ts';
import { STEP_SECONDS, STIFFNESS } from '../core/constants.ts';
import { MAX_SUBSTEPS } from '../core/limits.ts';
import { uses } from '../core/store.ts';
import { ADAPTS, MIN_SUBSTEPS } from '../substeps/constants.ts';
import { askForSubsteps } from '../substeps/tables.ts';
import * as K from './constants.ts';
import type { LinkStore } from './tables.ts';

/** The share of its length by which a load may stretch a link. It is just too little to see. */
const MAX_STRETCH = 0.018;
/** In a second the ceiling rises by this share of the need, or falls by this share of itself. A quicker rise tears a cloth. */
const RISE_RATE = 0.35;
const FALL_RATE = 0.5;
/** Stretch that changes by less than this share while the stiffness doubles is no load's. */
const UNMOVED = 0.2;
/** The ceiling is left alone while the need is between this share of it and all of it, so that a load can come to rest. */
const STEADY = 0.8;

export function stiffnessOf(store: LinkStore): number {
  const stiffness = store.world.settings[STIFFNESS];
  return uses(store, ADAPTS)
    ? Math.min(stiffness, Math.max(MIN_SUBSTEPS, store.linkStiffness.state[K.CEILING]))
    : stiffness;
}

/** As a step ends. */
export function askToStiffen(store: LinkStore): void {
  const { sizes, toSwing } = store.linkPlan;
  const { state } = store.linkStiffness;
  const seconds = store.world.settings[STEP_SECONDS];
  const stiffness = stiffnessOf(store);
  const worst = Math.max(sagOfAll(store), takePostSag(store));
  for (let task = 0; task < sizes[K.LINK_TASKS]; task++) askForSubsteps(store, 0, toSwing[task]);
  const need = Math.min(
    stiffness * Math.sqrt((worst - findMisfit(store, worst)) / MAX_STRETCH),
    MAX_SUBSTEPS,
  );
  const before = Math.max(MIN_SUBSTEPS, state[K.CEILING]);
  // Sleepers will need it again when they wake.
  const falls = need < STEADY * before && sizes[K.HAS_SLEEPERS] === 0;
  state[K.CEILING] = falls
    ? before / (1 + FALL_RATE * seconds)
    : Math.max(before, Math.min(need, before + RISE_RATE * need * seconds));
  askForSubsteps(store, 0, Math.min(need, state[K.CEILING]));
}

/**
 * A tree is as good as its worst link. Meshes are judged as a whole, or the few links round their pins would set the
 * cost of all. In their mean each link counts by its own sag, so idle ones hide nothing.
 */
function sagOfAll({ linkPlan: { sizes, worstSag, sagSum, sagSquares } }: LinkStore): number {
  let sum = 0;
  let squares = 0;
  for (let task = sizes[K.TREE_TASK] + 1; task < sizes[K.LINK_TASKS]; task++) {
    sum += sagSum[task];
    squares += sagSquares[task];
  }
  return Math.max(sum > 0 ? squares / sum : 0, sizes[K.TREE_TASK] < 0 ? 0 : worstSag[sizes[K.TREE_TASK]]);
}

/**
 * A bead may sink into a post as far as a heavy body into a light one. This is the stretch that would ask for as much.
 * Contacts that asked for themselves would stiffen at the foot of each bob, and so drive it.
 */
function takePostSag(store: LinkStore): number {
  const { postSag } = store.linkPlan;
  let worst = 0;
  for (let strip = 0; strip < postSag.length; strip++) worst = Math.max(worst, postSag[strip]);
  postSag.fill(0);
  const stiffer = store.world.settings[STIFFNESS] / stiffnessOf(store);
  return (worst * stiffer * stiffer * MAX_STRETCH) / HEAVY_SAG;
}

/** Links between pins that lie too far apart only pull the harder for being stiffened. So their stretch is let be. */
function findMisfit(store: LinkStore, worst: number): number {
  const { state } = store.linkStiffness;
  const stiffness = stiffnessOf(store);
  if (
    worst <= state[K.MISFIT] + MAX_STRETCH ||
    Math.abs(worst - state[K.TRIAL_SAG]) > UNMOVED * state[K.TRIAL_SAG]
  ) {
    state[K.TRIAL_SAG] = worst;
    state[K.TRIAL_STIFFNESS] = stiffness;
  } else if (stiffness >= Math.min(2 * state[K.TRIAL_STIFFNESS], MAX_SUBSTEPS)) state[K.MISFIT] = worst;
  state[K.MISFIT] = Math.min(state[K.MISFIT], worst);
  return state[K.MISFIT];
}
