/** The tools that set bodies moving. Undo puts those bodies back, and no others. */
import type { Vector } from '../../../index.ts';
import { lengthOf } from '../../length.ts';
import { assemblyOf, isPart } from '../assembly.ts';
import { motionsOf } from '../grains.ts';
import { thingsAt } from '../outline.ts';
import { toLocal } from '../pose.ts';
import type { Placed, Sandbox } from '../sandbox.ts';
import { Selection } from '../selection.ts';
import { select } from './select.ts';
import { inside, type Stroke } from './stroke.ts';

const MAX_HANDFUL = 500;
/** The speed that a blast gives at its centre, in its radii a second. */
const BLAST_SPEED = 6;
/** The share of that which it adds against gravity, so that a heap on the floor leaps and doesn't just slide. */
const BLAST_LIFT = 0.8;

/** Whether no pull can move it. */
function isFixed({ placed }: Sandbox, { key, item }: Placed): boolean {
  if (!isPart(item)) return item.kind !== 'rope';
  const welded = assemblyOf(placed, [key], (each) => each.kind === 'joint' && each.type === 'weld');
  return placed.some(({ item: each }) => each.kind === 'joint' && each.type === 'pin' && welded.has(each.b));
}

/**
 * It holds the rigid body under it by that point, or else a handful, each body where it was in the hand. An empty hand
 * takes the first that it meets. A drawn thing that is fixed, it moves as Select does.
 */
export function grab(sandbox: Sandbox, radius: number): Stroke {
  const { world } = sandbox;
  const near: number[] = [];
  let at: Vector | undefined;
  let held: (Vector & { id: number; anchor?: Vector })[] = [];
  let carried: Stroke | undefined;
  const isRigid = (id: number): boolean => world.indexOf(id) < 0;
  const looseWithin = ({ x, y }: Vector, reach: number): number[] => {
    near.length = world.queryCircle(x, y, reach, near);
    return near.filter((id) => world.getType(id) === 'dynamic').sort((a, b) => a - b);
  };
  const close = (hand: Vector): void => {
    // The last to be added is drawn on top.
    const under = looseWithin(hand, 0).findLast(isRigid);
    held = (under ? [under] : looseWithin(hand, radius).slice(0, MAX_HANDFUL)).map((id) => {
      const pose = world.get(id);
      if (!isRigid(id)) return { id, x: pose.x - hand.x, y: pose.y - hand.y };
      return { id, x: 0, y: 0, anchor: toLocal(pose, hand.x, hand.y) };
    });
    const ids = held.map(({ id }) => id);
    if (ids.length > 0) stroke.undo.push({ motions: motionsOf(world, ids) });
  };
  const stroke: Stroke = {
    undo: [],
    move(to) {
      const hit = at
        ? undefined
        : thingsAt(sandbox, to, sandbox.unit).find(({ item }) => item.kind !== 'joint');
      if (hit && isFixed(sandbox, hit)) carried = select(new Selection(sandbox), sandbox.unit);
      at = inside(sandbox, to);
      carried?.move(to);
      stroke.drafts = carried?.drafts;
      if (!carried && held.length === 0) close(at);
    },
    step() {
      if (carried || !at) return;
      if (held.length === 0) close(at);
      for (let i = 0; i < held.length; i++) {
        const { id, x, y, anchor } = held[i];
        if (world.has(id)) world.dragTo(id, at.x + x, at.y + y, anchor);
      }
    },
    end() {
      carried?.end?.();
      stroke.undo.push(...(carried?.undo ?? []));
    },
  };
  return stroke;
}

export function blast(sandbox: Sandbox, reach: number): Stroke {
  const { world } = sandbox;
  let at = { x: 0, y: 0 };
  const stroke: Stroke = {
    undo: [],
    move: (to) => (at = inside(sandbox, to)),
    end() {
      const lift = BLAST_LIFT * Math.sign(world.gravity.y);
      const kicks: { id: number; vx: number; vy: number }[] = [];
      for (const { count, id, x, y, vx, vy } of [world.bodies, world.rigids]) {
        for (let i = 0; i < count; i++) {
          const distance = lengthOf(x[i] - at.x, y[i] - at.y);
          if (distance >= reach || distance === 0) continue;
          const gain = (BLAST_SPEED * (reach - distance)) / distance;
          const rise = y[i] - at.y - lift * distance;
          kicks.push({ id: id[i], vx: vx[i] + (x[i] - at.x) * gain, vy: vy[i] + rise * gain });
        }
      }
      const ids = kicks.map(({ id }) => id);
      if (ids.length > 0) stroke.undo.push({ motions: motionsOf(world, ids) });
      for (const { id, vx, vy } of kicks) world.setVelocity(id, vx, vy);
    },
  };
  return stroke;
}
