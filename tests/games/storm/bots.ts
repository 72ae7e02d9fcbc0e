import shells from '../../../src/games/shells/index.ts';
import { FULL_TRAY } from '../../../src/games/shells/storm/fields/crates.ts';
import { DEAF_STEPS, PICKS } from '../../../src/games/shells/storm/rules.ts';
import { isHailAt } from '../../../src/games/shells/storm/site.ts';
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
        (seesaw) => seesaw.sinceFall < 0 && y[i] < seesaw.y && Math.abs(x[i] - seesaw.x) < 110,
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

const nearest = (stage, xs) =>
  xs.sort((a, b) => Math.abs(a - stage.beetle.x) - Math.abs(b - stage.beetle.x))[0] ?? stage.land.width / 2;
const isAt = (stage, x, within) => Math.abs(stage.beetle.x - x) < within;

function listHail(stage, isWanted) {
  const { count, x, y } = stage.world.bodies;
  return [...Array(count).keys()].filter((i) => isHailAt(stage, i) && isWanted(y[i])).map((i) => x[i]);
}

/** Where to be and whether to fire, by the field that leads the stage. Each does what its hint says. */
const TACTICS = {
  dune(stage) {
    const pearls = stage.dune.pearls.map((id) => stage.world.get(id));
    const fallen = pearls.filter(({ y }) => y > stage.land.ground - 150);
    const x = nearest(
      stage,
      (fallen.length > 0 ? fallen : pearls).map((pearl) => pearl.x),
    );
    return [x, true];
  },
  tide(stage) {
    const afloat = listHail(stage, (y) => y > stage.land.ground - 200);
    return [stage.tide.isHigh ? nearest(stage, afloat) : stage.land.width / 2, stage.tide.isHigh];
  },
  net({ net, land }) {
    return [land.width / 2, net.load >= net.catch || (net.sinceOpen >= 0 && net.sinceOpen < 150)];
  },
  crates(stage) {
    const standing = stage.crates.seesaws.filter(({ sinceFall }) => sinceFall < 0);
    const x = nearest(
      stage,
      standing.map((seesaw) => seesaw.x),
    );
    return [x, isAt(stage, x, 60) && standing.some((seesaw) => seesaw.x === x && seesaw.load >= FULL_TRAY)];
  },
  wheel(stage) {
    const { bell, openSteps } = stage.wheel;
    return [bell.x, isAt(stage, bell.x, 30) && openSteps < 150];
  },
};

/** A bot returns the steps to walk, to the right if above 0, and whether to fire. */
export const stander = () => [0, true];

/** Dodges as well as the next, and shoots at whatever shell is nearest, but takes no notice of the field. */
export function dodger(stage) {
  return [
    steer(
      stage,
      nearest(
        stage,
        listHail(stage, (y) => y < stage.beetle.y - 60),
      ),
    ),
    true,
  ];
}

export function fielder(stage) {
  const [x, fires] = TACTICS[stage.plan.fields[0]](stage);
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

/** Plays one run to its end. With `only`, that upgrade is on offer, and taken, after every stage. */
export async function runStorm(bot, { only, ...options }) {
  const game = await playStorm(options);
  const { rules, input, step } = game;
  for (playStage(game, bot); rules.screen === 'choice'; playStage(game, bot)) {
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
