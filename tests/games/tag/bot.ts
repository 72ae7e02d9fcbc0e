import tag from '../../../src/games/tag/index.ts';
import { play } from '../play.ts';

export function gap({ player, target }) {
  return Math.abs(target.x - player.x) + Math.abs(target.y - player.y);
}

/** The key that walks straight at the target, by closing the wider of the two gaps. */
export function closeIn({ player, target }) {
  const dx = target.x - player.x;
  const dy = target.y - player.y;
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? 'KeyD' : 'KeyA';
  return dy > 0 ? 'KeyS' : 'KeyW';
}

const STEPS = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] };

/** Every key that gets nearer. */
export function closingKeys(chase) {
  return Object.keys(STEPS).filter((key) => gapAfter(chase, key) < gap(chase));
}

function cellAfter({ x, y }, key) {
  return { x: x + STEPS[key][0], y: y + STEPS[key][1] };
}

function gapAfter({ player, target }, key) {
  return gap({ player: cellAfter(player, key), target });
}

/** Herds: it stays on the target's open side, and doesn't come next to it until it is in a corner. */
export function corner(chase) {
  const { player, target } = chase;
  if (chase.isCornered || chase.leaps === 0) return closeIn(chase);
  const behind = { x: target.x + (target.x < 5 ? 1 : -1), y: target.y + (target.y < 5 ? 1 : -1) };
  const cost = (key) => {
    const { x, y } = cellAfter(player, key);
    return gapAfter(chase, key) === 1 ? 99 : Math.hypot(x - behind.x, y - behind.y);
  };
  return Object.keys(STEPS).sort((a, b) => cost(a) - cost(b))[0];
}

/** The keys that win the first two games of seed 1, found by playing the rules in Node. */
export async function winningKeys() {
  const { rules, input, step } = await play(tag);
  const tap = (code) => {
    input.tap(code);
    step();
    return code;
  };
  return [1, 2].map(() => {
    while (rules.screen !== 'game') tap('Enter');
    const keys = [];
    while (!rules.chase.caught) keys.push(tap(closeIn(rules.chase)));
    return keys;
  });
}
