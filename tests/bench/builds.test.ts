/** What `npm run bench -- --against` compares. */
import { expect, test } from 'vitest';
import { createIn, listWork } from '../../bench/builds.ts';
import { World } from '../../src/index.ts';
import { SCENES } from '../../src/scenes/index.ts';

const { create } = World;

/** A build from before rigid bodies and joints. */
const Earlier = {
  prototype: {},
  create: async (options) =>
    Object.assign(await create(options), { addRigid: undefined, join: undefined, isEarlier: true }),
};

test('a build with rigid bodies is compared on every scene, the lossy gas, the rough pile and the tank', () => {
  expect(listWork(World)).toEqual([
    ...SCENES.map(({ name }) => name),
    'gas at restitution 0.8',
    'pile with friction',
    'tank',
  ]);
});

test('a build without them is compared on just the work that it can run', async () => {
  const [ran, failed] = [[], []];
  for (const name of listWork(World)) {
    const work = await createIn(Earlier, name, { count: 600, threads: 1 }).catch(() => undefined);
    work?.step();
    work?.dispose();
    (work?.world.isEarlier ? ran : failed).push(name);
  }
  expect(listWork(Earlier)).toEqual(ran);
  expect(failed).toEqual(expect.arrayContaining(['crates', 'mill', 'harbour', 'pyramid']));
  expect(World.create).toBe(create);
});
