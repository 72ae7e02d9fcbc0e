/** Fair timing on a machine whose speed drifts: rivals take short turns, and each is judged by its median. */
import { measureEnergy, measureOverlap, median, percentile } from '../src/measure/index.ts';
import { applyOverrides, findScene, layOut, type SceneFile } from '../src/scenes/index.ts';
import type { Engine, Simulation } from './engines/engine.ts';
import { progress, type Settings, whole } from './suite.ts';

export interface Timing {
  medianMs: number;
  p99Ms: number;
}

export interface Turns {
  rounds: number;
  /** Timed calls in a turn. One more goes first, untimed, to refill the caches and wake any threads. */
  calls: number;
}

/** A short run takes half the rounds. */
export function turnsFor({ quick, long }: Settings, rounds = 20): Turns {
  return quick ? { rounds: 2, calls: 2 } : { rounds: long ? rounds : rounds / 2, calls: 3 };
}

export function repeat(count: number, work: () => unknown): void {
  for (let i = 0; i < count; i++) work();
}

export function alternate(rivals: (() => unknown)[], { rounds, calls }: Turns): Timing[] {
  const samples = rivals.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, work] of rivals.entries()) {
      work();
      repeat(calls, () => {
        const start = performance.now();
        work();
        samples[i].push(performance.now() - start);
      });
    }
  }
  return samples.map((each) => ({ medianMs: median(each), p99Ms: percentile(each, 0.99) }));
}

/** A built-in scene file at `count` bodies. */
export function sceneAt(name: string, count: number): SceneFile {
  const { file } = findScene(name);
  if (!file) throw new Error(`The scene ${name} needs game rules, which other engines can't run.`);
  return applyOverrides(file, { count });
}

/** The material of the reference pile with friction. */
export const ROUGH = { friction: 0.6, rollingResistance: 0.1 };

export function roughPileAt(count: number): SceneFile {
  return { ...sceneAt('pile', count), ...ROUGH };
}

export interface Outcome extends Timing {
  engine: Engine;
  overlap: { mean: number; max: number };
  /** As a share of the energy at the start. */
  energy: number;
}

/** Runs one scene on each engine. All are timed over the same steps, and judged after the same number. */
export async function race(engines: Engine[], scene: SceneFile, turns: Turns): Promise<Outcome[]> {
  const layout = layOut(scene);
  const simulations: Simulation[] = [];
  for (const engine of engines) {
    progress(`${scene.name}, ${whole(scene.count)} bodies: ${engine.name}`);
    const simulation = await engine.load(scene, layout);
    repeat(scene.warmUpSteps, simulation.step);
    simulations.push(simulation);
  }
  const timings = alternate(
    simulations.map(({ step }) => step),
    turns,
  );
  const firstEnergy = measureEnergy(layout, scene.gravity, scene.height);
  return simulations.map((simulation, i) => {
    const bodies = simulation.read();
    const energy = measureEnergy(bodies, scene.gravity, scene.height) / firstEnergy;
    const outcome = { ...timings[i], engine: engines[i], overlap: measureOverlap(bodies), energy };
    simulation.dispose();
    return outcome;
  });
}
