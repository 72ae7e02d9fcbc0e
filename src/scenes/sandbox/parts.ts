/** The rigid bodies of parts, and their joints. */
import type { RigidShape } from '../../index.ts';
import { assemblyOf, isJoint, isPart } from './assembly.ts';
import { type ItemOf, JOINT_TYPES, type Part } from './drawing.ts';
import { MATERIALS, type Material, PART_MATERIALS } from './materials.ts';
import { type Pose, toWorld } from './pose.ts';
import type { Sandbox } from './sandbox.ts';

/** A part's `data`, which no rigid body of the scene's own has. */
export const DRAWN = -1;
/** Radians a second. */
export const MOTOR_SPEED = 3;
/** What a motor can give the rim of its part with all that it is joined to, in units a second squared. */
const MOTOR_PULL = 200;
/** In the `look` of a hinge or a motor that holds on to the background. */
export const MOUNTED = 8;
const ALL = 0xffff;

function shapeOf(part: Part): RigidShape {
  if (part.kind === 'box') return { shape: 'box', width: part.width, height: part.height };
  return part.kind === 'wheel'
    ? { shape: 'circle', radius: part.radius }
    : { shape: 'polygon', points: part.points };
}

function lookOf({ host }: Sandbox, material: Material): number {
  return host.firstPartLook + PART_MATERIALS.indexOf(material);
}

export function buildPart(sandbox: Sandbox, part: Part, { x, y, angle }: Pose): number {
  const { color, ...material } = MATERIALS[part.material];
  const look = lookOf(sandbox, part.material);
  return sandbox.world.addRigid({ ...shapeOf(part), ...material, x, y, angle, look, data: DRAWN });
}

export function refinishPart(sandbox: Sandbox, id: number, from: Material, to: Material): void {
  if (from === to) return;
  const { world } = sandbox;
  const { density, friction, restitution, gravityScale, damping } = MATERIALS[to];
  world.setMass(id, (world.getMass(id) * density) / MATERIALS[from].density);
  world.setFriction(id, friction);
  world.setRestitution(id, restitution);
  world.setGravityScale(id, gravityScale);
  world.setDamping(id, damping);
  world.setLook(id, lookOf(sandbox, to));
}

/** It joins the parts as they stand now. Its `look` is 1 more than its type's place in `JOINT_TYPES`, and perhaps `MOUNTED`. */
export function buildJoint(sandbox: Sandbox, { type, x, y, a, b }: ItemOf<'joint'>): number {
  const [first, second] = [a, b].map((key) => (key === undefined ? 0 : sandbox.find(key).ids[0]));
  return sandbox.world.join(first, second, {
    type: type === 'weld' || type === 'pin' ? 'weld' : 'hinge',
    ...toWorld(sandbox.poseOf(b), x, y),
    look: 1 + JOINT_TYPES.indexOf(type) + (a === undefined && type !== 'pin' ? MOUNTED : 0),
  });
}

/** Gives each motor the strength for its assembly, and lets the parts of an assembly pass through each other. */
export function fitAssemblies(sandbox: Sandbox): void {
  const { world, placed, unit } = sandbox;
  const idOf = (key: number): number => sandbox.find(key).ids[0];
  const masses = new Map<number, number>();
  let bit = 2;
  for (const { key, item } of placed) {
    if (!isPart(item) || masses.has(key)) continue;
    const members = [...assemblyOf(placed, [key], isJoint)];
    const mass = members.reduce((sum, each) => sum + world.getMass(idOf(each)), 0);
    // Two parts need no filter, as the sides of a joint never collide.
    const isFiltered = members.length > 2 && bit < ALL;
    const filter = isFiltered ? { category: bit, mask: ALL ^ bit } : { category: 1, mask: ALL };
    if (isFiltered) bit *= 2;
    for (const each of members) {
      masses.set(each, mass);
      if (world.getFilter(idOf(each)).mask !== filter.mask) world.setFilter(idOf(each), filter);
    }
  }
  for (const { item, ids } of placed) {
    if (item.kind !== 'joint' || item.type !== 'motor') continue;
    const torque = MOTOR_PULL * unit * (masses.get(item.b) ?? 0) * world.get(idOf(item.b)).radius;
    world.setMotor(ids[0], item.speed ?? MOTOR_SPEED, torque);
  }
}
