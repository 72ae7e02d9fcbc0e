/** A saved sandbox as something to time. Its timed steps are the ones that follow the saved state. */
import { crc32 } from '@exodus/bytes/crc.js';
import {
  decodeSandbox,
  defineSavedScene,
  type Scene,
  type SceneDefinition,
  type SceneState,
} from '../scenes/index.ts';
import type { SceneResult } from './result.ts';
import { settingsOf } from './settings.ts';

/** Steps that let the JavaScript engine optimise the step, and the workers start. */
const REHEARSAL_STEPS = 60;

export interface SavedScene extends SceneDefinition {
  readonly state: SceneState;
}

export function isSaved(definition: SceneDefinition): definition is SavedScene {
  return 'state' in definition;
}

/**
 * Results are matched by name. The name holds the file's checksum, so that it is compared with neither the scene
 * that it was made from nor another save of that, whatever the files are called.
 */
export function readSavedScene(bytes: Uint8Array): SavedScene {
  const state = decodeSandbox(bytes);
  const definition = defineSavedScene(state);
  const checksum = (crc32(bytes) >>> 0).toString(16).padStart(8, '0');
  return { ...definition, name: `${definition.name} (saved ${checksum})`, state };
}

/** All of a saved sandbox's result that is known before it runs. */
export function describeSaved({ name, state }: SavedScene): Omit<SceneResult, 'simd' | 'samples'> {
  return { name, saved: true, seed: state.file.seed, ...settingsOf(state.file) };
}

/** Warms the code up on a scene that is in `state`, and leaves it in that state. */
export function rehearse(scene: Scene, state: SceneState): void {
  for (let step = 0; step < REHEARSAL_STEPS; step++) scene.step();
  scene.restore?.(state);
}
