/** The lab's answers to Undo, Rewind and the timeline. Each returns what to tell the visitor, or an empty string. */
import type { Experiment } from './experiment.ts';

export function undo({ history }: Experiment): string {
  return history.undo() ? '' : history.whyUnavailable || 'Nothing to undo.';
}

export function toggleRewind({ history, setup, isRecording, isBlank }: Experiment): string {
  if (history.whyUnavailable) return history.whyUnavailable;
  // The address names only what differs from the scene's default.
  setup.rewind = isRecording === isBlank ? !isBlank : undefined;
  history.forget();
  return isRecording ? 'Rewind is off.' : 'Rewind is on. Drag the timeline back.';
}

/** Pauses so many moments before the present. */
export function seek({ history, setup, isRecording }: Experiment, back: number): string {
  if (!isRecording) return history.whyUnavailable || 'Turn on Rewind first.';
  history.seek(back);
  setup.paused = true;
  return '';
}
