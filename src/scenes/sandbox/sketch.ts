/** Turns a pointer's path into the thing that it draws. A press that doesn't move draws one of a usual size. */

import { lengthOf } from '../length.ts';
import { distanceToSegment } from './distance.ts';
import { type Item, type ItemOf, MAX_WALL_POINTS, type Part } from './drawing.ts';
import { closeLoop } from './loop.ts';
import { mapPoints, tidy, tidyPose } from './pose.ts';
import type { Pourable } from './stuff.ts';

/** In units: a path shorter than this is a press, and a wall may stray this far from its path. */
const PRESS = 3;
const TOLERANCE = 0.25;
/** In units: the usual and the least radius of a spinner, and the usual length of a rope. */
const SPINNER = 16;
const MIN_SPINNER = 6;
const ROPE = 45;
/** In units a second: the speed of a spinner's tips, of what falls from a tap, and the most that a tap can throw. */
const TIP_SPEED = 36;
export const FALL = 50;
const MAX_THROW = 180;
/** A tap throws at this many times the length of the drag, each second. */
const THROW = 4;
/** Radians a second. */
const MAX_SPIN = 4;
/** In units: the usual side of a box, the least side of any part, and the thickness of a plank. */
const BOX = 12;
const MIN_PART = 2;
const PLANK = 3;

export type Pen =
  | { tool: 'wall'; variant: 'freehand' | 'straight' }
  | { tool: 'spinner'; variant: 'clockwise' | 'anticlockwise' }
  | { tool: 'rope'; variant: 'bridge' | 'swing' }
  | { tool: 'tap'; variant: Pourable }
  | { tool: 'part'; variant: 'box' | 'plank' | 'wheel' | 'shape' }
  | { tool: 'joint'; variant: ItemOf<'joint'>['type'] }
  | { tool: 'drain' };

/** `path` is x0, y0, x1, y1 and so on. `size` is the brush's. A joint has yet to find its parts. */
export function sketch(pen: Pen, path: readonly number[], unit: number, size: number = 1): Item {
  const short = (value: number): number => tidy(value, unit);
  const [x, y] = path.slice(0, 2).map(short);
  const [endX, endY] = path.slice(-2).map(short);
  const drag = lengthOf(endX - x, endY - y);
  const isPress = drag < PRESS * unit;
  switch (pen.tool) {
    case 'wall': {
      const points =
        pen.variant === 'straight' ? [x, y, endX, endY] : simplify(path, TOLERANCE * unit).map(short);
      const isPeg = points.length === 4 && isPress;
      return {
        kind: 'wall',
        points: isPeg ? [x, y, short(x + unit), y] : points,
        ...(size !== 1 && { thickness: size }),
      };
    }
    case 'spinner': {
      const radius = short(isPress ? SPINNER * unit : Math.max(drag, MIN_SPINNER * unit));
      const spin = Number(Math.min((TIP_SPEED * unit) / radius, MAX_SPIN).toPrecision(2));
      return { kind: 'spinner', x, y, radius, spin: pen.variant === 'clockwise' ? spin : -spin };
    }
    case 'rope': {
      const pins = pen.variant === 'bridge' ? 2 : 1;
      if (!isPress) return { kind: 'rope', x1: x, y1: y, x2: endX, y2: endY, pins };
      const half = (ROPE * unit) / 2;
      const [x1, x2, y2] = (pins === 2 ? [x - half, x + half, y] : [x, x, y + 2 * half]).map(short);
      return { kind: 'rope', x1, y1: y, x2, y2, pins };
    }
    case 'tap': {
      const gain = Math.min(THROW, (MAX_THROW * unit) / drag);
      const [vx, vy] = (isPress ? [0, FALL * unit] : [(endX - x) * gain, (endY - y) * gain]).map(short);
      return { kind: 'tap', x, y, vx, vy, stuff: pen.variant };
    }
    case 'drain':
      return { kind: 'drain', x: endX, y: endY };
    case 'joint':
      return { kind: 'joint', type: pen.variant, x: endX, y: endY, b: 0 };
    case 'part':
      return sketchPart(pen.variant, path, unit, size);
  }
}

function sketchPart(variant: string, path: readonly number[], unit: number, size: number): Part {
  const [x, y, endX, endY] = [...path.slice(0, 2), ...path.slice(-2)];
  const drag = lengthOf(endX - x, endY - y);
  const isPress = drag < PRESS * unit;
  const usual = BOX * unit * size;
  const side = (length: number): number => tidy(Math.max(length, MIN_PART * unit), unit);
  const at = (atX: number, atY: number, angle = 0) =>
    ({ ...tidyPose({ x: atX, y: atY, angle }, unit), material: 'wood' }) as const;
  const [midX, midY] = [(x + endX) / 2, (y + endY) / 2];
  if (variant === 'wheel')
    return { kind: 'wheel', ...at(x, y), material: 'rubber', radius: side(isPress ? usual / 2 : drag) };
  if (variant === 'box') {
    const [width, height] = isPress ? [usual, usual] : [Math.abs(endX - x), Math.abs(endY - y)];
    return { kind: 'box', ...at(midX, midY), width: side(width), height: side(height) };
  }
  const loop =
    variant === 'shape' &&
    closeLoop(
      simplify(path, 2 * TOLERANCE * unit).map((value) => tidy(value, unit)),
      (2 * MIN_PART * unit) ** 2,
    );
  if (loop) {
    const origin = at(loop[0], loop[1]);
    const points = mapPoints(loop, (across, down) => ({ x: across - origin.x, y: down - origin.y }));
    return { kind: 'shape', ...origin, points: points.map((value) => tidy(value, unit)) };
  }
  if (variant === 'shape' && isPress) {
    const half = side(usual / 2);
    return { kind: 'shape', ...at(x, y), points: [-half, half, 0, -half, half, half] };
  }
  // A shape that encloses nothing is a plank too.
  const angle = isPress ? 0 : Math.atan2(endY - y, endX - x);
  const height = side(PLANK * unit * size);
  return { kind: 'box', ...at(midX, midY, angle), width: side(isPress ? 3 * usual : drag + height), height };
}

/** Ramer, Douglas and Peucker's method, with the tolerance doubled until a wall can hold the points. */
function simplify(path: readonly number[], tolerance: number): number[] {
  const between = (first: number, last: number): number[] => {
    let [furthest, most] = [0, tolerance];
    for (let at = first + 2; at < last; at += 2) {
      const off = distanceToSegment(
        path[at],
        path[at + 1],
        path[first],
        path[first + 1],
        path[last],
        path[last + 1],
      );
      if (off > most) [furthest, most] = [at, off];
    }
    if (furthest === 0) return [];
    return [...between(first, furthest), path[furthest], path[furthest + 1], ...between(furthest, last)];
  };
  const points = [...path.slice(0, 2), ...between(0, path.length - 2), ...path.slice(-2)];
  return points.length <= 2 * MAX_WALL_POINTS ? points : simplify(path, 2 * tolerance);
}
