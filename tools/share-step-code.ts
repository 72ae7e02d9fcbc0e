/**
 * Ships the step's code once in the library, though both the calling thread and the workers run it. All that a
 * worker imports goes into one chunk, which is wrapped in a function. The library calls that function, and a
 * worker's script is its text. That text stays whole through a user's bundler, as it names nothing outside itself.
 */

import type { Plugin } from 'vite';
import { bundle, WORKER_ENTRY } from './inline-physics.ts';

const CHUNK = 'step';
const MODULE = '\0shared-worker';
/** Stands for the script until the chunk is wrapped, and keeps `serveWorld` from being shaken out. */
const PLACEHOLDER = /^(?:const|var) workerSource = String\(serveWorld\);$/m;

export function shareStepCode(): Plugin {
  let members = new Set<string>();
  return {
    name: 'share-step-code',
    enforce: 'pre',
    async buildStart() {
      members = new Set([...(await bundle(WORKER_ENTRY, 'iife')).moduleIds, MODULE]);
    },
    resolveId: (id) => (id === 'inline:worker' ? MODULE : undefined),
    load(id) {
      if (id !== MODULE) return;
      return `import { serveWorld } from ${JSON.stringify(WORKER_ENTRY)};\nexport const workerSource = String(serveWorld);`;
    },
    outputOptions: (options) => ({
      ...options,
      codeSplitting: { groups: [{ name: CHUNK, test: (id) => members.has(id) }] },
    }),
    renderChunk(code, { name, imports }) {
      if (name !== CHUNK) return;
      const [exported, list] = code.match(/^export \{(.*)\};$/m) ?? [];
      if (!exported || imports.length > 0 || !PLACEHOLDER.test(code))
        this.error('The step chunk has changed shape.');
      const locals = list.split(',').map((entry) => entry.trim().split(' ')[0]);
      const names = locals.filter((local) => local !== 'workerSource').join(', ');
      const body = code.replace(exported, '').replace(PLACEHOLDER, 'if (inWorker) serveWorld();');
      return [
        `function stepCode(inWorker) {\n${body}\nreturn [${names}];\n}`,
        `const [${names}] = stepCode(false);`,
        `const workerSource = "'use strict';(" + stepCode + ")(true)";`,
        exported,
      ].join('\n');
    },
  };
}
