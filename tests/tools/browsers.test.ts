import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import examples from '../../tools/vite.examples.ts';
import app from '../../vite.config.ts';

test('the app and the examples are built for the browsers that the manual names', () => {
  const rows = readFileSync('docs/hosting.md', 'utf8').matchAll(/^\| ([\w, ]+) \| ([\d.]+) \| [^|]+ \|$/gm);
  const stated = [...rows].flatMap(([, names, version]) =>
    names.split(', ').map((name) => name.toLowerCase() + version),
  );
  expect([app.build.target, examples.build.target]).toEqual([stated, stated]);
});
