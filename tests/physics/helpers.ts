import { Random, World } from '../../src/index.ts';
import { findScene } from '../../src/scenes/index.ts';

export function run(stepper, steps) {
  for (let step = 0; step < steps; step++) stepper.step();
}

export function createScene(name, options) {
  return findScene(name).create({ seed: 1, threads: 1, ...options });
}

/** Every overlapping pair as `a * count + b`, a < b, in order, by testing them all. */
export function bruteForcePairs({ x, y, radius }, count) {
  const pairs = [];
  for (let a = 0; a < count; a++) {
    for (let b = a + 1; b < count; b++) {
      if ((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 < (radius[a] + radius[b]) ** 2) pairs.push(a * count + b);
    }
  }
  return pairs;
}

/** Distance from a point to a piece of terrain, which is 0 or less inside it. */
export function distanceTo(piece, x, y) {
  if (piece.pose) {
    const { pose, ...atRest } = piece;
    const [away, angle] = [
      Math.hypot(x - pose.x, y - pose.y),
      Math.atan2(y - pose.y, x - pose.x) - pose.angle,
    ];
    return distanceTo(atRest, pose.pivotX + away * Math.cos(angle), pose.pivotY + away * Math.sin(angle));
  }
  if (piece.shape === 'circle') return Math.hypot(x - piece.x, y - piece.y) - piece.radius;
  if (piece.shape === 'ring') {
    const half = (piece.thickness ?? 0) / 2;
    return Math.abs(Math.hypot(x - piece.x, y - piece.y) - piece.radius - half) - half;
  }
  if (piece.shape === 'tiles') {
    const { size, columns } = piece;
    const tileAt = (k) => ({
      shape: 'box',
      x: piece.x + size * (k % columns),
      y: piece.y + size * Math.floor(k / columns),
      width: size,
      height: size,
    });
    return Math.min(
      ...[...piece.solid].map((isSolid, k) => (isSolid ? distanceTo(tileAt(k), x, y) : Infinity)),
    );
  }
  if (piece.points) {
    const isClosed = piece.loop || piece.shape === 'polygon';
    const points = [...piece.points, ...(isClosed ? piece.points.slice(0, 2) : [])];
    const edges = Array.from({ length: points.length / 2 - 1 }, (_, k) => points.slice(2 * k, 2 * k + 4));
    const crossings = edges.filter(
      ([x1, y1, x2, y2]) => y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1),
    );
    if (piece.shape === 'polygon' && crossings.length % 2 === 1) return 0;
    return Math.min(
      ...edges.map(([x1, y1, x2, y2]) => distanceTo({ x1, y1, x2, y2, radius: piece.radius }, x, y)),
    );
  }
  if (piece.angle) {
    const [centreX, centreY] = [piece.x + piece.width / 2, piece.y + piece.height / 2];
    const [away, angle] = [
      Math.hypot(x - centreX, y - centreY),
      Math.atan2(y - centreY, x - centreX) - piece.angle,
    ];
    return distanceTo(
      { ...piece, angle: 0 },
      centreX + away * Math.cos(angle),
      centreY + away * Math.sin(angle),
    );
  }
  if (piece.shape === 'box') {
    const beyond = (at, low, size) => Math.max(low - at, 0, at - low - size);
    return Math.hypot(beyond(x, piece.x, piece.width), beyond(y, piece.y, piece.height));
  }
  const [dx, dy] = [piece.x2 - piece.x1, piece.y2 - piece.y1];
  const along = Math.max(
    0,
    Math.min(1, ((x - piece.x1) * dx + (y - piece.y1) * dy) / (dx * dx + dy * dy) || 0),
  );
  return Math.hypot(x - piece.x1 - dx * along, y - piece.y1 - dy * along) - (piece.radius ?? 0);
}

/** Bodies whose centre is NaN, beyond a wall, or inside the terrain. */
export function countEscaped(world) {
  const { x, y, count } = world.bodies;
  let escaped = 0;
  for (let i = 0; i < count; i++) {
    const inside = x[i] > 0 && x[i] < world.width && y[i] < world.height && (y[i] > 0 || !world.walls.top);
    if (!inside || world.terrain.some((piece) => distanceTo(piece, x[i], y[i]) <= 0)) escaped++;
  }
  return escaped;
}

/** Adds `count` bodies anywhere in the world's box. `describe` gives each one's other options. */
export function scatter(world, count, describe, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, i) =>
    world.add({ x: random.range(0, world.width), y: random.range(0, world.height), ...describe(random, i) }),
  );
}

/** A loose column of grains, 32 wide and 50 high, in the middle of a wide floor. */
export function collapsingColumn(options) {
  const material = { restitution: 0, friction: 0.6, rollingResistance: 0.3 };
  const world = new World({
    capacity: 1700,
    width: 3000,
    height: 600,
    gravity: { x: 0, y: 400 },
    ...material,
    ...options,
  });
  const random = new Random(1);
  for (let k = 0; k < 32 * 50; k++) {
    const x = 1500 + ((k % 32) - 15.5) * 8.8 + random.range(-0.4, 0.4);
    world.add({ x, y: 595.6 - Math.floor(k / 32) * 8.8, radius: 4 });
  }
  return world;
}

/** The furthest that any body moves during some work, which must remove none. */
export function furthestMove({ bodies }, work) {
  const [x, y] = [bodies.x.slice(0, bodies.count), bodies.y.slice(0, bodies.count)];
  work();
  return Math.max(...x.map((_, k) => Math.hypot(bodies.x[k] - x[k], bodies.y[k] - y[k])));
}

/** A list's columns as one object for each entry. */
export function rows(list, ...columns) {
  return Array.from({ length: list.count }, (_, k) =>
    Object.fromEntries(columns.map((column) => [column, list[column][k]])),
  );
}

/** All that a program can read of a world, as plain data. */
export function describeWorld(world) {
  const { capacity, width, height, stepSeconds, substeps, walls, terrain } = world;
  const bodies = rows(
    world.bodies,
    'id',
    'x',
    'y',
    'previousX',
    'previousY',
    'vx',
    'vy',
    'radius',
    'angle',
    'spin',
    'look',
    'data',
  );
  return {
    options: { capacity, width, height, stepSeconds, substeps, gravity: { ...world.gravity } },
    walls,
    terrain: terrain.map(({ rowVersions: _, ...piece }) => ({
      ...piece,
      ...(piece.solid && { solid: [...piece.solid] }),
    })),
    bodies: bodies.map((body) => ({
      ...body,
      type: world.getType(body.id),
      isAsleep: world.isAsleep(body.id),
      isLiquid: world.isLiquid(body.id),
      invMass: 1 / world.getMass(body.id),
      ...world.getFilter(body.id),
    })),
    links: rows(world.links, 'id', 'strain', 'look').map((link) => ({ ...link, ...world.getLink(link.id) })),
    rigids: rows(world.rigids, 'id', 'previousX', 'previousAngle', 'look', 'data').map((body) => ({
      ...body,
      ...world.get(body.id),
      isAsleep: world.isAsleep(body.id),
      invMass: 1 / world.getMass(body.id),
    })),
    joints: rows(world.joints, 'id', 'strain', 'look').map((joint) => ({
      ...joint,
      ...world.getJoint(joint.id),
    })),
    breaks: rows(world.breaks, 'link', 'a', 'b', 'force'),
    hits: rows(world.hits, 'projectile', 'target', 'vx', 'vy', 'pierced'),
    contacts: rows(world.contacts, 'a', 'b', 'began', 'normalX', 'normalY', 'speed'),
    separations: rows(world.separations, 'a', 'b'),
  };
}
