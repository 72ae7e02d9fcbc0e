import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { rows, run } from './helpers.ts';

const PEGS = 400;

/** A field of static pegs. With `crowded`, enough bodies move far away that the pegs are never left out. */
function pegField(crowded) {
  const world = new World({ capacity: 2 * PEGS, restitution: 0.9 });
  const random = new Random(1);
  const pegs = Array.from({ length: PEGS }, (_, k) =>
    world.add({ x: 30 * (k % 20), y: 30 * Math.floor(k / 20), radius: random.range(1, 8), type: 'static' }),
  );
  const crowd = () => {
    for (let k = 0; crowded && k < PEGS / 2; k++) world.add({ x: 9 * k, y: -9000, radius: 1 });
  };
  return { world, pegs, random, crowd };
}

/** Plays the same script with the pegs left out of the step and not, and checks that both see the same. */
function expectSame(script) {
  const [inactive, plain] = [false, true].map((crowded) => script(pegField(crowded)));
  expect(inactive).toEqual(plain);
  return inactive;
}

describe('inactive static bodies', () => {
  it('are left out of the step', () => {
    const [inactive, plain] = [false, true].map((crowded) => {
      const { world, crowd } = pegField(crowded);
      crowd();
      world.step();
      return world.cellSize;
    });
    expect(inactive).toBe(0);
    expect(plain).toBeGreaterThan(0);
  });

  it('bounce a ball as they do in the step, while they are added, moved and removed', () => {
    const log = expectSame(({ world, pegs, random, crowd }) => {
      const ball = world.add({ x: 285, y: 285, vx: 300, vy: 170, radius: 3, events: true });
      crowd();
      return Array.from({ length: 200 }, (_, step) => {
        const peg = pegs.splice(random.int(pegs.length), 1)[0];
        if (step & 1) world.remove(peg);
        else world.setPosition(peg, world.get(peg).x + 4, world.get(peg).y);
        if (step % 4 === 0)
          world.add({ x: 15 + 30 * random.int(20), y: 15 + 30 * random.int(20), radius: 1, type: 'static' });
        world.step();
        return [world.get(ball), world.contacts.count];
      });
    });
    expect(log.filter(([, contacts]) => contacts > 0).length).toBeGreaterThan(5);
  });

  it('stop projectiles, and are seen by sensors', () => {
    const log = expectSame(({ world, random, crowd }) => {
      for (let k = 0; k < 20; k++) {
        const flight = {
          x: 285,
          y: 285,
          vx: random.range(-9000, 9000),
          vy: random.range(-9000, 9000),
          radius: 1,
        };
        world.add({
          ...flight,
          ...(k < 15 ? { type: 'projectile', pierce: k % 3 } : { type: 'kinematic', sensor: true }),
        });
      }
      world.add({ x: 100, y: 100, radius: 40, type: 'static', sensor: true });
      crowd();
      return Array.from({ length: 4 }, () => {
        world.step();
        const seen = rows(world.contacts, 'a', 'b').sort((p, q) => p.a - q.a || p.b - q.b);
        return { hits: rows(world.hits, 'projectile', 'target'), seen };
      });
    });
    expect(log[0].hits.length).toBeGreaterThan(5);
    expect(log[3].seen.length).toBeGreaterThan(4);
  });

  it('are not passed by a body that is struck towards them', () => {
    for (const distance of [2.5, 3.5, 4.5]) {
      const { world } = pegField(false);
      world.add({ x: -102.1, y: 0, vx: 420, radius: 1 });
      const struck = world.add({ x: -100, y: 0, radius: 1 });
      world.add({ x: distance - 100, y: 0, radius: 1, type: 'static' });
      run(world, 5);
      expect(world.get(struck).x).toBeLessThan(distance - 100);
    }
  });

  it('stay inactive through a snapshot, with the same future', () => {
    const { world, random } = pegField(false);
    for (let k = 0; k < 30; k++)
      world.add({
        x: 15 + 30 * (k % 15),
        y: 285 + 30 * (k & 1),
        vx: random.range(-300, 300),
        vy: 200,
        radius: 4,
      });
    run(world, 20);
    const copy = World.from(world.snapshot());
    for (const each of [world, copy]) run(each, 100);
    expect(copy.snapshot()).toEqual(world.snapshot());
  });
});
