/** The start, pause and end screens that the games share. */

import { addElement } from '../../dom/elements.ts';
import type { Game, Result } from '../../games/game.ts';

/** A tap that begins this soon after a run ends, in ms, was still meant for the game. */
const AFTERMATH_MS = 500;

const ARCADE_HELP = [
  { keys: ['P'], does: 'Pause' },
  { keys: ['M'], does: 'Sound' },
  { keys: ['O'], does: 'Frame statistics' },
];

export interface Outcome {
  readonly result: Result;
  readonly isRecord: boolean;
}

export class Screens {
  private readonly element: HTMLElement;
  private readonly game: Game;
  private readonly menuLink: string;
  private readonly best: () => number | undefined;
  private tapsFrom = 0;
  private tapBegan = false;

  /** `proceed` is what a tap or a click on a screen does, anywhere but on its link to the menu. */
  constructor(
    parent: HTMLElement,
    game: Game,
    menuLink: string,
    best: () => number | undefined,
    proceed: () => void,
  ) {
    this.element = addElement(parent, 'div', 'screen');
    this.element.ariaLive = 'polite';
    this.game = game;
    this.menuLink = menuLink;
    this.best = best;
    this.element.addEventListener('pointerdown', (event) => {
      this.tapBegan = this.settled || (event.target as Element).matches('.button');
    });
    this.element.addEventListener('click', (event) => {
      // The tap that ended a run clicks on whatever has appeared under it. A key's click has no detail.
      if (!this.tapBegan && event.detail > 0) event.preventDefault();
      else if (!(event.target as Element).closest('a')) proceed();
    });
  }

  /** False just after a run has ended, while the player may still be tapping or firing. */
  get settled(): boolean {
    return performance.now() >= this.tapsFrom;
  }

  hide(): void {
    this.element.replaceChildren();
    this.tapBegan = false;
    this.tapsFrom = 0;
  }

  showStart(outcome?: Outcome): void {
    const panel = this.open(this.game.title);
    if (outcome) {
      addElement(panel, 'p', 'verdict', outcome.result.title);
      this.addOutcome(panel, outcome);
    } else {
      addElement(panel, 'p', 'goal', this.game.goal);
      this.addBest(panel);
    }
    this.addHelp(panel);
    this.addChoices(panel, 'Play', 'Press Enter or tap to start');
  }

  showPause(): void {
    const panel = this.open('Paused');
    this.addHelp(panel);
    this.addChoices(panel, 'Resume', 'Press Enter or tap to go on');
  }

  showEnd(outcome: Outcome): void {
    const panel = this.open(outcome.result.title);
    this.addOutcome(panel, outcome);
    this.addHelp(panel);
    this.addChoices(panel, 'Play again', 'Press Enter or tap for another go');
  }

  private open(heading: string): HTMLElement {
    this.hide();
    const panel = addElement(this.element, 'section', 'panel');
    addElement(panel, 'h2', '', heading);
    return panel;
  }

  private addOutcome(panel: HTMLElement, { result, isRecord }: Outcome): void {
    this.tapsFrom = performance.now() + AFTERMATH_MS;
    addElement(panel, 'p', 'score', this.game.best.format(result.score));
    if (result.detail) addElement(panel, 'p', 'goal', result.detail);
    if (isRecord) addElement(panel, 'p', 'record', 'New best!');
    else if (result.ranked) this.addBest(panel);
    else addElement(panel, 'p', 'best', "This run doesn't count towards your best.");
  }

  private addBest(panel: HTMLElement): void {
    const best = this.best();
    if (best !== undefined) addElement(panel, 'p', 'best', `Best: ${this.game.best.format(best)}`);
  }

  private addHelp(panel: HTMLElement): void {
    const list = addElement(panel, 'dl', 'help');
    for (const { keys, does } of [...this.game.help, ...ARCADE_HELP]) {
      const row = addElement(list, 'div', '');
      const term = addElement(row, 'dt', '');
      for (const key of keys) addElement(term, 'kbd', '', key);
      addElement(row, 'dd', '', does);
    }
  }

  private addChoices(panel: HTMLElement, label: string, prompt: string): void {
    const choices = addElement(panel, 'div', 'choices');
    addElement(choices, 'button', 'button primary', label);
    addElement(choices, 'a', 'button', 'Menu').href = this.menuLink;
    addElement(panel, 'p', 'prompt', prompt);
  }
}
