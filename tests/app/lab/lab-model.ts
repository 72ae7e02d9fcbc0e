import { expect, onTestFinished } from 'vitest';
import { Experiment } from '../../../src/app/lab/experiment.ts';
import { drawingFromFragment } from '../../../src/app/lab/files.ts';
import { Hand } from '../../../src/app/lab/hand.ts';
import { defineNamedScene, readSetup } from '../../../src/app/lab/setup.ts';
import { Choice } from '../../../src/app/lab/tools.ts';

/** The lab at an address, without a browser. */
export async function start(address) {
  const { searchParams, hash } = new URL(address, 'https://app.invalid/');
  const setup = { ...readSetup(searchParams), threads: 1 };
  const experiment = await Experiment.create(
    defineNamedScene(setup.stress, setup.width),
    setup,
    drawingFromFragment(hash),
  );
  onTestFinished(() => experiment.scene.dispose());
  return drive(experiment);
}

export function drive(experiment, refuse = expect.unreachable) {
  const { history, timeline, scene } = experiment;
  const choice = new Choice();
  const hand = new Hand(experiment, choice, { changed() {}, refuse });
  hand.reach = 100;
  const run = (steps) => {
    for (let step = 0; step < steps; step++) {
      history.goOn();
      if (experiment.isRecording) timeline.record();
      hand.step();
      experiment.step();
    }
    return scene.world.hash();
  };
  /** `name` is a tool's, and perhaps a kind's after a space. */
  const press = (name, x, y) => {
    const [tool, variant] = name.split(' ');
    choice.tool = tool;
    if (variant) choice.pick(variant);
    hand.press({ x, y });
  };
  const use = (name, x, y, steps = 0) => {
    press(name, x, y);
    run(steps);
    hand.release();
  };
  const drag = (name, x, y, toX, toY) => {
    press(name, x, y);
    hand.move({ x: toX, y: toY });
    hand.release();
  };
  const items = () => scene.sandbox.toDrawing()?.items ?? [];
  const kinds = () => items().map(({ kind }) => kind);
  const { editor } = hand;
  const set = (label, value) =>
    editor.set(
      editor.properties.find((each) => each.label === label),
      value,
    );
  return {
    experiment,
    scene,
    world: scene.world,
    history,
    timeline,
    choice,
    hand,
    editor,
    run,
    press,
    use,
    drag,
    set,
    items,
    kinds,
  };
}
