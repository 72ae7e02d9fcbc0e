import { defineConfig } from 'vitest/config';
import { inlinePhysics } from './tools/inline-physics.ts';

export default defineConfig({
  plugins: [inlinePhysics()],
  // The deadlines only catch hangs. Speed is measured in the benchmarks.
  test: { include: ['tests/**/*.test.ts'], testTimeout: 300_000, hookTimeout: 300_000 },
});
