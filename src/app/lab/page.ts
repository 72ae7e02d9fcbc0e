/** The stress page: `?stress=NAME`, or `?stress=file` with a scene file. */
import { blame, defineFileScene, findScene, type SceneDefinition } from '../../scenes/index.ts';
import type { PageContext } from '../page.ts';
import { Experiment } from './experiment.ts';
import { fetchSceneFile, fromFragment } from './files.ts';
import { Lab } from './lab.ts';
import { OWN_FILE, readSetup, type Setup } from './setup.ts';
import './lab.css';

export default async function openLab(context: PageContext): Promise<void> {
  const setup = readSetup(context.query);
  const definition = await defineScene(setup, context.signal);
  const experiment = await Experiment.create(definition, setup).catch((error) => {
    throw setup.src === undefined ? error : blame(setup.src, error);
  });
  if (context.signal.aborted) experiment.scene.dispose();
  else new Lab(context, experiment).start();
}

async function defineScene({ stress, src }: Setup, signal: AbortSignal): Promise<SceneDefinition> {
  if (stress !== OWN_FILE) return findScene(stress);
  return defineFileScene(src === undefined ? fromFragment(location.hash) : await fetchSceneFile(src, signal));
}
