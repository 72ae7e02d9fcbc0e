import { describe, expect, test } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { distanceTo, run } from './helpers.ts';
import { box, GRAVITY, seenFrom, stack, topSpeed, trace, yard } from './rigid-helpers.ts';

const L_SHAPE = [0, 0, 60, 0, 60, 20, 20, 20, 20, 50, 0, 50];

describe('mass, centre and inertia', () => {
  const inL = (x, y) => distanceTo({ shape: 'polygon', points: L_SHAPE }, x, y) === 0;
  const inCapsule = (x, y) => distanceTo({ x1: -25, y1: 0, x2: 25, y2: 0, radius: 12 }, x, y) < 0;
  const reversed = L_SHAPE.map((_, at) => L_SHAPE[L_SHAPE.length - 2 - at + 2 * (at % 2)]);
  const parts = [
    { shape: 'box', x: 20, y: 10, width: 10, height: 40, angle: Math.PI / 2 },
    { shape: 'circle', x: -30, y: -20, radius: 15, density: 6 },
  ];
  test.each([
    ['a box', { shape: 'box', width: 80, height: 30 }, (x, y) => Math.abs(x) < 40 && Math.abs(y) < 15],
    ['a circle', { shape: 'circle', radius: 33 }, (x, y) => Math.hypot(x, y) < 33],
    ['a capsule', { shape: 'capsule', length: 50, radius: 12 }, inCapsule],
    ['a concave polygon', { shape: 'polygon', points: L_SHAPE }, inL],
    ['one of the other winding', { shape: 'polygon', points: reversed }, inL],
    [
      'a compound',
      { shape: 'compound', parts },
      (x, y) => (Math.abs(x - 20) < 20 && Math.abs(y - 10) < 5) + 3 * (Math.hypot(x + 30, y + 20) < 15),
    ],
  ])('%s has those of a sum over its area', (_, shape, share) => {
    let [mass, sumX, sumY, squares] = [0, 0, 0, 0];
    for (let x = -63.75; x < 64; x += 0.5) {
      for (let y = -63.75; y < 64; y += 0.5) {
        const cell = 2 * 0.25 * share(x, y);
        [mass, sumX, sumY] = [mass + cell, sumX + cell * x, sumY + cell * y];
        squares += cell * (x * x + y * y);
      }
    }
    const inertia = squares - (sumX ** 2 + sumY ** 2) / mass;
    const world = new World();
    const id = world.addRigid({ ...shape, x: 100, y: 200, density: 2 });
    expect(world.getMass(id) / mass).toBeCloseTo(1, 2);
    world.push(id, 0, 1000, 200, 0);
    expect(world.get(id).spin / ((1000 * (100 - sumX / mass)) / inertia)).toBeCloseTo(1, 2);
    world.setVelocity(id, 0, 0);
    world.setSpin(id, Math.PI);
    run(world, 60);
    // Half a turn about its centre takes the origin to the other side of that.
    expect(world.get(id).x).toBeCloseTo(100 + (2 * sumX) / mass, 0);
    expect(world.get(id).y).toBeCloseTo(200 + (2 * sumY) / mass, 0);
  });

  test('mass wins over density', () => {
    const world = new World();
    expect(world.getMass(box(world, 0, 0, 10, 10, { density: 3, mass: 7 }))).toBeCloseTo(7);
  });
});

describe('stacks', () => {
  test.each([
    [40, 400, undefined],
    [40, 980, undefined],
    [1, 10, undefined],
    [40, 400, 32],
  ])('ten boxes of %d stand for a minute at gravity %d, with %s substeps', (size, gravity, substeps) => {
    const world = yard({ gravity: { x: 0, y: gravity }, substeps });
    const top = stack(world, 10, size).at(-1);
    run(world, substeps ? 600 : 3600);
    const { x, y } = world.get(top);
    expect(Math.hypot(x - 500, y - (1000 - 9.5 * size)) / size).toBeLessThan(
      (2 / 40) * Math.max(1, gravity / 600),
    );
    expect(topSpeed(world.rigids) / size).toBeLessThan(1e-3);
  });

  test('a leaning stack of 24 takes the substeps that keep it from buckling', () => {
    const world = yard();
    const ids = Array.from({ length: 24 }, (_, k) => box(world, 500 + 0.1 * k, 980 - 40 * k, 40, 40));
    run(world, 1200);
    expect(Math.abs(world.get(ids[23]).x - 502.3)).toBeLessThan(8);
  });

  test('a pyramid stands', () => {
    const rows = matrix(24, 100);
    const world = yard({ width: 5000, height: 5000 });
    let top;
    for (let row = 0; row < rows; row++)
      for (let k = 0; k < rows - row; k++)
        top = box(world, 2500 + 40 * (k - (rows - row - 1) / 2), 4980 - 40 * row, 40, 40);
    run(world, matrix(200, 900));
    expect(Math.abs(world.get(top).x - 2500)).toBeLessThan(matrix(2, 4));
    expect((world.get(top).y - (5020 - 40 * rows)) / (40 * rows)).toBeLessThan(0.01);
    expect(topSpeed(world.rigids)).toBeLessThan(matrix(1, 2));
    expect(world.substeps).toBe(4);
  });

  test('a box bears one of a thousand times its mass, with more substeps', () => {
    const world = yard();
    box(world, 500, 980, 40, 40);
    const heavy = box(world, 500, 940, 40, 40, { density: 1000 });
    run(world, 300);
    expect(world.get(heavy).y - 940).toBeLessThan(4);
    expect(Math.abs(world.get(heavy).x - 500)).toBeLessThan(1);
    expect(world.substeps).toBeGreaterThan(4);
  });

  test('a box that is wedged between two walls asks for no substeps', () => {
    const world = yard({ width: 34 });
    box(world, 17, 500, 40, 40);
    expect(Math.max(...trace(world, 200, () => world.substeps))).toBe(4);
  });

  test('a heap of every shape comes to rest, with none inside another', () => {
    const world = yard({ width: 300, height: 900 });
    const random = new Random(5);
    const hexagon = Array.from(
      { length: 12 },
      (_, k) => 18 * (k % 2 ? Math.sin : Math.cos)((k >> 1) * (Math.PI / 3)),
    );
    const shapes = [
      { shape: 'box', width: 40, height: 12 },
      { shape: 'capsule', length: 24, radius: 8 },
      { shape: 'circle', radius: 14, rollingResistance: 0.1 },
      { shape: 'polygon', points: hexagon },
      { shape: 'polygon', points: L_SHAPE.map((value) => value * 0.6 - 15) },
    ];
    const ids = Array.from({ length: 60 }, (_, k) =>
      world.addRigid({
        ...shapes[(k * 3 + (k >> 2)) % 5],
        x: 35 + (k % 5) * 57,
        y: 860 - 60 * Math.floor(k / 5),
        angle: random.range(0, 6),
      }),
    );
    run(world, 600);
    expect(topSpeed(world.rigids)).toBeLessThan(1);
    expect(ids.every((id) => world.get(id).y < 900)).toBe(true);
    const found = [];
    let shared = 0;
    let covered = 0;
    for (let k = 0; k < 4000; k++) {
      const count = world.queryCircle(random.range(0, 300), random.range(650, 900), 0, found);
      covered += count > 0;
      shared += count > 1;
    }
    expect(covered).toBeGreaterThan(1000);
    expect(shared / covered).toBeLessThan(0.003);
  });
});

describe('friction and restitution', () => {
  const onSlope = (angle, shape, options) => {
    const world = new World({ gravity: { x: 0, y: GRAVITY } });
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    world.addTerrain({ shape: 'segment', x1: -100 * cos, y1: -100 * sin, x2: 3000 * cos, y2: 3000 * sin });
    const id = world.addRigid({ ...shape, x: 20 * sin, y: -20 * cos, angle, ...options });
    run(world, 120);
    const { x, y, vx, vy } = world.get(id);
    return { travel: x * cos + y * sin, acceleration: (vx * cos + vy * sin) / 2 };
  };
  const crate = { shape: 'box', width: 40, height: 40 };
  const radians = (angle) => (angle * Math.PI) / 180;

  test('a box stays on 20°, and slides down 40° as Coulomb says', () => {
    expect(Math.abs(onSlope(radians(20), crate).travel)).toBeLessThan(0.1);
    const expected = GRAVITY * (Math.sin(radians(40)) - 0.3 * Math.cos(radians(40)));
    expect(onSlope(radians(40), crate, { friction: 0.3 }).acceleration / expected).toBeCloseTo(1, 2);
  });

  test('a disc rolls at two thirds of the pull, unless its rolling resistance holds it', () => {
    const disc = { shape: 'circle', radius: 20 };
    expect(onSlope(0.3, disc).acceleration / ((2 / 3) * GRAVITY * Math.sin(0.3))).toBeCloseTo(1, 2);
    expect(Math.abs(onSlope(0.1, disc, { rollingResistance: 0.2 }).travel)).toBeLessThan(0.1);
  });

  test.each([
    [crate, 0.5],
    [crate, 1],
    [{ shape: 'circle', radius: 20 }, 0.8],
    [{ shape: 'capsule', length: 60, radius: 20 }, 0.7],
  ])('%j bounces straight back, to the square of a restitution of %d', (shape, restitution) => {
    const world = yard();
    const id = world.addRigid({ ...shape, x: 500, y: 680, restitution });
    const heights = trace(world, 160, () => 980 - world.get(id).y).slice(76);
    expect(Math.abs(Math.max(...heights) - 300 * restitution ** 2)).toBeLessThan(3);
    expect(Math.abs(world.get(id).spin)).toBeLessThan(0.01);
  });

  test('a box of no restitution stops dead', () => {
    const world = new World();
    world.addTerrain({ shape: 'segment', x1: 100, y1: -99, x2: 100, y2: 99 });
    const id = box(world, 0, 0, 20, 40, { vx: 1000 });
    run(world, 20);
    expect(Math.hypot(world.get(id).vx, world.get(id).vy)).toBeLessThan(0.1);
  });

  test.each([0, 1])(
    'a glancing blow at restitution %d keeps both momenta, and adds no energy',
    (restitution) => {
      const world = new World({ friction: 0, restitution });
      const bodies = [
        [box(world, 0, 0, 60, 20, { vx: 300, angle: 0.4 }), (60 ** 2 + 20 ** 2) / 12],
        [box(world, 120, 35, 30, 90, { angle: -0.2 }), (30 ** 2 + 90 ** 2) / 12],
      ];
      const totals = () =>
        bodies.reduce(
          (sums, [id, gyration]) => {
            const { x, y, vx, vy, spin } = world.get(id);
            const own = [
              vx,
              vy,
              x * vy - y * vx + gyration * spin,
              vx * vx + vy * vy + gyration * spin * spin,
            ];
            return sums.map((sum, k) => sum + own[k] * world.getMass(id));
          },
          [0, 0, 0, 0],
        );
      const before = totals();
      run(world, 40);
      const after = totals();
      expect(Math.abs(world.get(bodies[1][0]).spin)).toBeGreaterThan(1);
      expect(Math.hypot(after[0] - before[0], after[1]) / before[0]).toBeLessThan(1e-5);
      expect(Math.abs(after[2]) / (before[0] * 50)).toBeLessThan(0.02);
      expect(after[3] / before[3]).toBeLessThan(1.001);
      if (restitution === 1) expect(after[3] / before[3]).toBeGreaterThan(0.98);
    },
  );
});

describe('terrain', () => {
  const seams = Array.from({ length: 101 }, (_, k) => 20 * k - 100);
  const FLOORS = {
    boxes: (world) => seams.map((x) => world.addTerrain({ shape: 'box', x, y: 0, width: 20, height: 20 })),
    segments: (world) =>
      seams.map((x) => world.addTerrain({ shape: 'segment', x1: x, y1: 0, x2: x + 20, y2: 0 })),
    tiles: (world) =>
      world.addTerrain({
        shape: 'tiles',
        x: -100,
        y: 0,
        size: 20,
        columns: 101,
        solid: new Uint8Array(303).fill(1),
      }),
    triangles: (world) =>
      world.addTerrain({
        shape: 'polygon',
        points: [
          ...seams.flatMap((x) => [x, 0]),
          1920,
          0,
          ...seams.toReversed().flatMap((x, k) => [x, 30 + 9 * (k % 2)]),
        ],
      }),
    'static bodies': (world) =>
      seams.map((x) => box(world, x + 10, 10, 20, 20, { type: 'static', friction: 0.1 })),
  };
  const slide = (lay, shape, vx) => {
    const world = new World({ gravity: { x: 0, y: GRAVITY }, friction: 0.1 });
    lay(world);
    const id = world.addRigid({ ...shape, x: 0, y: -20, vx });
    return trace(world, Math.min(560, (1800 * 60) / vx), () => world.get(id));
  };

  test.each(Object.keys(FLOORS))('a body slides over 100 seams of %s as on one long box', (name) => {
    const long = (world) => world.addTerrain({ shape: 'box', x: -100, y: 0, width: 2020, height: 20 });
    for (const shape of [
      { shape: 'box', width: 40, height: 40 },
      { shape: 'circle', radius: 20 },
    ]) {
      for (const vx of [60, 380, 3000]) {
        const [seamed, whole] = [FLOORS[name], long].map((lay) => slide(lay, shape, vx));
        const off = (key) => Math.max(...seamed.map((state, k) => Math.abs(state[key] - whole[k][key])));
        expect(off('x'), `${shape.shape} at ${vx}`).toBeLessThan(0.5);
        expect(off('vy'), `${shape.shape} at ${vx}`).toBeLessThan(0.5 + vx / 2000);
      }
    }
  });

  test('a wheel rolls along a concave polygon body as along a box', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY } });
    const points = [
      ...seams.flatMap((x, k) => [x, 30 + 9 * (k % 2)]),
      ...seams.toReversed().flatMap((x) => [x, 0]),
    ];
    world.addRigid({ shape: 'polygon', x: 0, y: 0, points, type: 'kinematic' });
    const id = world.addRigid({ shape: 'circle', x: 0, y: -20, radius: 20, vx: 400, spin: 20 });
    expect(Math.max(...trace(world, 240, () => Math.abs(world.get(id).vy)))).toBeLessThan(0.5);
    expect(world.get(id).vx).toBeCloseTo(400, 0);
  });

  test('a corner that stands on a seam is held up', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY } });
    FLOORS.boxes(world);
    const id = box(world, 0, -30, 40, 40, { angle: Math.PI / 4, lockSpin: true });
    run(world, 120);
    expect(world.get(id).y).toBeCloseTo(-20 * Math.SQRT2, 0);
  });

  test('a ball loses about 15% in a lap of a smooth ring, at 3° a step', () => {
    const world = new World({ friction: 0 });
    world.addTerrain({ shape: 'ring', x: 0, y: 0, radius: 200 });
    const id = world.addRigid({ shape: 'circle', x: 0, y: 190, radius: 10, vx: 600 });
    run(world, 125);
    const { x, y, vx, vy } = world.get(id);
    expect(Math.hypot(x, y)).toBeCloseTo(190, 0);
    expect(Math.hypot(vx, vy) / 600).toBeGreaterThan(0.83);
  });

  test('a box rests in a ring, on a ring and on a circle', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY } });
    world.addTerrain({ shape: 'ring', x: 0, y: 0, radius: 100, thickness: 10 });
    world.addTerrain({ shape: 'circle', x: 500, y: 0, radius: 100 });
    const ids = [box(world, 0, 0, 56, 20), box(world, 0, -200, 56, 20), box(world, 500, -200, 56, 20)];
    run(world, 180);
    expect(ids.map((id) => Math.round(world.get(id).y))).toEqual([86, -120, -110]);
  });

  test.each(['terrain', 'a kinematic body'])('%s that moves carries a box along and up', (kind) => {
    const world = new World({ gravity: { x: 0, y: GRAVITY } });
    const motion = { vx: 50, vy: -30 };
    if (kind === 'terrain')
      world.setTerrainMotion(
        world.addTerrain({ shape: 'box', x: -200, y: 0, width: 400, height: 20 }),
        motion,
      );
    else box(world, 0, 10, 400, 20, { type: 'kinematic', ...motion });
    const id = box(world, 0, -20, 40, 40);
    run(world, 120);
    expect(world.get(id).vx).toBeCloseTo(50, 1);
    expect(world.get(id).y).toBeCloseTo(-80, 0);
  });

  test('a box that is put inside the terrain, or beyond a wall that moves, comes out', () => {
    const world = yard();
    world.addTerrain({
      shape: 'tiles',
      x: 0,
      y: 600,
      size: 10,
      columns: 50,
      solid: new Uint8Array(2000).fill(1),
    });
    const [buried, outside] = [box(world, 200, 700, 30, 30), box(world, 900, 985, 30, 30)];
    world.resize(700, 1000);
    run(world, 120);
    expect(world.get(buried).y).toBeCloseTo(585, 0);
    expect(world.get(outside).x).toBeLessThan(685.5);
  });
});

describe('fast bodies', () => {
  test.each([
    ['a segment', (world) => world.addTerrain({ shape: 'segment', x1: 0, y1: -900, x2: 0, y2: 900 })],
    ['another plank', (world) => box(world, 0, 0, 4, 100)],
    ['a plank that comes the other way', (world) => box(world, 0, 0, 4, 100, { vx: -7200 })],
  ])('a thin plank at 30 widths a step meets %s', (name, obstruct) => {
    const random = new Random(2);
    for (let trial = 0; trial < 40; trial++) {
      const world = new World();
      const other = obstruct(world);
      const angle = trial % 2 === 0 ? 0 : random.range(-0.3, 0.3);
      const id = box(world, -random.range(30, 400), random.range(-20, 20), 4, 100, { vx: 7200, angle });
      // Two planks that meet off centre whirl as one, so the side is judged as the other sees it.
      const seen = trace(world, 6, () => {
        const { x, y } = world.get(id);
        return name === 'a segment' ? { x, y: 0 } : seenFrom(world, other, x, y);
      });
      const apart = seen.findIndex(
        ({ x, y }, step) => Math.hypot(x, y) > 50 && seen[step - 1]?.x > -50 && name !== 'a segment',
      );
      expect(
        seen.slice(0, apart < 0 ? 6 : apart).filter(({ x }) => x >= 0),
        `trial ${trial}`,
      ).toEqual([]);
      expect(world.get(id).vx, `trial ${trial}`).toBeLessThan(5400);
    }
  });

  test('planks that spin and are knocked about stay in a pen of segments', () => {
    const world = new World({ restitution: 0.9, friction: 0.1 });
    world.addTerrain({ shape: 'chain', points: [0, 0, 400, 0, 400, 400, 0, 400], loop: true });
    const random = new Random(4);
    const speed = () => random.range(-4000, 4000);
    const ids = Array.from({ length: 16 }, (_, k) =>
      box(world, 50 + (k % 4) * 100, 50 + (k >> 2) * 100, 60, 4, {
        vx: speed(),
        vy: speed(),
        spin: speed() / 100,
      }),
    );
    run(world, 240);
    expect(
      ids.map((id) => world.get(id)).filter(({ x, y }) => !(Math.min(x, y) > 0 && Math.max(x, y) < 400)),
    ).toEqual([]);
  });

  test('one that only flies past a corner is left alone', () => {
    const world = new World();
    box(world, 0, 0, 40, 40, { type: 'static' });
    const id = box(world, -100, 30, 10, 10, { vx: 6000, vy: -6000 * 0.99 });
    world.setPosition(id, -100, 35);
    run(world, 3);
    expect(world.get(id).vx).toBe(6000);
  });
});
