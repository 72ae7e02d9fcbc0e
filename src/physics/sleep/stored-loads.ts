/**
 * A contact ends when neither side is awake, and the cache would forget its impulses. They are moved to each sleeping
 * side's own row, and back to the cache when one wakes. So a body deep in a heap wakes already bearing its load, and
 * doesn't give way and wake the rest.
 */

import { usesRotation } from '../store/features.ts';
import { isAwake } from '../store/flags.ts';
import type { Ids } from '../store/ids.ts';
import * as L from '../store/layout.ts';
import type { SolidRows } from '../store/solid-rows.ts';
import { activeCount } from '../store/strips.ts';
import type { Store } from '../store/tables.ts';

/** A partner is 0 for none, one more than a body's id slot, or a plane's key from the cache, which is negative. */
export class StoredLoads {
  private readonly store: Store;
  private readonly ids: Ids;
  private readonly rows: SolidRows;

  constructor(store: Store, ids: Ids, rows: SolidRows) {
    this.store = store;
    this.ids = ids;
    this.rows = rows;
  }

  /** Call when bodies have fallen asleep at the end of a step, while the solids are in the cache's order. */
  save(): void {
    const { cache, solids, bodies } = this.store;
    const { tags } = solids;
    for (let body = 0, count = activeCount(this.store); body < count; body++) {
      if (isAwake(tags[(body << 2) + L.FLAGS])) continue;
      const index = tags[(body << 2) + L.BODY_INDEX];
      for (let rank = 0; rank < L.MAX_OWNED; rank++) {
        const entry = (body + 1) * L.MAX_OWNED + rank;
        const partner = cache.partner[entry];
        if (cache.impulse[entry] === 0) continue;
        if (partner < 0) this.copyToSleeper(index, partner, body + 1, rank, 1);
        else if (isAwake(tags[(partner << 2) + L.FLAGS])) continue;
        else {
          const other = tags[(partner << 2) + L.BODY_INDEX];
          this.copyToSleeper(index, this.ids.slotOf(bodies.id[other]) + 1, body + 1, rank, 1);
          this.copyToSleeper(other, this.ids.slotOf(bodies.id[index]) + 1, body + 1, rank, -1);
        }
        this.write(body + 1, rank, 0, -1, 0);
      }
    }
  }

  /** Call when a body wakes. A partner that woke before it has brought their load back already. */
  restore(index: number): void {
    const { bodies, ids } = this.store;
    for (let load = index * L.STORED_LOADS, end = load + L.STORED_LOADS; load < end; load++) {
      const partner = bodies.loadPartner[load];
      if (partner === 0) return;
      bodies.loadPartner[load] = 0;
      const own = this.keyOf(index);
      if (partner < 0) {
        if (own >= 0) this.insert(own + 1, partner, load, 1);
        continue;
      }
      const other = ids.owner[partner - 1];
      if (other < 0 || bodies.solid[other] < 0 || isAwake(bodies.flags[other])) continue;
      const theirs = this.keyOf(other);
      if (own >= 0 && theirs >= 0)
        this.insert(Math.min(own, theirs) + 1, Math.max(own, theirs), load, own < theirs ? 1 : -1);
    }
  }

  /** Copies an entry of the cache to a sleeper's row, if there is room. Rolling is stored as if the sleeper were side A. */
  private copyToSleeper(index: number, partner: number, row: number, rank: number, side: number): void {
    const { cache } = this.store;
    const { flags, loadPartner, loads } = this.store.bodies;
    if ((flags[index] & L.ASLEEP) === 0) return;
    let load = index * L.STORED_LOADS;
    const end = load + L.STORED_LOADS;
    while (load < end && loadPartner[load] !== 0 && loadPartner[load] !== partner) load++;
    if (load === end) return;
    const hasGrip = this.hasGrip(rank);
    loadPartner[load] = partner;
    loads[load * L.LOAD + L.LOAD_NORMAL] = cache.impulse[row * L.MAX_OWNED + rank];
    loads[load * L.LOAD + L.LOAD_TANGENT] = hasGrip ? cache.tangent[row * L.CACHED_GRIPS + rank] : 0;
    loads[load * L.LOAD + L.LOAD_ROLLING] = hasGrip
      ? cache.rolling[row * L.CACHED_GRIPS + rank] * side + 0
      : 0;
  }

  /** The index that a body's impulses are cached under. One that was parked gets a new row, or -1 if none is left. */
  private keyOf(index: number): number {
    const { bodies, solids, world, sizes } = this.store;
    this.rows.admit(index);
    const at = (bodies.solid[index] << 2) + L.LAST_SORTED;
    if (solids.tags[at] < 0 && world.counts[L.CACHE_ROWS] <= sizes.capacity)
      solids.tags[at] = world.counts[L.CACHE_ROWS]++ - 1;
    return solids.tags[at];
  }

  /** Puts a load in a row of the cache. A plane's goes before every body's, and a body's in the first empty place. */
  private insert(row: number, partner: number, load: number, side: number): void {
    const { cache } = this.store;
    const first = row * L.MAX_OWNED;
    let empty = 0;
    while (empty < L.MAX_OWNED && cache.impulse[first + empty] !== 0) empty++;
    if (empty === L.MAX_OWNED) return;
    let rank = empty;
    for (; partner < 0 && rank > 0 && cache.partner[first + rank - 1] > 0; rank--) this.shift(row, rank);
    this.write(row, rank, partner, load, side);
  }

  /** Copies the entry before `rank` over it. */
  private shift(row: number, rank: number): void {
    const { partner, impulse, tangent, rolling } = this.store.cache;
    const entry = row * L.MAX_OWNED + rank;
    const grip = row * L.CACHED_GRIPS + rank;
    partner[entry] = partner[entry - 1];
    impulse[entry] = impulse[entry - 1];
    if (!this.hasGrip(rank)) return;
    tangent[grip] = tangent[grip - 1];
    rolling[grip] = rolling[grip - 1];
  }

  /** A `load` of -1 empties the entry. */
  private write(row: number, rank: number, partner: number, load: number, side: number): void {
    const { cache } = this.store;
    const { loads } = this.store.bodies;
    const at = load * L.LOAD;
    cache.partner[row * L.MAX_OWNED + rank] = partner;
    cache.impulse[row * L.MAX_OWNED + rank] = load < 0 ? 0 : loads[at + L.LOAD_NORMAL];
    if (!this.hasGrip(rank)) return;
    cache.tangent[row * L.CACHED_GRIPS + rank] = load < 0 ? 0 : loads[at + L.LOAD_TANGENT];
    cache.rolling[row * L.CACHED_GRIPS + rank] = load < 0 ? 0 : loads[at + L.LOAD_ROLLING] * side + 0;
  }

  private hasGrip(rank: number): boolean {
    return rank < L.CACHED_GRIPS && usesRotation(this.store);
  }
}
