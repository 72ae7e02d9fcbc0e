import { describe, expect, test, vi } from 'vitest';
import { MAX_JOINTS, MAX_RIGIDS, Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { distanceTo, rows, run } from './helpers.ts';
import { box, cup, fill, GRAVITY, seenFrom, stack, trace, yard } from './rigid-helpers.ts';

const contactsOf = (world) => rows(world.contacts, 'a', 'b', 'began', 'normalX', 'normalY', 'speed');

describe('bad input', () => {
  const crate = { shape: 'box', x: 0, y: 0, width: 10, height: 10 };
  const compound = (...parts) => ({ shape: 'compound', x: 0, y: 0, parts });
  const polygon = (...points) => ({ shape: 'polygon', x: 0, y: 0, points });
  const round = Array.from({ length: 2002 }, (_, k) => 100 * (k % 2 ? Math.sin : Math.cos)((k >> 1) / 160));

  test.each([
    [polygon(0, 0, 10, 10, 10, 0, 0, 10), 'points: the polygon crosses itself: the edge from (0, 0)'],
    [polygon(0, 0, 1, 1, 2, 2), 'points: the polygon has no area'],
    [polygon(0, 0, 1, 1), 'points.length must be even and at least 6'],
    [polygon(...round), 'at most 1000 parts and points'],
    [compound(crate, { shape: 'box', width: 0, height: 5 }), 'parts[1].width must be a number from'],
    [compound(crate, polygon(0, 0, 5, 0, 9, 0)), 'parts[1].points: the polygon has no area'],
    [
      compound(compound(crate)),
      'parts[0].shape must be one of box, capsule, circle, polygon, got "compound"',
    ],
    [compound(), 'parts.length must be at least 1'],
    [compound(null), 'parts[0] must be an object with a shape'],
    [{ ...crate, shape: 'rectangle' }, 'shape must be one of box, capsule, circle, polygon, compound'],
    [{ ...crate, x: undefined }, 'x must be a number'],
    [{ ...crate, density: 0 }, 'density must be a number from'],
    [{ ...crate, mass: -1 }, 'mass must be a number from'],
    [{ ...crate, type: 'projectile' }, 'type must be one of dynamic, static, kinematic'],
    [{ ...crate, liquid: true }, 'liquid must be false for a rigid body'],
    [{ ...crate, friction: '1' }, 'friction must be a number'],
    [{ ...crate, angle: Number.NaN }, 'angle must be a number'],
    [{ ...crate, events: 'yes' }, 'events must be true or false'],
    [{ shape: 'capsule', x: 0, y: 0, radius: 3 }, 'length must be a number'],
  ])('addRigid refuses case %#, and changes nothing', (options, message) => {
    const world = new World();
    const before = world.snapshot();
    expect(() => world.addRigid(options)).toThrow(message);
    expect(world.snapshot()).toEqual(before);
  });

  test('so do joints, links and edits', () => {
    const world = yard();
    const [a, b, dead, post] = [
      box(world, 50, 50, 9, 9),
      box(world, 90, 50, 9, 9),
      box(world, 0, 0, 9, 9),
      box(world, 9, 9, 9, 9, { type: 'static' }),
    ];
    const [ball, other, shot] = ['dynamic', 'dynamic', 'projectile'].map((type) =>
      world.add({ x: 200, y: 200, radius: 4, type }),
    );
    const hinge = { type: 'hinge', x: 0, y: 0 };
    const weld = world.join(a, b, { ...hinge, type: 'weld' });
    world.remove(dead);
    const before = world.snapshot();
    for (const [call, message] of [
      [() => world.join(a, dead, hinge), `b must be a live body's id, got ${dead}`],
      [() => world.join(a, 0, hinge), "b must be a live body's id, got 0"],
      [() => world.join(a, a, hinge), "a body can't be joined to itself"],
      [() => world.join(world.walls.left, a, hinge), 'is the id of terrain'],
      [() => world.join(0, post, hinge), 'a joint needs a dynamic body'],
      [() => world.join(a, shot, hinge), "a projectile can't be joined"],
      [
        () => world.join(a, ball, { ...hinge, type: 'revolute' }),
        'type must be one of hinge, slider, wheel, weld',
      ],
      [() => world.join(a, b, { ...hinge, min: 1, max: 0 }), 'max must be at least min'],
      [() => world.join(a, b, { ...hinge, motorForce: -1 }), 'motorForce must be a number from 0'],
      [() => world.join(a, b, { ...hinge, type: 'slider', axisX: 0, axisY: 0 }), "can't both be 0"],
      [() => world.join(a, b, { ...hinge, type: 'wheel' }), 'axisX must be a number'],
      [() => world.join(a, b, { ...hinge, type: 'weld', hertz: 2 }), 'hertz must be left out for a weld'],
      [() => world.setMotor(weld, 1), 'a weld has no motor'],
      [() => world.getJoint(a), 'is the id of a rigid body'],
      [() => world.get(weld), 'is the id of a joint'],
      [() => world.link(a, b, { anchorB: { x: 1 } }), 'anchorB.y must be a number'],
      [() => world.link(a, b, { hertz: -1 }), 'hertz must be a number'],
      [() => world.link(a, ball, { anchorB: { x: 1, y: 0 } }), 'anchorB needs a rigid body'],
      [() => world.link(other, ball, { anchorA: { x: 1, y: 0 } }), 'anchorA needs a rigid body'],
      [() => world.setRadius(a, 3), "must be a live circle's"],
      [() => world.push(a, 1, 1, 5), 'atY must be a number'],
      [() => world.dragTo(a, 1, 1, null), 'anchor must be an object with x and y'],
    ])
      expect(call).toThrow(message);
    expect(world.snapshot()).toEqual(before);
  });

  test("another engine's names get a warning", () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const world = new World();
    world.join(0, world.addRigid({ ...crate, isStatic: true }), {
      type: 'hinge',
      x: 0,
      y: 0,
      maxMotorTorque: 5,
    });
    expect(warn.mock.calls.join()).toMatch(
      /addRigid ignores "isStatic".*join ignores "maxMotorTorque". Use motorForce/,
    );
    warn.mockRestore();
  });

  test.runIf(matrix(false, true))('a world takes the most bodies and joints, steps, and refuses more', () => {
    const world = new World();
    const add = (k) => box(world, 20 * (k % 500), 20 * Math.floor(k / 500), 10, 10, { vx: 5 });
    const join = (id) => world.join(0, id, { ...world.get(id), type: 'slider', axisX: 1, axisY: 0 });
    for (let k = 0; k < MAX_RIGIDS; k++) join(add(k));
    expect(() => add(0)).toThrow(`it holds ${MAX_RIGIDS} rigid bodies`);
    expect(() => join(world.rigids.id[0])).toThrow(`it holds ${MAX_JOINTS} joints`);
    world.step();
    expect(world.joints.position[MAX_JOINTS - 1]).toBeCloseTo(5 / 60, 4);
  });
});

describe('the calls of a body', () => {
  test('rigid bodies lie outside the count and the capacity, in arrays that a removal keeps dense', () => {
    const world = new World({ capacity: 1 });
    world.add({ x: 0, y: 500, radius: 1 });
    const { bytes } = world.stats;
    const ids = Array.from({ length: 300 }, (_, k) =>
      k % 2
        ? box(world, 99 * k, 0, 6, 8, { data: k, look: k })
        : cup(world, 99 * k, 0, 20, 20, 2, { data: k, look: k }),
    );
    for (const id of ids.slice(0, 200)) world.remove(id);
    world.step();
    expect([world.count, world.capacity, world.rigids.count, world.stats.awake]).toEqual([1, 1, 100, 101]);
    expect(world.stats.bytes).toBeGreaterThan(bytes);
    expect([
      world.indexOf(ids[299]),
      world.has(ids[299]),
      world.has(ids[0]),
      world.get(ids[299]).radius,
    ]).toEqual([-1, true, false, 5]);
    const { parts } = world.rigids;
    for (const [row, { id, x, data, look }] of rows(world.rigids, 'id', 'x', 'data', 'look').entries()) {
      expect([id, x, look]).toEqual([ids[data], 99 * data, data]);
      expect(parts.body.subarray(0, parts.count).filter((body) => body === row).length).toBe(
        data % 2 ? 1 : 3,
      );
    }
  });

  test('each edit shows at once', () => {
    const world = new World();
    const id = cup(world, 0, 0, 20, 20, 2);
    const hashes = new Set([world.hash()]);
    for (const edit of [
      () => world.setPosition(id, 30, 40),
      () => world.setAngle(id, 2),
      () => world.setVelocity(id, 3, 4),
      () => world.setSpin(id, 5),
      () => world.setFilter(id, { category: 4 }),
      () => world.setFriction(id, 0.1),
      () => world.setRestitution(id, 0.1),
      () => world.setDamping(id, 1),
      () => world.lockSpin(id),
    ]) {
      edit();
      hashes.add(world.hash());
    }
    world.setLook(id, 7);
    world.setData(id, 8);
    world.push(id, 0, 0, 9, 9);
    expect(hashes.size).toBe(10);
    expect(world.get(id)).toMatchObject({
      x: expect.closeTo(30),
      y: expect.closeTo(40),
      angle: 2,
      vx: 3,
      vy: 4,
      spin: 5,
    });
    expect(rows(world.rigids, 'previousAngle', 'look', 'data')).toEqual([
      { previousAngle: 2, look: 7, data: 8 },
    ]);
    expect([world.getFilter(id).category, world.getType(id), world.isLiquid(id)]).toEqual([
      4,
      'dynamic',
      false,
    ]);
    run(world, 60);
    expect(world.get(id).vx / 3).toBeCloseTo(1 / Math.E, 1);
  });

  test('hash tells a tall box from a wide one', () => {
    const hashOf = (width, height) => {
      const world = new World();
      box(world, 0, 0, width, height);
      return world.hash();
    };
    expect(hashOf(20, 40)).not.toBe(hashOf(40, 20));
  });

  test("the world's material wins over the default, and overlapping parts count twice", () => {
    const world = yard({ friction: 0 });
    const part = { shape: 'box', width: 20, height: 20 };
    const id = world.addRigid({ shape: 'compound', parts: [part, part], x: 100, y: 990, vx: 100 });
    run(world, 60);
    expect([world.getMass(id), world.get(id).vx]).toEqual([800, expect.closeTo(100, 1)]);
  });

  test('a push at a point spins a circle too', () => {
    const world = new World();
    const id = world.add({ x: 10, y: 0, radius: 2, mass: 3 });
    world.push(id, 0, 6, 12, 0);
    expect(world.get(id)).toMatchObject({ vy: 2, spin: expect.closeTo(2) });
  });

  test('a body may spin at any rate that it is given, and asks for substeps if it has corners', () => {
    const world = new World();
    const wheel = world.addRigid({ shape: 'circle', x: 0, y: 0, radius: 9, spin: 900 });
    run(world, 60);
    const { angle, previousAngle } = world.rigids;
    expect([world.substeps, world.get(wheel).spin, angle[0] - previousAngle[0]]).toEqual([
      4,
      900,
      expect.closeTo(15),
    ]);
    expect(Math.cos(angle[0])).toBeCloseTo(Math.cos(900), 2);
    const bar = box(world, 100, 0, 20, 4, { spin: 300 });
    world.step();
    expect([world.substeps, world.get(bar).spin]).toEqual([17, 300]);
  });

  test('filters let bodies through each other, grains and terrain', () => {
    const world = yard();
    world.addTerrain({ shape: 'box', x: 0, y: 900, width: 1000, height: 5, category: 2 });
    box(world, 500, 800, 200, 10, { type: 'static', category: 2 });
    world.add({ x: 500, y: 700, radius: 30, type: 'static', category: 2 });
    const id = box(world, 500, 600, 20, 20, { mask: 1 });
    run(world, 150);
    expect(world.get(id).y).toBeCloseTo(990, 0);
  });

  test('force fields move them as they move circles', () => {
    const world = new World();
    const pair = [box(world, 100, 0, 6, 6, { mask: 0 }), world.add({ x: 100, y: 0, radius: 3 })];
    for (let step = 0; step < 30; step++) {
      world.attract(0, 0, 500, 300, 100);
      world.steer(0, 200, 90, 200);
      world.limitSpeed(60);
      world.step();
    }
    const [rigid, circle] = pair.map((id) => world.get(id));
    expect(Math.hypot(circle.vx, circle.vy)).toBeCloseTo(60);
    expect(Math.hypot(rigid.x - circle.x, rigid.y - circle.y)).toBeLessThan(0.01);
  });

  test("dragTo holds a body by a point, lets it hang from that, and can't pull it through a wall", () => {
    const world = yard();
    const id = box(world, 500, 990, 100, 20);
    const hold = (x, y) => {
      for (let step = 0; step < 240; step++) {
        world.dragTo(id, x, y, { x: 45, y: 0 });
        world.step();
      }
    };
    hold(300, 400);
    expect(world.get(id)).toMatchObject({ x: expect.closeTo(300, -0.3), y: expect.closeTo(445, -0.3) });
    world.addTerrain({ shape: 'segment', x1: 600, y1: 0, x2: 600, y2: 1000 });
    hold(900, 400);
    expect(world.get(id).x).toBeLessThan(591);
    expect(Math.abs(world.get(id).vx)).toBeLessThan(3);
  });

  test('a heap on one spot defers contacts, and parts', () => {
    const world = new World();
    const random = new Random(1);
    for (let k = 0; k < 80; k++) box(world, random.range(0, 2), random.range(0, 2), 20, 20, { angle: k });
    world.step();
    expect(world.stats.deferred).toBeGreaterThan(0);
    const points = new Float32Array(20_000);
    expect(Math.max(...points.subarray(0, 2 * world.contactPoints(points)).map(Math.abs))).toBeLessThan(20);
    run(world, 200);
    expect(world.stats.deferred).toBe(0);
  });

  test("the contact points of a box on the floor are its corners, and a grain's lies between the two", () => {
    const world = yard({ restitution: 0 });
    box(world, 500, 990, 40, 20);
    world.add({ x: 505, y: 976, radius: 4 });
    run(world, 10);
    const points = new Float32Array(20);
    expect([...points.subarray(0, 2 * world.contactPoints(points))].map(Math.round).sort()).toEqual(
      [505, 980, 480, 1000, 520, 1000].sort(),
    );
  });
});

describe('queries', () => {
  const world = new World();
  const random = new Random(9);
  const points = [0, 0, 60, 0, 60, 20, 20, 20, 20, 50, 0, 50];
  /** Each shape, and the same as a piece of terrain, whose distance the helpers know. */
  const SHAPES = [
    [
      { shape: 'box', width: 50, height: 10 },
      { shape: 'box', x: -25, y: -5, width: 50, height: 10 },
    ],
    [
      { shape: 'capsule', length: 40, radius: 6 },
      { x1: -20, y1: 0, x2: 20, y2: 0, radius: 6 },
    ],
    [
      { shape: 'polygon', points },
      { shape: 'polygon', points },
    ],
  ];
  const anywhere = () => ({ x: random.range(0, 1500), y: random.range(0, 1500) });
  const bodies = Array.from({ length: 90 }, (_, k) => {
    const [shape, piece] = SHAPES[k % 3];
    const category = 1 + (k & 1);
    if (k % 10 === 0)
      return {
        id: world.add({ ...anywhere(), radius: 9, category }),
        piece: { shape: 'circle', x: 0, y: 0, radius: 9 },
        category,
      };
    return {
      id: world.addRigid({ ...shape, ...anywhere(), angle: random.range(0, 7), category }),
      piece,
      category,
    };
  });
  const gapsAt = (x, y, mask) =>
    bodies
      .filter(({ category }) => category & mask)
      .map(({ id, piece }) => {
        const seen = seenFrom(world, id, x, y);
        return { id, gap: distanceTo(piece, seen.x, seen.y) };
      });

  test('queryCircle and nearest agree with brute force, as bodies are moved between them', () => {
    const found = [];
    let total = 0;
    for (let trial = 0; trial < 200; trial++) {
      const { x, y } = anywhere();
      const mask = 1 + (trial % 3);
      if (trial % 7 === 0) world.setPosition(bodies[trial % 90].id, y, x);
      const gaps = gapsAt(x, y, mask).sort((a, b) => a.gap - b.gap);
      total += world.queryCircle(x, y, 60, found, mask);
      expect(found.toSorted()).toEqual(gaps.flatMap(({ id, gap }) => (gap < 60 ? id : [])).sort());
      if (gaps[1].gap > 0)
        expect(world.nearest(x, y, trial % 2 ? Infinity : 50, mask)).toBe(
          trial % 2 || gaps[0].gap <= 50 ? gaps[0].id : 0,
        );
    }
    expect(total).toBeGreaterThan(50);
  });

  test('a ray stops on the first surface, and has its normal', () => {
    let hits = 0;
    for (let trial = 0; trial < 25; trial++) {
      const [from, to] = [anywhere(), anywhere()];
      if (gapsAt(from.x, from.y, 3).some(({ gap }) => gap <= 0)) continue;
      const hit = world.castRay(from.x, from.y, to.x, to.y);
      const least = (x, y) => gapsAt(x, y, 3).reduce((a, b) => (b.gap < a.gap ? b : a));
      // Marching by the distance to the nearest body never passes a surface.
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      let [along, near] = [0, least(from.x, from.y)];
      while (along <= 1 && near.gap > 1e-3) {
        along += near.gap / length;
        near = least(from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along);
      }
      expect(hit?.id).toBe(along > 1 ? undefined : near.id);
      if (!hit) continue;
      hits++;
      expect(hit.fraction).toBeCloseTo(along, 3);
      expect(least(hit.x + 0.1 * hit.normalX, hit.y + 0.1 * hit.normalY).gap).toBeCloseTo(0.1, 2);
    }
    expect(hits).toBeGreaterThan(10);
  });

  test('a ray passes through what it starts inside, and overlapsTerrain ignores static bodies', () => {
    const empty = new World();
    const [, far] = [0, 100].map((x) => box(empty, x, 0, 20, 20, { type: 'static' }));
    expect(empty.castRay(0, 0, 200, 0)).toMatchObject({ id: far, x: 90, normalX: -1 });
    expect(empty.overlapsTerrain(0, 0, 5)).toBe(false);
  });
});

describe('events, sensors and projectiles', () => {
  test('a landing begins once, with its speed, lasts through sleep, and ends as the body is lifted', () => {
    const world = yard({ sleep: true });
    const id = box(world, 500, 790, 20, 20, { events: true });
    const seen = trace(world, 180, () => contactsOf(world));
    const landing = seen.findIndex((list) => list.length > 0);
    expect(seen[landing]).toEqual([
      {
        a: id,
        b: world.walls.bottom,
        began: 1,
        normalX: 0,
        normalY: 1,
        speed: expect.closeTo(Math.sqrt(2 * GRAVITY * 200), -1.3),
      },
    ]);
    expect(seen.slice(landing + 1).every((list) => list.length === 1 && list[0].began === 0)).toBe(true);
    expect(world.isAsleep(id)).toBe(true);
    world.setPosition(id, 500, 500);
    world.step();
    expect(rows(world.separations, 'a', 'b')).toEqual([{ a: id, b: world.walls.bottom }]);
  });

  test('the body that asked comes first, and each piece under it is listed', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY }, restitution: 0 });
    const pieces = [-20, 0].map((x) => world.addTerrain({ shape: 'box', x, y: 0, width: 20, height: 9 }));
    const [base, top] = [box(world, 0, -10, 30, 20, { events: true }), box(world, 0, -25, 10, 10)];
    const ball = world.add({ x: 0, y: -34, radius: 4, events: true });
    run(world, 10);
    expect(
      contactsOf(world)
        .map(({ a, b, normalY }) => [a, b, Math.round(normalY)])
        .sort(),
    ).toEqual(
      [
        [base, pieces[0], 1],
        [base, pieces[1], 1],
        [base, top, -1],
        [ball, top, 1],
      ].sort(),
    );
  });

  test.each(['rigid', 'round'])(
    'a %s sensor lists bodies of both kinds that fly through it within a step, and stops none',
    (kind) => {
      const world = new World();
      const options = { x: 0, y: 0, sensor: true, type: 'static' };
      const sensor =
        kind === 'rigid'
          ? world.addRigid({ shape: 'box', width: 4, height: 100, ...options })
          : world.add({ radius: 50, ...options });
      const flyers = [
        box(world, -150, 20, 6, 6, { vx: 7000 }),
        world.add({ x: -150, y: -20, radius: 3, vx: 7000 }),
      ];
      box(world, -150, 60, 6, 6, { vx: 7000 });
      const began = trace(world, 4, () => contactsOf(world).filter((each) => each.began)).flat();
      expect(began.map(({ a, b }) => [a, b]).sort()).toEqual(flyers.map((id) => [sensor, id]));
      expect(flyers.map((id) => world.get(id).vx)).toEqual([7000, 7000]);
    },
  );

  test('a projectile pierces one rigid body and a circle once each, and stops at the next', () => {
    const world = new World();
    const targets = [
      cup(world, 100, 10, 40, 40, 30),
      world.add({ x: 200, y: 0, radius: 9 }),
      box(world, 300, 0, 2, 50),
    ];
    world.add({ x: 400, y: 0, radius: 9 });
    const shot = world.add({ x: 0, y: 12, radius: 4, vx: 900, type: 'projectile', pierce: 2 });
    const hits = trace(world, 40, () => rows(world.hits, 'target', 'pierced')).flat();
    expect(hits).toEqual(targets.map((target, k) => ({ target, pierced: +(k < 2) })));
    expect(world.get(shot).x).toBeCloseTo(295);
  });
});

describe('sleep', () => {
  test('an island wakes as one, and leaves another asleep', () => {
    const world = yard({ sleep: true });
    const [near, far] = [stack(world, 4, 40, 200), stack(world, 4, 40, 800)];
    run(world, 90);
    world.push(near[3], 100, 0);
    expect([...near, ...far].map((id) => +world.isAsleep(id)).join('')).toBe('00001111');
  });

  test.each([
    [
      'a ball',
      (world) =>
        world.add({ x: 400, y: 985, radius: 10, vx: 900, mass: 3000, restitution: 0, gravityScale: 0 }),
    ],
    ['a box', (world) => box(world, 400, 980, 40, 40, { vx: 500 })],
    ['a kinematic body', (world) => box(world, 400, 970, 20, 20, { type: 'kinematic', vx: 200 })],
    [
      'terrain',
      (world) =>
        world.setTerrainMotion(world.addTerrain({ shape: 'circle', x: 400, y: 980, radius: 9 }), { vx: 200 }),
    ],
    ['gravity', (world) => world.setGravity(400, 100)],
  ])('%s moves a sleeper as it would one that is awake', (_, disturb) => {
    const [asleep, awake] = [true, false].map((sleep) => {
      const world = yard({ sleep });
      const [id] = stack(world, 1);
      run(world, 60);
      expect(world.isAsleep(id)).toBe(sleep);
      disturb(world);
      run(world, 50);
      return world.get(id).x - 500;
    });
    expect(awake).toBeGreaterThan(20);
    expect(asleep / awake).toBeCloseTo(1, 1);
  });

  test("a pendulum doesn't freeze in mid-swing, a parked car sleeps, and its motor wakes it", () => {
    const world = yard({ sleep: true });
    const bob = box(world, 110, 300, 10, 10);
    world.join(0, bob, { type: 'hinge', x: 100, y: 100 });
    const chassis = box(world, 500, 965, 80, 10);
    const motors = [470, 530].map((x) =>
      world.join(chassis, world.addRigid({ shape: 'circle', x, y: 985, radius: 15 }), {
        type: 'wheel',
        x,
        y: 985,
        axisX: 0,
        axisY: 1,
        hertz: 4,
        dampingRatio: 1,
      }),
    );
    const drive = (speed, steps) =>
      trace(world, steps, () => {
        for (const id of motors) world.setMotor(id, speed, 1e7);
        return world.isAsleep(bob);
      });
    expect(drive(0, 400)).not.toContain(true);
    expect(world.isAsleep(chassis)).toBe(true);
    expect(world.getJoint(motors[0]).position).toBeLessThan(-0.1);
    drive(4, 60);
    expect(world.get(chassis).vx).toBeCloseTo(60, 0);
    for (const id of motors) world.setMotor(id, 0, 0);
    run(world, 30);
    expect(world.get(chassis).vx).toBeGreaterThan(55);
  });

  test('a crate that hangs asleep from a rope of beads falls when the rope is cut', () => {
    const world = yard({ sleep: true });
    const beads = Array.from({ length: 6 }, (_, k) =>
      world.add({ x: 500, y: 100 + 9 * k, radius: 4, type: k ? 'dynamic' : 'static' }),
    );
    const links = beads.slice(1).map((bead, k) => world.link(beads[k], bead));
    const crate = box(world, 500, 180, 30, 30);
    world.link(beads[5], crate, { anchorB: { x: 0, y: -15 } });
    run(world, 300);
    expect(world.stats.awake).toBe(0);
    world.remove(links[1]);
    run(world, 60);
    expect(world.get(crate).y - 180).toBeGreaterThan(0.9 * (GRAVITY / 2));
  });
});

describe('snapshots and growth', () => {
  function busy(options) {
    const world = yard({ width: 300, height: 300, sleep: true, ...options });
    const ids = [...stack(world, 3, 20, 40), cup(world, 150, 250, 60, 30, 3, { events: true })];
    const paddle = box(world, 240, 260, 60, 6);
    world.join(0, paddle, { type: 'hinge', x: 240, y: 260, motorSpeed: 3 });
    world.link(world.add({ x: 150, y: 100, radius: 3 }), ids[3], { rope: true, anchorB: { x: 5, y: 0 } });
    fill(world, 100, 200, 20, 8, { liquid: true });
    run(world, 70);
    world.remove(ids[1]);
    return world;
  }

  test('a copy, and a world that is rewound, go on with the same bytes', () => {
    const world = busy();
    const bytes = world.snapshot();
    const rewound = busy({ simd: false });
    run(rewound, 30);
    rewound.restore(bytes);
    const [first, ...others] = [world, World.from(bytes), rewound].map((each) => {
      for (let step = 0; step < 60; step++) {
        // The circles outgrow their store.
        fill(each, 100, 20, 16, 1, { radius: 1, vy: 300 });
        if (step % 20 === 0) box(each, 50, 20, 9, 9);
        each.step();
      }
      return Buffer.from(each.snapshot());
    });
    expect(world.capacity).toBeGreaterThan(1024);
    expect(others.map((each) => each.equals(first))).toEqual([true, true]);
  });

  test('restoring a world that had none takes them away', () => {
    const [world, plain] = [busy(), yard()];
    world.restore(plain.snapshot());
    world.step();
    expect([world.rigids.count, world.rigids.parts.count, world.joints.count, world.hash()]).toEqual([
      0,
      0,
      0,
      plain.hash(),
    ]);
  });
});
