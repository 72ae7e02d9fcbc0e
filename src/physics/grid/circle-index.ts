/**
 * Finds, among some of the bodies, those near a region. They are sorted into a grid. One that changes after that moves
 * to a tree, until that has cost about as much as sorting them all again. Nothing is done before a search needs it.
 */

import { bytesFor, viewTables } from '../core/columns.ts';
import type { Crowd } from '../core/crowd.ts';
import { ItemList } from '../core/item-list.ts';
import {
  BOTTOM,
  clearTree,
  insertLeaf,
  LEFT,
  RIGHT,
  removeLeaf,
  TOP,
  type Tree,
  TreeWalk,
  treeTable,
} from '../geometry/tree.ts';
import { commonRowHeight, type GridStore } from './grid.ts';
import { gridWithRoom, sortGrid } from './own-grid.ts';
import { HAIR, type Search } from './search.ts';

/** The tree may hold so many and this share of the bodies, and serve four times as many searches. */
const FEW_EDITS = 64;
const EDIT_SHARE = 1 / 16;

/** The box round a region. The fields start as NaN, so that V8 stores them as doubles from the first. */
class Target {
  x = Number.NaN;
  y = Number.NaN;
  halfWidth = Number.NaN;
  halfHeight = Number.NaN;
  margin = Number.NaN;
  radii = Number.NaN;
}

export class CircleIndex {
  /** The public indices that the last `find` left, in no order. One may be there twice. */
  readonly found = new TreeWalk();
  private readonly crowd: Crowd;
  private readonly includes: (flags: number) => boolean;
  private readonly edited = new ItemList();
  private readonly target = new Target();
  private readonly box = new Float64Array(4);
  private grid: GridStore | undefined = undefined;
  private tree!: Tree;
  /** For each public index: one more than its sorted index, minus its leaf, or 0. */
  private home = new Int32Array(0);
  private homeEnd = 0;
  /** The public indices of the bodies that are being sorted. */
  private members = new Int32Array(0);
  /** What may yet be spent on the tree. Below 0, the index is out of date. */
  private credit = -1;
  private leaves = 0;
  /** Since a body was last put in. */
  private searches = 0;

  /** `includes` chooses the bodies by their flags. */
  constructor(crowd: Crowd, includes: (flags: number) => boolean) {
    this.crowd = crowd;
    this.includes = includes;
  }

  /** Call when any body may have changed. */
  forget(): void {
    this.credit = -1;
  }

  /** Call after the body at an index has come, gone, changed, or been replaced by another. */
  update(index: number): void {
    if (this.credit < 0 || (this.home[index] === 0 && !this.holds(index))) return;
    this.credit -= 4;
    this.edited.add(index);
  }

  /** Lists in `found` the bodies that may touch a region, and returns how many. */
  find(region: Search): number {
    const { found } = this;
    if (this.credit >= 0 && this.edited.count > 0) this.fileEdited();
    if (this.credit < 0) this.sort();
    this.searches++;
    const store = this.grid as GridStore;
    const { x, y, radius, from } = store.grid;
    found.count = 0;
    this.aim(region);
    if (this.leaves > 0) this.findInTree(region);
    region.begin();
    while (region.next(store)) {
      for (let k = region.start; k < region.end; k++)
        if (this.isNear(x, y, radius, k) && from[k] >= 0) found.add(from[k]);
    }
    return found.count;
  }

  /** About the width of the commonest bodies, or 0 if there are none. */
  get spacing(): number {
    if (this.credit < 0) this.sort();
    return commonRowHeight(this.grid as GridStore);
  }

  private holds(index: number): boolean {
    return index < this.crowd.count && this.includes(this.crowd.columns.flags[index]);
  }

  private findInTree(region: Search): void {
    const { found } = this;
    const { x, y, radius } = this.crowd.columns;
    this.credit--;
    found.find(this.tree, region);
    let kept = 0;
    for (let k = 0; k < found.count; k++)
      if (this.isNear(x, y, radius, found.items[k])) found.items[kept++] = found.items[k];
    found.count = kept;
  }

  /** All is a hair larger, so that rounding never drops what the caller's own test would keep. */
  private aim({ x1, y1, x2, y2, margin, radii }: Search): void {
    const { target } = this;
    target.x = (x1 + x2) / 2;
    target.y = (y1 + y2) / 2;
    target.halfWidth = Math.abs(x2 - x1) / 2 + HAIR * (Math.abs(x1) + Math.abs(x2));
    target.halfHeight = Math.abs(y2 - y1) / 2 + HAIR * (Math.abs(y1) + Math.abs(y2));
    target.margin = margin * (1 + HAIR);
    target.radii = radii * (1 + HAIR);
  }

  /** Whether a circle reaches the box round the region. A number plus its size is twice itself or 0, without a branch. */
  private isNear(x: Float32Array, y: Float32Array, radius: Float32Array, k: number): boolean {
    const { target } = this;
    const pastX = Math.abs(x[k] - target.x) - target.halfWidth;
    const pastY = Math.abs(y[k] - target.y) - target.halfHeight;
    const dx = pastX + Math.abs(pastX);
    const dy = pastY + Math.abs(pastY);
    const reach = 2 * (target.margin + target.radii * radius[k]);
    return dx * dx + dy * dy <= reach * reach;
  }

  private fileEdited(): void {
    const { edited, home, box, tree } = this;
    const { x, y, radius } = this.crowd.columns;
    for (let k = 0; k < edited.count; k++) {
      const index = edited.items[k];
      if (home[index] > 0) (this.grid as GridStore).grid.from[home[index] - 1] = -1;
      if (home[index] < 0) removeLeaf(tree, -home[index]);
      this.leaves -= +(home[index] < 0);
      home[index] = 0;
      if (!this.holds(index)) continue;
      // Searches that came in such a run before will likely do so again, and would use up the credit anyway.
      if (this.searches > this.credit) {
        this.credit = -1;
        return;
      }
      this.searches = 0;
      // A walk of the tree knows nothing of `radii`, which is under this.
      const reach = 1.25 * radius[index];
      box[LEFT] = x[index] - reach;
      box[TOP] = y[index] - reach;
      box[RIGHT] = x[index] + reach;
      box[BOTTOM] = y[index] + reach;
      home[index] = -insertLeaf(tree, index, box, 0);
      this.leaves++;
      this.homeEnd = Math.max(this.homeEnd, index + 1);
    }
    edited.count = 0;
  }

  private sort(): void {
    const { columns, count } = this.crowd;
    const capacity = columns.x.length + 1;
    if (this.home.length < capacity) {
      const tables = { tree: treeTable(editsFor(capacity)) };
      this.home = new Int32Array(capacity);
      this.members = new Int32Array(capacity);
      this.tree = viewTables(tables, new ArrayBuffer(bytesFor(tables))).tree;
    }
    const { home, members, includes } = this;
    const { x, y, radius, flags } = columns;
    let size = 0;
    for (let index = 0; index < count; index++) if (includes(flags[index])) members[size++] = index;
    this.grid = gridWithRoom(this.grid, size);
    const { inputX, inputY, inputRadius, from } = this.grid.grid;
    const isAll = size === count;
    if (isAll) {
      inputX.set(x.subarray(0, count));
      inputY.set(y.subarray(0, count));
      inputRadius.set(radius.subarray(0, count));
    }
    for (let k = isAll ? size : 0; k < size; k++) {
      inputX[k] = x[members[k]];
      inputY[k] = y[members[k]];
      inputRadius[k] = radius[members[k]];
    }
    sortGrid(this.grid, size);
    home.fill(0, 0, this.homeEnd);
    this.homeEnd = count;
    for (let k = isAll ? size : 0; k < size; k++) from[k] = members[from[k]];
    for (let k = 0; k < size; k++) home[from[k]] = k + 1;
    clearTree(this.tree);
    this.edited.count = this.leaves = this.searches = 0;
    this.credit = 4 * editsFor(count);
  }
}

function editsFor(count: number): number {
  return (FEW_EDITS + count * EDIT_SHARE) | 0;
}
