/**
 * Lays out the links that are awake for the kernel. Each gets a colour that neither of its dynamic bodies has yet, and
 * a colour is cut into tasks that threads can share. That has nothing to do with where the bodies are, so a long link
 * costs no more than a short one. The plan lasts until a link, or the mass or sleep of its bodies, changes. It follows
 * from the rows alone, and so is no part of a snapshot.
 *
 * The links of a hub may find no colour. They make one last task, which takes them one by one through group 0.
 */

import { BODY_A, BODY_B, COLOURS, INV_MASS_A, INV_MASS_B } from '../contacts/constants.ts';
import { ASLEEP, DYNAMIC, INV_MASS, SUBSTEP_SECONDS } from '../core/constants.ts';
import { dummyHandle, laneAt } from '../core/strips.ts';
import * as K from './constants.ts';
import type { LinkStore } from './tables.ts';

/** In place of a colour: for a link that found none free, and for one whose bodies are asleep. */
const OVERFLOW = COLOURS;
const LEFT_OUT = COLOURS + 1;

export function dropPlan(store: LinkStore): void {
  store.linkPlan.sizes[K.IS_PLANNED] = 0;
}

/** The word of the `n`th link, counting from the first group's. */
export function linkAt(n: number): number {
  return laneAt(n, K.LINK_GROUP);
}

export function planLinks(store: LinkStore): void {
  const { colour } = store.links;
  const { colourLane } = store.linkPlan;
  colourLinks(store);
  layOutColours(store);
  for (let row = 0; row < store.world.counts[K.LINK_ROWS]; row++) {
    if (colour[row] !== LEFT_OUT) writeLink(store, linkAt(colourLane[colour[row]]++), row);
  }
  store.linkPlan.sizes[K.IS_PLANNED] = 1;
}

function colourLinks({ links, bodies, linked, linkPlan, world }: LinkStore): void {
  const { body, colour } = links;
  const { flags } = bodies;
  const { colours: linkColours, count: linkCount } = linked;
  const count = world.counts[K.LINK_ROWS];
  linkPlan.colourCount.fill(0);
  for (let end = 0; end < 2 * count; end++) linkColours[body[end]] = linkCount[body[end]] = 0;
  for (let row = 0; row < count; row++) {
    const a = body[2 * row];
    const b = body[2 * row + 1];
    if (((flags[a] | flags[b]) & ASLEEP) !== 0) {
      colour[row] = LEFT_OUT;
      continue;
    }
    linkCount[a]++;
    linkCount[b]++;
    const used = linkColours[a] | linkColours[b];
    const lowestFree = ~used & (used + 1);
    colour[row] = 31 - Math.clz32(lowestFree);
    linkPlan.colourCount[colour[row]]++;
    if (colour[row] === OVERFLOW) continue;
    // No link moves a body that isn't dynamic, so any number may share it.
    if ((flags[a] & DYNAMIC) !== 0) linkColours[a] |= lowestFree;
    if ((flags[b] & DYNAMIC) !== 0) linkColours[b] |= lowestFree;
  }
}

/** Sets where each colour's lanes and tasks begin. */
function layOutColours(store: LinkStore): void {
  const { colourCount, colourLane, sizes, colourEnd, taskStart } = store.linkPlan;
  let group = 1;
  let tasks = 0;
  let colours = 0;
  emptyGroup(store, 0);
  sizes[K.OVERFLOW_TASK] = -1;
  for (let colour = 0; colour <= OVERFLOW; colour++) {
    const groups = Math.ceil(colourCount[colour] / 4);
    if (groups === 0) continue;
    const shares = colour === OVERFLOW ? 1 : Math.ceil(groups / K.GROUPS_PER_TASK);
    if (colour === OVERFLOW) sizes[K.OVERFLOW_TASK] = tasks;
    for (let share = 0; share < shares; share++)
      taskStart[tasks++] = group + Math.floor((share * groups) / shares);
    colourEnd[colours++] = tasks;
    colourLane[colour] = group * 4;
    group += groups;
    emptyGroup(store, group - 1);
  }
  taskStart[tasks] = group;
  sizes[K.LINK_COLOURS] = colours;
  sizes[K.LINK_TASKS] = tasks;
}

function emptyGroup(store: LinkStore, group: number): void {
  const { words } = store.linkGroups;
  const first = group * K.LINK_GROUP;
  words.fill(0, first, first + K.LINK_GROUP);
  words.fill(dummyHandle(store, 0), first + BODY_A, first + BODY_B + 4);
  words.fill(-1, first + K.LINK_ROW, first + K.LINK_ROW + 4);
}

/** The fields that no step changes. The spring's are those of the soft step, as for a contact. */
function writeLink(
  { links, linked, linkGroups, bodies, solids, world }: LinkStore,
  link: number,
  row: number,
): void {
  const { floats, words } = linkGroups;
  const substep = world.settings[SUBSTEP_SECONDS];
  const a = links.body[2 * row];
  const b = links.body[2 * row + 1];
  const invMassA = solids.material[(bodies.solid[a] << 2) + INV_MASS];
  const invMassB = solids.material[(bodies.solid[b] << 2) + INV_MASS];
  const split = invMassA * splitAmong(linked.count[a]) + invMassB * splitAmong(linked.count[b]);
  const cycles = links.hertz[row] === 0 ? K.LINK_CYCLES : Math.min(K.LINK_CYCLES, links.hertz[row] * substep);
  const isRigid = cycles > K.SWINGING_CYCLES;
  const turn = 2 * Math.PI * cycles;
  // An implicit step damps a spring by itself, which counts towards the damping that was asked for.
  const damping = isRigid ? 2 * K.LINK_DAMPING_RATIO + turn : Math.max(2 * links.dampingRatio[row], turn);
  words[link + K.LINK_ROW] = row;
  floats[link + K.LENGTH] = links.length[row];
  floats[link + K.BIAS_RATE] = turn / (damping * substep);
  floats[link + INV_MASS_A] = invMassA;
  floats[link + INV_MASS_B] = invMassB;
  floats[link + K.SOFTNESS] = 1 / (1 + turn * damping);
  floats[link + K.SOLVE_MASS] = Math.min(1 / split, (1 - 1 / (1 + turn * damping)) / (invMassA + invMassB));
  floats[link + K.RELAX_MASS] = isRigid ? 1 / split : 0;
  floats[link + K.MAX_IMPULSE] = links.isRope[row] === 0 ? Infinity : 0;
}

/**
 * Each link of a body with more than four sees only a part of its mass, as in Tonge's mass splitting. If each made
 * its whole correction, a hub of a dozen would shake itself apart. So does one whose mass is split into only a third
 * as many parts as it has links.
 */
function splitAmong(links: number): number {
  return Math.max(1, links / 2 - 1);
}
