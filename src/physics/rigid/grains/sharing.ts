/** Keeps `store.rigid` up to date in every thread, as the arrays in it grow. */

import type { Backend } from '../../core/backend.ts';
import { viewsOfList } from '../../core/lists.ts';
import { addToStore } from '../../core/store.ts';
import type { Shared } from '../shared.ts';
import type { CouplingArrays } from './arrays.ts';
import type { CouplingCache } from './cache.ts';
import * as G from './records.ts';

export class Sharing {
  private readonly backend: Backend;
  private readonly shared: Shared;
  private readonly contacts: G.Couplings;
  private readonly cache: CouplingCache;
  private readonly work: G.Work;

  constructor(backend: Backend, shared: Shared, contacts: G.Couplings, cache: CouplingCache, work: G.Work) {
    this.backend = backend;
    this.shared = shared;
    this.contacts = contacts;
    this.cache = cache;
    this.work = work;
    // So that V8 sees stores of one shape, with rigid bodies or without.
    addToStore(backend.store, { rigid: undefined });
  }

  /** Call before a task runs, or any of its code, if something may have grown. */
  follow(): void {
    if (this.isCurrent()) return;
    const { bodies, solver, loads, islands } = this.shared;
    const rigid: CouplingArrays = {
      bodies: viewsOfList(bodies.list),
      parts: viewsOfList(bodies.parts),
      contacts: viewsOfList(this.contacts),
      cache: viewsOfList(this.cache.list),
      cacheTable: this.cache.table,
      rows: solver.store.rigidRows,
      settings: solver.store.rigidSolver.settings,
      movers: solver.movers,
      loads: loads.records,
      isBusy: islands.isBusy,
      work: { ...this.work },
    };
    this.work.sizes[G.IS_PRIVATE] = +(solver.store.threads === 1 && this.backend.store.threads > 1);
    this.backend.shareExtra({ rigid });
  }

  /** A list's arrays grow together, and so do the solver's. */
  private isCurrent(): boolean {
    const { work, cache } = this;
    const { bodies, solver, loads, islands, store } = this.shared;
    const { rigid } = store;
    return (
      rigid?.rows === solver.store.rigidRows &&
      rigid.bodies.id === bodies.list.id &&
      rigid.parts.hull === bodies.parts.hull &&
      rigid.contacts.words === this.contacts.words &&
      rigid.cache.grain === cache.list.grain &&
      rigid.cacheTable === cache.table &&
      rigid.loads === loads.records &&
      rigid.isBusy === islands.isBusy &&
      rigid.work.spans === work.spans &&
      rigid.work.candidates === work.candidates &&
      rigid.work.strays === work.strays
    );
  }
}
