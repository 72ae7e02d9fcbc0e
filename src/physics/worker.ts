import type { ScalarKernel } from './core/kernel.ts';
import { serve } from './core/threads/serve.ts';
import { listPhases } from './step.ts';
import type { WorldStore } from './tables.ts';

/** A worker's whole program. */
export function serveWorld(scalar: ScalarKernel): void {
  serve<WorldStore>(listPhases, scalar);
}
