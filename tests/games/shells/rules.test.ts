import { describe, expect, test } from 'vitest';
import { BEETLE_RADIUS } from '../../../src/games/shells/beetle.ts';
import { CHAIN_STEPS, worthAt } from '../../../src/games/shells/chain.ts';
import game from '../../../src/games/shells/index.ts';
import { GREEN, RED, STYLE } from '../../../src/games/shells/kinds.ts';
import { CAP } from '../../../src/games/shells/mushrooms.ts';
import { FLOOD_STYLES, PLAY_STYLES } from '../../../src/games/shells/palette.ts';
import { CRASH_STEPS, RELOAD_STEPS } from '../../../src/games/shells/rules.ts';
import { RESTITUTION, SHELL_RADIUS } from '../../../src/games/shells/shells.ts';
import { STARS } from '../../../src/games/shells/shots.ts';
import { WELL_STEPS } from '../../../src/games/shells/well.ts';
import { play } from '../play.ts';

/** A run with an empty sky, no rain, no bubble and no gravity, for placing shells by hand. */
async function quiet(options) {
  const run = await play(game, options);
  const { rules, step, events } = run;
  rules.rain.step = () => {};
  rules.bubble.stepsLeft = 0;
  rules.shells.removeAbove(Infinity);
  rules.world.setGravity(0, 0);
  const named = (name) => events.filter((event) => event.name === name);
  const until = (done, limit = 600) => {
    for (let i = 0; i < limit && !done(); i++) step();
    expect(done()).toBe(true);
  };
  const dataOf = (id) => rules.world.bodies.data[rules.world.indexOf(id)];
  return { ...run, ...rules, named, until, dataOf };
}

/** Shells in a column over the beetle, so close that each burst must reach the next. */
function addColumn({ shells, beetle }, count) {
  for (let i = 0; i < count; i++) shells.add(beetle.x, 520 - i * 2.01 * SHELL_RADIUS, 0, 0, false);
}

function listStars({ world }) {
  const { count, id, look } = world.bodies;
  return [...id.subarray(0, count)].filter((_, i) => (look[i] & 255) >= STYLE.star);
}

describe('the beetle', () => {
  test.each([
    ['ArrowLeft', -1],
    ['KeyA', -1],
    ['PadLeft', -1],
    ['ArrowRight', 1],
    ['KeyD', 1],
    ['PadRight', 1],
  ])('%s moves it in the first step, and it stops at once', async (code, direction) => {
    const { beetle, input, step } = await quiet();
    input.press(code);
    step();
    expect(Math.sign(beetle.x - 640)).toBe(direction);
    step(10);
    input.release(code);
    const { x } = beetle;
    step();
    expect(beetle.x).toBe(x);
  });

  test.each([game.field, game.uprightField])(
    'rides over the step and the bump, $width wide',
    async (field) => {
      const { beetle, arena, input, step } = await quiet({ field });
      const { step: box, bump, ground } = arena;
      input.press('left');
      step(120);
      expect(beetle.x).toBeGreaterThan(BEETLE_RADIUS);
      input.release('left');
      input.press('right');
      const path = Array.from({ length: 240 }, () => {
        step();
        return { x: beetle.x, y: beetle.y };
      });
      for (const { x, y } of path) {
        const toBox = Math.hypot(Math.max(box.x - x, x - box.x - box.width, 0), Math.max(box.y - y, 0));
        const toBump = Math.hypot(x - bump.x, y - bump.y) - bump.radius;
        const gap = Math.min(toBox, toBump, ground - y) - BEETLE_RADIUS;
        expect(gap).toBeGreaterThan(-1e-6);
        expect(gap).toBeLessThan(1.5 * BEETLE_RADIUS);
      }
      expect(path.some(({ y }) => y === box.y - BEETLE_RADIUS)).toBe(true);
      expect(Math.min(...path.map(({ y }) => y))).toBeLessThan(bump.y - bump.radius - BEETLE_RADIUS + 1);
      expect(field.width - beetle.x).toBe(2 * BEETLE_RADIUS);
    },
  );

  test('a tap fires one bullet straight up, which ends at the top, and holding repeats', async () => {
    const { world, shots, input, step, named, until } = await quiet();
    input.tap('Space');
    step();
    const bullet = world.bodies.id[1];
    expect(world.get(bullet)).toMatchObject({ x: 640, vx: 0 });
    until(() => world.get(bullet).y < 20);
    until(() => shots.count === 0, 2);
    input.press('Space');
    step(5 * RELOAD_STEPS);
    expect(named('fire')).toHaveLength(6);
  });

  test('a shell that touches it ends the game, and nothing scores after that', async () => {
    const run = await quiet();
    const { shells, shots, beetle, input, step, results, named, until } = run;
    shells.add(beetle.x + 10, beetle.y - 80, 0, 200, false);
    until(() => named('crash').length === 1, 20);
    shells.add(100, 300, 0, 0, false);
    shots.fire(100, 400);
    input.press('right');
    step(CRASH_STEPS);
    expect(named('burst').length).toBeGreaterThan(0);
    expect(beetle.x).toBe(640);
    expect(results).toMatchObject([{ title: 'Game over', score: 0, ranked: true }]);
  });

  test('stars and near misses do it no harm', async () => {
    const { shells, shots, beetle, step, named } = await quiet();
    shells.add(beetle.x + BEETLE_RADIUS + SHELL_RADIUS + 2, 500, 0, 300, true);
    step(60);
    shells.removeAbove(Infinity);
    for (let i = 0; i < 20; i++) shots.scatter(beetle.x, beetle.y - 40, SHELL_RADIUS, 0);
    step(60);
    expect([named('crash').length, shots.count]).toEqual([0, 0]);
  });
});

describe('shells', () => {
  test('they come without end, more often and faster, and one in three is red', async () => {
    const { rules, step } = await play(game);
    const periods = Array.from({ length: 3 }, () => {
      const seen = [];
      for (let i = 0; i < 30 * 60; i++) {
        rules.shells.removeAbove(Infinity);
        step();
        seen.push(...rules.world.bodies.data.subarray(1, rules.world.count));
      }
      expect(Math.abs(seen.filter((data) => data === RED).length - seen.length / 3)).toBeLessThan(1);
      return { count: seen.length, gravity: rules.world.gravity.y };
    });
    for (const i of [1, 2]) {
      expect(periods[i].count).toBeGreaterThan(1.15 * periods[i - 1].count);
      expect(periods[i].gravity).toBeGreaterThan(1.15 * periods[i - 1].gravity);
    }
  });

  test('they bounce off the floor, the step, its corner and the bump, away from each', async () => {
    const { world, shells, arena, until } = await quiet();
    const { step: box, bump } = arena;
    const drops = [
      [560, 0],
      [box.x + box.width / 2, 0],
      [box.x - 12, -1],
      [box.x + box.width + 12, 1],
      [bump.x - 50, -1],
      [bump.x + 50, 1],
    ];
    for (const [x, side] of drops) {
      const id = shells.add(x, 450, 0, 400, false);
      world.setSpin(id, 0);
      until(() => world.get(id).vy < 0, 40);
      expect(Math.sign(Math.round(world.get(id).vx)) + 0).toBe(side);
      shells.remove(id);
    }
  });

  test('they spin as they fall, both ways, and no spin is painted on', async () => {
    const { world, shells, step } = await quiet();
    const ids = Array.from({ length: 20 }, (_, i) => shells.add(50 + 60 * i, 100, 0, 100, false));
    step(60);
    const angles = ids.map((id) => world.get(id).angle);
    expect(Math.min(...angles.map(Math.abs))).toBeGreaterThan(1);
    expect(new Set(angles.map(Math.sign)).size).toBe(2);
    const styles = [...PLAY_STYLES, ...FLOOD_STYLES].filter(({ shape }) => shape === 'shell');
    expect(styles.filter(({ spin }) => spin)).toEqual([]);
  });

  test('one that slides onto the ground leaves it rolling, at two thirds of its speed', async () => {
    const { world, shells, until } = await quiet();
    const id = shells.add(450, 560, 120, 400, false);
    world.setSpin(id, 0);
    until(() => world.get(id).vy < 0, 40);
    const { vx, spin } = world.get(id);
    expect(vx).toBeCloseTo(80, 0);
    expect(spin * SHELL_RADIUS).toBeCloseTo(80, 0);
  });

  test('two swap the parts of their velocities along the line of centres, less some energy', async () => {
    const { world, shells, step } = await quiet();
    // They meet with their centres on a line of slope 3/4, after a third of a second.
    const [nx, ny] = [0.8, 0.6];
    const a = shells.add(300 - 120 / 3, 200, 120, 0, false);
    const b = shells.add(300 + 2 * SHELL_RADIUS * nx, 200 + 2 * SHELL_RADIUS * ny + 30 / 3, 0, -30, true);
    step(30);
    const swapped = ((120 * nx + 30 * ny) * (1 + RESTITUTION)) / 2;
    const [first, second] = [world.get(a), world.get(b)];
    const errors = [
      first.vx - (120 - swapped * nx),
      first.vy + swapped * ny,
      second.vx - swapped * nx,
      second.vy - (swapped * ny - 30),
    ];
    expect(Math.hypot(...errors)).toBeLessThan(8);
    expect(Math.hypot(first.x - second.x, first.y - second.y)).toBeGreaterThan(2 * SHELL_RADIUS);
    expect(shells.count).toBe(2);
  });

  test('the ground keeps them lively, even those that were put down at rest', async () => {
    const { world, shells, arena, step } = await quiet();
    world.setGravity(0, 120);
    const ids = [60, 270, 480, 800].map((x) => shells.add(x, arena.rideAt(x, SHELL_RADIUS), 0, 0, false));
    let low = 0;
    for (let i = 0; i < 3600; i++) {
      step();
      low += ids.filter((id) => world.get(id).y > arena.ground - 110).length;
    }
    expect(low / 3600 / ids.length).toBeLessThan(0.15);
  });

  test('a bullet turns a red one green and knocks it upward, and is used up', async () => {
    const { world, shells, shots, chain, input, step, until, named, dataOf } = await quiet();
    const id = shells.add(640, 400, 0, 100, true);
    input.tap('fire');
    until(() => named('flip').length === 1);
    expect(world.get(id).vy).toBeLessThan(-100);
    step(12);
    expect([dataOf(id), world.bodies.look[world.indexOf(id)] & 255]).toEqual([GREEN, STYLE.green]);
    expect([shots.count, chain.score]).toEqual([0, 0]);
  });

  test('a bullet bursts a green one into stars that fly out all round, differently each time', async () => {
    const run = await quiet();
    const { world, shells, shots, chain, input, until } = run;
    const headings = [1, 2].map((score) => {
      shells.add(640, 300, 0, 0, false);
      input.tap('fire');
      until(() => shells.count === 0);
      const stars = listStars(run).map((id) => world.get(id));
      expect([stars.length, shots.count, chain.score]).toEqual([STARS, STARS, score]);
      const angles = stars.map(({ vx, vy }) => Math.atan2(vy, vx)).sort((a, b) => a - b);
      const gaps = angles.map((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle);
      expect(Math.max(...gaps)).toBeLessThan(2);
      until(() => shots.count === 0);
      return angles;
    });
    expect(headings[0]).not.toEqual(headings[1]);
  });

  test('a star acts as a bullet, and two that reach one shell in a step burst it once', async () => {
    const { shells, shots, chain, step, named, until } = await quiet();
    shells.add(300, 300, 0, 0, true);
    shots.scatter(300, 300, SHELL_RADIUS, 0);
    step();
    expect([named('flip').length, named('burst').length, chain.score]).toEqual([1, 1, 2]);
    expect(shots.count).toBe(2 * STARS - 2);
    until(() => shots.count === 0);
  });
});

describe('chains', () => {
  test('each link doubles the worth, up to 9,999', () => {
    expect([0, 1, 2, 3, 13, 14, 40].map(worthAt)).toEqual([1, 2, 4, 8, 8192, 9999, 9999]);
  });

  test('stars carry the depth, which raises the pitch, changes their colour and fills the meter', async () => {
    const run = await quiet();
    const { world, shells, chain, input, step, named, until } = run;
    addColumn(run, 5);
    input.tap('fire');
    const styles = new Set();
    until(() => {
      for (const id of listStars(run)) styles.add(world.bodies.look[world.indexOf(id)] & 255);
      return shells.count === 0;
    });
    expect([chain.score, chain.depth, chain.longest, styles.size]).toEqual([1 + 2 + 4 + 8 + 16, 4, 5, 5]);
    const pitches = named('burst').map(({ pitch }) => pitch);
    expect(pitches.every((pitch, i) => i === 0 || pitch > pitches[i - 1])).toBe(true);
    step(CHAIN_STEPS);
    expect(chain.depth).toBe(0);
  });
});

describe('the gravity well', () => {
  test('chains charge it, lone shots do not, and it opens only when full', async () => {
    const run = await quiet();
    const { shells, shots, well, input, step, named, until } = run;
    const shoot = (count) => {
      addColumn(run, count);
      input.tap('fire');
      until(() => shells.count + shots.count === 0);
    };
    const { charge } = well;
    shoot(1);
    input.tap('ArrowUp');
    step();
    expect([well.charge, well.stepsLeft]).toEqual([charge, 0]);
    shoot(8);
    expect([well.charge, named('charged').length]).toEqual([1, 1]);
    input.tap('KeyW');
    step();
    expect([well.charge, well.stepsLeft]).toEqual([0, WELL_STEPS - 1]);
  });

  test("it can't be filled in the safe opening, and the first chain after that fills it", async () => {
    const run = await quiet();
    const { shells, shots, well, bubble, input, step, until } = run;
    const shoot = () => {
      addColumn(run, 8);
      input.tap('fire');
      until(() => shells.count + shots.count === 0);
      run.mushrooms.clear();
      input.tap('well');
      step();
    };
    bubble.stepsLeft = 900;
    shoot();
    shoot();
    expect([well.charge, well.stepsLeft]).toEqual([0.9, 0]);
    until(() => bubble.stepsLeft === 0, 900);
    shoot();
    expect(well.stepsLeft).toBe(WELL_STEPS - 1);
  });

  test('it drags the whole sky into a swirling clump, and then lets go', async () => {
    const { world, shells, well, input, step } = await quiet();
    world.setGravity(0, 150);
    const ids = Array.from({ length: 12 }, (_, i) =>
      shells.add(90 + 100 * i, 60 + 35 * (i % 5), 0, 0, false),
    );
    const offsets = () =>
      ids.map((id) => world.get(id)).map((s) => ({ ...s, x: s.x - well.x, y: s.y - well.y }));
    well.charge = 1;
    input.tap('well');
    step(WELL_STEPS - 1);
    expect(Math.max(...offsets().map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(130);
    expect(offsets().filter(({ x, y, vx, vy }) => x * vy - y * vx > 0).length).toBeGreaterThan(9);
    step(90);
    expect(offsets().reduce((sum, { y }) => sum + y, 0) / ids.length).toBeGreaterThan(100);
  });
});

describe('mushrooms', () => {
  async function underMushroom() {
    const run = await quiet();
    run.mushrooms.dropSpore(run.beetle.x, 500);
    run.until(() => run.mushrooms.grown.length === 1);
    return { ...run, mushroom: run.mushrooms.grown[0] };
  }

  test('a long chain drops a spore that grows into one, and a short chain does not', async () => {
    for (const [length, grown] of [
      [3, 0],
      [4, 1],
    ]) {
      const run = await quiet();
      addColumn(run, length);
      run.input.tap('fire');
      run.step(240);
      expect([run.chain.longest, run.mushrooms.grown.length]).toEqual([length, grown]);
    }
  });

  test('it throws a shell back up faster than it came, and the beetle beneath is safe', async () => {
    const { world, shells, beetle, mushroom, named, until } = await underMushroom();
    const id = shells.add(beetle.x, 450, 0, 150, false);
    until(() => world.get(id).vy < 0);
    expect(world.get(id).vy).toBeLessThan(-300);
    expect(world.get(id).y).toBeLessThan(mushroom.y - CAP.radius);
    expect([named('spring').length, named('crash').length]).toEqual([1, 0]);
  });

  test('it blocks shots until they have worn it away', async () => {
    const { world, shells, mushrooms, mushroom, input, step, until } = await underMushroom();
    shells.add(640, 300, 0, 0, false);
    input.press('fire');
    step(5 * RELOAD_STEPS);
    expect(shells.count).toBe(1);
    until(() => mushrooms.grown.length === 0, 6 * RELOAD_STEPS);
    expect(world.has(mushroom.id)).toBe(false);
    until(() => shells.count === 0, 60);
  });

  test('it withers with time, and a spore that lands near mends it', async () => {
    const { mushrooms, mushroom, step, until } = await underMushroom();
    step(20 * 60);
    mushrooms.dropSpore(700, 600);
    step(20 * 60);
    expect(mushrooms.grown).toEqual([mushroom]);
    until(() => mushrooms.grown.length === 0, 15 * 60);
  });
});
