/** `shellstorm bench`: times scenes in this process, and returns what to print. */
import { existsSync } from 'node:fs';
import { createResult, formatResult, type SceneResult, timeScene } from '../measure/index.ts';
import {
  defineFileScene,
  findScene,
  SCENES,
  type SceneDefinition,
  type SceneOptions,
} from '../scenes/index.ts';
import { readResult, readScene } from './files.ts';
import { detectHardware } from './hardware.ts';
import { showProgress } from './progress.ts';
import { formatComparison, formatReport } from './report.ts';

const REFERENCE_SCENES = ['gas', 'pile'];

export interface BenchOptions {
  /** Names or paths. */
  scenes?: string[];
  options: SceneOptions;
  steps: number;
  warmUpSteps?: number;
  json?: boolean;
  /** The path of an earlier result. Its scenes, counts and seeds become the defaults. */
  compare?: string;
}

export async function bench(request: BenchOptions): Promise<string> {
  // Every file is read first, so that a bad one is reported before any time is spent.
  const old = request.compare === undefined ? undefined : await readResult(request.compare);
  const earlier = SCENES.map(({ name }) => name).filter((name) => old?.scenes.some((it) => it.name === name));
  const names = request.scenes ?? (earlier.length > 0 ? earlier : REFERENCE_SCENES);
  const definitions = await Promise.all(names.map(loadScene));

  const scenes: SceneResult[] = [];
  for (const definition of definitions) {
    const before = old?.scenes.find(({ name }) => name === definition.name);
    scenes.push(await measure(definition, request, before));
  }

  const result = createResult(detectHardware(), scenes);
  const comparison = old ? `\n${formatComparison(old, result)}` : '';
  if (!request.json) return formatReport(result) + comparison;
  process.stderr.write(comparison);
  return formatResult(result);
}

async function loadScene(nameOrPath: string): Promise<SceneDefinition> {
  const isBuiltIn = SCENES.some(({ name }) => name === nameOrPath.toLowerCase());
  const isPath = !isBuiltIn && (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath));
  return isPath ? defineFileScene(await readScene(nameOrPath)) : findScene(nameOrPath, '--scene');
}

async function measure(
  definition: SceneDefinition,
  { options, steps, warmUpSteps }: BenchOptions,
  before?: SceneResult,
): Promise<SceneResult> {
  const { name } = definition;
  const {
    count = before?.samples.find(({ work }) => work === 'step')?.count ?? definition.count,
    seed = before?.seed ?? definition.file?.seed ?? 1,
  } = options;
  const scene = await definition.create({ ...options, count, seed });
  try {
    const onProgress = showProgress(`${name}, ${count.toLocaleString('en')} bodies`);
    // A game's rules change the number of bodies. The count that was asked for is what reproduces the run.
    const sample = { ...timeScene(scene, { steps, warmUpSteps, onProgress }), count };
    const { simd, note } = scene.world.engine;
    if (note) console.error(note);
    return { name, seed, simd, samples: [sample] };
  } finally {
    scene.dispose();
  }
}
