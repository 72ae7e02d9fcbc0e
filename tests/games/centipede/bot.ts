import centipede from '../../../src/games/centipede/index.ts';
import { SEGMENT, SPIDER } from '../../../src/games/centipede/kinds.ts';
import { CELL } from '../../../src/games/centipede/plan.ts';
import { play } from '../play.ts';

/** The live segments, head first, with where they are and how they move. */
export function segmentsOf({ world, segments }) {
  return [...segments.id].flatMap((id, i) =>
    world.has(id)
      ? {
          i,
          id,
          head: segments.isHead(i),
          column: segments.column[i],
          row: segments.row[i],
          ...world.get(id),
        }
      : [],
  );
}

/** Holds the keys that put the ship under the lowest segment's path, or take it away from the spider. */
export function hunt(level, input) {
  const { world, ship, spider, plan } = level;
  if (level.over) return;
  const me = world.get(ship.id);
  const prey = segmentsOf(level).reduce((lowest, each) => (each.row > lowest.row ? each : lowest));
  const lead = (me.y - prey.y) / (1080 * plan.scale) + 0.15;
  let goal = Math.max(CELL * 1.5, Math.min((plan.columns - 1.5) * CELL, prey.x + prey.vx * lead));
  const threat = world.has(spider.id) && world.get(spider.id);
  if (threat && Math.hypot(threat.x - me.x, threat.y - me.y) < 4 * CELL * plan.scale) {
    goal = me.x + Math.sign(me.x - threat.x) * 100 * plan.scale;
  }
  input.hold('ArrowLeft', goal < me.x - 6 * plan.scale);
  input.hold('ArrowRight', goal > me.x + 6 * plan.scale);
  input.hold('Space', true);
}

/** Stands where it starts, with the trigger held. */
export function standStill(_level, input) {
  input.hold('Space', true);
}

/** Returns a bot that fires, and runs to and fro over the middle `share` of the field. */
export function sweeper(share) {
  let way = -1;
  return ({ world, ship, plan, over }, input) => {
    if (over) return;
    const offset = world.get(ship.id).x / (plan.columns * CELL) - 0.5;
    if (offset * way > share / 2 - 0.02) way = -way;
    input.hold('ArrowLeft', way < 0);
    input.hold('ArrowRight', way > 0);
    input.hold('Space', true);
  };
}

/** Steps between a fighter's looks, and how far it looks ahead. */
export const REACTION = 6;
const HORIZON = 36;
const WAYS = [0, -1, 1].flatMap((across) => [0, 1, -1].map((down) => [across, down]));

/** Holds the safest keys, and among safe ones those that lead to `goal` along the bottom. */
function steer({ world, ship, plan }, input, goal) {
  const me = world.get(ship.id);
  const near = [];
  world.queryCircle(me.x, me.y, 400 * plan.scale, near, SEGMENT | SPIDER);
  const threats = near.map((id) => world.get(id));
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const floor = plan.rows * CELL - 21 * plan.scale;
  const ceiling = (plan.swarm ? plan.bottomRow : plan.shipRow) * CELL + me.radius;
  const rate = ([across, down], steps) => {
    let [least, x, y] = [40, me.x, me.y];
    for (let step = 2; step <= HORIZON; step += 2) {
      const flown = 5.5 * plan.scale * Math.min(step, steps);
      x = clamp(me.x + across * flown, me.radius, plan.columns * CELL - me.radius);
      y = clamp(me.y + down * flown, ceiling, floor);
      for (const it of threats) {
        const dx = it.x + (it.vx * step) / 60 - x;
        const dy = Math.min(it.y + (it.vy * step) / 60, floor + 30) - y;
        // The spider turns without warning, so it gets a wider berth.
        const berth = it.radius > 13 ? 2 * it.radius : it.radius;
        least = Math.min(least, Math.sqrt(dx * dx + dy * dy) - berth - me.radius + step);
      }
    }
    return least - (Math.abs(x - goal) + 2 * (floor - y)) / (100 * plan.scale);
  };
  const rated = WAYS.map((way) => [way, Math.max(rate(way, REACTION), rate(way, 3 * REACTION))]);
  const [across, down] = rated.reduce((best, each) => (each[1] > best[1] ? each : best))[0];
  input.hold('ArrowLeft', across < 0);
  input.hold('ArrowRight', across > 0);
  input.hold('ArrowUp', down < 0);
  input.hold('ArrowDown', down > 0);
}

/** Dodges, and makes for the place where the most segments are lowest, as a player would by the map. */
export function fight(level, input) {
  if (level.over) return;
  const { world, ship, segments, plan } = level;
  const width = plan.swarm ? 20 : 1;
  const danger = new Float64Array(Math.ceil(plan.columns / width));
  for (let i = 0; i < segments.id.length; i++) {
    const depth = segments.row[i] - plan.reachRow;
    if (depth < 0 || !segments.isAlive(i)) continue;
    const lead = plan.swarm ? 0 : (world.get(segments.id[i]).vx * (plan.rows - depth)) / 1080;
    danger[Math.min(Math.max(Math.floor((segments.column[i] + lead) / width), 0), danger.length - 1)] +=
      depth ** 3;
  }
  const { x } = world.get(ship.id);
  const placeOf = (i) => (i + 0.5) * width * CELL;
  const pull = danger.map((value, i) => value / (1 + Math.abs(placeOf(i) - x) / (plan.columns * CELL)));
  steer(level, input, placeOf(pull.indexOf(Math.max(...pull))));
  input.hold('Space', true);
}

/** The fighter, but it spares each wave's last segment for `seconds`, and shoots only spiders meanwhile. */
export function farmer(seconds) {
  let waited = 0;
  return (level, input) => {
    const { world, ship, spider, segments, over } = level;
    waited = segments.alive === 1 ? waited + REACTION / 60 : 0;
    if (over || segments.alive !== 1 || waited > seconds) return fight(level, input);
    const { x } = world.get(ship.id);
    const prey = world.has(spider.id) ? world.get(spider.id).x : undefined;
    steer(level, input, prey ?? x);
    input.hold('Space', Math.abs(prey - x) < 2 * CELL);
  };
}

/** Plays the mode that `key` starts to its end, or for `seconds`. `changes` are made to its plan. */
export async function runBot(bot, key, { seconds = 900, changes, ...options }) {
  const { rules, input, step } = await play(centipede, options);
  input.tap(key);
  step();
  if (changes) rules.begin({ ...rules.level.plan, ...changes });
  const { level } = rules;
  while (!level.over && level.steps < 60 * seconds) {
    bot(level, input);
    step(REACTION);
  }
  const { score, lives, segments, waves, steps } = level;
  rules.dispose();
  return { score, lives, left: segments.alive, wave: waves?.number, seconds: Math.round(steps / 60) };
}
