/** Checks the shapes that a program describes, and cuts each into the parts of parts.ts. */

import * as check from '../core/check.ts';
import { MAX_ANGLE, MAX_COORDINATE, MAX_POINTS, MAX_RADIUS, MAX_TILES, MIN_RADIUS } from '../core/limits.ts';
import type { AnyTerrainShape, Vector } from '../types.ts';
import { CAPSULE, QUAD, RING, TILES } from './parts.ts';
import { convexPartsOf } from './polygon.ts';
import { cosine, sine } from './trigonometry.ts';

/** A part before its piece has moved. `sizes` are the words after its points, which no move changes. */
export interface Outline {
  kind: number;
  rounding: number;
  points: number[];
  sizes?: number[];
}

/** The fields of each shape. */
export const SHAPE_FIELDS: Record<AnyTerrainShape['shape'], string[]> = {
  box: ['x', 'y', 'width', 'height', 'angle'],
  circle: ['x', 'y', 'radius'],
  segment: ['x1', 'y1', 'x2', 'y2', 'radius'],
  polygon: ['points'],
  chain: ['points', 'radius', 'loop'],
  ring: ['x', 'y', 'radius', 'thickness'],
  tiles: ['x', 'y', 'size', 'columns', 'solid', 'smooth'],
};

type Shape<Name> = Extract<AnyTerrainShape, { shape: Name }>;

function checkLength(name: string, value: number): void {
  check.checkNumber(name, value, MIN_RADIUS, MAX_COORDINATE);
}

function checkList(name: string, list: ArrayLike<number>, expected: string): void {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) check.refuse(name, expected, list);
}

export function readPoints(points: ArrayLike<number>, least: number, name: string = 'points'): number[] {
  checkList(name, points, 'an array of x0, y0, x1, y1 and so on');
  if (points.length > 2 * MAX_POINTS)
    check.refuse(`${name}.length`, `at most ${2 * MAX_POINTS}`, points.length);
  const copy = Array.from(points);
  for (const [at, value] of copy.entries()) check.checkCoordinate(`${name}[${at}]`, value);
  if (copy.length % 2 !== 0 || copy.length < 2 * least) {
    check.refuse(
      `${name}.length`,
      `even and at least ${2 * least}, for an x and a y of each point`,
      copy.length,
    );
  }
  return copy;
}

function readSolid({ solid, columns, size }: Shape<'tiles'>): Uint8Array {
  check.checkWhole('columns', columns, 1, MAX_TILES);
  checkList('solid', solid, 'a Uint8Array, row by row');
  if (solid.length === 0 || solid.length % columns !== 0 || solid.length > MAX_TILES) {
    check.refuse(
      'solid.length',
      `a multiple of the ${columns} columns, from ${columns} to ${MAX_TILES}`,
      solid.length,
    );
  }
  check.checkNumber('size', size, MIN_RADIUS, MAX_COORDINATE / Math.max(columns, solid.length / columns));
  return solid instanceof Uint8Array
    ? new Uint8Array(solid)
    : Uint8Array.from(solid, (tile) => (tile ? 1 : 0));
}

/** A checked copy, which shares no array with the caller. */
export function readShape<Given extends AnyTerrainShape>(given: Given): Given {
  const shape: AnyTerrainShape = given;
  if (!Object.hasOwn(SHAPE_FIELDS, shape.shape)) {
    check.refuse('shape', `one of ${Object.keys(SHAPE_FIELDS).join(', ')}`, shape.shape);
  }
  for (const name of SHAPE_FIELDS[shape.shape]) {
    if (/^[xy]/.test(name)) check.checkCoordinate(name, shape[name as keyof object]);
  }
  switch (shape.shape) {
    case 'box':
      checkLength('width', shape.width);
      checkLength('height', shape.height);
      check.checkNumber('angle', shape.angle ?? 0, -MAX_ANGLE, MAX_ANGLE);
      return { ...given };
    case 'circle':
      check.checkRadius(shape.radius);
      return { ...given };
    case 'ring':
      check.checkRadius(shape.radius);
      check.checkNumber('thickness', shape.thickness ?? 0, 0, MAX_RADIUS);
      return { ...given };
    case 'polygon':
      return { ...given, points: readPoints(shape.points, 3) };
    case 'tiles':
      check.isOn('smooth', shape.smooth);
      return { ...given, solid: readSolid(shape) };
    default:
      check.checkNumber('radius', shape.radius ?? 0, 0, MAX_RADIUS);
      if (shape.shape === 'chain') check.isOn('loop', shape.loop);
      return shape.shape === 'chain' ? { ...given, points: readPoints(shape.points, 2) } : { ...given };
  }
}

function cornersOf({ x, y, width, height, angle = 0 }: Shape<'box'>): number[] {
  const corners = [x, y, x + width, y, x + width, y + height, x, y + height];
  if (angle === 0) return corners;
  const [cos, sin, centreX, centreY] = [cosine(angle), sine(angle), x + width / 2, y + height / 2];
  return [0, 2, 4, 6].flatMap((at) => {
    const [dx, dy] = [corners[at] - centreX, corners[at + 1] - centreY];
    return [centreX + dx * cos - dy * sin, centreY + dx * sin + dy * cos];
  });
}

export function outlinesOf(shape: AnyTerrainShape): Outline[] {
  switch (shape.shape) {
    case 'box':
      return [{ kind: QUAD, rounding: 0, points: cornersOf(shape) }];
    case 'circle':
      return [{ kind: CAPSULE, rounding: shape.radius, points: [shape.x, shape.y, shape.x, shape.y] }];
    case 'segment':
      return [
        { kind: CAPSULE, rounding: shape.radius ?? 0, points: [shape.x1, shape.y1, shape.x2, shape.y2] },
      ];
    case 'ring': {
      const rounding = (shape.thickness ?? 0) / 2;
      return [{ kind: RING, rounding, points: [shape.x, shape.y], sizes: [shape.radius + rounding] }];
    }
    case 'tiles': {
      const { x, y, size, columns, solid } = shape;
      // A smooth outline may lie outside the tiles, by less than this.
      const rounding = shape.smooth ? size : 0;
      return [
        { kind: TILES, rounding, points: [x, y], sizes: [1, 0, size, columns, solid.length / columns] },
      ];
    }
    case 'polygon':
      return convexPartsOf(Array.from(shape.points)).map((points) => ({ kind: QUAD, rounding: 0, points }));
    case 'chain': {
      const points = Array.from(shape.points);
      if (shape.loop) points.push(points[0], points[1]);
      const rounding = shape.radius ?? 0;
      return Array.from({ length: points.length / 2 - 1 }, (_, k) => ({
        kind: CAPSULE,
        rounding,
        points: points.slice(2 * k, 2 * k + 4),
      }));
    }
  }
}

/** The middle of the box round a shape. */
export function centreOf(shape: AnyTerrainShape): Vector {
  if (shape.shape === 'tiles') {
    const { x, y, size, columns, solid } = shape;
    return { x: x + (columns * size) / 2, y: y + ((solid.length / columns) * size) / 2 };
  }
  const points = 'points' in shape ? Array.from(shape.points) : outlinesOf(shape)[0].points;
  const [x, y] = [0, 1].map((axis) => {
    const values = points.filter((_, at) => at % 2 === axis);
    return (values.reduce((a, b) => Math.min(a, b)) + values.reduce((a, b) => Math.max(a, b))) / 2;
  });
  return { x, y };
}
