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
    // Long enough for the chain to be well under way. Rigid bodies cost more, and are busy sooner.
    run(scene, scene.world.rigids.count > 0 ? 100 : 300);
    hashes[name] = scene.world.hash();
    scene.dispose();
  }
  expect(hashes).toMatchInlineSnapshot(`
    {
      "bridge": "a754a0fe54247502",
      "chain": "8f8e05cbc217dd3e",
      "churn": "0b98a1f9109726d2 88749061060.72922",
      "cloth": "46afa1cb75f273f3",
      "crates": "0b8a2b8b6b66e1b4",
      "dam": "4214473ecd78f716",
      "drum": "838a280c5586269f",
      "flood": "06cd4c87f2d9a09a",
      "galton": "695b888cd010f3ea",
      "gas": "b05da940f6667e44",
      "harbour": "8447707a3804e5b5",
      "hourglass": "94808e103e018389",
      "mill": "302ec34377329f5a",
      "mixed": "8c84093310ff2850",
      "pile": "bdfeb58e2a46f4cb",
      "pyramid": "6d0dd514a7cb9eca",
      "sand": "6713d487e0204f60",
      "sparse": "303057a8e35d6da1",
      "swarm": "dc845950b23e4a70",
    }
  `);
});
