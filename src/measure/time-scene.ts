/** Times a scene's step: warm up, then read the clock round each of a run of steps. Needs no DOM. */
import type { PhaseName, World } from '../index.ts';
import { countBodies, type Scene, type SceneFile } from '../scenes/index.ts';
import { measureEnergy, measureOverlap, measureRmsSpeed } from './quality.ts';
import type { Sample } from './result.ts';
import { median, percentile } from './statistics.ts';

/** Steps that the command times, and the benchmark page for a saved sandbox. */
export const DEFAULT_STEPS = 200;

export interface TimingOptions {
  /** Steps to time. */
  steps: number;
  /** Default: the scene's own. */
  warmUpSteps?: number;
  /** Called after each step, off the clock. */
  onProgress?(done: number, total: number): void;
}

/** Whether `measureEnergy` sees all of it. A stream lifts bodies, links store energy, and it knows only circles whose mass is their area. */
function hasPlainEnergy({ streams, ropes, sheets, groups, rigids = [] }: SceneFile): boolean {
  return (
    streams.length + ropes.length + sheets.length + rigids.length === 0 &&
    groups.every(({ density = 1 }) => density === 1)
  );
}

function hasLiquid(world: World): boolean {
  return world.bodies.id.subarray(0, world.count).some((id) => world.isLiquid(id));
}

/** Pass a scene that hasn't been stepped, so that its energy is compared with the start's. */
export function timeScene(scene: Scene, options: TimingOptions): Sample {
  const { steps, warmUpSteps = scene.warmUpSteps, onProgress } = options;
  const { world } = scene;
  // Game rules add energy and let bodies overlap on purpose, so only scenes without them are judged.
  const file = scene.toFile?.();
  const { placed = [], palette = [] } = scene.sandbox?.state ?? {};
  // What the sandbox's tools add has densities, links and taps of its own.
  const isPlain = file && hasPlainEnergy(file) && placed.length + palette.length === 0;
  const energy = (): number => (isPlain ? measureEnergy(world.bodies, world.gravity.y, file.height) : 0);
  const firstEnergy = energy();

  for (let step = 1; step <= warmUpSteps; step++) {
    scene.step();
    onProgress?.(step, warmUpSteps + steps);
  }

  const count = countBodies(world);
  const phases = Object.keys(world.stats.phaseMs) as PhaseName[];
  const totals = new Float64Array(steps);
  const byPhase = phases.map(() => new Float64Array(steps));
  for (let step = 0; step < steps; step++) {
    const start = performance.now();
    scene.step();
    totals[step] = performance.now() - start;
    for (const [i, phase] of phases.entries()) byPhase[i][step] = world.stats.phaseMs[phase];
    onProgress?.(warmUpSteps + step + 1, warmUpSteps + steps);
  }

  return {
    count,
    work: 'step',
    timed: steps,
    medianMs: median(totals),
    p99Ms: percentile(totals, 0.99),
    phaseMs: Object.fromEntries(phases.map((phase, i) => [phase, median(byPhase[i])])),
    threads: world.engine.threads,
    contacts: world.stats.contacts,
    awake: world.stats.awake,
    // A file's scene is full, unless it keeps room for waves and tools as a saved sandbox does.
    bytesPerBody: world.stats.bytes / Math.max(file ? world.capacity + world.rigids.count : count, 1),
    // Drops of liquid are meant to overlap, and only circles are measured.
    overlap: file && world.rigids.count === 0 && !hasLiquid(world) ? measureOverlap(world.bodies) : undefined,
    energy: firstEnergy > 0 ? Math.max(energy() / firstEnergy, 0) : undefined,
    rmsSpeed: file && measureRmsSpeed(world.bodies, world.rigids),
  };
}
