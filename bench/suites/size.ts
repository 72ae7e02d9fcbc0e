/** What a page downloads: each entry point, minified and gzipped with all that it imports. */
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { exports as entryPoints, name } from '../../package.json' with { type: 'json' };
import { minify } from '../../tools/minify.ts';
import { atMost, figure, type Suite } from '../suite.ts';

const kilobytes = (bytes: number): string => `${figure(bytes / 1000)} KB`;

export default {
  order: 90,
  async run() {
    const rows: string[][] = [];
    let largest = 0;
    for (const [path, target] of Object.entries(entryPoints)) {
      if (typeof target === 'string') continue;
      const code = await minify(target.default);
      const gzipped = gzipSync(code).length;
      const options = { bundle: true, minify: true, format: 'esm', write: false } as const;
      const [{ contents }] = (await build({ entryPoints: [target.default], ...options })).outputFiles;
      rows.push([
        `\`${name}${path.slice(1)}\``,
        ...[code.length, gzipped, gzipSync(contents).length].map(kilobytes),
      ]);
      largest = Math.max(largest, gzipped);
    }
    return {
      targets: [atMost('The whole library, gzipped', largest, 100_000, kilobytes)],
      tables: [
        { title: 'Size', columns: ['Entry point', 'Minified', 'Gzipped', 'Gzipped, from esbuild'], rows },
      ],
    };
  },
} satisfies Suite;
