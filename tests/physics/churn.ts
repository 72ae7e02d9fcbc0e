import { Random } from '../../src/index.ts';

const RIGID_SHAPES = [
  { shape: 'box', width: 30, height: 14 },
  { shape: 'capsule', length: 30, radius: 4 },
  { shape: 'circle', radius: 12 },
  { shape: 'polygon', points: [0, 0, 36, 0, 36, 12, 12, 12, 12, 30, 0, 30] },
];

/** Everything at once: all types and sizes, heaps, filters, moving terrain and constant edits. Returns a digest of the run. */
export function churn(world, steps, isMixed = false) {
  const random = new Random(7);
  world.addTerrain({ shape: 'circle', x: 400, y: 700, radius: 120 });
  world.addTerrain({ shape: 'segment', x1: 600, y1: 500, x2: 1000, y2: 600 });
  const drum = world.addTerrain({ shape: 'ring', x: 250, y: 300, radius: 180 });
  const arrow = world.addTerrain({ shape: 'polygon', points: [150, 280, 350, 300, 150, 320, 200, 300] });
  const solid = new Uint8Array(200).map(() => random.int(2));
  const map = world.addTerrain({ shape: 'tiles', x: 800, y: 100, size: 16, columns: 20, solid });
  const hill = new Uint8Array(300 * 60).map((_, k) => Math.floor(k / 300) > 20 + (k % 300) / 9);
  const ground = world.addTerrain({
    shape: 'tiles',
    x: 0,
    y: 680,
    size: 2,
    columns: 300,
    solid: hill,
    smooth: true,
  });
  const belt = { shape: 'box', x: 500, y: 350, width: 200, height: 8, surfaceSpeed: 50, friction: 0.5 };
  const lift = world.addTerrain({ ...belt, oneWay: { x: 0, y: -1 } });
  world.addTerrain({ shape: 'circle', x: 700, y: 250, radius: 30, sensor: true });
  world.setTerrainMotion(drum, { vx: 40 });
  world.setTerrainMotion(arrow, { vx: 40, spin: 3 });
  world.setTerrainMotion(map, { spin: -0.3 });
  /** In a mixed world a third of the dynamic bodies are liquid, and many bodies are linked, some to a hub. */
  const mix = (body) => {
    if (!isMixed || body.type === 'projectile') return world.add(body);
    const isDynamic = body.type === 'dynamic';
    const id = world.add({ ...body, liquid: isDynamic && random.int(3) === 0, viscosity: random.next() });
    const other = world.bodies.id[random.int(30) === 0 ? 0 : random.int(world.count)];
    if (!isDynamic || other === id || world.getType(other) === 'projectile') return;
    world.link(id, other, {
      hertz: random.int(3),
      rope: random.int(2) === 0,
      breakForce: random.range(1e4, 1e6),
    });
  };
  const add = () =>
    mix({
      x: random.int(40) === 0 ? 500 : random.range(0, 1200),
      y: random.int(8) === 0 ? 300 : random.range(0, 800),
      vx: random.range(-300, 300),
      vy: random.range(-300, 300),
      radius: random.int(400) === 0 ? 40 : random.range(1, 4),
      type: ['static', 'kinematic', 'projectile'][random.int(40)] ?? 'dynamic',
      restitution: [0, 0.5, 1][random.int(3)],
      mask: random.int(30) === 0 ? 2 : 1,
      events: random.int(50) === 0,
    });
  /** A mixed world also has rigid bodies, each joined or linked to the last or to a circle. */
  let lastRigid = 0;
  const addRigid = () => {
    const [x, y] = [random.range(0, 1100), random.range(0, 780)];
    const id = world.addRigid({
      ...RIGID_SHAPES[random.int(RIGID_SHAPES.length)],
      x,
      y,
      vx: random.range(-300, 300),
      spin: random.range(-9, 9),
      restitution: random.int(2) / 2,
      rollingResistance: random.int(2) / 9,
      sensor: random.int(12) === 0,
      events: random.int(4) === 0,
    });
    const other = [0, lastRigid, world.nearest(x, y)][random.int(3)];
    const type = ['hinge', 'slider', 'wheel', 'link'][random.int(8)];
    const breakForce = random.range(1e5, 1e7);
    lastRigid = id;
    if (!type || other === id || !world.has(other) || world.getType(other) === 'projectile') return;
    if (type === 'link') world.link(other, id, { rope: true, breakForce });
    else
      world.join(other, id, {
        type,
        x,
        y,
        axisX: 1,
        axisY: 2,
        min: -1,
        max: 3,
        motorSpeed: 2,
        motorForce: 1e5,
        hertz: 2,
        breakForce,
      });
  };
  let events = 0;
  for (let step = 0; step < steps; step++) {
    while (world.count < world.capacity) add();
    for (let k = 0; k < 6 && isMixed; k++) addRigid();
    if (isMixed) world.remove(world.rigids.id[random.int(world.rigids.count)]);
    // The terrain outgrows its memory several times, and every thread must follow.
    for (let k = 0; k < 4; k++) {
      world.addTerrain({
        shape: 'box',
        x: random.range(0, 1200),
        y: random.range(400, 800),
        width: 20,
        height: 4,
        angle: step,
      });
    }
    world.setTile(map, random.int(20), random.int(10), step % 2 === 0);
    world.carve(ground, random.range(0, 600), random.range(700, 800), 20, step % 3 === 0);
    world.moveTerrainTo(lift, 600, 350 - step);
    const changed = world.bodies.id[random.int(world.count)];
    world.setMass(changed, random.range(5, 50));
    if (!world.isLiquid(changed)) world.setType(changed, ['dynamic', 'static', 'kinematic'][random.int(3)]);
    if (step === 20) world.resize(1100, 780);
    world.step();
    for (let k = 0; k < world.hits.count; k++) {
      world.remove(world.hits.projectile[k]);
      if (world.indexOf(world.hits.target[k]) >= 0) world.remove(world.hits.target[k]);
    }
    for (let k = 0; k < world.contacts.count; k++) events += world.contacts.speed[k] + world.contacts.b[k];
    for (let k = 0; k < world.breaks.count; k++) events += world.breaks.link[k] + world.breaks.force[k];
  }
  return `${world.hash()} ${events}`;
}

export const CHURN_OPTIONS = { capacity: 9000, width: 1200, height: 800, gravity: { x: 20, y: 200 } };
