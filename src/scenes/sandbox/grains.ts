/**
 * Loose bodies that a tool has poured, erased or thrown, as undo needs them. A body that is put back gets a new id,
 * so it is known by a serial number in its `data`.
 */
import type { BodyRotation, BodyState, World } from '../../index.ts';
import { spread } from './assembly.ts';
import type { Host } from './supply.ts';

export interface Grain extends BodyState {
  serial: number;
  look: number;
}

/** A body of either kind, as it was. */
export interface Motion extends BodyState, BodyRotation {
  id: number;
}

const STYLE_BITS = 255;

export class Grains {
  private readonly host: Host;
  private last = 0;

  constructor(host: Host) {
    this.host = host;
  }

  /** Call it before a stroke. A world from a file has serial numbers already. */
  prepare(): void {
    const { count, data } = this.host.world.bodies;
    for (let i = 0; i < count; i++) this.last = Math.max(this.last, data[i]);
  }

  /** Of the body at an index of `world.bodies`. */
  serialOf(index: number): number {
    const { data } = this.host.world.bodies;
    data[index] ||= ++this.last;
    return data[index];
  }

  take(index: number): Grain {
    const { world } = this.host;
    const id = world.bodies.id[index];
    const grain = world.get(id, { serial: this.serialOf(index), look: world.bodies.look[index] } as Grain);
    world.remove(id);
    return grain;
  }

  takeAll(serials: ReadonlySet<number>): Grain[] {
    const { count, data } = this.host.world.bodies;
    const taken: Grain[] = [];
    // Backwards, as a removal moves the last body into the gap.
    for (let i = count - 1; i >= 0; i--) if (serials.has(data[i])) taken.push(this.take(i));
    return taken;
  }

  putBack(grains: readonly Grain[]): Set<number> {
    const { world, spawner } = this.host;
    for (const { x, y, vx, vy, radius, look, serial } of grains) {
      Object.assign(spawner.body, { x, y, vx, vy, radius });
      const id = spawner.add(this.host.toFile(), look & STYLE_BITS);
      world.setLook(id, look);
      world.setData(id, serial);
    }
    return new Set(grains.map(({ serial }) => serial));
  }
}

/** Of these bodies and all that is joined or linked to them, which would be torn if only some were put back. */
export function motionsOf(world: World, ids: readonly number[]): Motion[] {
  const { joints, links } = world;
  const sides = [
    ...Array.from(joints.id.subarray(0, joints.count), (id) => world.getJoint(id)),
    ...Array.from(links.id.subarray(0, links.count), (id) => world.getLink(id)),
  ];
  const pairs = sides.filter(({ a }) => a !== 0).map(({ a, b }) => [a, b]);
  const moving = [...spread(ids, pairs)].filter((id) => world.getType(id) === 'dynamic');
  return moving.map((id) => ({ id, ...world.get(id) }));
}

/** Returns the motions that it replaces. */
export function setMotions(world: World, motions: readonly Motion[]): Motion[] {
  return motions
    .filter(({ id }) => world.has(id))
    .map(({ id, x, y, vx, vy, angle, spin }) => {
      const before = { id, ...world.get(id) };
      world.setPosition(id, x, y);
      world.setVelocity(id, vx, vy);
      if (angle !== before.angle) world.setAngle(id, angle);
      if (spin !== before.spin) world.setSpin(id, spin);
      return before;
    });
}
