/** Planck, a port of Box2D v2, in metres, with the iteration counts that its manual suggests. */
import { Box, Circle, World } from 'planck';
import { STEP } from '../../src/index.ts';
import { type Engine, gather, mapBodies, unitsInMetre, walls } from './engine.ts';

const VELOCITY_ITERATIONS = 8;
const POSITION_ITERATIONS = 3;

export const planck: Engine = {
  name: 'Planck',
  async load(scene, layout) {
    const unit = unitsInMetre(scene);
    const world = new World({ gravity: { x: 0, y: scene.gravity / unit }, allowSleep: false });
    const surface = { density: 1, friction: 0, restitution: scene.restitution };
    const ground = world.createBody();
    for (const { x, y, hx, hy } of walls(scene, unit))
      ground.createFixture(new Box(hx, hy, { x, y }), surface);
    const bodies = mapBodies(layout, unit, (position, linearVelocity, radius) => {
      const body = world.createBody({ type: 'dynamic', position, linearVelocity });
      body.createFixture(new Circle(radius), surface);
      return body;
    });
    return {
      step: () => world.step(STEP, VELOCITY_ITERATIONS, POSITION_ITERATIONS),
      read: () => gather(bodies, layout, unit, (body) => [body.getPosition(), body.getLinearVelocity()]),
      dispose() {},
    };
  },
};
