import tag from '../../../src/games/tag/index.ts';
import { play } from '../play.ts';

export function gap({ player, target }) {
  return Math.abs(target.x - player.x) + Math.abs(target.y - player.y);
}

/** The key that closes the wider of the two gaps, which drives the target into a corner. */
export function closeIn({ player, target }) {
  const dx = target.x - player.x;
  const dy = target.y - player.y;
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? 'KeyD' : 'KeyA';
  return dy > 0 ? 'KeyS' : 'KeyW';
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
