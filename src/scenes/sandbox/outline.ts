/** The line that a thing takes up, for finding it under a pointer, and for drawing its draft, its halo and its thumbnail. */
import type { Vector } from '../../index.ts';
import { isPart } from './assembly.ts';
import { distanceToLine, encloses } from './distance.ts';
import type { Item } from './drawing.ts';
import { DRAIN_RADIUS, WALL_RADIUS } from './items.ts';
import { mapPoints, toWorld } from './pose.ts';
import { pointOnRope, untie } from './ropes.ts';
import type { Placed, Sandbox } from './sandbox.ts';
import { STUFF } from './stuff.ts';
import { MOUTH } from './supply.ts';

/** In units. */
export const JOINT_RADIUS = 2.4;
export const TAP_RADIUS = MOUTH + 1.2;
const ROPE_POINTS = 16;

/** All that is within `radius` of a line through `points`, and inside it if it is closed. One point makes a disc. */
export interface Outline {
  points: number[];
  radius: number;
  isClosed?: boolean;
}

/** Of an item whose every coordinate is the world's. `turn` is a spinner's. */
export function outlineOf(item: Item, unit: number, turn: number = 0): Outline {
  switch (item.kind) {
    case 'wall':
      return { points: item.points, radius: WALL_RADIUS * unit * (item.thickness ?? 1) };
    case 'spinner': {
      const { radius: arm } = item;
      const cross = [-arm, 0, arm, 0, 0, 0, 0, -arm, 0, arm];
      const points = mapPoints(cross, (x, y) => toWorld({ ...item, angle: turn }, x, y));
      return { points, radius: WALL_RADIUS * unit };
    }
    case 'rope': {
      const spots = Array.from({ length: ROPE_POINTS + 1 }, (_, n) => pointOnRope(item, n / ROPE_POINTS));
      return { points: spots.flatMap(({ x, y }) => [x, y]), radius: STUFF.rope.size * unit };
    }
    case 'box': {
      const [x, y] = [item.width / 2, item.height / 2];
      return outlineOf({ ...item, kind: 'shape', points: [-x, -y, x, -y, x, y, -x, y] }, unit);
    }
    case 'shape':
      return { points: mapPoints(item.points, (x, y) => toWorld(item, x, y)), radius: 0, isClosed: true };
    case 'wheel':
      return { points: [item.x, item.y], radius: item.radius };
    default: {
      const radius = { tap: TAP_RADIUS, drain: DRAIN_RADIUS, joint: JOINT_RADIUS }[item.kind];
      return { points: [item.x, item.y], radius: radius * unit };
    }
  }
}

/** A thing's item where it stands now, with every coordinate the world's. */
export function itemNow(sandbox: Sandbox, { key, item }: Placed): Item {
  if (isPart(item)) return { ...item, ...sandbox.poseOf(key) };
  if (item.kind === 'joint') return { ...item, ...toWorld(sandbox.poseOf(item.b), item.x, item.y) };
  return item.kind === 'rope' ? untie(sandbox, item) : item;
}

export function outlineNow(sandbox: Sandbox, placed: Placed): Outline {
  const { world, unit } = sandbox;
  const item = itemNow(sandbox, placed);
  const outline = outlineOf(item, unit, item.kind === 'spinner' ? sandbox.poseOf(placed.key).angle : 0);
  if (item.kind !== 'rope') return outline;
  const beads = placed.ids.filter((id) => world.indexOf(id) >= 0).map((id) => world.get(id));
  const isTied = placed.item.kind === 'rope' && placed.item.on2 !== undefined;
  const end = isTied ? [item.x2, item.y2] : [];
  return { ...outline, points: [item.x1, item.y1, ...beads.flatMap(({ x, y }) => [x, y]), ...end] };
}

/** 0 or less inside it. */
export function distanceTo({ points, radius, isClosed = false }: Outline, { x, y }: Vector): number {
  if (isClosed && encloses(points, x, y)) return 0;
  return distanceToLine(points, isClosed || points.length === 2, x, y) - radius;
}

/** The things within `reach` of a point: joints first, then those that are under it, and the latest before the rest. */
export function thingsAt(sandbox: Sandbox, at: Vector, reach: number): Placed[] {
  const found = sandbox.placed
    .map((placed) => ({ placed, distance: Math.max(distanceTo(outlineNow(sandbox, placed), at), 0) }))
    .filter(({ distance }) => distance <= reach);
  const rank = ({ placed, distance }: (typeof found)[number]): number =>
    placed.item.kind === 'joint' && distance <= reach / 3 ? -1 : distance;
  return found
    .reverse()
    .sort((a, b) => rank(a) - rank(b))
    .map(({ placed }) => placed);
}

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boundsOf(outlines: readonly Outline[]): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { points, radius } of outlines) {
    for (let at = 0; at < points.length; at += 2) {
      bounds.left = Math.min(bounds.left, points[at] - radius);
      bounds.right = Math.max(bounds.right, points[at] + radius);
      bounds.top = Math.min(bounds.top, points[at + 1] - radius);
      bounds.bottom = Math.max(bounds.bottom, points[at + 1] + radius);
    }
  }
  return bounds;
}
