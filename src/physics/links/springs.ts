/**
 * Every link is a spring, which is stepped in one of two ways.
 *
 * One that swings pulls by the stretch that it has as a substep begins. That is symplectic, so it loses only what its
 * damper takes. A stiffer one is rigid: it takes the soft step, as a contact does, and is relaxed.
 */

import { INV_MASS_A, INV_MASS_B } from '../contacts/constants.ts';
import { INV_MASS, STEP_SECONDS, SUBSTEP_SECONDS, SUBSTEPS } from '../core/constants.ts';
import { MAX_SUBSTEPS } from '../core/limits.ts';
import * as K from './constants.ts';
import { stiffnessOf } from './stiffness.ts';
import { type LinkStore, linkAt } from './tables.ts';

/** Whether a link is rigid however few others its bodies have. */
export function isStiff({ links, world }: LinkStore, row: number): boolean {
  return links.hertz[row] === 0 || links.hertz[row] * world.settings[SUBSTEP_SECONDS] > K.SWINGING_CYCLES;
}

/** Writes the fields of a task's links that follow from their options, their masses and the stiffness. */
export function writeSprings(store: LinkStore, task: number): void {
  const { links, linked, bodies, solids } = store;
  const { taskStart, sizes, toSwing } = store.linkPlan;
  const { floats, words } = store.linkGroups;
  const { settings } = store.world;
  const substep = settings[SUBSTEP_SECONDS];
  const inTree = task === sizes[K.TREE_TASK];
  const maxCycles = ((inTree ? K.TREE_CYCLES : K.LINK_CYCLES) * stiffnessOf(store)) / settings[SUBSTEPS];
  let quickest = 0;
  for (let n = taskStart[task] * 4; n < taskStart[task + 1] * 4; n++) {
    const link = linkAt(n);
    const end = words[link + K.END_A];
    if (end < 0) break;
    const row = end >> 1;
    const a = links.body[end];
    const b = links.body[end ^ 1];
    const invMassA = solids.material[(bodies.solid[a] << 2) + INV_MASS];
    const invMassB = solids.material[(bodies.solid[b] << 2) + INV_MASS];
    const split = inTree
      ? invMassA + invMassB
      : invMassA * splitAmong(linked.turns[a]) + invMassB * splitAmong(linked.turns[b]);
    // The same spring and damper act faster on a part of the mass.
    const haste = Math.sqrt(split / (invMassA + invMassB));
    const hertz = links.hertz[row] || Infinity;
    const isRigid = hertz * haste * substep > K.SWINGING_CYCLES;
    const turn = 2 * Math.PI * Math.min(hertz * haste * substep, isRigid ? maxCycles : Infinity);
    const damping = turn * (isRigid ? 2 * K.LINK_DAMPING_RATIO + turn : 2 * links.dampingRatio[row] * haste);
    // A lone spring's own impulse eases it. A tree's solver allows for that itself.
    const softness = inTree ? 1 : 1 / (1 + damping);
    floats[link + K.LENGTH] = links.length[row];
    floats[link + INV_MASS_A] = invMassA;
    floats[link + INV_MASS_B] = invMassB;
    floats[link + K.PULL_RATE] = (softness * turn * turn) / (split * substep);
    floats[link + K.SOFTNESS] = softness;
    floats[link + K.SOLVE_MASS] = (softness * damping) / split;
    floats[link + K.RELAX_MASS] = isRigid ? (inTree ? K.TREE_DAMPING * damping : 1) / split : 0;
    floats[link + K.MAX_IMPULSE] = links.isRope[row] === 0 ? Infinity : 0;
    if (hertz * settings[STEP_SECONDS] <= K.VISIBLE_CYCLES) quickest = Math.max(quickest, hertz * haste);
  }
  toSwing[task] = Math.min(MAX_SUBSTEPS, Math.ceil((quickest * settings[STEP_SECONDS]) / K.SWINGING_CYCLES));
}

/**
 * Each link of a body with more than four sees only a part of its mass, as in Tonge's mass splitting. If each made
 * its whole correction, a dozen would shake the body apart. So they do if its mass is split into only a third as many
 * parts as it has links.
 */
function splitAmong(turns: number): number {
  return Math.max(1, turns / 2 - 1);
}
