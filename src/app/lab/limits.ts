/** Why one of the lab's buttons would do nothing now. Such a button looks disabled, and gives the reason when pressed. */
import type { Experiment } from './experiment.ts';
import type { Action } from './keys.ts';

/** An empty string if the action can be taken. */
export function whyNot(action: Action, experiment: Experiment): string {
  const { scene, setup, history, timeline } = experiment;
  switch (action) {
    case 'wave':
      return scene.addWave ? '' : 'This scene has no waves.';
    case 'smaller':
    case 'larger':
      if (scene.world.rigids.count === experiment.toFile()?.count && !experiment.isBlank)
        return "Rigid bodies can't be resized.";
      return scene.resize && experiment.toFile()?.count !== 0 ? '' : 'This scene has no bodies to resize.';
    case 'step':
      return setup.physics ? '' : 'Turn on Physics to take a step.';
    case 'undo':
      return history.canUndo ? '' : 'Nothing to undo.';
    case 'redo':
      return history.canRedo ? '' : 'Nothing to redo.';
    case 'rewind':
      return timeline.whyUnavailable;
    default:
      return '';
  }
}
