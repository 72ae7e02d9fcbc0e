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
      "bridge": "fbc0b21a57681800",
      "chain": "e92be3dce0afdfb3",
      "churn": "869b004a036b1700 68150723108.68434",
      "cloth": "8a6bf78ca4903f87",
      "dam": "02e2d4d065b2200a",
      "drum": "21de802297b52f26",
      "flood": "d3eff9dc298ed1bd",
      "galton": "761bddf267d4c45c",
      "gas": "e21bc34d95c12d91",
      "hourglass": "76f8a36b2c24ef5f",
      "mixed": "a1aafdb6cd365626",
      "pile": "f944e06529b780f1",
      "sand": "b4c92d4bc348314f",
      "sparse": "f0a2d473a5158d85",
      "swarm": "dc845950b23e4a70",
    }
  `);
});
