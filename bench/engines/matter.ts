/**
 * Matter, in pixels, with its default iteration counts. It makes a circle from a polygon, so rotation is
 * locked: otherwise the corners would turn motion into spin, which the energy figure doesn't count.
 */
import Matter from 'matter-js';
import { STEP } from '../../src/index.ts';
import { type Engine, gather, mapBodies, walls } from './engine.ts';

/** Matter's accelerations are in pixels a millisecond squared, and its velocities in pixels a step. */
const GRAVITY_SCALE = 1e-6;

export const matter: Engine = {
  name: 'Matter',
  async load(scene, layout) {
    const { Bodies, Body, Composite } = Matter;
    const gravity = { x: 0, y: scene.gravity, scale: GRAVITY_SCALE };
    const engine = Matter.Engine.create({ gravity, enableSleeping: false });
    const surface = { friction: 0, frictionStatic: 0, frictionAir: 0, restitution: scene.restitution };
    for (const { x, y, hx, hy } of walls(scene, 1)) {
      Composite.add(engine.world, Bodies.rectangle(x, y, 2 * hx, 2 * hy, { ...surface, isStatic: true }));
    }
    const bodies = mapBodies(layout, 1, (at, velocity, radius) => {
      const body = Bodies.circle(at.x, at.y, radius, { ...surface, inertia: Number.POSITIVE_INFINITY });
      Body.setVelocity(body, Matter.Vector.mult(velocity, STEP));
      return body;
    });
    Composite.add(engine.world, bodies);
    return {
      step: () => void Matter.Engine.update(engine, 1000 * STEP),
      read: () =>
        gather(bodies, layout, 1, (body) => [body.position, Matter.Vector.div(Body.getVelocity(body), STEP)]),
      dispose: () => Matter.Engine.clear(engine),
    };
  },
};
