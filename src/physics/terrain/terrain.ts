/** Adds and removes walls and terrain between steps. */

import * as check from '../check.ts';
import type { Ids } from '../ids.ts';
import { MAX_COORDINATE, MAX_RADIUS, MAX_TERRAIN, MIN_RADIUS } from '../limits.ts';
import type { Side, TerrainOptions, TerrainShape } from '../types.ts';
import { ABSENT, BOX, CAPSULE, type Pieces } from './pieces.ts';

export const SIDES: readonly Side[] = ['left', 'right', 'top', 'bottom'];
/** A wall is a box that goes on this far. */
const ENDLESS = 1e30;

type Outline = [kind: number, x1: number, y1: number, x2: number, y2: number, radius: number];

export class Terrain {
  /** Each piece's id. */
  readonly id = new Float64Array(MAX_TERRAIN);
  walls: Readonly<Partial<Record<Side, number>>> = {};
  shapes: readonly (TerrainShape & { id: number })[] = [];
  private readonly pieces: Pieces;
  private readonly ids: Ids;
  private width = 0;
  private height = 0;

  constructor(pieces: Pieces, ids: Ids) {
    this.pieces = pieces;
    this.ids = ids;
  }

  addWalls(width: number, height: number, open: readonly Side[], restitution: number): void {
    this.width = width;
    this.height = height;
    const outlines: Record<Side, Outline> = {
      left: [BOX, -ENDLESS, -ENDLESS, 0, ENDLESS, 0],
      right: [BOX, width, -ENDLESS, ENDLESS, ENDLESS, 0],
      top: [BOX, -ENDLESS, -ENDLESS, ENDLESS, 0, 0],
      bottom: [BOX, -ENDLESS, height, ENDLESS, ENDLESS, 0],
    };
    // A wall is in every category, so only a mask of 0 lets a body through it.
    const closed = SIDES.filter((side) => !open.includes(side));
    this.walls = Object.fromEntries(
      closed.map((side) => [side, this.store(outlines[side], restitution, -1)]),
    );
  }

  add(options: TerrainOptions, defaultRestitution: number): number {
    const { restitution = defaultRestitution } = options;
    const outline = this.outline(options);
    check.checkRestitution(restitution);
    const id = this.store(outline, restitution, check.packFilter(options));
    this.shapes = [...this.shapes, { ...options, id }];
    return id;
  }

  remove(piece: number): void {
    const { kind, end } = this.pieces;
    const id = this.id[piece];
    this.ids.retire(id);
    kind[piece] = ABSENT;
    this.pieces.bounds.fill(Number.NaN, piece * 4, piece * 4 + 4);
    while (end[0] > 0 && kind[end[0] - 1] === ABSENT) end[0]--;
    this.shapes = this.shapes.filter((shape) => shape.id !== id);
    this.walls = Object.fromEntries(Object.entries(this.walls).filter(([, wall]) => wall !== id));
  }

  private outline(options: TerrainShape): Outline {
    if (options.shape === 'segment') {
      const { x1, y1, x2, y2, radius = 0 } = options;
      for (const name of ['x1', 'y1', 'x2', 'y2'] as const) check.checkCoordinate(name, options[name]);
      check.checkNumber('radius', radius, 0, MAX_RADIUS);
      return [CAPSULE, x1, y1, x2, y2, radius];
    }
    const { shape, x, y } = options;
    if (shape !== 'box' && shape !== 'circle') check.refuse('shape', 'one of box, circle, segment', shape);
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    if (shape === 'circle') {
      check.checkRadius(options.radius);
      return [CAPSULE, x, y, x, y, options.radius];
    }
    check.checkNumber('width', options.width, MIN_RADIUS, MAX_COORDINATE);
    check.checkNumber('height', options.height, MIN_RADIUS, MAX_COORDINATE);

    // A face against a wall is no way out for a body inside the box, so the box goes on through the wall.
    const { left, right, top, bottom } = this.walls;
    return [
      BOX,
      left && x <= 0 ? -ENDLESS : x,
      top && y <= 0 ? -ENDLESS : y,
      right && x + options.width >= this.width ? ENDLESS : x + options.width,
      bottom && y + options.height >= this.height ? ENDLESS : y + options.height,
      0,
    ];
  }

  private store([kind, x1, y1, x2, y2, radius]: Outline, restitution: number, filter: number): number {
    const { pieces } = this;
    const piece = pieces.kind.indexOf(ABSENT);
    if (piece < 0)
      throw new RangeError(`the terrain is full: its limit is ${MAX_TERRAIN} pieces, walls included`);
    pieces.end[0] = Math.max(pieces.end[0], piece + 1);
    pieces.kind[piece] = kind;
    pieces.x1[piece] = x1;
    pieces.y1[piece] = y1;
    pieces.x2[piece] = x2;
    pieces.y2[piece] = y2;
    pieces.radius[piece] = radius;
    const [left, right] = [Math.min(x1, x2) - radius, Math.max(x1, x2) + radius];
    pieces.bounds.set([left, Math.min(y1, y2) - radius, right, Math.max(y1, y2) + radius], piece * 4);
    pieces.restitution[piece] = restitution;
    pieces.filter[piece] = filter;
    this.id[piece] = this.ids.issue(~piece);
    return this.id[piece];
  }
}
