/** Finds what a new joint or rope holds on to. */
import type { Vector } from '../../index.ts';
import { lengthOf } from '../length.ts';
import { assemblyOf, holdersOf, isPart } from './assembly.ts';
import type { Item, ItemOf } from './drawing.ts';
import { beadsOf, ownRigid } from './holds.ts';
import { thingsAt } from './outline.ts';
import type { Things } from './patch.ts';
import { tidy, tidyPose, toLocal, toWorld } from './pose.ts';
import { untie } from './ropes.ts';
import type { Placed, Sandbox } from './sandbox.ts';
import { Refusal } from './supply.ts';

/** How far a press may miss, in units, and the share of a wheel's radius within which a joint goes to its hub. */
const MISS = 1.5;
const HUB = 0.45;
/** The share of its radius within which a part counts as lying under the hub. */
const AXLE = 0.8;

/** Makes the present poses of these parts, and of all that is tied to them, the ones that they start in. */
export function rehome(sandbox: Sandbox, keys: Iterable<number>): Things {
  const things: Things = new Map();
  for (const key of assemblyOf(sandbox.placed, keys)) {
    const { item } = sandbox.find(key);
    if (isPart(item)) things.set(key, { item: { ...item, ...tidyPose(sandbox.poseOf(key), sandbox.unit) } });
  }
  return things;
}

/** The things that add a draft, whose coordinates are the world's. */
export function fasten(sandbox: Sandbox, draft: Item): Things {
  const items =
    draft.kind === 'joint' ? joints(sandbox, draft) : [draft.kind === 'rope' ? tie(sandbox, draft) : draft];
  const things = rehome(sandbox, items.flatMap(holdersOf));
  for (const item of items) things.set(sandbox.newKey(), { item });
  return things;
}

function anchorOn(sandbox: Sandbox, { key, item }: Placed, at: Vector): Vector {
  const { x, y } = toLocal(sandbox.poseOf(key), at.x, at.y);
  if (item.kind === 'wheel' && lengthOf(x, y) < HUB * item.radius) return { x: 0, y: 0 };
  return { x: tidy(x, sandbox.unit / 10), y: tidy(y, sandbox.unit / 10) };
}

function findHold(sandbox: Sandbox, at: Vector): (Vector & { on: number }) | undefined {
  const { world, unit } = sandbox;
  const under = thingsAt(sandbox, at, MISS * unit);
  const solid = under.find(({ item }) => isPart(item) || item.kind === 'spinner');
  if (solid) return { on: solid.key, ...anchorOn(sandbox, solid, at) };
  const near: number[] = [];
  near.length = world.queryCircle(at.x, at.y, MISS * unit, near);
  const own = world.rigids.id.subarray(0, world.rigids.count).findLastIndex((id) => near.includes(id));
  const id = own >= 0 ? ownRigid(sandbox, own) : undefined;
  if (id !== undefined) {
    const { x, y } = toLocal(world.get(id), at.x, at.y);
    return { on: -1 - own, x: tidy(x, unit / 10), y: tidy(y, unit / 10) };
  }
  for (const { key } of under) {
    const beads = beadsOf(sandbox, key);
    const gaps = beads.map((bead) => world.get(bead)).map(({ x, y }) => lengthOf(x - at.x, y - at.y));
    const nearest = gaps.indexOf(Math.min(...gaps));
    // A rope that starts on another's pin has a pin of its own.
    if (nearest >= 0 && world.getType(beads[nearest]) === 'dynamic')
      return { on: key, x: tidy(nearest / Math.max(beads.length - 1, 1), 0.01), y: 0 };
  }
  return undefined;
}

function tie(sandbox: Sandbox, rope: ItemOf<'rope'>): Item {
  const tied = { ...rope };
  for (const end of [1, 2] as const) {
    const at = { x: rope[`x${end}`], y: rope[`y${end}`] };
    const hold = findHold(sandbox, at);
    if (hold) Object.assign(tied, { [`x${end}`]: hold.x, [`y${end}`]: hold.y, [`on${end}`]: hold.on });
  }
  if (tied.on1 !== undefined && tied.on1 === tied.on2)
    throw new Refusal('Draw the rope from one thing to another.');
  // A swing that ends on a wall is fixed to it.
  const endsOnWall = thingsAt(sandbox, { x: rope.x2, y: rope.y2 }, 0).some(
    ({ item }) => item.kind === 'wall',
  );
  if (endsOnWall && tied.on2 === undefined) tied.pins = 2;
  // Ends that move may be nearer when the rope is next built.
  const canSlacken = tied.on2 !== undefined || (tied.on1 !== undefined && tied.pins === 2);
  const { x1, y1, x2, y2 } = untie(sandbox, tied);
  const length = Math.max(tidy(lengthOf(x2 - x1, y2 - y1), sandbox.unit), sandbox.unit);
  return canSlacken ? { ...tied, length } : tied;
}

/** A weld takes all the parts under it. A hinge or a motor takes the top two, or one and the background. */
function joints(sandbox: Sandbox, draft: ItemOf<'joint'>): Item[] {
  const { placed, unit } = sandbox;
  const { type } = draft;
  const under = thingsAt(sandbox, draft, MISS * unit).filter(({ item }) => isPart(item));
  const top = under.find(({ item }) => item.kind === 'wheel') ?? under[0];
  if (!top) throw new Refusal(`Put the ${type} on a box, a plank, a wheel or a shape.`);
  const joint = { ...draft, ...anchorOn(sandbox, top, draft), b: top.key };
  const at = toWorld(sandbox.poseOf(top.key), joint.x, joint.y);
  // A wheel is seldom drawn with its hub exactly on the chassis.
  const reach = top.item.kind === 'wheel' && joint.x === 0 && joint.y === 0 ? AXLE * top.item.radius : 0;
  const beside =
    reach > 0
      ? thingsAt(sandbox, at, reach).filter((each) => isPart(each.item) && !under.includes(each))
      : [];
  const welded = assemblyOf(placed, [top.key], (item) => item.kind === 'joint' && item.type === 'weld');
  const loose = [...under, ...beside]
    .filter(({ key }) => !welded.has(key))
    .map(({ key }) => ({ ...joint, a: key }));
  if (type === 'weld' && loose.length === 0)
    throw new Refusal('Weld where two loose parts overlap. A pin fixes one to the background.');
  if (type === 'weld') return loose;
  const here = thingsAt(sandbox, at, 0).flatMap(({ item }) =>
    item.kind === 'joint' && item.type !== 'weld' && holdersOf(item).includes(top.key) ? item : [],
  );
  const isTaken = (a: number | undefined): boolean => here.some((item) => item.a === a || item.b === a);
  const chosen = [...(type === 'pin' ? [] : loose), joint].find(({ a }) => !isTaken(a));
  if (!chosen) throw new Refusal('There is a joint here already. Select it to change it.');
  return [chosen];
}
