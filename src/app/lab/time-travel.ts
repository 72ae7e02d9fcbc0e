/** The lab's answers to Undo, Redo, Rewind and the timeline. Each returns what to tell the visitor, or an empty string. */
import type { Experiment } from './experiment.ts';

/** Seconds for each press of Rewind. */
const STRIDE = 1;

export function undo({ history, work }: Experiment): string {
  const label = history.undo();
  if (label) work.retouch();
  return label ? `Undid ${label}.` : 'Nothing to undo.';
}

export function redo({ history, work }: Experiment): string {
  const label = history.redo();
  if (label) work.retouch();
  return label ? `Redid ${label}.` : 'Nothing to redo.';
}

/** Turning it off returns to the present, so that nothing is lost. */
export function setRecording({ timeline, setup, isBlank }: Experiment, on: boolean): string {
  if (timeline.whyUnavailable) return timeline.whyUnavailable;
  // The address names only what differs from the scene's default.
  setup.rewind = on === isBlank ? undefined : on;
  timeline.seek(0);
  timeline.takeUp();
  return on ? 'The last 10 seconds are kept from now on. Press Rewind again to go back.' : '';
}

/** Pauses a little further back. In a scene that keeps no past, it starts to. */
export function rewind(experiment: Experiment): string {
  return experiment.isRecording
    ? visit(experiment, () => experiment.timeline.rewind(STRIDE))
    : setRecording(experiment, true);
}

/** Pauses so many moments before the present. */
export function seek(experiment: Experiment, back: number): string {
  const { timeline, isRecording } = experiment;
  if (!isRecording) return timeline.whyUnavailable || 'Press Rewind first, to keep the last seconds.';
  return visit(experiment, () => timeline.seek(back));
}

function visit({ timeline, setup }: Experiment, go: () => void): string {
  if (timeline.length === 0) return 'There is nothing to go back to yet.';
  go();
  setup.paused = true;
  return '';
}
