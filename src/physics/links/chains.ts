/** A chain's tension is much the same all along it, and goes once one link parts. So only its most strained link does. */

import { DYNAMIC } from '../core/constants.ts';
import { NO_END } from './ends.ts';
import { isStiff } from './springs.ts';
import type { LinkStore } from './tables.ts';

export function isOverloaded(store: LinkStore, row: number): boolean {
  return Math.abs(store.links.force[row]) > store.links.breakForce[row];
}

/** Whether an overloaded link is in series with one that breaks first. It looks both ways at once, so a long chain costs little. */
export function isSpared(store: LinkStore, row: number): boolean {
  if (!isStiff(store, row)) return false;
  let back = 2 * row;
  let on = 2 * row + 1;
  while (back !== NO_END || on !== NO_END) {
    back = nextInSeries(store, back, row);
    on = nextInSeries(store, on, row);
    if (breaksBefore(store, back, row) || breaksBefore(store, on, row)) return true;
  }
  return false;
}

/** The far end of the link that goes on from an end, if that is its body's only other one, and is stiff and overloaded. */
function nextInSeries(store: LinkStore, end: number, start: number): number {
  if (end === NO_END) return NO_END;
  const { body, nextEnd } = store.links;
  const first = store.linked.firstEnd[body[end]];
  const second = nextEnd[first];
  if (second === NO_END || nextEnd[second] !== NO_END) return NO_END;
  const next = first === end ? second : first;
  const row = next >> 1;
  const passesOn = (store.bodies.flags[body[end]] & DYNAMIC) !== 0 && isStiff(store, row);
  return passesOn && row !== start && isOverloaded(store, row) ? next ^ 1 : NO_END;
}

function breaksBefore({ links: { force, breakForce } }: LinkStore, end: number, row: number): boolean {
  if (end === NO_END) return false;
  const other = end >> 1;
  const lead = Math.abs(force[other]) * breakForce[row] - Math.abs(force[row]) * breakForce[other];
  return lead > 0 || (lead === 0 && other < row);
}
