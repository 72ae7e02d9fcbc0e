/**
 * Where an end of a rope holds on. Its `on` is a thing's key, or -1 - n for the scene's own rigid body n. Its x and y
 * are in that holder's frame, and on another rope, x is the share of the way along it.
 */
import type { Vector } from '../../index.ts';
import { isPart } from './assembly.ts';
import { MATERIALS } from './materials.ts';
import { DRAWN } from './parts.ts';
import { toWorld } from './pose.ts';
import type { Sandbox } from './sandbox.ts';

/** A bead that is tied to a rigid body weighs this share of one of that area and of density 1, so a balloon can lift a rope. */
const TIED_WEIGHT = 0.01;

export interface Hold {
  /** Where it is now. */
  at: Vector;
  /** The body to link to. Without one, the end is a bead of this type. */
  to: { id: number; anchor?: Vector } | 'static' | 'kinematic';
  /** The most that a bead of the rope may weigh. */
  beadMass: number;
}

/** The scene's own rigid bodies lead the world's, and are never removed. */
export function ownRigid({ world }: Sandbox, index: number): number | undefined {
  const { count, id, data } = world.rigids;
  return index < count && data[index] !== DRAWN ? id[index] : undefined;
}

export function beadsOf(sandbox: Sandbox, key: number): number[] {
  return sandbox.find(key).ids.filter((id) => sandbox.world.indexOf(id) >= 0);
}

export function holdOf(sandbox: Sandbox, on: number | undefined, x: number, y: number): Hold {
  const { world } = sandbox;
  if (on === undefined) return { at: { x, y }, to: 'static', beadMass: Infinity };
  const onRigid = (id: number, density: number): Hold => ({
    at: toWorld(world.get(id), x, y),
    to: { id, anchor: { x, y } },
    beadMass: (TIED_WEIGHT * world.getMass(id)) / density,
  });
  if (on < 0) {
    const id = ownRigid(sandbox, -1 - on);
    if (id === undefined)
      throw new RangeError(`A rope is tied to rigid body ${-1 - on}, which this scene doesn't have.`);
    return onRigid(id, 1);
  }
  const { item, ids } = sandbox.find(on);
  if (isPart(item)) return onRigid(ids[0], MATERIALS[item.material].density);
  if (item.kind !== 'rope')
    return { at: toWorld(sandbox.poseOf(on), x, y), to: 'kinematic', beadMass: Infinity };
  const beads = beadsOf(sandbox, on);
  if (beads.length === 0) return holdOf(sandbox, item.on1, item.x1, item.y1);
  const id = beads[Math.round(Math.min(Math.max(x, 0), 1) * (beads.length - 1))];
  return { at: world.get(id), to: { id }, beadMass: world.getMass(id) };
}
