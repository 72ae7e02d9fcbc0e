/**
 * Finds the bodies near a region, as they are now. The first few searches after a step scan every body, which is
 * cheaper than sorting them. More than that build a grid of their own, so a query never disturbs the step's order.
 * Edits leave that grid standing: it holds ids, and the bodies that have come or moved since go into a tree.
 */

import { allocateGrid, type Grid } from '../grid/grid.ts';
import { Search } from '../grid/search.ts';
import { sortGrid } from '../grid/sort.ts';
import { BandSorter } from '../grid/sort-band.ts';
import { bytesFor, viewTables } from '../store/columns.ts';
import type { Ids } from '../store/ids.ts';
import { BODIES } from '../store/layout.ts';
import type { Store } from '../store/tables.ts';
import { clearTree, insertLeaf, type Tree, TreeWalk, treeTable } from '../tree.ts';

/** This many scans cost about as much as one sort. */
const SCANS_PER_SORT = 12;
/** The grid is sorted again once the edits since pass this share of its bodies. */
const EDITS_PER_BODY = 1 / 16;
const LEAST_EDITS = 32;

/** What the index needs once it stops scanning. */
interface Memory {
  grid: Grid;
  /** The id of each of the grid's circles, in its order. */
  sortedIds: Float64Array;
  tree: Tree;
  editedIds: Float64Array;
}

function allocate(capacity: number): Memory {
  const edits = Math.ceil(capacity * EDITS_PER_BODY) + LEAST_EDITS;
  const tables = { tree: treeTable(edits) };
  const { tree } = viewTables(tables, new ArrayBuffer(bytesFor(tables)));
  return {
    grid: allocateGrid(capacity),
    sortedIds: new Float64Array(capacity),
    tree,
    editedIds: new Float64Array(edits),
  };
}

export class BodyIndex {
  readonly region = new Search();
  /** The public indices that the last `find` left, in no order. One may be there twice. */
  near = new Int32Array(0);
  private readonly store: Store;
  private readonly ids: Ids;
  private readonly sorter = new BandSorter();
  private readonly walk = new TreeWalk();
  private readonly box = new Float64Array(4);
  private memory: Memory | undefined;
  private scans = 0;
  /** The bodies in the grid, or -1 while it is out of date. */
  private sorted = -1;
  private edits = 0;
  private editsInTree = 0;

  constructor(store: Store, ids: Ids) {
    this.store = store;
    this.ids = ids;
  }

  /** Call when every body may have moved. */
  forget(): void {
    this.sorted = -1;
    this.scans = 0;
  }

  /** Call when a body has come, jumped or changed size. */
  noteEdit(index: number): void {
    if (this.sorted < 0) return;
    if (this.edits >= this.sorted * EDITS_PER_BODY + LEAST_EDITS) this.sorted = -1;
    else (this.memory as Memory).editedIds[this.edits++] = this.store.bodies.id[index];
  }

  /** Lists in `near` the bodies that may touch `region`, and returns how many. */
  find(): number {
    const { store, region, walk, ids } = this;
    const { capacity } = store.sizes;
    const count = store.world.counts[BODIES];
    if (this.near.length === 0)
      this.near = new Int32Array(Math.ceil(capacity * (1 + EDITS_PER_BODY)) + LEAST_EDITS);
    const { near } = this;
    if (this.sorted < 0 && ++this.scans <= SCANS_PER_SORT) {
      for (let index = 0; index < count; index++) near[index] = index;
      return count;
    }

    this.memory ??= allocate(capacity);
    const { grid, sortedIds, tree, editedIds } = this.memory;
    if (this.sorted < 0) this.sort(this.memory, count);
    while (this.editsInTree < this.edits) this.addToTree(this.memory, this.editsInTree++);

    let found = 0;
    region.begin(grid, 0, this.sorted);
    while (region.next(grid)) {
      for (let k = region.start; k < region.end; k++) {
        near[found] = ids.find(sortedIds[k]);
        if (near[found] >= 0) found++;
      }
    }
    walk.count = 0;
    walk.find(tree, region);
    for (let k = 0; k < walk.count; k++) {
      near[found] = ids.find(editedIds[walk.items[k]]);
      if (near[found] >= 0) found++;
    }
    return found;
  }

  private sort({ grid, sortedIds, tree }: Memory, count: number): void {
    const { id, x, y, radius } = this.store.bodies;
    sortGrid(grid, this.sorter, x, y, radius, count);
    for (let k = 0; k < count; k++) sortedIds[k] = id[grid.from[k]];
    clearTree(tree);
    this.sorted = count;
    this.edits = this.editsInTree = 0;
  }

  private addToTree({ tree, editedIds }: Memory, edit: number): void {
    const { x, y, radius } = this.store.bodies;
    const { box } = this;
    const index = this.ids.find(editedIds[edit]);
    if (index < 0) return;
    box[0] = x[index] - radius[index];
    box[1] = y[index] - radius[index];
    box[2] = x[index] + radius[index];
    box[3] = y[index] + radius[index];
    insertLeaf(tree, edit, box, 0);
  }
}
