/** All that one thread needs to run a world's tasks. */

import { Occupancy } from '../grid/occupancy.ts';
import { Search } from '../grid/search.ts';
import { BandSorter } from '../grid/sort-band.ts';
import { ItemList } from '../item-list.ts';
import { viewTables } from '../store/columns.ts';
import { type Store, sizesFor, worldTables } from '../store/tables.ts';
import { Cast } from '../terrain/cast.ts';
import { Nearby } from '../terrain/nearby.ts';
import { ContactMaker } from './contacts.ts';
import { createKernel, type Kernel, type KernelMemory } from './kernel.ts';

export type WorldMemory = KernelMemory & { capacity: number; threads: number };

/** The work of a step that needs objects which live on the calling thread. */
export interface Caller {
  wakeSleepers(): void;
  gatherGuests(): void;
  reportHits(): void;
  stopStrays(): void;
  moveTerrain(): void;
  reportEvents(): void;
  settleSleepers(): void;
  breakLinks(): void;
}

export class Context {
  readonly store: Store;
  readonly kernel: Kernel;
  readonly contactMaker: ContactMaker;
  readonly occupancy: Occupancy;
  readonly sorter = new BandSorter();
  /** These are reused, so that a step allocates nothing. */
  readonly search = new Search();
  readonly near = new ItemList();
  readonly cast = new Cast();
  readonly relativeCast = new Cast();
  readonly nearby = new Nearby();
  /** Only the calling thread has this. */
  caller: Caller | undefined = undefined;

  constructor(world: WorldMemory, thread: number) {
    const sizes = sizesFor(world.capacity);
    this.store = { ...viewTables(worldTables(sizes), world.memory.buffer, world.threads, thread), sizes };
    this.kernel = createKernel(world, this.store);
    this.contactMaker = new ContactMaker(this);
    this.occupancy = new Occupancy(this.store.occupancy);
  }
}
