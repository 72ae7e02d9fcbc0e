/** What a state's errors are, from its geometry alone. Nothing here knows an engine. Less is always better. */
import type { Vector } from '../../src/index.ts';
import { median } from '../../src/measure/index.ts';
import { type Moving, RADIUS, type Rectangle, type Setup, type State, wallsOf } from './setups.ts';

export const mean = (values: number[]): number =>
  values.reduce((a, b) => a + b, 0) / Math.max(values.length, 1);
export const worst = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

function turn({ x, y }: Vector, angle: number): Vector {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cos * x - sin * y, y: sin * x + cos * y };
}

const seenFrom = (frame: Rectangle, { x, y }: Vector): Vector =>
  turn({ x: x - frame.x, y: y - frame.y }, -frame.angle);

/** Negative inside. */
function distanceTo(box: Rectangle, point: Vector): number {
  const { x, y } = seenFrom(box, point);
  const [dx, dy] = [Math.abs(x) - box.width / 2, Math.abs(y) - box.height / 2];
  return dx > 0 && dy > 0 ? Math.hypot(dx, dy) : Math.max(dx, dy);
}

/** How far `b` must go along one of `a`'s axes to be clear of it. */
function depthIn(a: Rectangle, b: Rectangle): number {
  const { x, y } = seenFrom(a, b);
  const [cos, sin] = [Math.cos(b.angle - a.angle), Math.sin(b.angle - a.angle)].map(Math.abs);
  return Math.min(
    (a.width + cos * b.width + sin * b.height) / 2 - Math.abs(x),
    (a.height + sin * b.width + cos * b.height) / 2 - Math.abs(y),
  );
}

const overlapOf = (a: Rectangle, b: Rectangle): number => Math.min(depthIn(a, b), depthIn(b, a));

const boxesOf = ({ boxSize }: Setup, { boxes }: State): Rectangle[] =>
  boxes.map(({ x, y, angle }) => ({ x, y, angle, width: boxSize, height: boxSize }));

const roomOf = ({ width, height }: Setup, { roomAngle }: State): Rectangle => ({
  x: width / 2,
  y: height / 2,
  width,
  height,
  angle: roomAngle,
});

/** For each of `items`, those of `others` that lie within `reach` of it along both axes. */
function findNear<Other extends Vector>(items: Vector[], others: Other[], reach: number): Other[][] {
  const cells = new Map<number, Other[]>();
  const keyOf = ({ x, y }: Vector, dx = 0, dy = 0): number =>
    (Math.floor(x / reach) + dx) * 2 ** 16 + Math.floor(y / reach) + dy;
  for (const other of others) cells.get(keyOf(other))?.push(other) ?? cells.set(keyOf(other), [other]);
  const sides = [-1, 0, 1];
  return items.map((item) =>
    sides.flatMap((dx) => sides.flatMap((dy) => cells.get(keyOf(item, dx, dy)) ?? [])),
  );
}

/** Each box's deepest overlap with another or with a wall, as a share of its width. */
export function boxOverlaps(setup: Setup, state: State): number[] {
  const [boxes, room] = [boxesOf(setup, state), roomOf(setup, state)];
  const walls = wallsOf(setup).map((wall) => {
    const { x, y } = turn(wall, room.angle);
    return { ...wall, x: room.x + x, y: room.y + y, angle: room.angle };
  });
  return findNear(boxes, boxes, Math.SQRT2 * setup.boxSize).map((near, k) => {
    const others = [...near, ...walls].filter((other) => other !== boxes[k]);
    return worst(others.map((other) => overlapOf(boxes[k], other))) / setup.boxSize;
  });
}

/** For each box that touches a circle: its deepest overlap with one, in diameters. */
export function circleOverlaps(setup: Setup, state: State): number[] {
  const boxes = boxesOf(setup, state);
  return findNear(boxes, state.circles, setup.boxSize)
    .map((near, k) => worst(near.map((circle) => RADIUS - distanceTo(boxes[k], circle))))
    .filter((depth) => depth > 0);
}

/** Each circle's deepest overlap with another, in diameters. */
export function grainOverlaps({ circles }: State): number[] {
  return findNear(circles, circles, 2 * RADIUS).map((near, k) => {
    const { x, y } = circles[k];
    const others = near.filter((other) => other !== circles[k]);
    return worst(others.map((other) => 2 * RADIUS - Math.hypot(other.x - x, other.y - y)));
  });
}

/** The bodies whose centres are outside the room, and the circles whose centres are inside a box. */
export function countEscaped(setup: Setup, state: State): number {
  const [boxes, room] = [boxesOf(setup, state), roomOf(setup, state)];
  const outside = [...boxes, ...state.circles].filter((body) => !(distanceTo(room, body) <= 0));
  const inside = findNear(boxes, state.circles, setup.boxSize).flatMap((near, k) =>
    near.filter((circle) => distanceTo(boxes[k], circle) < 0),
  );
  return outside.length + inside.length;
}

export const rmsSpeed = (bodies: Moving[]): number =>
  Math.sqrt(mean(bodies.map(({ vx, vy }) => vx * vx + vy * vy)));

/** How far the last box has gone along an axis, in widths. */
export function topShift({ boxes, boxSize }: Setup, state: State, axis: 'x' | 'y'): number {
  const last = boxes.length - 1;
  return Math.abs(state.boxes[last][axis] - boxes[last][axis]) / boxSize;
}

/** How far the centre of the lower half of the drops, which no box reaches, has sunk, as a share of its height. */
export function squeeze({ height, circles }: Setup, state: State): number {
  const centreOf = (drops: Vector[]): number => {
    const heights = drops.map(({ y }) => height - y).sort((a, b) => a - b);
    return mean(heights.slice(0, heights.length >> 1));
  };
  return 1 - centreOf(state.circles) / centreOf(circles);
}

/** The mean height of the boxes' centres above or below the open surface, in widths. */
export function floatError(setup: Setup, state: State): number {
  const tops = new Map<number, number>();
  for (const { x, y } of state.circles) tops.set(Math.floor(x), Math.min(y, tops.get(Math.floor(x)) ?? y));
  for (const { x, angle } of state.boxes) {
    const half = ((Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle))) * setup.boxSize) / 2;
    for (let column = Math.floor(x - half); column <= x + half; column++) tops.delete(column);
  }
  const surface = median([...tops.values()]) - RADIUS;
  return Math.abs(mean(state.boxes.map(({ y }) => y - surface))) / setup.boxSize;
}
