/** The stress lab's page: `?stress=NAME`, or `?stress=file` with a scene file. */
import { blame, defineFileScene, type SceneDefinition } from '../../scenes/index.ts';
import type { PageContext } from '../page.ts';
import { Experiment } from './experiment.ts';
import { drawingFromFragment, fetchSceneFile, fromFragment } from './files.ts';
import { Frame } from './frame.ts';
import { Lab } from './lab.ts';
import { defineNamedScene, EMPTY, OWN_FILE, readSetup, type Setup, widthFor } from './setup.ts';
import { takeLeftWork } from './unsaved.ts';
import './lab.css';
import './dock.css';

export default async function openLab(context: PageContext): Promise<void> {
  const setup = readSetup(context.query);
  const frame = new Frame(context, setup.stress === EMPTY);
  if (setup.stress === EMPTY) setup.width ??= widthFor(frame.aspect);
  const experiment = await start(setup, context.signal);
  if (context.signal.aborted) experiment.scene.dispose();
  else new Lab(context, frame, experiment).start();
}

async function start(setup: Setup, signal: AbortSignal): Promise<Experiment> {
  const left = takeLeftWork(location.href);
  if (left) {
    const resumed = await Experiment.resume(left.definition, left.setup, left.state);
    resumed.unsaved.bodies = true;
    return resumed;
  }
  const drawing = drawingFromFragment(location.hash);
  return Experiment.create(await defineScene(setup, signal), setup, drawing).catch((error) => {
    throw setup.src === undefined ? error : blame(setup.src, error);
  });
}

async function defineScene({ stress, src, width }: Setup, signal: AbortSignal): Promise<SceneDefinition> {
  if (stress !== OWN_FILE) return defineNamedScene(stress, width);
  return defineFileScene(src === undefined ? fromFragment(location.hash) : await fetchSceneFile(src, signal));
}
