/** Checks a rigid body's shape, cuts it into convex parts, and finds its mass, its centre and its inertia. */

import * as check from '../core/check.ts';
import { MAX_ANGLE, MAX_MASS, MAX_RADIUS, MAX_RIGID_POINTS, MIN_MASS, MIN_RADIUS } from '../core/limits.ts';
import { quadsOf } from '../geometry/polygon.ts';
import { readPoints } from '../geometry/shapes.ts';
import { cosine, sine } from '../geometry/trigonometry.ts';
import type { CompoundPart, RigidOptions } from './types.ts';

/** The fields of each shape. */
export const RIGID_FIELDS = {
  box: ['width', 'height'],
  capsule: ['length', 'radius'],
  circle: ['radius'],
  polygon: ['points'],
  compound: ['parts'],
};

/** As `RigidParts` has them. */
const [BOX, CAPSULE, POLYGON] = [0, 1, 2];

export interface Part {
  kind: number;
  points: number[];
  radius: number;
  seams: number;
}

export class Shape {
  readonly parts: Part[] = [];
  /** Half the width of its thinnest shape. */
  size = Infinity;
  mass = 0;
  /** Sums over its mass of x, y and x² + y², from a point of it. From a far origin the last would drown the inertia. */
  private sumX = 0;
  private sumY = 0;
  private sumSquares = 0;
  private points = 0;

  /** Throws for bad options. */
  constructor(options: RigidOptions) {
    const { density = 1 } = options;
    check.checkNumber('density', density, MIN_MASS, MAX_MASS);
    if (options.shape !== 'compound') {
      this.add({ ...options, x: 0, y: 0, angle: 0, density }, '', Object.keys(RIGID_FIELDS));
      return;
    }
    const { parts } = options;
    if (!Array.isArray(parts)) check.refuse('parts', 'a list of shapes', parts);
    if (parts.length === 0) check.refuse('parts.length', 'at least 1', 0);
    for (const [k, part] of parts.entries()) {
      check.checkObject(`parts[${k}]`, part, 'an object with a shape');
      this.add(
        { ...part, density: part.density ?? density },
        `parts[${k}].`,
        Object.keys(RIGID_FIELDS).slice(0, -1),
      );
    }
  }

  get centreX(): number {
    return this.parts[0].points[0] + this.sumX / this.mass;
  }

  get centreY(): number {
    return this.parts[0].points[1] + this.sumY / this.mass;
  }

  /** About its centre, for each unit of its mass. */
  get gyration(): number {
    const { sumX, sumY, mass } = this;
    return (this.sumSquares - (sumX * sumX + sumY * sumY) / mass) / mass;
  }

  private add(shape: CompoundPart & { density: number }, path: string, allowed: string[]): void {
    const { x = 0, y = 0, angle = 0, density } = shape;
    if (!allowed.includes(shape.shape))
      check.refuse(`${path}shape`, `one of ${allowed.join(', ')}`, shape.shape);
    check.checkNumber(`${path}x`, x, -MAX_RADIUS, MAX_RADIUS);
    check.checkNumber(`${path}y`, y, -MAX_RADIUS, MAX_RADIUS);
    check.checkNumber(`${path}angle`, angle, -MAX_ANGLE, MAX_ANGLE);
    check.checkNumber(`${path}density`, density, MIN_MASS, MAX_MASS);
    this.points += shape.shape === 'polygon' ? (shape.points?.length ?? 0) / 2 : 1;
    if (this.points > MAX_RIGID_POINTS)
      throw new RangeError(`a rigid body has at most ${MAX_RIGID_POINTS} parts and points of polygons`);
    const [cos, sin] = angle === 0 ? [1, 0] : [cosine(angle), sine(angle)];
    const place = (points: number[]): number[] =>
      points.map((value, at) =>
        Math.fround(
          at % 2 === 0 ? x + value * cos - points[at + 1] * sin : y + points[at - 1] * sin + value * cos,
        ),
      );
    const length = (name: string, value: number, least = MIN_RADIUS): number => {
      check.checkNumber(path + name, value, least, MAX_RADIUS);
      return value;
    };

    if (shape.shape === 'polygon') this.addPolygon(place(readPolygon(shape.points, path)), path, density);
    else if (shape.shape === 'box') {
      const [right, down] = [length('width', shape.width) / 2, length('height', shape.height) / 2];
      const points = place([-right, -down, right, -down, right, down, -right, down]);
      if (!(this.addQuad({ kind: BOX, points, radius: 0, seams: 0 }, density) > right * down))
        throw new RangeError(`${path}width and height are too small to be told apart so far from the origin`);
      this.size = Math.min(this.size, right, down);
    } else {
      const half = shape.shape === 'circle' ? 0 : length('length', shape.length, 0) / 2;
      const radius = Math.fround(length('radius', shape.radius));
      const points = place([-half, 0, half, 0, half, 0, half, 0]);
      this.addCapsule({ kind: CAPSULE, points, radius, seams: 0 }, half, density);
      this.size = Math.min(this.size, radius);
    }
  }

  private addPolygon(points: number[], path: string, density: number): void {
    let area = 0;
    let perimeter = 0;
    for (let at = 0; at < points.length; at += 2) {
      const dx = points[(at + 2) % points.length] - points[at];
      const dy = points[(at + 3) % points.length] - points[at + 1];
      perimeter += Math.sqrt(dx * dx + dy * dy);
    }
    try {
      for (const quad of quadsOf(points))
        area += this.addQuad({ kind: POLYGON, radius: 0, ...quad }, density);
    } catch (error) {
      throw new RangeError(`${path}points: ${(error as Error).message}`);
    }
    check.checkNumber(
      `the width of the polygon in ${path}points`,
      (2 * area) / perimeter,
      MIN_RADIUS,
      MAX_RADIUS,
    );
    this.size = Math.min(this.size, area / perimeter);
  }

  /** Returns its area. Each edge makes a triangle with the point that the sums are from. */
  private addQuad(part: Part, density: number): number {
    this.parts.push(part);
    const points = this.fromFirst(part);
    let area = 0;
    for (let at = 0; at < 8; at += 2) {
      const [x1, y1, x2, y2] = [0, 1, 2, 3].map((word) => points[(at + word) & 7]);
      const mass = (density * (x1 * y2 - y1 * x2)) / 2;
      area += mass / density;
      this.mass += mass;
      this.sumX += (mass * (x1 + x2)) / 3;
      this.sumY += (mass * (y1 + y2)) / 3;
      this.sumSquares += (mass * (x1 * x1 + x1 * x2 + x2 * x2 + y1 * y1 + y1 * y2 + y2 * y2)) / 6;
    }
    return area;
  }

  /** A box between two half discs, each with its centre 4r / 3π beyond the box. */
  private addCapsule(part: Part, half: number, density: number): void {
    this.parts.push(part);
    const { radius } = part;
    const [x1, y1, x2, y2] = this.fromFirst(part);
    const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
    const box = density * 4 * half * radius;
    const caps = density * Math.PI * radius * radius;
    this.mass += box + caps;
    this.sumX += (box + caps) * x;
    this.sumY += (box + caps) * y;
    this.sumSquares +=
      (box * (half * half + radius * radius)) / 3 +
      caps * ((radius * radius) / 2 + half * half + (8 * half * radius) / (3 * Math.PI)) +
      (box + caps) * (x * x + y * y);
  }

  private fromFirst({ points }: Part): number[] {
    return points.map((value, at) => value - this.parts[0].points[at % 2]);
  }
}

function readPolygon(given: ArrayLike<number>, path: string): number[] {
  const points = readPoints(given, 3, `${path}points`);
  for (const [at, value] of points.entries())
    check.checkNumber(`${path}points[${at}]`, value, -MAX_RADIUS, MAX_RADIUS);
  return points;
}
