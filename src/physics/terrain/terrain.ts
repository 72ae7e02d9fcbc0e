/** Adds and removes walls and terrain between steps. */

import * as check from '../check.ts';
import type { Config } from '../config.ts';
import { packFilter } from '../filter.ts';
import { MAX_COORDINATE, MAX_RADIUS, MAX_TERRAIN, MIN_RADIUS } from '../limits.ts';
import type { Ids } from '../store/ids.ts';
import { ABSENT, BOX, CAPSULE, PIECES } from '../store/layout.ts';
import type { Store } from '../store/tables.ts';
import type { Side, TerrainOptions, TerrainShape } from '../types.ts';

export const SIDES: readonly Side[] = ['left', 'right', 'top', 'bottom'];
export const TERRAIN_FIELDS = [
  'shape',
  'x',
  'y',
  'width',
  'height',
  'radius',
  'x1',
  'y1',
  'x2',
  'y2',
  'restitution',
  'category',
  'mask',
];
/** A wall is a box that goes on this far. */
const ENDLESS = 1e30;

type Outline = [kind: number, x1: number, y1: number, x2: number, y2: number, radius: number];

/** The terrain as a program sees it. */
export interface TerrainListing {
  walls: Readonly<Partial<Record<Side, number>>>;
  shapes: readonly (TerrainShape & { id: number })[];
}

export class Terrain {
  listing: TerrainListing = { walls: {}, shapes: [] };
  private readonly pieces: Store['pieces'];
  private readonly counts: Int32Array;
  private readonly ids: Ids;

  constructor({ pieces, world }: Store, ids: Ids) {
    this.pieces = pieces;
    this.counts = world.counts;
    this.ids = ids;
  }

  addWalls(width: number, height: number, open: readonly Side[], restitution: number): void {
    const outlines: Record<Side, Outline> = {
      left: [BOX, -ENDLESS, -ENDLESS, 0, ENDLESS, 0],
      right: [BOX, width, -ENDLESS, ENDLESS, ENDLESS, 0],
      top: [BOX, -ENDLESS, -ENDLESS, ENDLESS, 0, 0],
      bottom: [BOX, -ENDLESS, height, ENDLESS, ENDLESS, 0],
    };
    // A wall is in every category, so only a mask of 0 lets a body through it.
    const closed = SIDES.filter((side) => !open.includes(side));
    this.listing.walls = Object.fromEntries(
      closed.map((side) => [side, this.place(outlines[side], restitution, -1)]),
    );
  }

  add(options: TerrainOptions, config: Config): number {
    const { restitution = config.restitution } = options;
    const outline = this.outline(options, config);
    check.checkRestitution(restitution);
    const id = this.place(outline, restitution, packFilter(options));
    this.listing.shapes = [...this.listing.shapes, { ...options, id }];
    return id;
  }

  remove(piece: number): void {
    const { counts } = this;
    const { kind } = this.pieces;
    const id = this.pieces.id[piece];
    this.ids.retire(id);
    kind[piece] = ABSENT;
    this.pieces.bounds.fill(Number.NaN, piece * 4, piece * 4 + 4);
    while (counts[PIECES] > 0 && kind[counts[PIECES] - 1] === ABSENT) counts[PIECES]--;
    this.listing.shapes = this.listing.shapes.filter((shape) => shape.id !== id);
    this.listing.walls = Object.fromEntries(
      Object.entries(this.listing.walls).filter(([, wall]) => wall !== id),
    );
  }

  /** The listing, without any fields of the caller's own, which may not be plain data. */
  save(): TerrainListing {
    const { walls, shapes } = this.listing;
    const isKnown = ([name]: [string, unknown]): boolean => name === 'id' || TERRAIN_FIELDS.includes(name);
    const plain = shapes.map((shape) => Object.fromEntries(Object.entries(shape).filter(isKnown)));
    return { walls, shapes: plain as unknown as TerrainListing['shapes'] };
  }

  private outline(options: TerrainShape, { width = 0, height = 0 }: Config): Outline {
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
    const { left, right, top, bottom } = this.listing.walls;
    return [
      BOX,
      left && x <= 0 ? -ENDLESS : x,
      top && y <= 0 ? -ENDLESS : y,
      right && x + options.width >= width ? ENDLESS : x + options.width,
      bottom && y + options.height >= height ? ENDLESS : y + options.height,
      0,
    ];
  }

  private place([kind, x1, y1, x2, y2, radius]: Outline, restitution: number, filter: number): number {
    const { pieces } = this;
    const piece = pieces.kind.indexOf(ABSENT);
    if (piece < 0)
      throw new RangeError(`the terrain is full: its limit is ${MAX_TERRAIN} pieces, walls included`);
    this.counts[PIECES] = Math.max(this.counts[PIECES], piece + 1);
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
    this.pieces.id[piece] = this.ids.issue(~piece);
    return this.pieces.id[piece];
  }
}
