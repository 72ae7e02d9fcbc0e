/** Keeps unsaved work in the browser as it is made. It doesn't wait for the page to close, which a phone never announces. */
import { countBodies, drawingOf, encodeSandbox } from '../../scenes/index.ts';
import { showNotice } from '../notice.ts';
import type { PageContext } from '../page.ts';
import type { Experiment } from './experiment.ts';
import { dropFromShelf, shelve } from './shelf.ts';

/** In ms: the wait after an action, and the time between copies of a running scene. */
const SOON_MS = 250;
const EVERY_MS = 3000;
/** A larger scene is kept only after an action, as a copy of it holds up a frame. */
const MAX_RUNNING_BODIES = 20_000;

export class Keeper {
  /** Whether the last try failed. */
  isFailing = false;
  private readonly current: () => Experiment;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** What storage is known to hold. */
  private held = { slot: '', edition: -1, mark: '' };
  private dismissNotice: (() => void) | undefined;

  /** Make it after arranging for the experiment to be disposed of on leaving, so that its last copy comes first. */
  constructor({ signal, onLeave }: PageContext, current: () => Experiment) {
    this.current = current;
    const beat = setInterval(() => {
      if (countBodies(current().scene.world) <= MAX_RUNNING_BODIES) void this.keep();
    }, EVERY_MS);
    document.addEventListener('visibilitychange', () => document.hidden && void this.keep(), { signal });
    window.addEventListener('pagehide', () => void this.keep(), { signal });
    onLeave(() => {
      clearInterval(beat);
      void this.keep();
    });
  }

  /** Whether closing the page now would lose an action. */
  get isBehind(): boolean {
    const { work, history } = this.current();
    return (
      work.isUnsaved &&
      (this.isFailing || this.held.slot !== work.slot || this.held.edition !== history.edition)
    );
  }

  keepSoon(): void {
    if (this.isBehind) this.timer ??= setTimeout(() => void this.keep(), SOON_MS);
  }

  /** Resolves to whether nothing is left that is in neither a file nor storage. */
  async keep(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const experiment = this.current();
    const { work, history, setup, title, timeline } = experiment;
    const { slot } = work;
    // What was kept before a save must not stay behind the file.
    if (!work.isUnsaved && this.held.slot !== slot) return true;
    const { edition } = history;
    const steps = timeline.visit?.present.state.steps ?? experiment.steps;
    const mark = [slot, edition, steps, setup.paused, setup.x, setup.y, setup.zoom].join();
    if (mark === this.held.mark) return true;
    try {
      const state = experiment.toState(timeline.visit?.present);
      const { count, file, sandbox } = state;
      const about = {
        slot,
        stress: setup.stress,
        title,
        time: Date.now(),
        count,
        drawing: drawingOf(sandbox),
      };
      await shelve({ ...about, width: file.width, height: file.height }, encodeSandbox(state));
      if (work.replaces) await dropFromShelf(work.replaces);
      work.replaces = undefined;
    } catch (cause) {
      if (!this.isFailing) this.dismissNotice = showNotice(explain(cause));
      this.isFailing = true;
      return !work.isUnsaved;
    }
    this.held = { slot, edition, mark };
    this.isFailing = false;
    this.dismissNotice?.();
    return true;
  }
}

function explain(cause: unknown): string {
  const reason =
    cause instanceof RangeError
      ? 'it is too large'
      : `this browser's storage is ${(cause as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'blocked'}`;
  return `Your work can't be kept, as ${reason}. To keep it, choose Save everything under Save and share.`;
}
