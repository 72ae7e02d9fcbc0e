import { World } from '../../src/index.ts';
import { run } from './helpers.ts';

/** The `data` of the bodies that tests look for. */
export const ROLE = { peg: 1, sleeper: 2, bob: 3, drop: 4, piercer: 5, pierced: 6 };
export const PEGS = 150;

/**
 * A small world with something in every column of a snapshot. fixtures/snapshot-3.bin is its snapshot, and
 * the fixture of a later version can be made from it too.
 */
export function everyFeature() {
  const world = new World({
    capacity: 200,
    width: 900,
    height: 200,
    open: ['top'],
    gravity: { x: 0, y: 400 },
    restitution: 0.1,
    friction: 0.6,
    rollingResistance: 0.3,
    sleep: true,
  });
  const add = (x, y, options) => world.add({ x, y, radius: 4, ...options });
  addTerrain(world);
  // So many that the step leaves them out.
  for (let k = 0; k < PEGS; k++) add(8 * k, -500, { radius: 1, type: 'static', data: ROLE.peg });

  add(40, 168, { data: ROLE.sleeper, events: true, look: 7 });
  add(120, 196, { vx: 90, angle: 1, damping: 0.1, rollingResistance: 0.01, events: true });
  for (let k = 0; k < 4; k++)
    add(704 + 8 * (k & 1), 190 - 8 * (k >> 1), { liquid: true, viscosity: 0.5, data: ROLE.drop });

  add(708, 192, { radius: 2, mass: 1 });
  // A great load, which raises the substeps and falls asleep, and a ball that trembles.
  for (const [y, mass] of [
    [196, 1],
    [188, 300],
  ])
    add(250, y, { mass });
  const trembler = add(360, 100, { gravityScale: 0, vx: 1 });
  world.link(add(380, 100, { type: 'static' }), trembler, { hertz: 3 });

  const pin = add(300, 20, { type: 'static' });
  const bob = add(330, 20, { mass: 20, data: ROLE.bob });
  world.link(pin, bob, { rope: true, breakForce: 1e6, look: 3 });
  world.link(bob, add(350, 20, { lockSpin: true }), { hertz: 2, dampingRatio: 0.4 });
  world.setFriction(world.walls.right, 0.2);
  const crate = addRigids(world);
  run(world, 61);

  // One body leaves a sensor, and another enters it, in the last step.
  add(450, 50, { radius: 10, type: 'kinematic', sensor: true, category: 2, mask: 0xff });
  const leaver = add(450, 50, { gravityScale: 0 });
  // A swing raises the substeps for one step.
  const bat = world.addTerrain({ shape: 'box', x: 600, y: 20, width: 20, height: 4 });
  world.setTerrainMotion(bat, { spin: 100 });
  world.step();
  world.remove(bat);
  world.remove(leaver);
  add(450, 41, { vy: 60, spin: 2 });
  world.link(pin, add(300, 0, { vy: -300 }), { breakForce: 10 });
  add(560, 50, { radius: 20, type: 'static', mass: 5, data: ROLE.pierced });
  add(536, 49, { radius: 1, vx: 300, vy: 6, type: 'projectile', pierce: 2, data: ROLE.piercer });
  add(895, 50, { radius: 1, vx: 600, type: 'projectile' });
  for (const id of [add(0, 0), add(0, 0)]) world.remove(id);
  world.step();
  world.attract(100, -200, 50, 10);
  world.dragTo(add(200, 50), 210, 40);
  world.dragTo(crate, 650, 150, { x: 1, y: 2 });
  world.setFriction(crate, 0.5);
  const lift = { shape: 'box', x: 0, y: -900, width: 9, height: 3, oneWay: { x: 0, y: -2 }, surfaceSpeed: 4 };
  world.moveTerrainTo(world.addTerrain(lift), 5, -905, 0.1);
  return world;
}

/** Returns a crate that has a grain on it. */
function addRigids(world) {
  const add = (x, y, options) => world.addRigid({ shape: 'box', x, y, width: 16, height: 8, ...options });
  const crate = add(650, 196, { look: 5, data: 9 });
  world.add({ x: 650, y: 188, radius: 4, vx: 20, rollingResistance: 0.01 });
  add(180, 196, { shape: 'capsule', length: 8, radius: 4 });
  add(180, 188);
  const points = [0, 0, 20, 0, 20, 6, 6, 6, 6, 20, 0, 20];
  const sail = add(650, -100, { shape: 'polygon', points, vx: 5 });
  const drive = { min: -9, max: 9, motorSpeed: 1, motorForce: 1e4, hertz: 1 };
  world.join(0, sail, {
    type: 'wheel',
    x: 650,
    y: -100,
    axisX: 1,
    axisY: 1,
    ...drive,
    breakForce: 1e9,
    look: 4,
  });
  world.link(sail, add(650, -40), { anchorA: { x: 3, y: 3 }, breakForce: 1e9, look: 2 });
  // A cork on the floor of a cup of water.
  world.addTerrain({ shape: 'chain', points: [0, -300, 0, -200, 48, -200, 48, -300] });
  const halves = [-8, 8].map((x) => ({ shape: 'box', x, width: 16, height: 8 }));
  add(24, -204, { shape: 'compound', parts: halves, density: 0.7 });
  for (let k = 0; k < 18; k++)
    if (k % 6 === 0 || k % 6 === 5 || k > 5)
      world.add({ x: 4 + 8 * (k % 6), y: -204 - 8 * Math.floor(k / 6), radius: 4, liquid: true });
  return crate;
}

function addTerrain(world) {
  const pieces = [
    { shape: 'segment', x1: 10, y1: 170, x2: 70, y2: 178, radius: 2, friction: 0.9 },
    { shape: 'box', x: 400, y: 150, width: 40, height: 10, angle: 0.3, restitution: 0.5 },
    { shape: 'circle', x: 500, y: 170, radius: 12, category: 2, mask: 5 },
    { shape: 'polygon', points: [580, 150, 620, 160, 580, 170, 590, 160], rollingResistance: 0.2 },
    { shape: 'chain', points: [698, 150, 698, 196, 718, 196, 718, 150], radius: 1, loop: true },
    { shape: 'ring', x: 780, y: 150, radius: 20, thickness: 3 },
    { shape: 'tiles', x: 820, y: 160, size: 10, columns: 3, solid: [1, 0, 1, 1, 1, 0] },
    { shape: 'tiles', x: 0, y: -800, size: 1, columns: 2, solid: [1, 0, 1, 1], smooth: true, sensor: true },
  ];
  const [, , , polygon, , , tiles] = pieces.map((piece) => world.addTerrain(piece));
  world.setTerrainMotion(polygon, { vx: 3, vy: -2, spin: 1, pivotX: 590, pivotY: 160 });
  world.setTile(tiles, 1, 0, true);
}
