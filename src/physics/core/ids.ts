/**
 * Ids for bodies and all else, from one counter. None is used twice, and none depends on the capacity.
 * A body is found through the slot that its id's low bits name, and the counter skips any id whose slot is taken.
 * The slots double before they are half full, which keeps those ids apart that were.
 */

import { BODIES } from './constants.ts';
import type { Store } from './store.ts';

/** Past any index, so that one which is passed by mistake is no id. */
export const FIRST_ID = 2 ** 22;
const KEY_MASK = 0x7fff_ffff;

/** The part of a body's id that constraints are filed under. It is never 0. */
export function keyOf(id: number): number {
  return id & KEY_MASK;
}

/** A live body's public index, or -1. */
export function findBody({ ids, world, bodies }: Store, id: number): number {
  const index = ids.slots[id & (world.idSlots[0] - 1)] - 1;
  return index >= 0 && bodies.id[index] === id ? index : -1;
}

/** For anything but a body. */
export function issueId({ world }: Store): number {
  return ++world.lastId[0];
}

/** Gives an id to the body that is about to follow the last. */
export function issueBodyId(store: Store, index: number): void {
  const { ids, world, bodies } = store;
  const { lastId, idSlots } = world;
  while (2 * index >= idSlots[0]) {
    idSlots[0] *= 2;
    fileAllBodies(store);
  }
  do lastId[0]++;
  while (ids.slots[lastId[0] & (idSlots[0] - 1)] !== 0 || (lastId[0] & KEY_MASK) === 0);
  bodies.id[index] = lastId[0];
  fileBody(store, index, index);
}

/** Points the slot of the body at an index to another index, or with -1 frees it. */
export function fileBody({ ids, world, bodies }: Store, index: number, to: number): void {
  ids.slots[bodies.id[index] & (world.idSlots[0] - 1)] = to + 1;
}

export function fileAllBodies(store: Store): void {
  const { counts, idSlots } = store.world;
  store.ids.slots.fill(0, 0, idSlots[0]);
  for (let index = 0; index < counts[BODIES]; index++) fileBody(store, index, index);
}
