import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { createProject, TSC } from './project.ts';

const { folder, node, remove } = await createProject();
afterAll(remove);

const STRICT = '--strict --target es2022 --module nodenext --lib es2023,dom'.split(' ');

it('compiles and runs a program written against release 0.1.0, without a warning', async () => {
  cpSync(join(import.meta.dirname, 'program-0.1.ts'), join(folder, 'program.ts'));
  await node(TSC, ...STRICT, 'program.ts');
  const { stdout, stderr } = await node('program.js');
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({
    speeds: [0, 60],
    seen: { began: 1, ended: 1, hitBox: true },
    sumVx: 60,
    pushed: 7,
    data: 5,
    ray: [true, 99, -1],
    near: [1, true],
    pairs: 0,
    world: [4, 16, 400, 400, { x: 0, y: 9 }, true],
    terrain: [
      ['box', 'circle'],
      ['left', 'right', 'bottom'],
    ],
    figures: true,
    engines: [true, false],
    hash: true,
    limits: true,
    random: [588, true],
  });
});
