/**
 * A file's ropes and sheets. Each is a net: a grid of bodies, row by row, linked to their neighbours. Their bodies
 * come first in a layout and in `world.bodies`, and stay there unless one of them is erased.
 */
import type { LinkStyle, World } from '../index.ts';
import type { Net, SceneFile } from './format.ts';
import { countCircles } from './rigid/copies.ts';

/** A net as it is built. */
export interface Grid {
  net: Net;
  columns: number;
  /** The index of its first body, and how many it has. A low count leaves it short. */
  first: number;
  count: number;
  firstStyle: number;
}

export function gridsOf(file: SceneFile): Grid[] {
  const { groups, ropes, sheets } = file;
  const count = countCircles(file);
  let first = 0;
  let firstStyle = groups.reduce((sum, group) => sum + group.looks.length, 0);
  return [...ropes, ...sheets].map((net) => {
    const [columns, rows] = 'rows' in net ? [net.columns, net.rows] : [net.count, 1];
    const grid = { net, columns, first, count: Math.min(columns * rows, count - first), firstStyle };
    first += grid.count;
    firstStyle += net.looks.length;
    return grid;
  });
}

/** The part of the file's count that its ropes and sheets take. */
export function countLinked(file: SceneFile): number {
  return gridsOf(file).reduce((sum, grid) => sum + grid.count, 0);
}

/** Where a net's nth body starts. A rope hangs as a parabola, which is where its own weight would leave it. */
export function placeOf({ net, columns }: Grid, n: number): { x: number; y: number } {
  const along = (n % columns) / (columns - 1);
  if ('rows' in net) {
    return {
      x: net.x + net.width * along,
      y: net.y + (net.height * Math.floor(n / columns)) / (net.rows - 1),
    };
  }
  const dip = 4 * net.sag * along * (1 - along);
  return { x: net.x1 + (net.x2 - net.x1) * along, y: net.y1 + (net.y2 - net.y1) * along + dip };
}

/** Looks make stripes of equal width. */
export function styleOf({ net, columns, firstStyle }: Grid, n: number): number {
  return firstStyle + Math.floor(((n % columns) * net.looks.length) / columns);
}

/** Pins are spread evenly along the first row, from its first body to its last. */
export function isPinned({ net: { pins }, columns }: Grid, n: number): boolean {
  if (n >= columns || pins < 2) return n === 0 && pins === 1;
  const spacing = (columns - 1) / (pins - 1);
  return Math.round(Math.round(n / spacing) * spacing) === n;
}

/** Links a net whose bodies are in the world. A link's look is the style of its later body. */
export function linkUp(world: World, grid: Grid): void {
  const { net, columns, first, count } = grid;
  const { hertz, dampingRatio, rope, breakForce } = net.links;
  const options = { hertz, dampingRatio, rope, breakForce, look: 0 };
  const { id } = world.bodies;
  const join = (earlier: number, n: number): void => {
    if (isPinned(grid, earlier) && isPinned(grid, n)) return;
    options.look = styleOf(grid, n);
    world.link(id[first + earlier], id[first + n], options);
  };
  const braced = 'braced' in net && net.braced;
  for (let n = 0; n < count; n++) {
    const column = n % columns;
    if (column > 0) join(n - 1, n);
    if (n < columns) continue;
    join(n - columns, n);
    if (braced && column > 0) join(n - columns - 1, n);
    if (braced && column < columns - 1) join(n - columns + 1, n);
  }
}

/** One for each style of the file's bodies, or none if nothing is linked. */
export function linkStylesOf({ groups, ropes, sheets }: SceneFile): LinkStyle[] {
  const linked = [...ropes, ...sheets].flatMap(({ looks, radius, links }) =>
    looks.map(({ color }) => ({
      color: links.color ?? color,
      strainColor: links.strainColor,
      width: links.width * radius,
    })),
  );
  return linked.length > 0 ? [...groups.flatMap((group) => group.looks), ...linked] : [];
}
