/**
 * A link has two ends, numbered 2 × its row and one more. Each linked body has a doubly linked list of its ends, so a
 * link comes or goes in constant time. `firstEnd` means nothing unless the body has the flag LINKED.
 */

import type { Bodies } from '../core/bodies.ts';
import { LINKED } from './constants.ts';
import type { LinkStore } from './tables.ts';

export const NO_END = -1;

export function firstEnd({ bodies, linked }: LinkStore, index: number): number {
  return (bodies.flags[index] & LINKED) === 0 ? NO_END : linked.firstEnd[index];
}

/** Whether a link's row only shows it, as one of its bodies is no circle. Its ends are in no list. */
export function isShown({ links: { body } }: LinkStore, row: number): boolean {
  return (body[2 * row] | body[2 * row + 1]) < 0;
}

/** The public index of the body at a link's other end. */
export function partnerAt({ links }: LinkStore, end: number): number {
  return links.body[end ^ 1];
}

export function attach(store: LinkStore, bodies: Bodies, end: number, index: number): void {
  const { links } = store;
  links.body[end] = index;
  links.previousEnd[end] = NO_END;
  links.nextEnd[end] = firstEnd(store, index);
  relist(store, end);
  bodies.setFlag(index, LINKED, true);
  placeEnd(store, end);
}

export function detach({ links, linked }: LinkStore, bodies: Bodies, end: number): void {
  const index = links.body[end];
  const next = links.nextEnd[end];
  const previous = links.previousEnd[end];
  if (next !== NO_END) links.previousEnd[next] = previous;
  if (previous !== NO_END) links.nextEnd[previous] = next;
  else linked.firstEnd[index] = next;
  if (linked.firstEnd[index] === NO_END) bodies.setFlag(index, LINKED, false);
}

/** Points an end's neighbours at it. Call when it is new, or has moved to another row. */
export function relist({ links, linked }: LinkStore, end: number): void {
  const next = links.nextEnd[end];
  const previous = links.previousEnd[end];
  if (next !== NO_END) links.previousEnd[next] = end;
  if (previous !== NO_END) links.nextEnd[previous] = end;
  else linked.firstEnd[links.body[end]] = end;
}

/** Call when a body has jumped, or has moved to another index. */
export function followBody(store: LinkStore, index: number): void {
  for (let end = firstEnd(store, index); end !== NO_END; end = store.links.nextEnd[end]) {
    store.links.body[end] = index;
    placeEnd(store, end);
  }
}

function placeEnd({ links, bodies }: LinkStore, end: number): void {
  const index = links.body[end];
  links.ends[2 * end] = bodies.x[index];
  links.ends[2 * end + 1] = bodies.y[index];
  links.previousEnds[2 * end] = bodies.previousX[index];
  links.previousEnds[2 * end + 1] = bodies.previousY[index];
}
