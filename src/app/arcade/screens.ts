/** The start, pause and end screens that the games share. */

import { addElement } from '../../dom/elements.ts';
import type { Command, Game, Help, Result, Size, Variant } from '../../games/game.ts';
import type { PressGuard } from './press-guard.ts';
import './screens.css';
import { addShare } from './share.ts';

const ARCADE_HELP = [
  { keys: ['P'], does: 'Pause' },
  { keys: ['M'], does: 'Sound' },
  { keys: ['O'], does: 'Frame statistics' },
];
const TAP = { code: 'Pointer', key: '' };

export interface Outcome {
  readonly result: Result;
  readonly isRecord: boolean;
  /** The ranked points of the run that this one replaced, if it isn't ranked itself. */
  readonly kept: number;
  /** The command that starts such a run again, if it had a mode. */
  readonly again: Command | undefined;
}

export interface ScreensOptions {
  readonly game: Game;
  readonly guard: PressGuard;
  readonly menuLink: string;
  best(mode?: string): number | undefined;
  /** The commands that a screen has buttons for now, and what such a button does. */
  offered(place: Command['place']): readonly Command[];
  choose(command: Command): void;
  /** The run's variant, what the button of another does, and the address that opens this one. */
  variant(): Variant | undefined;
  switchTo(variant: Variant): void;
  address(): string;
  /** What a tap or a click on a screen does, anywhere but on its other choices. */
  proceed(): void;
}

export class Screens {
  /** The command that is being asked about. */
  question: Command | undefined;
  private readonly element: HTMLElement;
  private readonly options: ScreensOptions;
  private choices: HTMLElement | undefined;
  private tapAdmitted = false;

  constructor(parent: HTMLElement, options: ScreensOptions) {
    this.element = addElement(parent, 'div', 'screen');
    this.element.ariaLive = 'polite';
    this.options = options;
    this.element.addEventListener('pointerdown', () => {
      this.tapAdmitted = options.guard.admits(TAP);
    });
    // A tap that began before the screen opened still clicks on it. A key's click has no detail.
    const refuseStale = (event: MouseEvent): void => {
      if (this.tapAdmitted || event.detail === 0) return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.element.addEventListener('click', refuseStale, { capture: true });
    this.element.addEventListener('click', (event) => {
      if (!(event.target as Element).closest('.second')) options.proceed();
    });
  }

  /** Call once a frame. The choices look and read as disabled while a tap would be refused. */
  update(): void {
    const disabled = String(this.options.guard.up);
    if (this.choices && this.choices.ariaDisabled !== disabled) this.choices.ariaDisabled = disabled;
  }

  hide(): void {
    this.element.replaceChildren();
    this.choices = undefined;
    this.question = undefined;
    this.tapAdmitted = false;
  }

  showStart(outcome?: Outcome): void {
    const { title, goal, field, uprightField } = this.options.game;
    const { variants = [] } = this.options.game;
    const variant = this.options.variant();
    const panel = this.open(variant?.mode ? variant.label : title);
    const again = outcome?.again;
    const others = this.options.offered('start').filter((command) => command !== again);
    if (outcome) {
      addElement(panel, 'p', 'verdict', outcome.result.title);
      this.addOutcome(panel, outcome);
    } else {
      addElement(panel, 'p', 'goal', variant?.goal ?? goal);
      this.addBest(panel, undefined);
      for (const mode of new Set([...others, ...variants].map((other) => other.mode)))
        if (mode) this.addBest(panel, mode);
    }
    this.addHelp(panel, !outcome);
    if (!uprightField) this.addTurningHint(panel, field);
    if (again) this.addChoices(panel, `${again.label} again`, 'Press Enter or tap for another go', others);
    else this.addChoices(panel, 'Play', 'Press Enter or tap to start', [...others, ...this.otherVariants]);
  }

  /** `field` is the run's, which keeps its shape when the phone is turned. */
  showPause(field: Size): void {
    const panel = this.open('Paused');
    this.addHelp(panel, true);
    this.addTurningHint(panel, field);
    this.addChoices(panel, 'Resume', 'Press Enter or tap to go on', this.options.offered('pause'));
  }

  /** A pause that asks whether `command` was meant, as it would end a run with `points`. */
  showQuestion(command: Command, points: number, isRanked: boolean): void {
    const { label, key } = command;
    const panel = this.open(`${label}?`);
    this.question = command;
    const score = this.options.game.best.format(points);
    addElement(
      panel,
      'p',
      'goal',
      `That ends this run at ${score}${isRanked ? ', which still counts towards your best' : ''}.`,
    );
    this.addCommand(this.openChoices(panel, 'Resume', `Press Enter to go on, or ${key} again`), command);
  }

  showEnd(outcome: Outcome): void {
    const panel = this.open(outcome.result.title);
    this.addOutcome(panel, outcome);
    const { share } = outcome.result;
    if (share) addShare(panel, `${share} ${this.options.address()}`);
    else this.addHelp(panel, false);
    this.addChoices(panel, 'Play again', 'Press Enter or tap for another go', this.otherVariants);
  }

  private get otherVariants(): Variant[] {
    return this.options.game.variants?.filter((variant) => variant !== this.options.variant()) ?? [];
  }

  private open(heading: string): HTMLElement {
    this.hide();
    this.options.guard.raise();
    const panel = addElement(this.element, 'section', 'panel');
    addElement(panel, 'h2', '', heading);
    return panel;
  }

  private addOutcome(panel: HTMLElement, { result, isRecord, kept, again }: Outcome): void {
    const { format } = this.options.game.best;
    addElement(panel, 'p', 'score', format(result.score));
    if (result.detail) addElement(panel, 'p', 'goal', result.detail);
    if (isRecord) addElement(panel, 'p', 'record', 'New best!');
    else if (result.ranked) this.addBest(panel, (again ?? this.options.variant())?.mode);
    else if (kept > 0)
      addElement(
        panel,
        'p',
        'best',
        `The run before, at ${format(kept)}, still counts towards your best. This one doesn't.`,
      );
    else addElement(panel, 'p', 'best', "This run doesn't count towards your best.");
  }

  private addBest(panel: HTMLElement, mode: string | undefined): void {
    const { game } = this.options;
    const best = this.options.best(mode);
    const name =
      mode && [...(game.commands ?? []), ...(game.variants ?? [])].find((way) => way.mode === mode)?.label;
    if (best !== undefined)
      addElement(panel, 'p', 'best', `${name ? `${name} best` : 'Best'}: ${game.best.format(best)}`);
  }

  /** The style sheet shows it only while the phone is held the other way. */
  private addTurningHint(panel: HTMLElement, field: Size): void {
    const way =
      field === this.options.game.uprightField ? 'upright' : field.width > field.height && 'sideways';
    if (way)
      addElement(panel, 'p', `turn turn-${way} for-touch`, `Turn your phone ${way} for a larger field.`);
  }

  /** A phone has no room for instructions under a result. */
  private addHelp(panel: HTMLElement, forTouchToo: boolean): void {
    const add = (className: string, lines: readonly Help[]): void => {
      const list = addElement(panel, 'dl', `help ${className}`);
      for (const { keys, does, variant } of lines) {
        if (variant && variant !== this.options.variant()?.name) continue;
        const row = addElement(list, 'div', '');
        const term = addElement(row, 'dt', '');
        for (const key of keys) addElement(term, 'kbd', '', key);
        addElement(row, 'dd', '', does);
      }
    };
    add('for-keys', [...this.options.game.help, ...ARCADE_HELP]);
    if (forTouchToo) add('for-touch', this.options.game.touchHelp);
  }

  private addChoices(
    panel: HTMLElement,
    label: string,
    prompt: string,
    others: readonly (Command | Variant)[],
  ): void {
    const keys = others
      .map(({ key, label }, k) => `, ${k === others.length - 1 ? 'or ' : ''}${key} for ${label}`)
      .join('');
    const choices = this.openChoices(panel, label, prompt + keys);
    for (const command of others) this.addCommand(choices, command);
    addElement(choices, 'a', 'button second', 'Menu').href = this.options.menuLink;
  }

  private addCommand(choices: HTMLElement, command: Command | Variant): void {
    addElement(choices, 'button', 'button second', command.label).addEventListener('click', () =>
      'action' in command ? this.options.choose(command) : this.options.switchTo(command),
    );
  }

  private openChoices(panel: HTMLElement, label: string, prompt: string): HTMLElement {
    const choices = addElement(panel, 'div', 'choices');
    choices.role = 'group';
    addElement(choices, 'button', 'button primary', label);
    addElement(panel, 'p', 'prompt for-keys', prompt);
    this.choices = choices;
    this.update();
    return choices;
  }
}
