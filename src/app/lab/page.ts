/** The stress lab's page: `?stress=NAME`, or `?stress=file` with a scene file. */
import {
  blame,
  type Drawing,
  defineFileScene,
  parseChoice,
  type SceneDefinition,
} from '../../scenes/index.ts';
import { drawMachine, MACHINE_WIDTH, MACHINES, type Machine } from '../../scenes/sandbox/machines/index.ts';
import type { PageContext } from '../page.ts';
import { Experiment } from './experiment.ts';
import { drawingFromFragment, fetchSceneFile, fromFragment } from './files.ts';
import { Frame } from './frame.ts';
import { Lab } from './lab.ts';
import { defineNamedScene, EMPTY, OWN_FILE, readSetup, type Setup, widthFor } from './setup.ts';
import { type LeftWork, takeLeftWork } from './unsaved.ts';
import './lab.css';
import './dock.css';

export default async function openLab(context: PageContext): Promise<void> {
  const setup = readSetup(context.query);
  const machine = setup.stress === EMPTY ? readMachine(context.query) : undefined;
  const frame = new Frame(context);
  if (machine) setup.width = MACHINE_WIDTH;
  if (setup.stress === EMPTY) setup.width ??= widthFor(frame.aspect);
  const left = takeLeftWork(location.href);
  const experiment = await (left ? resume(left) : start(setup, machine, frame, context.signal));
  if (context.signal.aborted) experiment.scene.dispose();
  else new Lab(context, frame, experiment).start(machine);
}

function readMachine(query: URLSearchParams): Machine | undefined {
  const given = query.get('machine');
  const names = MACHINES.map(({ name }) => name);
  return given === null ? undefined : MACHINES[names.indexOf(parseChoice('machine', given, names))];
}

async function resume({ definition, setup, state, slot }: LeftWork): Promise<Experiment> {
  const experiment = await Experiment.resume(definition, setup, state);
  experiment.work.slot = slot;
  experiment.work.touch();
  return experiment;
}

/** A drawing that can't be used gets a message, and the scene starts without it. */
async function start(
  setup: Setup,
  machine: Machine | undefined,
  frame: Frame,
  signal: AbortSignal,
): Promise<Experiment> {
  const definition = await defineScene(setup, signal);
  const create = (drawing?: Drawing): Promise<Experiment> =>
    Experiment.create(definition, setup, drawing).catch((error) => {
      throw setup.src === undefined ? error : blame(setup.src, error);
    });
  let drawing: Drawing | undefined;
  try {
    drawing = drawingFromFragment(location.hash) ?? (machine && drawMachine(machine));
    if (drawing) return await create(drawing);
  } catch (error) {
    frame.showError(error);
  }
  return create();
}

async function defineScene({ stress, src, width }: Setup, signal: AbortSignal): Promise<SceneDefinition> {
  if (stress !== OWN_FILE) return defineNamedScene(stress, width);
  return defineFileScene(src === undefined ? fromFragment(location.hash) : await fetchSceneFile(src, signal));
}
