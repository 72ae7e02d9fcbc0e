/** Box2D v3, in the SIMD build that box2d3-wasm picks under Node, with the 4 substeps that its manual advises. */
import loadBox2D from 'box2d3-wasm';
import { STEP, type Vector } from '../../src/index.ts';
import { type Engine, type FullSimulation, gather, mapBodies, unitsInMetre, walls } from './engine.ts';
import { outlinesOf } from './outlines.ts';

export const SUBSTEPS = 4;

/** Box2D holds its contacts' frequency to the rate of substeps over this, so stiffer ones take more substeps. */
const SUBSTEPS_IN_CYCLE = 8;

/** Without `hertz`, contacts have Box2D's default stiffness. */
export function box2d({
  threads = 1,
  hertz,
}: {
  threads?: number;
  hertz?: number;
} = {}): Engine<FullSimulation> {
  const substeps = hertz ? Math.ceil(SUBSTEPS_IN_CYCLE * hertz * STEP) : SUBSTEPS;
  const settings = [threads > 1 && `${threads} threads`, hertz && `${hertz} Hz in ${substeps} substeps`];
  return {
    name: ['Box2D', ...settings.filter(Boolean)].join(', '),
    async load(scene, layout) {
      const b2 = await loadBox2D({ pthreadCount: threads === 1 ? 0 : threads });
      const unit = unitsInMetre(scene);
      const worldDef = b2.b2DefaultWorldDef();
      worldDef.gravity.Set(0, scene.gravity / unit);
      worldDef.enableSleep = scene.sleep;
      if (hertz) worldDef.contactHertz = hertz;
      const tasks = threads === 1 ? undefined : new b2.TaskSystem(threads);
      const world = tasks ? b2.b2CreateThreadedWorld(worldDef, tasks) : b2.b2CreateWorld(worldDef);

      const shape = b2.b2DefaultShapeDef();
      shape.material.friction = scene.friction;
      shape.material.rollingResistance = scene.rollingResistance;
      shape.material.restitution = scene.restitution;
      const bodyDef = b2.b2DefaultBodyDef();
      const ground = b2.b2CreateBody(world, bodyDef);
      for (const { x, y, hx, hy } of walls(scene, unit)) {
        b2.b2CreatePolygonShape(
          ground,
          shape,
          b2.b2MakeOffsetBox(hx, hy, new b2.b2Vec2(x, y), b2.b2Rot_identity),
        );
      }

      // A piece is a kinematic body at its pivot.
      bodyDef.type = b2.b2BodyType.b2_kinematicBody;
      for (const piece of scene.terrain) {
        const { x = 0, y = 0 } = piece as Partial<Vector>;
        const { pivotX = x, pivotY = y, spin = 0 } = piece.motion ?? {};
        bodyDef.position.Set(pivotX / unit, pivotY / unit);
        const body = b2.b2CreateBody(world, bodyDef);
        b2.b2Body_SetAngularVelocity(body, spin);
        for (const { points, radius } of outlinesOf(piece)) {
          const corners = points.map(
            (point) => new b2.b2Vec2((point.x - pivotX) / unit, (point.y - pivotY) / unit),
          );
          if (corners.length > 2)
            b2.b2CreatePolygonShape(body, shape, b2.b2MakePolygon(b2.b2ComputeHull(corners), 0));
          else {
            const capsule = Object.assign(new b2.b2Capsule(), {
              center1: corners[0],
              center2: corners[1],
              radius: radius / unit,
            });
            b2.b2CreateCapsuleShape(body, shape, capsule);
          }
        }
      }

      bodyDef.type = b2.b2BodyType.b2_dynamicBody;
      const circle = new b2.b2Circle();
      circle.center.Set(0, 0);
      const create = (at: Vector, velocity: Vector, radius: number): typeof ground => {
        bodyDef.position.Set(at.x, at.y);
        bodyDef.linearVelocity.Set(velocity.x, velocity.y);
        circle.radius = radius;
        const body = b2.b2CreateBody(world, bodyDef);
        b2.b2CreateCircleShape(body, shape, circle);
        return body;
      };
      const bodies = mapBodies(layout, unit, create);

      return {
        step() {
          b2.b2World_Step(world, STEP, substeps);
          tasks?.ClearTasks();
        },
        read: () =>
          gather(bodies, layout, unit, (body) => [
            b2.b2Body_GetPosition(body),
            b2.b2Body_GetLinearVelocity(body),
          ]),
        add: (x, y, radius) => create({ x: x / unit, y: y / unit }, { x: 0, y: 0 }, radius / unit),
        awake: () => b2.b2World_GetAwakeBodyCount(world),
        dispose() {
          b2.b2DestroyWorld(world);
          tasks?.delete();
        },
      };
    },
  };
}
