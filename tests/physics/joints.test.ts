import { describe, expect, test } from 'vitest';
import { World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { junkyard, meddle, YARD } from './junk.ts';
import { box, degrees, GRAVITY, periodOf, seenFrom, topSpeed, trace, yard } from './rigid-helpers.ts';

const falling = (options) => new World({ gravity: { x: 0, y: GRAVITY }, ...options });

/** A level bar 200 long, hinged by its left end at the origin. */
function levelBar(world, options) {
  const bar = box(world, 100, 0, 200, 10);
  return [bar, world.join(0, bar, { type: 'hinge', x: 0, y: 0, ...options })];
}

describe('hinges', () => {
  test.each([undefined, 32])(
    'a bar swings with the period of a physical pendulum, at %s substeps',
    (substeps) => {
      const world = falling({ substeps });
      const bar = box(world, -100 * Math.sin(0.1), 100 * Math.cos(0.1), 10, 200, { angle: 0.1 });
      world.join(0, bar, { type: 'hinge', x: 0, y: 0 });
      const gyration = (200 ** 2 + 10 ** 2) / 12 + 100 ** 2;
      const expected = 2 * Math.PI * Math.sqrt(gyration / (GRAVITY * 100));
      expect(periodOf(trace(world, 900, () => world.get(bar).angle)) / expected).toBeCloseTo(1, 2);
    },
  );

  test('a bar that is let go from level swings back up to it', () => {
    const world = falling();
    const [bar] = levelBar(world);
    const heights = trace(world, 1200, () => world.get(bar).y).slice(-300);
    expect(Math.abs(Math.min(...heights))).toBeLessThan(2);
  });

  test.each([
    [0.9, 1],
    [1.1, -1],
  ])('a motor with %d of the torque that holds a bar level lets it go the way of %d', (share, way) => {
    const world = falling();
    const torque = 2000 * GRAVITY * 100;
    const [bar] = levelBar(world, { motorSpeed: -1, motorForce: share * torque });
    run(world, 30);
    const acceleration = ((1 - share) * GRAVITY * 100) / (200 ** 2 / 3);
    expect(Math.sign(world.get(bar).angle)).toBe(way);
    expect(world.get(bar).spin / (acceleration / 2)).toBeCloseTo(1, 1);
  });

  test('a limit stops a motor at 270°, and its position counts whole turns', () => {
    const world = falling();
    const [, joint] = levelBar(world, { max: 1.5 * Math.PI, motorSpeed: 5, motorForce: 1e9 });
    const positions = trace(world, 180, () => degrees(world.getJoint(joint).position));
    expect(Math.max(...positions)).toBeCloseTo(270, 0);
    expect(positions.at(-1)).toBeCloseTo(270, 0);
    world.setMotor(joint, -10);
    run(world, 120);
    expect(world.getJoint(joint).speed).toBeCloseTo(-10, 2);
    expect(world.getJoint(joint).position).toBeLessThan(-4 * Math.PI);
  });

  test('a spring holds a bar at 135°', () => {
    const world = new World();
    const [, joint] = levelBar(world, { hertz: 2, dampingRatio: 1, target: 0.75 * Math.PI });
    run(world, 180);
    expect(degrees(world.getJoint(joint).position)).toBeCloseTo(135, 1);
  });

  test.each([
    ['hinge', 0.5],
    ['slider', 50],
    ['wheel', 50],
  ])("a %s's spring swings at its hertz, and goes on", (type, target) => {
    const world = new World();
    const [a, b] = [box(world, -50, 0, 100, 30), box(world, 100, 0, 200, 10)];
    const joint = world.join(type === 'hinge' ? 0 : a, b, {
      type,
      x: 0,
      y: 0,
      axisX: 1,
      axisY: 0,
      hertz: 3,
      target,
    });
    const stretches = trace(world, 300, () => world.getJoint(joint).position - target);
    expect(periodOf(stretches) * 3).toBeCloseTo(1, 2);
    expect(Math.max(...stretches.slice(-60)) / target).toBeGreaterThan(0.9);
  });

  test('a chain of light planks holds a thousand times their mass, and swings with it', () => {
    const world = falling();
    let last = 0;
    for (let k = 0; k < 20; k++) {
      const plank = box(world, 20 * k + 10, 0, 20, 4);
      world.join(last, plank, { type: 'hinge', x: 20 * k, y: 0 });
      last = plank;
    }
    const weight = world.addRigid({ shape: 'circle', x: 420, y: 0, radius: 20, mass: 80_000 });
    world.join(last, weight, { type: 'hinge', x: 400, y: 0 });
    const states = trace(world, 600, () => world.get(weight));
    expect(Math.max(...states.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(420 * 1.01);
    expect(Math.max(...states.map(({ y, vx, vy }) => (vx * vx + vy * vy) / (2 * GRAVITY) - y))).toBeLessThan(
      10,
    );
    expect(Math.min(...states.map(({ x }) => x))).toBeLessThan(-400);
  });

  test('a loop of four bars stays a parallelogram as a motor turns it', () => {
    const world = falling();
    const frame = box(world, 0, 0, 200, 10, { mask: 0 });
    world.join(0, frame, { type: 'weld', x: 0, y: 0 });
    const rod = box(world, 0, 80, 200, 10, { mask: 0 });
    for (const x of [-100, 100]) {
      const crank = box(world, x, 40, 10, 80, { mask: 0 });
      world.join(frame, crank, { type: 'hinge', x, y: 0, ...(x < 0 && { motorSpeed: 1, max: 1.2 }) });
      world.join(crank, rod, { type: 'hinge', x, y: 80 });
    }
    expect(Math.max(...trace(world, 120, () => Math.abs(world.get(rod).angle)))).toBeLessThan(0.005);
    expect(world.get(rod).x).toBeCloseTo(-80 * Math.sin(1.2), 0);
  });
});

describe('sliders, wheels and welds', () => {
  test('a slider runs down its axis at the pull along that, and stops at its limit', () => {
    const world = falling();
    const id = box(world, 0, 0, 30, 20, { angle: 0.3, spin: 2 });
    const joint = world.join(0, id, { type: 'slider', x: 0, y: 0, axisX: 4, axisY: 3, max: 200 });
    run(world, 60);
    expect(world.getJoint(joint).speed).toBeCloseTo(0.6 * GRAVITY, 0);
    expect(world.getJoint(joint).force / (600 * GRAVITY)).toBeCloseTo(0.8, 2);
    run(world, 60);
    const { x, y, angle } = world.get(id);
    expect([x, y, angle * 100].map(Math.round)).toEqual([160, 120, 30]);
  });

  test.each([10, 100])('a car whose chassis weighs %d wheels falls 300, and drives over bumps', (ratio) => {
    const world = falling();
    const bumps = Array.from({ length: 200 }, (_, k) => [20 * k - 300, k < 25 ? 0 : -12 * Math.sin(k) ** 2]);
    world.addTerrain({ shape: 'chain', points: bumps.flat() });
    const chassis = box(world, 0, -350, 140, 24, { mass: ratio * 1250 });
    const wheels = [-55, 55].map((x) => {
      const wheel = world.addRigid({ shape: 'circle', x, y: -320, radius: 20, mass: 1250, friction: 1 });
      const drive = { hertz: 2 * Math.sqrt(ratio), dampingRatio: 2, min: -15, max: 10 };
      return {
        x,
        wheel,
        joint: world.join(chassis, wheel, { type: 'wheel', x, y: -320, axisX: 0, axisY: 1, ...drive }),
      };
    });
    for (let step = 0; step < 720; step++) {
      if (step === 150) for (const { joint } of wheels) world.setMotor(joint, 12, ratio * 3e6);
      world.step();
      for (const { x, wheel } of wheels) {
        const seen = seenFrom(world, chassis, world.get(wheel).x, world.get(wheel).y);
        expect(Math.abs(seen.x - x)).toBeLessThan(0.02 * 20);
        expect(Math.abs(seen.y - 27.5)).toBeLessThan(13);
        expect(world.get(wheel).y, `step ${step}`).toBeLessThan(-10);
      }
    }
    expect(world.get(chassis).x).toBeGreaterThan(1000);
  });

  test('20 welded boxes topple as one', () => {
    const world = yard({ width: 2000 });
    const ids = Array.from({ length: 20 }, (_, k) =>
      box(world, 500 + 40 * k * Math.sin(0.1), 978 - 40 * k * Math.cos(0.1), 40, 40, { angle: 0.1 }),
    );
    for (let k = 1; k < 20; k++) world.join(ids[k - 1], ids[k], { type: 'weld', ...world.get(ids[k]) });
    const bends = trace(world, 420, () => {
      const angles = ids.map((id) => degrees(world.get(id).angle));
      return Math.max(...angles) - Math.min(...angles);
    });
    expect(Math.max(...bends)).toBeLessThan(2);
    expect(degrees(world.get(ids[19]).angle)).toBeCloseTo(90, 0);
    expect(topSpeed(world.rigids)).toBeLessThan(0.5);
  });
});

describe('circles and links', () => {
  test('circles on hinges roll a cart along, and joined ones pass through each other', () => {
    const world = yard({ friction: 1, restitution: 0, width: 3000 });
    const hub = world.add({ x: 200, y: 970, radius: 25 });
    const joints = [170, 230].map((x) =>
      world.join(hub, world.add({ x, y: 980, radius: 20 }), {
        type: 'hinge',
        x,
        y: 980,
        motorSpeed: 5,
        motorForce: 1e7,
      }),
    );
    run(world, 300);
    expect(world.get(hub).vx).toBeCloseTo(100, 0);
    expect(world.get(hub).y).toBeCloseTo(970, 0);
    expect(world.getJoint(joints[0]).position).toBeGreaterThan(20);
  });

  test('a plank hangs from two anchored links, which share its weight by the lever rule', () => {
    const world = falling();
    const plank = box(world, 0, 100, 200, 10, { damping: 2 });
    const links = [-90, 30].map((x) =>
      world.link(world.add({ x, y: 0, radius: 3, type: 'static' }), plank, {
        anchorB: { x, y: -5 },
        rope: true,
      }),
    );
    run(world, 120);
    expect(links.map((id) => Math.round((100 * world.getLink(id).force) / (2000 * GRAVITY)))).toEqual([
      25, 75,
    ]);
    expect(world.getLink(links[0])).toMatchObject({ b: plank, length: 95 });
    expect([...world.links.body.subarray(0, 4)]).toEqual([0, -1, 1, -1]);
    expect([...world.links.ends.subarray(4, 8)].map(Math.round)).toEqual([30, 0, 30, 95]);
    for (const id of links) world.setLinkLength(id, 150);
    run(world, 180);
    expect(world.get(plank).y).toBeCloseTo(155, 0);
  });

  test.each([
    [{}, 30],
    [{ rope: true, length: 90 }, 40],
  ])('two overlapping boxes with a link of %j end up %d apart', (options, distance) => {
    const world = new World();
    const [a, b] = [0, 30].map((x) => box(world, x, 0, 40, 40, { damping: 20 }));
    world.link(a, b, { anchorA: { x: 30, y: -20 }, anchorB: { x: 0, y: 20 }, ...options });
    run(world, 40);
    expect(world.get(b).x - world.get(a).x).toBeCloseTo(distance, -0.5);
  });

  test('a link that is a spring swings at its hertz', () => {
    const world = new World();
    const [a, b] = [box(world, 0, 0, 20, 20), box(world, 150, 0, 30, 30)];
    world.link(a, b, { length: 100, hertz: 2 });
    const stretches = trace(world, 300, () => world.get(b).x - world.get(a).x - 100);
    expect(periodOf(stretches)).toBeCloseTo(0.5, 2);
    expect(Math.max(...stretches.slice(-60))).toBeGreaterThan(45);
  });
});

describe('breaking and removing', () => {
  test.each([
    [1.05, 0],
    [0.95, 1],
  ])('with %d of a weight as its breakForce, %d joint breaks, and as many links', (share, broken) => {
    const world = falling();
    const breakForce = share * 400 * GRAVITY;
    const [first, second, post] = [
      box(world, 0, 0, 20, 20),
      box(world, 100, 50, 20, 20),
      box(world, 100, 0, 9, 9, { type: 'static' }),
    ];
    const joint = world.join(0, first, { type: 'weld', x: 0, y: 0, breakForce });
    const link = world.link(post, second, { breakForce });
    const breaks = trace(world, 30, () => [...world.breaks.link.subarray(0, world.breaks.count)]).flat();
    expect(breaks.sort()).toEqual(broken ? [joint, link] : []);
    expect([world.has(joint), world.has(link)]).toEqual([!broken, !broken]);
    expect([world.joints.count, world.links.count]).toEqual([1 - broken, 1 - broken]);
    if (!broken) expect(world.joints.strain[0]).toBeCloseTo(1 / share, 2);
  });

  test('a torque alone breaks no joint, and a motor at a speed of 0 is a brake', () => {
    const world = new World();
    const id = box(world, 0, 0, 60, 60, { spin: 10 });
    const joint = world.join(0, id, { type: 'hinge', x: 0, y: 0, breakForce: 1 });
    world.setMotor(joint, 0);
    run(world, 2);
    expect([world.has(joint), world.get(id).spin]).toEqual([true, expect.closeTo(0, 3)]);
  });

  test('joined sides collide again once their joint has gone, and a joint to the world turns off nothing', () => {
    const world = new World();
    const [a, b] = [box(world, 0, 0, 40, 40), box(world, 30, 0, 40, 40)];
    world.join(0, a, { type: 'weld', x: 0, y: 0 });
    const joint = world.join(a, b, { type: 'slider', x: 0, y: 0, axisX: 1, axisY: 0 });
    run(world, 30);
    expect(world.get(b).x).toBe(30);
    expect(world.remove(joint)).toBe(true);
    run(world, 30);
    expect(world.get(b).x).toBeGreaterThan(39.9);
  });

  test('a body takes its joints and links with it, and the others keep theirs', () => {
    const world = falling();
    const spare = world.add({ x: 900, y: 0, radius: 4 });
    const [a, b, ball] = [
      box(world, 0, 0, 20, 20),
      box(world, 50, 0, 20, 20),
      world.add({ x: 100, y: 0, radius: 4 }),
    ];
    const [pin, weld, link] = [
      world.join(0, b, { type: 'weld', x: 50, y: 0 }),
      world.join(a, b, { type: 'weld', x: 0, y: 0 }),
      world.link(b, ball),
    ];
    world.remove(a);
    world.remove(spare);
    run(world, 20);
    expect([pin, weld, link].map((id) => world.has(id))).toEqual([true, false, true]);
    expect(world.getLink(link)).toMatchObject({ a: b, b: ball });
    expect(Math.hypot(world.get(ball).x - 50, world.get(ball).y)).toBeCloseTo(50, 1);
    world.remove(ball);
    expect([world.has(link), world.links.count]).toEqual([false, 0]);
    world.clear();
    expect([world.rigids.count, world.joints.count]).toEqual([0, 0]);
  });
});

describe('machines', () => {
  // The short run has those that once blew up: each has a light body far from its joint.
  const seeds = matrix(
    [35, 94, 124, 238, 240, 414, 450],
    Array.from({ length: 500 }, (_, k) => k + 1),
  );

  test('bodies that are joined at random stay in their yard', () => {
    const lost = seeds.filter((seed) => {
      const { world, ids } = junkyard(seed);
      const isInside = ({ x, y, vx, vy }) =>
        Math.max(Math.abs(x - YARD / 2), Math.abs(y - YARD / 2)) < 0.7 * YARD && Math.hypot(vx, vy) < 20_000;
      return trace(world, 240, () => ids.every((id) => isInside(world.get(id)))).includes(false);
    });
    expect(lost).toEqual([]);
  });

  test('a yard that is edited at random stays finite, and goes on just as a copy that has no past', () => {
    const broken = Array.from({ length: matrix(6, 150) }, (_, k) => k + 1).filter((seed) => {
      const { world } = junkyard(seed, { sleep: seed % 2 === 0, capacity: 64 });
      const copy = new World();
      return Array.from({ length: 40 }, (_, round) => {
        const saved = world.snapshot();
        const fresh = round % 8 === 0 ? World.from(saved) : (copy.restore(saved) ?? copy);
        for (const each of [world, fresh]) {
          meddle(each, 1000 * seed + round);
          run(each, round % 10 === 9 ? 60 : 4);
        }
        const isSound = [world.bodies, world.rigids].every(({ x, count }) =>
          x.subarray(0, count).every(Number.isFinite),
        );
        return isSound && world.hash() === fresh.hash();
      }).includes(false);
    });
    expect(broken).toEqual([]);
  });

  test('a motor of unlimited force stops at a limit, and comes back', () => {
    const world = falling();
    const drive = { axisX: 1, axisY: 0, min: 0, max: 100, motorSpeed: 200 };
    const joint = world.join(0, box(world, 0, 0, 40, 10), { type: 'slider', x: 0, y: 0, ...drive });
    run(world, 60);
    expect(world.getJoint(joint).position).toBeCloseTo(100, 2);
    world.setMotor(joint, -200);
    run(world, 60);
    expect(world.getJoint(joint).position).toBeCloseTo(0, 2);
  });

  test('a hand that holds a light part carries all that is welded to it', () => {
    const world = falling();
    const hull = box(world, 0, 0, 120, 30, { density: 5 });
    const flag = box(world, 0, -40, 6, 50, { density: 0.2 });
    world.join(hull, flag, { type: 'weld', x: 0, y: -15 });
    trace(world, 400, () => world.dragTo(flag, 300, -200, { x: 0, y: -20 }));
    expect(seenFrom(world, flag, 300, -200)).toEqual({
      x: expect.closeTo(0, -0.4),
      y: expect.closeTo(-20, -0.4),
    });
    expect(world.get(hull).y).toBeCloseTo(-140, -1);
  });
});
