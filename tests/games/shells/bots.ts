import shellsGame from '../../../src/games/shells/index.ts';
import { WELL_STEPS } from '../../../src/games/shells/well.ts';
import { play } from '../play.ts';

/** A bot looks again only every so many steps, about a person's reaction time. */
const REACTION = 12;
const FULL_SKY = 30;
const HORIZON = 42;
const MAX_STEPS = 60 * 400;

function listShells({ world, shells }) {
  const indices = [...Array(world.count).keys()].filter((index) => shells.isAt(index));
  return indices.map((index) => world.get(world.bodies.id[index]));
}

/** How near the shells would come if the beetle ran in `direction` for `steps`, guessing as a person would. */
function clearance(rules, shells, direction, steps) {
  const { beetle, arena, world } = rules;
  let least = 90;
  for (let step = 2; step <= HORIZON; step += 2) {
    const t = step / 60;
    const x = Math.min(Math.max(beetle.x + direction * 7 * Math.min(step, steps), 34), arena.width - 34);
    const y = arena.rideAt(x, 17);
    for (const shell of shells) {
      const shellX = shell.x + shell.vx * t;
      const fallen = shell.y + shell.vy * t + (world.gravity.y * t * t) / 2;
      const floor = arena.rideAt(shellX, shell.radius);
      least = Math.min(least, Math.hypot(shellX - x, floor - Math.abs(floor - fallen) - y) + step / 3);
    }
  }
  return least;
}

/** Steps in the safest direction, and among safe ones towards `goal`. */
function dodge(rules, shells, goal) {
  const rate = (direction) =>
    Math.max(
      ...[REACTION, 2 * REACTION, HORIZON].map((steps) => clearance(rules, shells, direction, steps)),
    ) -
    Math.abs(rules.beetle.x + direction * 7 * REACTION - goal) / 100;
  return [0, -1, 1].map((way) => [way, rate(way)]).sort((a, b) => b[1] - a[1])[0][0];
}

export function idle() {}

export function shooter(rules, input, useWell = false) {
  const { beetle, well, arena } = rules;
  const shells = listShells(rules);
  const targets = shells.filter(({ y }) => y < beetle.y - 150).map(({ x, vx }) => x + vx * 0.3);
  const nearest = targets.sort((a, b) => Math.abs(a - beetle.x) - Math.abs(b - beetle.x))[0];
  const direction = dodge(rules, shells, well.stepsLeft > 0 ? well.x : (nearest ?? arena.width / 2));
  input.hold('left', direction < 0);
  input.hold('right', direction > 0);
  if (useWell && well.charge === 1) input.tap('well');
  input.hold('fire', well.stepsLeft < WELL_STEPS / 4);
}

/** The shooter, which also releases the well and holds its fire while the clump gathers. */
export function wellUser(rules, input) {
  shooter(rules, input, true);
}

/** The shooter, which lets the sky fill up before it fires, unless a shell is about to land on it. */
export function chainer(rules, input) {
  shooter(rules, input);
  const { beetle, shells } = rules;
  const isPressed = listShells(rules).some(({ x, y }) => Math.abs(x - beetle.x) < 60 && y > beetle.y - 250);
  input.hold('fire', isPressed || shells.count >= FULL_SKY);
}

/** The score of a run of three minutes, which no shell ends. It varies far less than one that may end at any time. */
export async function scoreUnharmed(bot, seed, field = shellsGame.field) {
  const { rules, input, step } = await play(shellsGame, { seed, field });
  rules.crash = () => {};
  for (let steps = 0; steps < 180 * 60; steps += REACTION) {
    bot(rules, input);
    step(REACTION);
  }
  rules.dispose();
  return rules.chain.score;
}

/** Plays one run to its end. */
export async function runBot(bot, seed, field = shellsGame.field) {
  const { rules, input, step, results } = await play(shellsGame, { seed, field });
  let steps = 0;
  for (; results.length === 0 && steps < MAX_STEPS; steps += REACTION) {
    bot(rules, input);
    step(REACTION);
  }
  rules.dispose();
  return { seconds: steps / 60, score: rules.chain.score };
}
