/** This engine on each of its paths, loaded through the public API as the peers are. */
import { availableParallelism } from 'node:os';
import { MAX_THREADS, STEP, World } from '../../src/index.ts';
import { CONTACT_CYCLES } from '../../src/physics/contacts/constants.ts';
import { MIN_SUBSTEPS } from '../../src/physics/substeps/constants.ts';
import { addPieces } from '../../src/scenes/terrain.ts';
import { type Engine, type FullSimulation, mapBodies } from './engine.ts';

/** Two even on one core, so that the threaded path always runs. */
export const ALL_THREADS = Math.min(Math.max(availableParallelism(), 2), MAX_THREADS);

/** The stiffness of a contact, with the default step, in a world that asks for no more substeps. */
export const CONTACT_HERTZ = Math.round((CONTACT_CYCLES * MIN_SUBSTEPS) / STEP);

export function shellstorm({ threads = 1, simd = true } = {}): Engine<FullSimulation> {
  const path = threads > 1 ? `${threads} threads` : simd ? 'SIMD' : 'no SIMD';
  return {
    name: `Shellstorm, ${path}`,
    async load(
      { width, height, gravity, restitution, friction, rollingResistance, sleep, terrain },
      layout,
      spare = 0,
    ) {
      const box = {
        width,
        height,
        restitution,
        friction,
        rollingResistance,
        sleep,
        gravity: { x: 0, y: gravity },
      };
      const world = await World.create({ ...box, capacity: layout.count + spare, threads, simd });
      if (world.engine.simd !== simd) throw new Error(`The SIMD path didn't start. ${world.engine.note}`);
      addPieces(world, terrain);
      mapBodies(layout, 1, (at, velocity, radius) =>
        world.add({ ...at, vx: velocity.x, vy: velocity.y, radius }),
      );
      return {
        step: () => world.step(),
        read: () => world.bodies,
        add: (x, y, radius) => world.add({ x, y, radius }),
        awake: () => world.stats.awake,
        dispose: () => world.dispose(),
      };
    },
  };
}
