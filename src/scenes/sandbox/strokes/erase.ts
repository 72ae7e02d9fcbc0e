/** The erasers: of whole things and bodies, of a hole in a wall, and of loose bodies alone. */
import type { TerrainEntry, Vector } from '../../../index.ts';
import { cutLine } from '../cut.ts';
import { distanceToPiece } from '../distance.ts';
import { MAX_ERASED } from '../drawing.ts';
import type { Grain } from '../grains.ts';
import { outlineOf, thingsAt } from '../outline.ts';
import { applyPatch, type Patch, type Things } from '../patch.ts';
import { tidy } from '../pose.ts';
import type { Sandbox } from '../sandbox.ts';
import { along, inside, type Stroke } from './stroke.ts';

export type Eraser = 'anything' | 'hole' | 'bodies';

/** A wall must reach this share of the eraser's radius into it to be cut, or a resting eraser would cut it for ever. */
const BITE = 0.1;

export function erase(sandbox: Sandbox, eraser: Eraser, radius: number): Stroke {
  const { world, grains, host } = sandbox;
  const at = { x: 0, y: 0 };
  const taken: Grain[] = [];
  grains.prepare();
  const take = (index: number): void => {
    if (!host.spawner.isLinked(index)) {
      if (taken.push(grains.take(index)) === 1) stroke.undo.push({ add: taken });
    } else if (eraser === 'anything') {
      stroke.hasTorn = true;
      world.remove(world.bodies.id[index]);
    }
  };
  const rub = (x: number, y: number): void => {
    const patches = eraser === 'bodies' ? [] : FINDERS[eraser].map((find) => find(sandbox, { x, y }, radius));
    for (const patch of patches) if (patch) stroke.undo.push(applyPatch(sandbox, patch));
    if (eraser !== 'hole') sandbox.visitBodies(x, y, radius, take);
  };
  const sweep = along(radius / 2, rub);
  const stroke: Stroke = {
    undo: [],
    move: (to) => sweep(Object.assign(at, inside(sandbox, to))),
    step: () => rub(at.x, at.y),
  };
  return stroke;
}

/** Removes all that has been drawn and poured, and returns what takes that back. */
export function clear(sandbox: Sandbox): Patch[] {
  const { world, grains, placed } = sandbox;
  const things: Things = new Map(placed.map(({ key }) => [key, undefined]));
  const undo = things.size > 0 ? [applyPatch(sandbox, { things })] : [];
  const add: Grain[] = [];
  grains.prepare();
  for (let i = world.count - 1; i >= 0; i--) if (sandbox.isPoured(i)) add.push(grains.take(i));
  return add.length > 0 ? [...undo, { add }] : undo;
}

const FINDERS = { anything: [wholeThings, ownPieces], hole: [holes] };

function wholeThings(sandbox: Sandbox, at: Vector, radius: number): Patch | undefined {
  const { world } = sandbox;
  const near: number[] = [];
  near.length = world.queryCircle(at.x, at.y, radius, near);
  const touched = new Set(near);
  // A rope's weight is wider than its outline.
  const ropes = sandbox.placed.filter(({ ids }) => ids.some((id) => touched.has(id)));
  const gone = [...thingsAt(sandbox, at, radius), ...ropes];
  return gone.length > 0 ? { things: new Map(gone.map(({ key }) => [key, undefined])) } : undefined;
}

function ownPieces(sandbox: Sandbox, { x, y }: Vector, radius: number): Patch | undefined {
  const { world, erased } = sandbox;
  if (!world.overlapsTerrain(x, y, radius)) return undefined;
  const terrain: readonly TerrainEntry[] = world.terrain;
  const more = [...sandbox.ownIds().keys()]
    .filter((_, i) => distanceToPiece(terrain[i], x, y) < radius)
    .slice(0, MAX_ERASED - erased.length);
  return more.length > 0 ? { erased: [...erased, ...more].sort((a, b) => a - b) } : undefined;
}

function holes(sandbox: Sandbox, at: Vector, radius: number): Patch | undefined {
  const { unit } = sandbox;
  const things: Things = new Map();
  for (const { key, item } of thingsAt(sandbox, at, (1 - BITE) * radius)) {
    if (item.kind !== 'wall') continue;
    things.set(key, undefined);
    for (const stretch of cutLine(item.points, at, radius + outlineOf(item, unit).radius)) {
      const points = stretch.map((value) => tidy(value, unit / 10));
      const isSpeck = points.every((value, i) => Math.abs(value - points[i % 2]) < unit);
      if (!isSpeck) things.set(sandbox.newKey(), { item: { ...item, points } });
    }
  }
  return things.size > 0 ? { things } : undefined;
}
