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
    const scene = await createScene(name, { count: 3500 });
    // Long enough for the chain to be well under way.
    run(scene, 300);
    hashes[name] = scene.world.hash();
    scene.dispose();
  }
  expect(hashes).toMatchInlineSnapshot(`
    {
      "bridge": "d70f15cd23cd9845",
      "chain": "93a8c1d65e291d71",
      "churn": "16c59f860d58188a 51440395956.77191",
      "cloth": "29320a413e5325ba",
      "dam": "9fe077e84c417e47",
      "drum": "7e11ee5b46ba7900",
      "flood": "6c3f4fff678b471c",
      "galton": "3c782b6c49eac47f",
      "gas": "25e7955e9df5a1c6",
      "hourglass": "fb55f331bd90b2bf",
      "mixed": "693b296c312e822c",
      "pile": "9621eee57081fa73",
      "sand": "0c272055299ca6bc",
      "sparse": "738481f777f8045a",
      "swarm": "dc845950b23e4a70",
    }
  `);
});
