/** One use of a tool, from the press to the release, in the world's coordinates. */
import type { Vector } from '../../index.ts';
import { lengthOf } from '../length.ts';
import { type Item, MAX_PLACE } from './drawing.ts';
import type { Sandbox } from './sandbox.ts';
import { FALL, type Pen, sketch } from './sketch.ts';
import type { Pourable } from './stuff.ts';
import { FULL, MOUTH, Refusal, type Spout } from './supply.ts';

/** The radius of each tool's circle, as a share of the reach that it is given. */
export const BRUSH = { grab: 0.3, erase: 0.3, blast: 1.4 };
/** A hand pours as much as this many taps, from a mouth of this radius in units. */
const POUR_RATE = 3;
export const POUR_MOUTH = 9;
const MAX_HANDFUL = 500;
/** The most places along one move at which a brush acts, and the most points of a path. */
const MAX_DABS = 64;
const MAX_PATH = 4000;

export type Use =
  | Pen
  | { tool: 'pour'; variant: Pourable }
  | { tool: 'erase'; variant: 'anything' | 'bodies' }
  | { tool: 'grab' }
  | { tool: 'blast' };

/** Each call may throw a `Refusal`. */
export interface Stroke {
  /** False if it does nothing to the scene until `end`. */
  readonly isLive: boolean;
  /** Whether it has changed the scene. */
  readonly changed: boolean;
  /** What `end` would add. */
  readonly draft?: Item;
  /** The first call is for the press. */
  move(to: Vector): void;
  /** Runs before each step of the scene. */
  step?(): void;
  end?(): void;
}

type Writable = { -readonly [Name in keyof Stroke]: Stroke[Name] };

/** `reach` sizes the tools that follow the screen's scale, and not the world's. */
export function createStroke(sandbox: Sandbox, use: Use, reach: number): Stroke {
  switch (use.tool) {
    case 'pour':
      return pour(sandbox, use.variant);
    case 'erase':
      return erase(sandbox, use.variant === 'anything', BRUSH.erase * reach);
    case 'grab':
      return grab(sandbox, BRUSH.grab * reach);
    case 'blast':
      return blast(sandbox, BRUSH.blast * reach);
    default:
      return draw(sandbox, use);
  }
}

/** The nearest point that is within the walls by `margin`. */
export function inside({ world }: Sandbox, { x, y }: Vector, margin: number = 0): Vector {
  const { width = 0, height = 0, walls } = world;
  const top = walls.top === undefined ? -MAX_PLACE / 2 : margin;
  return { x: Math.min(Math.max(x, margin), width - margin), y: Math.min(Math.max(y, top), height - margin) };
}

/** Returns what calls `dab` at the first point, and then at least `gap` apart all along the path. */
function along(gap: number, dab: (x: number, y: number) => void): (to: Vector) => void {
  let last: Vector | undefined;
  return ({ x, y }: Vector): void => {
    const from = last ?? { x, y };
    const dabs = last ? Math.min(Math.floor(lengthOf(x - from.x, y - from.y) / gap), MAX_DABS) : 1;
    if (dabs > 0) last = { x, y };
    for (let n = 1; n <= dabs; n++)
      dab(from.x + ((x - from.x) * n) / dabs, from.y + ((y - from.y) * n) / dabs);
  };
}

/** It pours in each step, and also paints as it moves, which works in a pause. */
function pour(sandbox: Sandbox, stuff: Pourable): Stroke {
  const { unit, supply } = sandbox;
  const spout: Spout = { x: 0, y: 0, vx: 0, vy: FALL * unit, stuff, mouth: POUR_MOUTH };
  const release = (from: Spout, steps: number, least: number): void => {
    if (sandbox.isFull) throw new Refusal(FULL);
    if (supply.pour(from, steps, least) > 0) stroke.changed = true;
  };
  const paint = along(POUR_MOUTH * unit, (x, y) => release({ ...spout, x, y }, 2 * POUR_RATE, 1));
  const stroke: Writable = {
    isLive: true,
    changed: false,
    move: (to) => paint(Object.assign(spout, inside(sandbox, to, MOUTH * unit))),
    step: () => release(spout, POUR_RATE, 0),
  };
  return stroke;
}

function erase(sandbox: Sandbox, things: boolean, radius: number): Stroke {
  const at = { x: 0, y: 0 };
  const rub = (x: number, y: number): void => {
    const gone = (things ? sandbox.eraseThings(x, y, radius) : 0) + sandbox.eraseBodies(x, y, radius, things);
    if (gone > 0) stroke.changed = true;
  };
  const sweep = along(radius / 2, rub);
  const stroke: Writable = {
    isLive: true,
    changed: false,
    move: (to) => sweep(Object.assign(at, inside(sandbox, to))),
    step: () => rub(at.x, at.y),
  };
  return stroke;
}

/**
 * It holds the rigid body under it by that point, or else a handful, each body where it was in the hand. An empty hand
 * takes the first that it meets.
 */
function grab(sandbox: Sandbox, radius: number): Stroke {
  const { world } = sandbox;
  const near: number[] = [];
  let at = { x: 0, y: 0 };
  let held: (Vector & { id: number; anchor?: Vector })[] = [];
  const isRigid = (id: number): boolean => world.indexOf(id) < 0;
  const looseWithin = (reach: number): number[] => {
    near.length = world.queryCircle(at.x, at.y, reach, near);
    return near.filter((id) => world.getType(id) === 'dynamic').sort((a, b) => a - b);
  };
  const close = (): void => {
    // The last to be added is drawn on top.
    const under = looseWithin(0).findLast(isRigid);
    held = (under ? [under] : looseWithin(radius).slice(0, MAX_HANDFUL)).map((id) => {
      const { x, y, angle } = world.get(id);
      const [dx, dy] = [at.x - x, at.y - y];
      if (!isRigid(id)) return { id, x: -dx, y: -dy };
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      return { id, x: 0, y: 0, anchor: { x: dx * cos + dy * sin, y: dy * cos - dx * sin } };
    });
  };
  const stroke: Writable = {
    isLive: true,
    changed: false,
    move(to) {
      at = inside(sandbox, to);
      if (held.length === 0) close();
    },
    step() {
      if (held.length === 0) close();
      for (let i = 0; i < held.length; i++) {
        const { id, x, y, anchor } = held[i];
        if (world.has(id)) world.dragTo(id, at.x + x, at.y + y, anchor);
        stroke.changed = true;
      }
    },
  };
  return stroke;
}

function blast(sandbox: Sandbox, radius: number): Stroke {
  let at = { x: 0, y: 0 };
  const stroke: Writable = {
    isLive: false,
    changed: false,
    move: (to) => (at = inside(sandbox, to)),
    end: () => (stroke.changed = sandbox.blast(at.x, at.y, radius) > 0),
  };
  return stroke;
}

function draw(sandbox: Sandbox, pen: Pen): Stroke {
  const path: number[] = [];
  const margin = pen.tool === 'rope' || pen.tool === 'tap' ? MOUTH * sandbox.unit : 0;
  const stroke: Writable = {
    isLive: false,
    changed: false,
    move(to) {
      const { x, y } = inside(sandbox, to, margin);
      path.length = Math.min(path.length, 2 * MAX_PATH);
      path.push(x, y);
      stroke.draft = sketch(pen, path, sandbox.unit);
    },
    end() {
      sandbox.place(stroke.draft as Item);
      stroke.changed = true;
    },
  };
  return stroke;
}
