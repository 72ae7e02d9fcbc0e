/** Rapier's SIMD build, in metres, with its default solver settings. */
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { STEP } from '../../src/index.ts';
import type { Layout, SceneFile } from '../../src/scenes/index.ts';
import { type Engine, gather, mapBodies, unitsInMetre, walls } from './engine.ts';

export { RAPIER };

export async function loadRapier(
  scene: SceneFile,
  layout: Layout,
): Promise<{ world: RAPIER.World; bodies: RAPIER.RigidBody[] }> {
  await RAPIER.init();
  const unit = unitsInMetre(scene);
  const world = new RAPIER.World({ x: 0, y: scene.gravity / unit });
  world.timestep = STEP;
  const surface = (collider: RAPIER.ColliderDesc): RAPIER.ColliderDesc =>
    collider.setFriction(0).setRestitution(scene.restitution);
  for (const { x, y, hx, hy } of walls(scene, unit)) {
    world.createCollider(surface(RAPIER.ColliderDesc.cuboid(hx, hy).setTranslation(x, y)));
  }
  const bodies = mapBodies(layout, unit, (at, velocity, radius) => {
    const description = RAPIER.RigidBodyDesc.dynamic().setCanSleep(false);
    const body = world.createRigidBody(
      description.setTranslation(at.x, at.y).setLinvel(velocity.x, velocity.y),
    );
    world.createCollider(surface(RAPIER.ColliderDesc.ball(radius)), body);
    return body;
  });
  return { world, bodies };
}

export const rapier: Engine = {
  name: 'Rapier',
  async load(scene, layout) {
    const { world, bodies } = await loadRapier(scene, layout);
    const unit = unitsInMetre(scene);
    return {
      step: () => world.step(),
      read: () => gather(bodies, layout, unit, (body) => [body.translation(), body.linvel()]),
      dispose: () => world.free(),
    };
  },
};
