import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { distanceTo, rows, run, scatter } from './helpers.ts';

const DOWN = { x: 0, y: 400 };
const STAR = Array.from({ length: 10 }, (_, k) => [k % 2 ? 25 : 60, (k * Math.PI) / 5]).flatMap(([r, a]) => [
  r * Math.cos(a),
  r * Math.sin(a),
]);
const reversed = (points) => points.map((_, at) => points[points.length - 2 - at + 2 * (at % 2)]);
const SHAPES = [
  { shape: 'box', x: -50, y: -20, width: 100, height: 40, angle: 0.6 },
  { shape: 'polygon', points: STAR },
  { shape: 'polygon', points: Float32Array.from(reversed([...STAR, STAR[0], STAR[1]])) },
  { shape: 'chain', points: STAR, radius: 2, loop: true },
  { shape: 'chain', points: STAR.slice(0, 12), radius: 1 },
  { shape: 'ring', x: 5, y: 0, radius: 50, thickness: 6 },
  { shape: 'tiles', x: -45, y: -30, size: 30, columns: 3, solid: Uint8Array.of(1, 0, 1, 9, 1, 0) },
];

describe.each(SHAPES)('a $shape', (shape) => {
  /** At rest, and after a move of (30, -20) and a turn of 1.2 about (10, 0). Then the distance from a point to it. */
  function placings() {
    const still = new World({ capacity: 400, width: 1000, height: 1000, open: ['left', 'top'] });
    const moved = World.from(still.snapshot());
    still.addTerrain(shape);
    const id = moved.addTerrain(shape);
    moved.setTerrainMotion(id, { vx: 30, vy: -20, spin: 1.2, pivotX: 10, pivotY: 0 });
    run(moved, 60);
    moved.setTerrainMotion(id, {});
    const [cos, sin] = [Math.cos(1.2), Math.sin(1.2)];
    return [
      [still, (x, y) => distanceTo(shape, x, y)],
      [
        World.from(moved.snapshot()),
        (x, y) => distanceTo(shape, 10 + (x - 40) * cos + (y + 20) * sin, (y + 20) * cos - (x - 40) * sin),
      ],
    ];
  }

  it('is where overlapsTerrain finds it', () => {
    const random = new Random(1);
    for (const [world, distance] of placings()) {
      const circles = Array.from({ length: 2000 }, () => [
        random.range(-90, 110),
        random.range(-90, 90),
        random.range(0.1, 9),
      ]);
      expect(
        circles.filter(([x, y, radius]) => world.overlapsTerrain(x, y, radius) !== distance(x, y) < radius),
      ).toEqual([]);
      expect(circles.some(([x, y, radius]) => world.overlapsTerrain(x, y, radius, 2))).toBe(false);
    }
  });

  it('is where rays find it', () => {
    const random = new Random(1);
    for (const [world, distance] of placings()) {
      let hits = 0;
      for (let ray = 0; ray < 200; ray++) {
        const [x, y, toX, toY] = Array.from({ length: 4 }, () => random.range(-110, 110));
        if (distance(x, y) <= 0) continue;
        const hit = world.castRay(x, y, toX, toY);
        const along = Array.from({ length: 200 }, (_, k) => (k / 200) * (hit?.fraction ?? 1));
        expect(along.filter((t) => distance(x + (toX - x) * t, y + (toY - y) * t) <= 0)).toEqual([]);
        if (!hit) continue;
        hits++;
        expect(distance(hit.x, hit.y)).toBeCloseTo(0, 5);
        expect(distance(hit.x + hit.normalX / 1000, hit.y + hit.normalY / 1000) * 1000).toBeCloseTo(1, 2);
      }
      expect(hits).toBeGreaterThan(25);
    }
  });

  it('is touched by the bodies that overlap it, and by no others', () => {
    const random = new Random(3);
    for (const [world, distance] of placings()) {
      const touching = [];
      while (world.count < 400) {
        const [x, y, radius] = [random.range(-90, 110), random.range(-90, 90), random.range(1, 6)];
        const radii = distance(x, y) / radius;
        if (radii < 0.7 || (radii > 0.98 && radii < 1.1) || radii > 4) continue;
        const id = world.add({ x, y, radius, category: 2, mask: 1, events: true });
        if (radii < 1) touching.push(id);
      }
      world.step();
      const touched = new Set(rows(world.contacts, 'a').map(({ a }) => a));
      expect(touching.length).toBeGreaterThan(20);
      expect(touched).toEqual(new Set(touching));
    }
  });

  it('stops projectiles at its surface, and keeps a crowd out', () => {
    for (const [world, distance] of placings()) {
      const random = new Random(2);
      while (world.count < 400) {
        const [x, y] = [random.range(-120, 120), random.range(-120, 120)];
        const type = world.count % 4 ? 'dynamic' : 'projectile';
        const category = type === 'dynamic' ? 2 : 4;
        if (distance(x, y) > 3 || type === 'dynamic')
          world.add({ x, y, vx: -9 * x, vy: -9 * y, radius: 2, type, category, mask: 3 });
      }
      let hits = 0;
      for (let step = 0; step < 60; step++) {
        world.attract(0, 0, 500, 900);
        world.step();
        expect(rows(world.bodies, 'x', 'y').filter(({ x, y }) => distance(x, y) <= 0)).toEqual([]);
        for (const { projectile, target } of rows(world.hits, 'projectile', 'target')) {
          if (target !== world.terrain[0].id) continue;
          expect(distance(world.get(projectile).x, world.get(projectile).y)).toBeCloseTo(2, 3);
          hits++;
        }
      }
      expect(hits).toBeGreaterThan(5);
    }
  });
});

describe('terrain', () => {
  it.each([
    [
      'crosses itself: the edge from (0, 0) crosses the edge from (9, 0)',
      { shape: 'polygon', points: [0, 0, 9, 9, 9, 0, 0, 9] },
    ],
    [
      'crosses itself at one of its points',
      { shape: 'polygon', points: [0, 0, 4, 4, 9, 9, 9, 0, 4, 4, 0, 7] },
    ],
    ['no area', { shape: 'polygon', points: [0, 0, 1, 1, 2, 2] }],
    ['points.length must be even and at least 6', { shape: 'polygon', points: [0, 0, 1, 1] }],
    ['points.length must be even', { shape: 'chain', points: [0, 0, 1, 1, 2] }],
    ['points.length must be at most 20000', { shape: 'chain', points: new Float32Array(1e7) }],
    ['points[0] must be a number', { shape: 'polygon', points: [{ x: 0, y: 0 }] }],
    ['points must be an array', { shape: 'chain' }],
    [
      'solid.length must be a multiple of the 3 columns',
      { shape: 'tiles', x: 0, y: 0, size: 1, columns: 3, solid: new Uint8Array(7) },
    ],
    ['solid must be a Uint8Array', { shape: 'tiles', x: 0, y: 0, size: 1, columns: 3, solid: '###' }],
    ['size must be', { shape: 'tiles', x: 0, y: 0, columns: 1, solid: [1] }],
    ['radius must be', { shape: 'ring', x: 0, y: 0, radius: 0 }],
    ['angle must be', { shape: 'box', x: 0, y: 0, width: 1, height: 1, angle: '90deg' }],
  ])('is refused with "%s", and nothing changes', (cause, piece) => {
    const world = new World({ capacity: 1 });
    const before = world.snapshot();
    expect(() => world.addTerrain(piece)).toThrow(cause);
    expect(world.snapshot()).toEqual(before);
  });

  it('refuses bad tiles, motions and sizes by name', () => {
    const world = new World({ capacity: 1, width: 9, height: 9 });
    const [tiles, ring] = [SHAPES[6], SHAPES[5]].map((shape) => world.addTerrain(shape));
    expect(() => world.setTile(ring, 0, 0, true)).toThrow("id must be a live tile map's");
    expect(() => world.setTile(tiles, 3, 0, true)).toThrow('column must be a whole number from 0 to 2');
    expect(() => world.setTile(tiles, 0, 2, true)).toThrow('row must be');
    expect(() => world.setTile(tiles, 0, 0)).toThrow('isSolid must be');
    expect(() => world.setTerrainMotion(world.walls.left, { vx: 1 })).toThrow("not a wall's");
    expect(() => world.setTerrainMotion(ring)).toThrow('motion must be');
    expect(() => world.setTerrainMotion(ring, { pivotX: 1 })).toThrow('pivotY must be');
    expect(() => world.resize(0, 9)).toThrow('width must be');
    expect(() => new World({ capacity: 1 }).resize(9, 9)).toThrow('no walls');
  });

  it('keeps its size when a wall beside it is removed', () => {
    const world = new World({ capacity: 1, width: 100, height: 100 });
    world.addTerrain({ shape: 'box', x: 0, y: 40, width: 30, height: 10 });
    world.remove(world.walls.left);
    expect(world.castRay(-20, 45, 20, 45).x).toBe(0);
    expect(world.castRay(-20, 10, -20, 90)).toBeUndefined();
  });

  it("lists a piece's new restitution", () => {
    const world = new World({ capacity: 1 });
    world.setRestitution(world.addTerrain({ ...SHAPES[0], restitution: 0.1 }), 0.6);
    expect(world.terrain[0].restitution).toBe(0.6);
  });

  it('changes tiles in play, in its own copy of the map', () => {
    const world = new World({ capacity: 1, gravity: DOWN, restitution: 0 });
    const solid = Uint8Array.of(1, 0, 0);
    const map = world.addTerrain({ shape: 'tiles', x: 0, y: 0, size: 20, columns: 1, solid });
    const ball = world.add({ x: 10, y: -4, radius: 4 });
    run(world, 30);
    world.setTile(map, 0, 0, false);
    world.setTile(map, 0, 2, true);
    run(world, 60);
    expect(world.get(ball).y).toBeCloseTo(36, 1);
    expect([[...solid], [...World.from(world.snapshot()).terrain[0].solid]]).toEqual([
      [1, 0, 0],
      [0, 0, 1],
    ]);
  });

  it('finds any of 100,000 pieces as they come and go', () => {
    const world = new World({ capacity: 1 });
    const peg = (k) =>
      world.addTerrain({ shape: 'circle', x: 10 * (k % 400), y: 10 * Math.floor(k / 400), radius: 2 });
    const ids = Array.from({ length: 100_000 }, (_, k) => peg(k));
    const random = new Random(1);
    for (let round = 0; round < 150_000; round++) {
      const k = random.int(2000) * 50;
      ids[k] = world.remove(ids[k]) ? 0 : peg(k);
    }
    const wrong = ids.filter(
      (id, k) =>
        (world.castRay(10 * (k % 400) - 4, 10 * Math.floor(k / 400), 10 * (k % 400), 10 * Math.floor(k / 400))
          ?.id ?? 0) !== id,
    );
    expect([wrong.length, world.terrain.length]).toEqual([0, ids.filter(Boolean).length]);
  });

  it.each([
    [0, -60, 150, 0],
    [-120, 30, 20, 260],
    [0, 185, 420, 0],
  ])('keeps the energy of an elastic ball in a ring, from (%d, %d) at (%d, %d)', (x, y, vx, vy) => {
    const world = new World({ capacity: 1, gravity: DOWN, restitution: 1 });
    world.addTerrain({ shape: 'ring', x: 0, y: 0, radius: 200 });
    const ball = world.add({ x, y, vx, vy, radius: 8 });
    const energy = (body) => (body.vx ** 2 + body.vy ** 2) / 2 + 400 * (192 - body.y);
    const start = energy(world.get(ball));
    let worst = 0;
    for (let step = 0; step < 3600; step++) {
      world.step();
      worst = Math.max(worst, Math.abs(energy(world.get(ball)) / start - 1));
    }
    expect(worst).toBeLessThan(0.02);
  });
});

describe('moving terrain', () => {
  it.each([0, 0.5, 1])('bats a ball at its surface’s speed, at restitution %d', (restitution) => {
    const world = new World({ capacity: 2, restitution });
    world.setTerrainMotion(world.addTerrain({ shape: 'segment', x1: 0, y1: -9, x2: 0, y2: 9 }), { vx: 1500 });
    const paddle = world.addTerrain({ shape: 'box', x: 0, y: 995, width: 400, height: 5 });
    world.setTerrainMotion(paddle, { spin: 0.3, pivotX: 0, pivotY: 1000 });
    const ball = world.add({ x: 40, y: 0, radius: 2, events: true });
    const struck = world.add({ x: 300, y: 1002.5, radius: 2 });
    run(world, 2);
    expect(world.contacts.speed[0]).toBeCloseTo(1500, 2);
    expect(world.get(ball).vx).toBeCloseTo(1500 * (1 + restitution), 1);
    expect(world.get(struck).vy / (90 * (1 + restitution))).toBeCloseTo(1, 1.7);
  });

  it('lists its pose before and after the step, about any pivot, until it stops', () => {
    const world = new World({ capacity: 1 });
    const id = world.addTerrain({ shape: 'box', x: 0, y: 0, width: 20, height: 10 });
    world.setTerrainMotion(id, { vx: 60, spin: 30 * Math.PI });
    world.step();
    const { pose } = world.terrain[0];
    expect(pose).toEqual({
      pivotX: 10,
      pivotY: 5,
      x: 11,
      y: 5,
      angle: expect.closeTo(Math.PI / 2, 9),
      previousX: 10,
      previousY: 5,
      previousAngle: 0,
    });
    world.setTerrainMotion(id, { pivotX: 11, pivotY: 15 });
    expect(pose).toMatchObject({
      pivotX: expect.closeTo(20, 9),
      previousX: expect.closeTo(20, 9),
      x: 11,
      y: 15,
    });
    run(world, 2);
    expect([pose.previousX, pose.previousAngle]).toEqual([pose.x, pose.angle]);
    expect(world.castRay(11, 50, 11, 0).y).toBeCloseTo(15, 9);
  });

  it('turns a ring and its thin paddles through 5,000 bodies, and none changes its compartment', () => {
    const world = new World({ capacity: 5000, gravity: DOWN, restitution: 0.1 });
    const pieces = [
      { shape: 'ring', x: 0, y: 0, radius: 400 },
      { shape: 'segment', x1: -400, y1: 0, x2: 400, y2: 0 },
      { shape: 'segment', x1: 0, y1: -400, x2: 0, y2: 400 },
    ];
    for (const piece of pieces) world.setTerrainMotion(world.addTerrain(piece), { spin: 1.5 });
    for (let k = 0; world.count < 5000; k++) {
      const [x, y] = [((k % 80) - 39.5) * 9.5, (Math.floor(k / 80) - 39.5) * 9.5];
      if (Math.hypot(x, y) < 395) world.add({ x, y, radius: 4 });
    }
    const compartments = (angle) =>
      rows(world.bodies, 'x', 'y').map(({ x, y }) =>
        Math.hypot(x, y) < 400
          ? Math.floor((Math.atan2(y, x) - angle + 8 * Math.PI) / (Math.PI / 2)) % 4
          : -1,
      );
    const before = compartments(0);
    run(world, 600);
    expect(compartments(15).filter((now, k) => now !== before[k])).toHaveLength(0);
    const bodies = rows(world.bodies, 'x', 'y', 'vx', 'vy');
    const spin =
      bodies.reduce((sum, { x, y, vx, vy }) => sum + x * vy - y * vx, 0) /
      bodies.reduce((sum, { x, y }) => sum + x * x + y * y, 0);
    expect(spin).toBeGreaterThan(1.1);
  });

  it('presses 5,000 bodies with a thin piston, and none leaks', () => {
    const world = new World({ capacity: 5000, width: 1000, height: 400, restitution: 0 });
    scatter(world, 5000, (random) => ({ x: random.range(30, 995), radius: 4 }));
    world.setTerrainMotion(world.addTerrain({ shape: 'segment', x1: 10, y1: -50, x2: 10, y2: 450 }), {
      vx: 120,
    });
    for (let step = 1; step <= 400; step++) {
      world.step();
      const { x, y, vx } = world.bodies;
      const face = 10 + 2 * step;
      expect(x.every((each) => each > face && each < 1000) && y.every((each) => each > 0 && each < 400)).toBe(
        true,
      );
      if (step !== 90) continue;
      const pushed = [...vx].filter((_, k) => x[k] < face + 4.1);
      expect(pushed.reduce((a, b) => a + b) / pushed.length).toBeCloseTo(120, -1);
    }
  });
});

describe('resize', () => {
  it('moves only the walls when there is room, and they keep their ids', () => {
    const world = new World({ capacity: 1, width: 100, height: 100, gravity: DOWN, restitution: 0 });
    const { walls } = world;
    const ball = world.add({ x: 50, y: 96, radius: 4 });
    world.resize(70, 300);
    expect([world.width, world.height, world.walls, world.get(ball).y]).toEqual([70, 300, walls, 96]);
    run(world, 120);
    expect(world.get(ball)).toMatchObject({ x: 50, y: expect.closeTo(296, 1) });
    expect(World.from(world.snapshot()).castRay(60, 9, 90, 9)).toMatchObject({ id: walls.right, x: 70 });
  });

  it.each([
    [200, 300],
    [30, 30],
    [3, 3],
  ])('brings bodies of any size into %d by %d', (width, height) => {
    const world = new World({ capacity: 300, width: 900, height: 600 });
    world.addTerrain({ shape: 'circle', x: 150, y: 300, radius: 60 });
    scatter(world, 300, (random) => ({ radius: random.range(2, 8) }));
    world.resize(width, height);
    run(world, 2);
    const slack = width < 10 ? 8 : 0;
    expect(
      rows(world.bodies, 'x', 'y').filter(
        ({ x, y }) => !(x > -slack && x < width + slack && y > -slack && y < height + slack),
      ),
    ).toEqual([]);
  });
});

it('gives a body at one wall the contact that a search of the terrain would', () => {
  const [plain, searched] = [false, true].map((hasPiece) => {
    const world = new World({
      width: 90,
      height: 60,
      gravity: { x: 30, y: 200 },
      friction: 0.4,
      restitution: 0.5,
    });
    const ids = [0, 1, 2, 3, 4, 5].map((k) =>
      world.add({
        x: 10 + 14 * k,
        y: 8 + 7 * k,
        vx: 200 - 90 * k,
        vy: 150 * (k % 3) - 200,
        radius: 3,
        mask: k ? 1 : 0,
      }),
    );
    // It lies all round the walls, and meets no body.
    if (hasPiece) world.addTerrain({ shape: 'ring', x: 45, y: 30, radius: 5000 });
    run(world, 50);
    return ids.map((id) => world.get(id));
  });
  for (const [k, body] of plain.entries())
    for (const name of ['x', 'y', 'vx', 'vy', 'spin']) expect(body[name]).toBeCloseTo(searched[k][name], 2);
});

it.each([
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
])('bounces a body out of the corner at (%d, %d) by both walls, and rests one in it', (x, y) => {
  const thrown = new World({ width: 100, height: 100, restitution: 0.5 });
  const ball = thrown.add({ x: 50 + 40 * x, y: 50 + 39 * y, vx: 600 * x, vy: 600 * y, radius: 4 });
  thrown.step();
  expect(thrown.get(ball).vx).toBeCloseTo(-300 * x, 2);
  expect(thrown.get(ball).vy).toBeCloseTo(-300 * y, 2);

  const tilted = new World({ width: 100, height: 100, restitution: 0, gravity: { x: 300 * x, y: 200 * y } });
  const weight = tilted.add({ x: 50, y: 50, radius: 4 });
  run(tilted, 120);
  expect(tilted.get(weight).x).toBeCloseTo(50 + 46 * x, 1);
  expect(tilted.get(weight).y).toBeCloseTo(50 + 46 * y, 1);
});
