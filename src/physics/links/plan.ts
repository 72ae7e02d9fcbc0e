/**
 * Lays out the links that are awake for the kernel. Each gets a colour that neither of its dynamic bodies has yet, and
 * a colour is cut into tasks that threads can share. That has nothing to do with where the bodies are, so a long link
 * costs no more than a short one. The plan lasts until a link, or the mass or sleep of its bodies, changes. It follows
 * from the rows alone, and so is no part of a snapshot.
 *
 * The links of a hub may find no colour. They make one last task, which takes them one by one through group 0.
 */

import type { LinkPass } from '../step/kernel.ts';
import { LINK_CYCLES, LINK_DAMPING_RATIO, SWINGING_CYCLES } from '../step/tuning.ts';
import { usesLinks } from '../store/features.ts';
import * as L from '../store/layout.ts';
import { contactAt, dummyHandle } from '../store/strips.ts';
import { LINK_GROUPS_PER_TASK, type Store } from '../store/tables.ts';

/** In place of a colour: for a link that found none free, and for one whose bodies are asleep. */
const CROWDED = L.COLOURS;
const LEFT_OUT = L.COLOURS + 1;

export function dropPlan(store: Store): void {
  if (usesLinks(store)) store.linkPlan.sizes[L.IS_PLANNED] = 0;
}

export function needsPlan(store: Store): boolean {
  return usesLinks(store) && store.linkPlan.sizes[L.IS_PLANNED] === 0;
}

export function hasAwakeLinks(store: Store): boolean {
  return usesLinks(store) && store.linkPlan.sizes[L.LINK_TASKS] > 0;
}

/** The word of the `n`th link, counting from the first group's. */
export function linkAt(n: number): number {
  return contactAt(0, n, L.LINK_GROUP);
}

export function planLinks(store: Store): void {
  const { colour } = store.links;
  const { colourLane } = store.local;
  colourLinks(store);
  layOutColours(store);
  for (let row = 0; row < store.world.counts[L.LINK_ROWS]; row++) {
    if (colour[row] !== LEFT_OUT) writeLink(store, linkAt(colourLane[colour[row]]++), row);
  }
  store.linkPlan.sizes[L.IS_PLANNED] = 1;
}

/** Runs a pass that moves bodies over one task's links. */
export function runPass(store: Store, task: number, pass: LinkPass): void {
  const { taskStart, sizes } = store.linkPlan;
  const { words } = store.linkGroups;
  if (task !== sizes[L.CROWDED_TASK]) {
    pass(taskStart[task], taskStart[task + 1]);
    return;
  }
  for (let n = taskStart[task] * 4; n < taskStart[task + 1] * 4; n++) {
    const link = linkAt(n);
    for (let field = 0; field < L.LINK_GROUP; field += 4) words[field] = words[link + field];
    pass(0, 1);
    for (let field = 0; field < L.LINK_GROUP; field += 4) words[link + field] = words[field];
  }
}

function colourLinks({ links, bodies, local, world }: Store): void {
  const { body, colour } = links;
  const { flags, linkColours, linkCount } = bodies;
  const count = world.counts[L.LINK_ROWS];
  local.colourCount.fill(0);
  for (let end = 0; end < 2 * count; end++) linkColours[body[end]] = linkCount[body[end]] = 0;
  for (let row = 0; row < count; row++) {
    const a = body[2 * row];
    const b = body[2 * row + 1];
    if (((flags[a] | flags[b]) & L.ASLEEP) !== 0) {
      colour[row] = LEFT_OUT;
      continue;
    }
    linkCount[a]++;
    linkCount[b]++;
    const used = linkColours[a] | linkColours[b];
    const lowestFree = ~used & (used + 1);
    colour[row] = 31 - Math.clz32(lowestFree);
    local.colourCount[colour[row]]++;
    if (colour[row] === CROWDED) continue;
    // No link moves a body that isn't dynamic, so any number may share it.
    if ((flags[a] & L.DYNAMIC) !== 0) linkColours[a] |= lowestFree;
    if ((flags[b] & L.DYNAMIC) !== 0) linkColours[b] |= lowestFree;
  }
}

/** Sets where each colour's lanes and tasks begin. */
function layOutColours(store: Store): void {
  const { colourCount, colourLane } = store.local;
  const { sizes, colourEnd, taskStart } = store.linkPlan;
  let group = 1;
  let tasks = 0;
  let colours = 0;
  emptyGroup(store, 0);
  sizes[L.CROWDED_TASK] = -1;
  for (let colour = 0; colour <= CROWDED; colour++) {
    const groups = Math.ceil(colourCount[colour] / 4);
    if (groups === 0) continue;
    const shares = colour === CROWDED ? 1 : Math.ceil(groups / LINK_GROUPS_PER_TASK);
    if (colour === CROWDED) sizes[L.CROWDED_TASK] = tasks;
    for (let share = 0; share < shares; share++)
      taskStart[tasks++] = group + Math.floor((share * groups) / shares);
    colourEnd[colours++] = tasks;
    colourLane[colour] = group * 4;
    group += groups;
    emptyGroup(store, group - 1);
  }
  taskStart[tasks] = group;
  sizes[L.LINK_COLOURS] = colours;
  sizes[L.LINK_TASKS] = tasks;
}

function emptyGroup(store: Store, group: number): void {
  const { words } = store.linkGroups;
  const first = group * L.LINK_GROUP;
  words.fill(0, first, first + L.LINK_GROUP);
  words.fill(dummyHandle(store, 0), first + L.BODY_A, first + L.BODY_B + 4);
  words.fill(-1, first + L.LINK_ROW, first + L.LINK_ROW + 4);
}

/** The fields that no step changes. The spring's are as step/settings.ts works them out for the contacts. */
function writeLink({ links, linkGroups, bodies, solids, world }: Store, link: number, row: number): void {
  const { reals, words } = linkGroups;
  const substep = world.settings[L.SUBSTEP_SECONDS];
  const a = links.body[2 * row];
  const b = links.body[2 * row + 1];
  const invMassA = solids.material[(bodies.solid[a] << 2) + L.INV_MASS];
  const invMassB = solids.material[(bodies.solid[b] << 2) + L.INV_MASS];
  const split = invMassA * splitAmong(bodies.linkCount[a]) + invMassB * splitAmong(bodies.linkCount[b]);
  const gain = (invMassA + invMassB) / split;
  const cycles = links.hertz[row] === 0 ? LINK_CYCLES : Math.min(LINK_CYCLES, links.hertz[row] * substep);
  const isRigid = cycles > SWINGING_CYCLES;
  const turn = 2 * Math.PI * cycles;
  // An implicit step damps a spring by itself, which counts towards the damping that was asked for.
  const damping = isRigid ? 2 * LINK_DAMPING_RATIO + turn : Math.max(2 * links.dampingRatio[row], turn);
  words[link + L.LINK_ROW] = row;
  reals[link + L.LINK_LENGTH] = links.length[row];
  reals[link + L.LINK_BIAS] = turn / (damping * substep);
  reals[link + L.MASS_RATIO] = invMassA / (invMassA + invMassB);
  reals[link + L.SOFTNESS] = 1 / (1 + turn * damping);
  reals[link + L.SOLVE_GAIN] = Math.min(gain, 1 - 1 / (1 + turn * damping));
  reals[link + L.RELAX_GAIN] = isRigid ? gain : 0;
  reals[link + L.MOST_IMPULSE] = links.isRope[row] === 0 ? Infinity : 0;
}

/**
 * Each link of a body with more than four sees only a part of its mass, as in Tonge's mass splitting. If each made
 * its whole correction, a hub of a dozen would shake itself apart. So does one whose mass is split into only a third
 * as many parts as it has links.
 */
function splitAmong(links: number): number {
  return Math.max(1, links / 2 - 1);
}
