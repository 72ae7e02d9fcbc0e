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
      "bridge": "29b8bdf53555f102",
      "chain": "c592d78a4d428862",
      "churn": "f4fdc48d272b75f0 88558976518.32816",
      "cloth": "d5542b509bba1008",
      "crates": "0cf16f82a10bb688",
      "dam": "e879d559b378f8b9",
      "drum": "db125e160ff1571a",
      "flood": "217f2654edce05ea",
      "galton": "306e1269653b4add",
      "gas": "b05da940f6667e44",
      "harbour": "8447707a3804e5b5",
      "hourglass": "fa7d2ee670a84c92",
      "mill": "3ed809c10587df07",
      "mixed": "6dd52f8210c3523f",
      "pile": "dba62b9eedd0aec0",
      "pyramid": "72337e45bedb60fa",
      "sand": "ddf3e8fb42f85fde",
      "sparse": "6f55ded5d13b038c",
      "swarm": "dc845950b23e4a70",
    }
  `);
});
