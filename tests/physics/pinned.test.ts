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
      "chain": "bc6992cc4d9c9bf8",
      "churn": "6bf595d945c960fd 218527177.9696887",
      "flood": "792f9d029c5a08fe",
      "galton": "f12a4d17fc7b43ac",
      "gas": "d28187015d9cdba8",
      "hourglass": "ac493aa87a9328d9",
      "mixed": "a72d39d0030a242a",
      "pile": "84be0934aa1a19df",
      "sparse": "e0430f6b6fb6ff9b",
      "swarm": "4288ad0b0ed7591d",
    }
  `);
});
