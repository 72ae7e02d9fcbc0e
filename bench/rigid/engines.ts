/** A setup, loaded into each engine. None sleeps. */
import loadBox2D from 'box2d3-wasm';
import { STEP, type Vector, World } from '../../src/index.ts';
import { SUBSTEPS } from '../engines/box2d.ts';
import { createWater, loadLiquidFun } from '../engines/liquidfun.ts';
import { FRICTION, type Moving, RADIUS, type Running, type Setup, wallsOf } from './setups.ts';

/** The iterations that LiquidFun's manual advises for its rigid bodies. */
const VELOCITY_ITERATIONS = 8;
const POSITION_ITERATIONS = 3;

const moving = ({ x, y }: Vector, velocity: Vector): Moving => ({ x, y, vx: velocity.x, vy: velocity.y });

export function inShellstorm(setup: Setup): Running {
  const { width, height, spin, boxSize, liquid, rollingResistance } = setup;
  const world = new World({ ...(spin === 0 && { width, height }), gravity: { x: 0, y: setup.gravity } });
  const parts = wallsOf(setup).map((wall) => ({ shape: 'box' as const, ...wall }));
  const room =
    spin &&
    world.addRigid({ shape: 'compound', parts, x: width / 2, y: height / 2, type: 'kinematic', spin });
  const boxes = setup.boxes.map((at) =>
    world.addRigid({ shape: 'box', ...at, width: boxSize, height: boxSize, density: setup.boxDensity }),
  );
  const material = liquid ? { liquid, mass: 1 } : { friction: FRICTION, rollingResistance, restitution: 0 };
  const circles = setup.circles.map((at) => world.add({ ...at, radius: RADIUS, ...material }));
  return {
    step: () => world.step(),
    read: () => ({
      boxes: boxes.map((id) => world.get(id)),
      circles: circles.map((id) => world.get(id)),
      roomAngle: room && world.get(room).angle,
    }),
    substeps: () => world.substeps,
    dispose: () => world.dispose(),
  };
}

export async function inBox2D(setup: Setup): Promise<Running> {
  const b2 = await loadBox2D({ pthreadCount: 0 });
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, setup.gravity);
  worldDef.enableSleep = false;
  const world = b2.b2CreateWorld(worldDef);
  const shape = b2.b2DefaultShapeDef();
  shape.material.friction = FRICTION;
  const bodyDef = b2.b2DefaultBodyDef();
  type Body = ReturnType<typeof b2.b2CreateBody>;
  const place = (at: Vector, addShapes: (body: Body) => unknown): Body => {
    bodyDef.position.Set(at.x, at.y);
    const body = b2.b2CreateBody(world, bodyDef);
    addShapes(body);
    return body;
  };

  if (setup.spin !== 0) bodyDef.type = b2.b2BodyType.b2_kinematicBody;
  const room = place({ x: setup.width / 2, y: setup.height / 2 }, (body) => {
    for (const { x, y, width, height } of wallsOf(setup)) {
      const wall = b2.b2MakeOffsetBox(width / 2, height / 2, new b2.b2Vec2(x, y), b2.b2Rot_identity);
      b2.b2CreatePolygonShape(body, shape, wall);
    }
  });
  b2.b2Body_SetAngularVelocity(room, setup.spin);

  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  shape.density = setup.boxDensity;
  const square = b2.b2MakeBox(setup.boxSize / 2, setup.boxSize / 2);
  const boxes = setup.boxes.map((at) => place(at, (body) => b2.b2CreatePolygonShape(body, shape, square)));
  shape.density = 1;
  shape.material.rollingResistance = setup.rollingResistance;
  const circle = new b2.b2Circle();
  circle.center.Set(0, 0);
  circle.radius = RADIUS;
  const circles = setup.circles.map((at) => place(at, (body) => b2.b2CreateCircleShape(body, shape, circle)));

  const read = (body: Body): Moving => moving(b2.b2Body_GetPosition(body), b2.b2Body_GetLinearVelocity(body));
  const angleOf = (body: Body): number => {
    const { c, s } = b2.b2Body_GetRotation(body);
    return Math.atan2(s, c);
  };
  return {
    step: () => b2.b2World_Step(world, STEP, SUBSTEPS),
    read: () => ({
      boxes: boxes.map((body) => ({ ...read(body), angle: angleOf(body) })),
      circles: circles.map(read),
      roomAngle: angleOf(room),
    }),
    substeps: () => SUBSTEPS,
    dispose: () => b2.b2DestroyWorld(world),
  };
}

/** For liquid in a room that doesn't turn. */
export async function inLiquidFun(setup: Setup, iterations: number): Promise<Running> {
  const b2 = await loadLiquidFun();
  const world = new b2.b2World(new b2.b2Vec2(0, setup.gravity));
  world.SetAllowSleeping(false);
  const bodyDef = new b2.b2BodyDef();
  const shape = new b2.b2PolygonShape();
  bodyDef.position.Set(setup.width / 2, setup.height / 2);
  const room = world.CreateBody(bodyDef);
  for (const { x, y, width, height } of wallsOf(setup)) {
    shape.SetAsBox(width / 2, height / 2, new b2.b2Vec2(x, y), 0);
    room.CreateFixture(shape, 0).SetFriction(FRICTION);
  }
  bodyDef.type = b2.b2_dynamicBody;
  shape.SetAsBox(setup.boxSize / 2, setup.boxSize / 2);
  const boxes = setup.boxes.map(({ x, y }) => {
    bodyDef.position.Set(x, y);
    const body = world.CreateBody(bodyDef);
    body.CreateFixture(shape, setup.boxDensity).SetFriction(FRICTION);
    return body;
  });
  const readWater = createWater(b2, world, setup.circles);
  return {
    step: () => world.Step(STEP, VELOCITY_ITERATIONS, POSITION_ITERATIONS, iterations),
    read: () => ({
      boxes: boxes.map((body) => ({
        ...moving(body.GetPosition(), body.GetLinearVelocity()),
        angle: body.GetAngle(),
      })),
      circles: readWater(),
      roomAngle: 0,
    }),
    substeps: () => iterations,
    dispose: () => b2.destroy(world),
  };
}
