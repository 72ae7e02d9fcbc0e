/** Asks before a visitor's work is lost. Work that the browser keeps isn't lost by leaving it. */
import type { SceneDefinition, SceneState } from '../../scenes/index.ts';
import { showNotice } from '../notice.ts';
import type { PageContext } from '../page.ts';
import { ask } from './dialog.ts';
import type { Experiment } from './experiment.ts';
import { Keeper } from './keeper.ts';
import type { Setup } from './setup.ts';

export interface LeftWork {
  address: string;
  definition: SceneDefinition;
  setup: Setup;
  state: SceneState;
  slot: string;
  dismissNotice?(): void;
}

/** A page can't hold up the browser's Back and Forward, so it keeps the work that they leave behind. */
let left: LeftWork | undefined;

/** The work that was last left at this address, if any. */
export function takeLeftWork(address: string): LeftWork | undefined {
  const work = left?.address === address ? left : undefined;
  if (work) left = undefined;
  work?.dismissNotice?.();
  return work;
}

export class Guard {
  readonly keeper: Keeper;
  private readonly root: HTMLElement;
  private readonly current: () => Experiment;
  private isGivenUp = false;

  /** Make it after arranging for the experiment to be disposed of on leaving, so that this comes first. */
  constructor(
    context: PageContext,
    exit: HTMLAnchorElement,
    current: () => Experiment,
    address: () => string,
  ) {
    const { root, signal, onLeave, go } = context;
    this.root = root;
    this.current = current;
    this.keeper = new Keeper(context, current);
    const warn = (event: Event): void => {
      if (!this.keeper.isBehind) return;
      event.preventDefault();
      void this.keeper.keep();
    };
    window.addEventListener('beforeunload', warn, { signal });
    exit.addEventListener('click', async (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || !this.keeper.isBehind) return;
      event.preventDefault();
      this.isGivenUp = await this.mayDiscard();
      if (this.isGivenUp && !signal.aborted) go(exit.href);
    });
    // The address differs only if the visitor has gone elsewhere, and not if the page has failed.
    onLeave(() => address() !== location.href && this.leave(address()));
  }

  /** A restart keeps the drawing. `restart` runs at once if there is nothing to ask. */
  beforeRestart(restart: () => void, stay: () => void): void {
    if (!this.current().work.hasUnsavedBodies) restart();
    else {
      const question = 'Start again? What you drew stays, and what was poured goes.';
      void ask(this.root, question, 'Start again').then((yes) => (yes ? restart() : stay()));
    }
  }

  async mayDiscard(): Promise<boolean> {
    if (await this.keeper.keep()) return true;
    return ask(
      this.root,
      "What you made here is not saved, and this browser can't keep it. Leave it behind?",
      'Leave it',
    );
  }

  private leave(address: string): void {
    const experiment = this.current();
    const { definition, setup, work, timeline } = experiment;
    if (!work.isUnsaved || this.isGivenUp) return;
    left?.dismissNotice?.();
    timeline.seek(0);
    const dismissNotice = this.keeper.isFailing
      ? showNotice(
          "What you made is not saved. The browser's Back or Forward returns to it, until you reload.",
        )
      : undefined;
    left = { address, definition, setup, state: experiment.snapshot().state, slot: work.slot, dismissNotice };
  }
}
