import shells from '../../../src/games/shells/index.ts';
import { DEAF_STEPS, PICKS } from '../../../src/games/shells/storm/rules.ts';
import { isHailAt } from '../../../src/games/shells/storm/site.ts';
import { findTactic } from '../../../src/games/shells/storm/tactics.ts';
import { play } from '../play.ts';

/** A bot looks again only every so many steps, about a person's reaction time. */
const REACTION = 10;

export function playStorm(options = {}) {
  return play(shells, { variant: 'storm', ...options });
}

/** What will come down on the beetle's level within a second, as a person would guess it: where, when and how wide. */
function listThreats(stage) {
  const { world, beetle, crates, dune } = stage;
  const { count, x, y, vx, vy } = world.bodies;
  const threats = [];
  for (let i = 0; i < count; i++) {
    if (!stage.hail.isAt(i)) continue;
    const isHail = isHailAt(stage, i);
    const isRoofed =
      (dune && y[i] < beetle.y - 130) ||
      crates?.seesaws.some(
        (seesaw) => seesaw.sinceFall < 0 && y[i] < seesaw.y && Math.abs(x[i] - seesaw.x) < 100,
      );
    if (isHail && (vy[i] < 140 || isRoofed)) continue;
    const seconds = (Math.sqrt(vy[i] ** 2 + 600 * Math.max(beetle.y - y[i], 0)) - vy[i]) / 300;
    if (seconds > 1) continue;
    for (const at of isHail ? [seconds] : [Math.max(seconds - 0.1, 0), seconds])
      threats.push({ x: x[i] + vx[i] * at, seconds: at, reach: isHail ? 26 : 62, harm: isHail ? 0.3 : 8 });
  }
  return threats;
}

/** Heads for `goal` for as many steps as is safe. Returns the direction, and the steps to hold it for. */
function steer(stage, goal) {
  const { beetle, land, tide } = stage;
  const threats = listThreats(stage);
  const speed = 7.3 * (tide?.haste ?? 1);
  const after = (steps) => Math.min(Math.max(beetle.x + speed * steps, 34), land.width - 34);
  const direct = Math.round((goal - beetle.x) / speed);
  const cost = (steps) => {
    let sum = Math.abs(after(steps) - goal) / 400;
    for (const { x, seconds, reach, harm } of threats)
      if (Math.abs(after(Math.sign(steps) * Math.min(Math.abs(steps), seconds * 60)) - x) < reach)
        sum += harm;
    return sum;
  };
  const plans = [direct, 0, -10, 10, -20, 20, -40, 40].map((steps) => [steps, cost(steps)]);
  return plans.sort((a, b) => a[1] - b[1])[0][0];
}

/** A bot returns the steps to walk, to the right if above 0, and whether to fire. */
export const stander = () => [0, true];

/** Dodges as well as the next, and shoots at whatever shell is nearest, but takes no notice of the field. */
export function dodger(stage) {
  const { count, x, y } = stage.world.bodies;
  const above = x.subarray(0, count).filter((_, i) => y[i] < stage.beetle.y - 60 && isHailAt(stage, i));
  const [goal = stage.land.width / 2] = above.sort(
    (a, b) => Math.abs(a - stage.beetle.x) - Math.abs(b - stage.beetle.x),
  );
  return [steer(stage, goal), true];
}

/** Dodges, and does what the stage's hint says. */
export function fielder(stage) {
  const { x, fires } = findTactic(stage);
  return [steer(stage, x), fires];
}

/** Plays the present stage to its end, or until `isDone`. */
export function playStage({ rules, input, step }, bot, isDone = () => false) {
  while (rules.screen === 'stage' && !isDone()) {
    const [steps, fires] = bot(rules.stage);
    input.hold('fire', fires);
    for (let k = 0; k < REACTION && rules.screen === 'stage'; k++) {
      input.hold('left', k < -steps);
      input.hold('right', k < steps);
      step();
    }
  }
}

/** Plays one run to its end. With `only`, that upgrade is on offer, and taken, after every stage. It stops on reaching stage `upTo`. */
export async function runStorm(player, { only, upTo = Infinity, ...options }) {
  const game = await playStorm(options);
  const { rules, input, step } = game;
  // A deep well is worth nothing unless it is released.
  const bot = (stage) => {
    if (only === 'well') input.tap('well');
    return player(stage);
  };
  for (
    playStage(game, bot);
    rules.screen === 'choice';
    playStage(game, bot, () => rules.stage.number >= upTo)
  ) {
    if (only) rules.offer = [only, only, only];
    step(DEAF_STEPS);
    input.tap(PICKS[0]);
    step();
  }
  rules.dispose();
  return {
    stage: rules.stage.number,
    score: rules.score,
    goals: rules.passages.filter(({ met }) => met).length,
  };
}
