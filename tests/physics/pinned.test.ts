/**
 * A change that isn't meant to alter the physics must leave these alone. One that is re-pins them in the same
 * commit, with `npx vitest run pinned -u`.
 */
import { expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { SCENES } from '../../src/scenes/index.ts';
import { CHURN_OPTIONS, churn } from './churn.ts';
import { createScene, run } from './helpers.ts';

it('gives every stress scene its pinned hash', async () => {
  const hashes = { churn: churn(new World(CHURN_OPTIONS), 60) };
  for (const { name } of SCENES) {
    const scene = await createScene(name, { count: 7000 });
    // Long enough for the chain to be well under way.
    run(scene, 300);
    hashes[name] = scene.world.hash();
    scene.dispose();
  }
  expect(hashes).toMatchInlineSnapshot(`
    {
      "bridge": "39539e408e9f625e",
      "chain": "f863fc41d15d4f3b",
      "churn": "16c59f860d58188a 51440395956.77191",
      "cloth": "4b8f5aebba02f6b7",
      "dam": "23729c250c36855e",
      "drum": "cac2bc6de20ad28a",
      "flood": "b755e53695f754a2",
      "galton": "cbbfc9498d74caf2",
      "gas": "d97dbe099870dc31",
      "hourglass": "22180c28b1ffbe94",
      "mixed": "aa22619f166cf590",
      "pile": "0dac5d62a1a30b34",
      "sand": "8b77ba29fe334a0d",
      "sparse": "6f91f3abbcc720a3",
      "swarm": "d9db6c293e01facf",
    }
  `);
});
