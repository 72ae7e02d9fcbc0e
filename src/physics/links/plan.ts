/**
 * Lays out the links that are awake for the kernel. Each gets a colour that neither of its dynamic bodies has yet, and
 * a colour is cut into tasks that threads can share. That has nothing to do with where the bodies are, so a long link
 * costs no more than a short one. The plan lasts until a link, the mass or sleep of its bodies, or the substep changes.
 * It follows from the rows alone, and so is no part of a snapshot.
 *
 * The links of chains and hubs are gathered into trees, and make a first task. Links that find no colour make a last
 * one, which takes them one by one through group 0.
 */

import { BODY_A, BODY_B, COLOURS } from '../contacts/constants.ts';
import { ASLEEP, DYNAMIC } from '../core/constants.ts';
import { isAwake } from '../core/flags.ts';
import { dummyHandle } from '../core/strips.ts';
import * as K from './constants.ts';
import { isShown, NO_END } from './ends.ts';
import { isStiff } from './springs.ts';
import { type LinkStore, linkAt } from './tables.ts';
import type { Trees } from './trees.ts';

/** In place of a colour: for a link that found none free, one in a tree, one that has no end awake or is only shown, and one that is yet to look. */
const OVERFLOW = COLOURS;
const IN_TREE = COLOURS + 1;
const LEFT_OUT = COLOURS + 2;
const UNCOLOURED = COLOURS + 3;
/** Among a body's colours, the one that all its links in a tree share. */
const TREE_BIT = 1 << IN_TREE;
/** A count of turns stays at the most that its column holds. */
const MAX_TURNS = 0xffff;

export function dropPlan(store: LinkStore): void {
  store.linkPlan.sizes[K.IS_PLANNED] = 0;
}

export function planLinks(store: LinkStore, trees: Trees): void {
  const { colour } = store.links;
  const { colourLane, sizes, stiffness } = store.linkPlan;
  sizes.fill(0);
  countTurns(store);
  const inTrees = growTrees(store, trees);
  colourLinks(store);
  layOutTasks(store, inTrees);
  for (let row = 0; row < store.world.counts[K.LINK_ROWS]; row++) {
    if (colour[row] > OVERFLOW) continue;
    store.linkGroups.words[linkAt(colourLane[colour[row]]++) + K.END_A] = 2 * row;
    if (!isStiff(store, row)) sizes[K.HAS_SPRINGS] = 1;
  }
  stiffness[0] = 0;
  sizes[K.IS_PLANNED] = 1;
}

/** Each link that is awake takes a turn at moving its dynamic bodies. */
function countTurns(store: LinkStore): void {
  const { linked, linkPlan, world } = store;
  const { body, colour } = store.links;
  const { flags } = store.bodies;
  const { colours, turns } = linked;
  const ends = 2 * world.counts[K.LINK_ROWS];
  for (let end = 0; end < ends; end++) if (body[end] >= 0) colours[body[end]] = turns[body[end]] = 0;
  for (let end = 0; end < ends; end++) {
    colour[end >> 1] = LEFT_OUT;
    if (isShown(store, end >> 1)) continue;
    const both = flags[body[end]] | flags[body[end ^ 1]];
    if (isAwake(both)) colour[end >> 1] = UNCOLOURED;
    if ((both & ASLEEP) !== 0) linkPlan.sizes[K.HAS_SLEEPERS] = 1;
    else if ((flags[body[end]] & DYNAMIC) !== 0 && turns[body[end]] < MAX_TURNS) turns[body[end]]++;
  }
}

/**
 * Whether a link may join a tree: it is stiff, and part of a chain or one of a hub's spokes. A tree through a mesh
 * would only draw the load to itself, and a lone link is solved exactly as it is.
 */
function isBranch(store: LinkStore, end: number): boolean {
  const { body, colour } = store.links;
  const { turns } = store.linked;
  const fewer = Math.min(turns[body[end]], turns[body[end ^ 1]]);
  const more = Math.max(turns[body[end]], turns[body[end ^ 1]]);
  return (
    (fewer <= 2 || 2 * fewer <= more) &&
    more > 1 &&
    colour[end >> 1] === UNCOLOURED &&
    isStiff(store, end >> 1)
  );
}

/** Searches breadth first. A body that isn't dynamic is a leaf of any number of trees. Returns the links taken. */
function growTrees(store: LinkStore, trees: Trees): number {
  const { body, nextEnd, colour } = store.links;
  const { firstEnd, turns, colours } = store.linked;
  const { words } = store.linkGroups;
  let lane = K.FIRST_LANE;
  const isFree = (index: number): boolean => turns[index] > 0 && colours[index] === 0;
  const branch = (index: number, node: number): void => {
    colours[index] = TREE_BIT;
    for (let end = firstEnd[index]; end !== NO_END; end = nextEnd[end]) {
      const child = body[end ^ 1];
      if (colours[child] !== 0 || !isBranch(store, end)) continue;
      if (turns[child] > 0) colours[child] = TREE_BIT;
      colour[end >> 1] = IN_TREE;
      words[linkAt(lane) + K.END_A] = end;
      trees.addChild(node, linkAt(lane++));
    }
  };
  trees.clear();
  for (let end = 0; end < 2 * store.world.counts[K.LINK_ROWS]; end++) {
    const root = body[end];
    // A pin's link starts no tree, or it would be the one stiff link of its mesh.
    if (colour[end >> 1] === LEFT_OUT || !isFree(root) || !isFree(body[end ^ 1]) || !isBranch(store, end))
      continue;
    let next = lane;
    let node = trees.addRoot();
    branch(root, node);
    while (next < lane) {
      const child = body[words[linkAt(next++) + K.END_A] ^ 1];
      node++;
      if (turns[child] > 0) branch(child, node);
    }
  }
  // A tree takes one turn for all its links, which is counted as that of the link to a parent.
  for (let n = K.FIRST_LANE; n < lane; n++) {
    const parent = body[words[linkAt(n) + K.END_A]];
    if (turns[parent] < MAX_TURNS) turns[parent]--;
  }
  return lane - K.FIRST_LANE;
}

function colourLinks({
  links: { body, colour },
  bodies: { flags },
  linked,
  linkPlan,
  world,
}: LinkStore): void {
  const { colours } = linked;
  linkPlan.colourCount.fill(0);
  for (let row = 0; row < world.counts[K.LINK_ROWS]; row++) {
    if (colour[row] !== UNCOLOURED) continue;
    const a = body[2 * row];
    const b = body[2 * row + 1];
    const used = colours[a] | colours[b];
    const lowestFree = ~used & (used + 1);
    colour[row] = 31 - Math.clz32(lowestFree);
    linkPlan.colourCount[colour[row]]++;
    if (colour[row] === OVERFLOW) continue;
    // No link moves a body that isn't dynamic, so any number may share it.
    if ((flags[a] & DYNAMIC) !== 0) colours[a] |= lowestFree;
    if ((flags[b] & DYNAMIC) !== 0) colours[b] |= lowestFree;
  }
}

/** Sets where each colour's lanes and tasks begin. */
function layOutTasks(store: LinkStore, inTrees: number): void {
  const { colourCount, colourLane, sizes, taskStart } = store.linkPlan;
  emptyLanes(store, 0, K.FIRST_LANE);
  taskStart[0] = K.FIRST_LANE / 4;
  sizes[K.TREE_TASK] = inTrees > 0 ? 0 : -1;
  appendColour(store, inTrees, 1);
  for (let colour = 0; colour <= OVERFLOW; colour++) {
    const count = colourCount[colour];
    colourLane[colour] = taskStart[sizes[K.LINK_TASKS]] * 4;
    appendColour(store, count, colour === OVERFLOW ? 1 : Math.ceil(count / (4 * K.GROUPS_PER_TASK)));
  }
  sizes[K.OVERFLOW_TASK] = colourCount[OVERFLOW] > 0 ? sizes[K.LINK_TASKS] - 1 : -1;
}

/** Adds the tasks of so many links, and empties the lanes that are left in their last group. */
function appendColour(store: LinkStore, count: number, tasks: number): void {
  if (count === 0) return;
  const { sizes, colourEnd, taskStart } = store.linkPlan;
  const first = taskStart[sizes[K.LINK_TASKS]];
  const groups = Math.ceil(count / 4);
  for (let task = 1; task <= tasks; task++)
    taskStart[++sizes[K.LINK_TASKS]] = first + Math.floor((task * groups) / tasks);
  colourEnd[sizes[K.LINK_COLOURS]++] = sizes[K.LINK_TASKS];
  emptyLanes(store, first * 4 + count, (first + groups) * 4);
}

function emptyLanes(store: LinkStore, first: number, end: number): void {
  const { words } = store.linkGroups;
  for (let n = first; n < end; n++) {
    const link = linkAt(n);
    for (let field = 0; field < K.LINK_GROUP; field += 4) words[link + field] = 0;
    words[link + BODY_A] = words[link + BODY_B] = dummyHandle(store, 0);
    words[link + K.END_A] = NO_END;
  }
}
