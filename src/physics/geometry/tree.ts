/**
 * A dynamic tree of bounding boxes, kept balanced, for things that come and go one at a time. Its shape depends on
 * the order of the edits, so nothing may depend on the order in which a walk finds them.
 */

import { scratch, type Views } from '../core/columns.ts';
import { ItemList } from '../core/item-list.ts';
import type { Region } from './region.ts';

/** A box is four words, in this order. */
export const LEFT = 0;
export const TOP = 1;
export const RIGHT = 2;
export const BOTTOM = 3;

/** A node's links. A leaf has height 0, and its item in place of a first child. */
const PARENT = 0;
const FIRST = 1;
const SECOND = 2;
const HEIGHT = 3;
/** Node 0 stands for none. Its links hold the root, a list of free nodes, and the last node ever used. */
const ROOT = 1;
const FREE = 2;
const USED = 3;

/** Far more than a balanced tree of any size reaches. */
const MAX_HEIGHT = 128;

const COLUMNS = { bounds: scratch(Float64Array, 4), links: scratch(Int32Array, 4) };
export type Tree = Views<typeof COLUMNS>;

export function treeTable(items: number): { rows: number; columns: typeof COLUMNS } {
  return { rows: 2 * items + 1, columns: COLUMNS };
}

export function clearTree({ links }: Tree): void {
  links.fill(0, 0, 4);
}

/** The word of `bounds` that has the box round all the items, or 0 if there are none. */
export function rootBox({ links }: Tree): number {
  return links[ROOT] * 4;
}

/** Adds an item, whose box is at a word of `boxes`. Returns its leaf. */
export function insertLeaf(tree: Tree, item: number, boxes: Float64Array, at: number): number {
  const { bounds, links } = tree;
  const leaf = takeNode(links);
  for (let side = 0; side < 4; side++) bounds[leaf * 4 + side] = boxes[at + side];
  links[leaf * 4 + FIRST] = item;
  links[leaf * 4 + HEIGHT] = 0;
  let sibling = links[ROOT];
  if (sibling === 0) {
    adopt(links, 0, ROOT, leaf);
    return leaf;
  }
  while (links[sibling * 4 + HEIGHT] > 0) sibling = betterChild(tree, sibling, leaf);
  const parent = takeNode(links);
  replace(links, sibling, parent);
  adopt(links, parent, FIRST, sibling);
  adopt(links, parent, SECOND, leaf);
  mendUpward(tree, parent);
  return leaf;
}

export function removeLeaf(tree: Tree, leaf: number): void {
  const { links } = tree;
  const parent = links[leaf * 4 + PARENT];
  freeNode(links, leaf);
  if (parent === 0) {
    links[ROOT] = 0;
    return;
  }
  replace(links, parent, links[parent * 4 + FIRST] + links[parent * 4 + SECOND] - leaf);
  mendUpward(tree, links[parent * 4 + PARENT]);
  freeNode(links, parent);
}

function takeNode(links: Int32Array): number {
  const node = links[FREE];
  if (node === 0) return ++links[USED];
  links[FREE] = links[node * 4 + PARENT];
  return node;
}

function freeNode(links: Int32Array, node: number): void {
  links[node * 4 + PARENT] = links[FREE];
  links[FREE] = node;
}

function adopt(links: Int32Array, parent: number, place: number, child: number): void {
  links[parent * 4 + place] = child;
  links[child * 4 + PARENT] = parent;
}

function replace(links: Int32Array, node: number, successor: number): void {
  const parent = links[node * 4 + PARENT];
  adopt(links, parent, links[parent * 4 + FIRST] === node ? FIRST : SECOND, successor);
}

/** The child whose perimeter the leaf would lengthen less, or else the smaller one. */
function betterChild({ bounds, links }: Tree, node: number, leaf: number): number {
  let best = 0;
  let leastCost = Infinity;
  for (let place = FIRST; place <= SECOND; place++) {
    const child = links[node * 4 + place];
    let cost = 0;
    for (let axis = 0; axis < 2; axis++) {
      const low = bounds[child * 4 + axis];
      const high = bounds[child * 4 + axis + 2];
      const joined = Math.max(high, bounds[leaf * 4 + axis + 2]) - Math.min(low, bounds[leaf * 4 + axis]);
      cost += joined - 0.99 * (high - low);
    }
    if (cost < leastCost) best = child;
    leastCost = Math.min(cost, leastCost);
  }
  return best;
}

/** Refits each ancestor. Where one child is too tall, its taller child trades places with the short one. */
function mendUpward(tree: Tree, start: number): void {
  const { links } = tree;
  for (let node = start; node !== 0; node = links[node * 4 + PARENT]) {
    const tallPlace = tallerPlace(links, node);
    const shortPlace = FIRST + SECOND - tallPlace;
    const tall = links[node * 4 + tallPlace];
    const short = links[node * 4 + shortPlace];
    if (links[tall * 4 + HEIGHT] - links[short * 4 + HEIGHT] > 1) {
      const place = tallerPlace(links, tall);
      adopt(links, node, shortPlace, links[tall * 4 + place]);
      adopt(links, tall, place, short);
      refit(tree, tall);
    }
    refit(tree, node);
  }
}

function tallerPlace(links: Int32Array, node: number): number {
  return links[links[node * 4 + FIRST] * 4 + HEIGHT] >= links[links[node * 4 + SECOND] * 4 + HEIGHT]
    ? FIRST
    : SECOND;
}

function refit({ bounds, links }: Tree, node: number): void {
  const a = links[node * 4 + FIRST] * 4;
  const b = links[node * 4 + SECOND] * 4;
  links[node * 4 + HEIGHT] = 1 + Math.max(links[a + HEIGHT], links[b + HEIGHT]);
  for (let axis = 0; axis < 2; axis++) {
    bounds[node * 4 + axis] = Math.min(bounds[a + axis], bounds[b + axis]);
    bounds[node * 4 + axis + 2] = Math.max(bounds[a + axis + 2], bounds[b + axis + 2]);
  }
}

/** Writes the box round a region to `box`. Which way a path runs is a coin toss, so its ends swap without a branch. */
export function boxRound({ x1, y1, x2, y2, margin }: Region, box: Float64Array): void {
  const swapX = +(x2 < x1) << 1;
  const swapY = +(y2 < y1) << 1;
  const marginX = margin * (1 - swapX);
  const marginY = margin * (1 - swapY);
  box[LEFT ^ swapX] = x1 - marginX;
  box[TOP ^ swapY] = y1 - marginY;
  box[RIGHT ^ swapX] = x2 + marginX;
  box[BOTTOM ^ swapY] = y2 + marginY;
}

/** Whether the box at a word overlaps another. Each test is a coin toss, so they are joined without branches. */
export function boxesMeet(boxes: Float64Array, at: number, box: Float64Array): boolean {
  const across = +(boxes[at | LEFT] <= box[RIGHT]) & +(boxes[at | RIGHT] >= box[LEFT]);
  return (across & +(boxes[at | TOP] <= box[BOTTOM]) & +(boxes[at | BOTTOM] >= box[TOP])) !== 0;
}

/** Whether the box at a word lies across the line of a region's path. */
function lineMeets(boxes: Float64Array, at: number, { x1, y1, x2, y2, margin }: Region): boolean {
  const halfWidth = (boxes[at + RIGHT] - boxes[at + LEFT]) / 2;
  const halfHeight = (boxes[at + BOTTOM] - boxes[at + TOP]) / 2;
  const across =
    (boxes[at + LEFT] + halfWidth - x1) * (y2 - y1) - (boxes[at + TOP] + halfHeight - y1) * (x2 - x1);
  // The allowance is for rounding, as a ray may pass through a very corner.
  return (
    Math.abs(across) * (1 - 1e-9) <=
    (halfWidth + margin) * Math.abs(y2 - y1) + (halfHeight + margin) * Math.abs(x2 - x1)
  );
}

/** Lists the items of a tree that lie near a region. */
export class TreeWalk extends ItemList {
  /** The box round the last region. */
  readonly box = new Float64Array(4);
  private readonly stack = new Int32Array(MAX_HEIGHT);

  /** Adds to the items that are listed already. */
  find({ bounds, links }: Tree, region: Region): void {
    const { stack, box } = this;
    boxRound(region, box);
    let waiting = 0;
    if (links[ROOT] !== 0) stack[waiting++] = links[ROOT];
    while (waiting > 0) {
      const at = stack[--waiting] * 4;
      if (!boxesMeet(bounds, at, box) || (region.isPath && !lineMeets(bounds, at, region))) continue;
      if (links[at + HEIGHT] === 0) this.add(links[at + FIRST]);
      else {
        stack[waiting++] = links[at + SECOND];
        stack[waiting++] = links[at + FIRST];
      }
    }
  }
}
