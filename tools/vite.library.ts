/**
 * Builds the library. Each part is an entry of its own, which leaves index.js with nothing but re-exports,
 * so a bundler drops the renderer and twgl.js whole when a program uses only the physics.
 */
import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { inlinePhysics } from './inline-physics.ts';
import { shareStepCode } from './share-step-code.ts';

/** No minifier looks inside a string, so shaders lose their comments and padding here. Lines keep their numbers. */
function trimShaders(): Plugin {
  return {
    name: 'trim-shaders',
    enforce: 'pre',
    load(id) {
      if (!/\.(glsl|vert|frag)\?raw$/.test(id)) return null;
      const lines = readFileSync(id.replace('?raw', ''), 'utf8').split('\n');
      const trimmed = lines.map((line) => {
        const code = line.replace(/\/\/.*/, '').trim();
        // Spaces carry meaning in a macro, and beside + and -.
        return code.startsWith('#') ? code : code.replace(/ ?([=,;*<>?:{}]) ?/g, '$1');
      });
      return `export default ${JSON.stringify(trimmed.join('\n'))};`;
    },
  };
}

export default defineConfig({
  plugins: [inlinePhysics(), shareStepCode(), trimShaders()],
  build: {
    outDir: 'dist/lib',
    target: 'es2022',
    minify: false,
    lib: {
      formats: ['es'],
      entry: { index: 'src/index.ts', physics: 'src/physics/index.ts', render: 'src/render/index.ts' },
    },
    rolldownOptions: { external: ['twgl.js', 'gl-matrix'] },
  },
});
