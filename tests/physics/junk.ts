import { Random, World } from '../../src/index.ts';

export const YARD = 600;

/** A yard of bodies of all shapes, sizes and densities, thrown about and joined at random, often far from either side. */
export function junkyard(seed, options) {
  const random = new Random(seed);
  const range = (min, max) => random.range(min, max);
  const maybe = (chance, options) => (range(0, 1) < chance ? options : {});
  const pick = (items) => items[Math.floor(range(0, items.length))];
  const point = () => ({ x: range(100, YARD - 100), y: range(100, YARD - 100) });
  const world = new World({
    width: YARD,
    height: YARD,
    gravity: { x: 0, y: pick([0, 400, 980]) },
    ...options,
  });
  const shape = () =>
    pick([
      { shape: 'box', width: range(4, 90), height: range(4, 40) },
      { shape: 'capsule', length: range(4, 80), radius: range(2, 15) },
      { shape: 'circle', radius: range(3, 30) },
      { shape: 'polygon', points: [-20, -10, range(5, 40), -15, 0, 0, range(5, 30), range(10, 30), -15, 20] },
    ]);
  const ids = Array.from({ length: Math.floor(range(2, 16)) }, () => {
    const options = {
      ...point(),
      vx: range(-300, 300),
      vy: range(-300, 300),
      ...maybe(0.3, { spin: range(-20, 20) }),
      ...maybe(0.1, { lockSpin: true, spin: 0 }),
      ...maybe(0.3, { restitution: range(0, 1) }),
    };
    return range(0, 1) < 0.2
      ? world.add({ ...options, radius: range(3, 20) })
      : world.addRigid({ ...shape(), ...options, density: 10 ** range(-1, 1.5) });
  });
  const joints = [];
  for (let left = range(1, ids.length); left > 0; left--) {
    const b = pick(ids);
    const a = pick([0, ...ids.filter((id) => id !== b)]);
    const type = pick(['hinge', 'hinge', 'slider', 'wheel', 'weld']);
    const unit = type === 'hinge' ? 1 : 40;
    const { x, y } = pick([point(), world.get(b)]);
    const drive = {
      ...maybe(type === 'hinge' ? 0 : 1, { axisX: range(-1, 1), axisY: range(-1, 1) }),
      ...maybe(0.4, { min: -unit * range(0, 2), max: unit * range(0, 2) }),
      ...maybe(0.3, { hertz: range(0.5, 20), dampingRatio: range(0, 1) }),
      ...maybe(0.3, { motorSpeed: range(-5, 5), motorForce: 10 ** range(4, 8) }),
    };
    const options = { type, x, y, ...(type === 'weld' ? {} : drive) };
    joints.push({ a, b, ...options });
    world.join(a, b, options);
  }
  return { world, ids, joints };
}

/** One edit of any kind, which depends only on the seed and on the world's public state. */
export function meddle(world, seed) {
  const random = new Random(seed);
  const range = (min, max) => random.range(min, max);
  const among = (...lists) => {
    const ids = lists.flatMap(({ id, count }) => [...id.subarray(0, count)]);
    return ids[random.int(ids.length || 1)];
  };
  const [body, other] = [0, 1].map(() => among(world.bodies, world.rigids));
  const tie = among(world.joints, world.links);
  const [x, y] = [range(100, YARD - 100), range(100, YARD - 100)];
  const edits = [
    () => world.add({ x, y, radius: range(3, 9), liquid: range(0, 1) < 0.5, events: true }),
    () => world.addRigid({ shape: 'box', x, y, width: 30, height: range(5, 30), events: true }),
    () =>
      world.addTerrain({
        shape: 'box',
        x,
        y,
        width: 90,
        height: 9,
        oneWay: { x: 0, y: -1 },
        surfaceSpeed: 30,
      }),
    () => world.addTerrain({ shape: 'circle', x, y, radius: 60, sensor: true }),
    () => tie && world.remove(tie),
    () => tie && world.setBreakForce(tie, 10 ** range(3, 7)),
    () => body && world.remove(body),
    () => body && world.setMass(body, 10 ** range(1.5, 4)),
    () => body && world.setGravityScale(body, range(-1, 2)),
    () => body && world.dragTo(body, x, y),
    () => body && !world.isLiquid(body) && world.setType(body, range(0, 1) < 0.3 ? 'static' : 'dynamic'),
    () =>
      body !== other &&
      world.getType(body) === 'dynamic' &&
      world.link(body, other, { rope: range(0, 1) < 0.5 }),
  ];
  edits[random.int(edits.length)]();
}
