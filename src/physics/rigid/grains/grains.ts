/** Finds the circles near a hull's move, during a step. They are called grains here, though they may be beads or particles of liquid. */

import { ItemList } from '../../core/item-list.ts';
import { activeCount, standIn } from '../../core/strips.ts';
import { POINTS, ROUNDING } from '../../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../../geometry/tree.ts';
import { SCAN_LIMIT } from '../../grid/constants.ts';
import { Search } from '../../grid/search.ts';
import type { Inactive } from '../../sleep/inactive.ts';
import { MARGIN } from '../../terrain/constants.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';

/** A hull whose box is wider and higher than this many times its own breadth lies aslant, and is searched as a path. */
const SLANTED = 4;

export class Grains {
  /** The rows of the sorted records that the last search left. One may be there twice. */
  readonly found = new ItemList();
  private readonly store: CouplingStore;
  private readonly search = new Search();

  constructor(store: CouplingStore) {
    this.store = store;
    this.search.radii = 1 + MARGIN;
    this.search.limit = SCAN_LIMIT;
  }

  /** Takes the hull at a word, and its body's row. It leaves out the inactive circles. */
  find(at: number, row: number): void {
    const { store, search, found } = this;
    const { x, y, radius } = store.grid;
    this.aim(at, row);
    const middleX = (search.x1 + search.x2) / 2;
    const middleY = (search.y1 + search.y2) / 2;
    const halfWidth = Math.abs(search.x2 - search.x1) / 2 + search.margin;
    const halfHeight = Math.abs(search.y2 - search.y1) / 2 + search.margin;
    found.count = 0;
    search.begin();
    while (activeCount(store) > 0 && search.next(store)) {
      for (let body = search.start, end = search.end; body < end; body++) {
        const reach = (1 + MARGIN) * radius[body];
        if (
          Math.abs(x[body] - middleX) <= halfWidth + reach &&
          Math.abs(y[body] - middleY) <= halfHeight + reach
        )
          found.add(body);
      }
    }
  }

  /** Finds those instead, which only the calling thread can. */
  findInactive(at: number, row: number, inactive: Inactive): void {
    const { store, found } = this;
    found.count = 0;
    if (store.world.inactive[0] === 0) return;
    this.aim(at, row);
    inactive.region.copy(this.search);
    for (let k = 0, count = inactive.find(); k < count; k++) {
      const solid = store.bodies.solid[inactive.near[k]];
      if (solid >= activeCount(store)) found.add(standIn(store, solid));
    }
  }

  private aim(at: number, row: number): void {
    const { search } = this;
    const { movers } = this.store.rigid;
    const words = this.store.rigid.parts.hull;
    const dx = movers[row * S.MOVER + S.DX] / 2;
    const dy = movers[row * S.MOVER + S.DY] / 2;
    const swung = Math.min(2, Math.abs(movers[row * S.MOVER + S.TURN])) * movers[row * S.MOVER + S.SWING];
    const first = at + POINTS;
    // A quad lies within a capsule from the middle of one edge to that of the opposite one.
    const across = Math.max(spanOf(words, first, first + 2), spanOf(words, first + 4, first + 6));
    const down = Math.max(spanOf(words, first + 2, first + 4), spanOf(words, first + 6, first));
    const isCapsule = words[at + ROUNDING] > 0;
    const breadth = isCapsule ? 2 * words[at + ROUNDING] : Math.min(across, down);
    search.isPath =
      Math.min(words[at + RIGHT] - words[at + LEFT], words[at + BOTTOM] - words[at + TOP]) >
      SLANTED * breadth;
    if (search.isPath) {
      const beside = isCapsule ? first : across < down ? first + 2 : first + 6;
      const opposite = across < down ? first + 6 : first + 2;
      search.x1 = (words[first] + words[beside]) / 2 + dx;
      search.y1 = (words[first + 1] + words[beside + 1]) / 2 + dy;
      search.x2 = (words[first + 4] + words[opposite]) / 2 + dx;
      search.y2 = (words[first + 5] + words[opposite + 1]) / 2 + dy;
      search.margin = breadth / 2 + swung + Math.sqrt(dx * dx + dy * dy);
      return;
    }
    search.x1 = words[at + LEFT] + dx - Math.abs(dx);
    search.y1 = words[at + TOP] + dy - Math.abs(dy);
    search.x2 = words[at + RIGHT] + dx + Math.abs(dx);
    search.y2 = words[at + BOTTOM] + dy + Math.abs(dy);
    search.margin = swung;
  }
}

/** At least the distance between the points at two words. */
function spanOf(words: Float64Array, from: number, to: number): number {
  return Math.abs(words[to] - words[from]) + Math.abs(words[to + 1] - words[from + 1]);
}
