/** A visit to one game: its runs, and the way from the start screen through play and pause to the end. */
import { addElement } from '../../dom/elements.ts';
import type { Command, Game, Result, Rules, Setup, Size, Variant } from '../../games/game.ts';
import { Input, type Press } from '../../index.ts';
import { parseChoice } from '../../scenes/options.ts';
import type { PageContext } from '../page.ts';
import { bestKey } from '../saves.ts';
import { Stage } from '../stage.ts';
import { Effects } from './effects.ts';
import { Field } from './field.ts';
import { PressGuard } from './press-guard.ts';
import { Run } from './run.ts';
import { Screens } from './screens.ts';
import { addToolbar, releaseFocus, type Toolbar } from './toolbar.ts';
import { addTouchControls } from './touch-controls.ts';

const PAUSE_CODES = ['KeyP', 'Escape', 'PadStart'];
const PROCEED_CODES = ['Enter', 'NumpadEnter', 'PadStart', 'PadA'];
const NO_INPUT = new Input({}).snapshot();

type Phase = 'loading' | 'start' | 'playing' | 'paused' | 'ended';

function findVariant({ variants }: Game, name: string | null): Variant | undefined {
  if (!variants || name === null) return variants?.[0];
  const names = variants.map((variant) => variant.name);
  return variants[names.indexOf(parseChoice('mode', name, names))];
}

export class Session {
  private phase: Phase = 'loading';
  private run: Run | undefined;
  /** Of this run, and of the next. */
  private variant: Variant | undefined;
  private readonly context: PageContext;
  private readonly name: string;
  private readonly game: Game;
  private readonly toolbar: Toolbar;
  private readonly field: Field;
  private readonly effects: Effects;
  private readonly stage: Stage;
  private readonly screens: Screens;
  private readonly showCharges: (rules: Rules) => void;
  private readonly guard = new PressGuard();
  private readonly upright = matchMedia('(orientation: portrait)');

  constructor(context: PageContext, name: string, game: Game) {
    const { root, saves, signal } = context;
    this.context = context;
    this.name = name;
    this.game = game;
    this.variant = findVariant(game, context.query.get('mode'));
    this.toolbar = addToolbar(context, game, {
      tap: (action) => this.stage.input.tap(action),
      offers: (command) => this.offers(command),
      allows: (command) => this.allows(command),
      canPause: () => this.isUnderWay,
      handOver: (event) => this.handOver(event),
    });
    this.field = new Field(context, game.field);
    this.effects = new Effects(game.effects, context.sound, context.reducedMotion);
    this.stage = new Stage(context, {
      bindings: game.bindings,
      background: game.background,
      pointerArea: this.field.element,
      overlay: {
        parent: addElement(root, 'div', 'gauges'),
        button: this.toolbar.overlayButton,
        open: saves.setting('overlay') ?? false,
        onToggle: (open) => saves.set('overlay', open),
        canSleep: () => false,
      },
      view: () => this.run?.rules.camera ?? this.run?.field ?? game.field,
      world: () => this.run?.rules.world,
      step: () => this.step(),
      draw: (alpha) => this.draw(alpha),
      onInterrupt: () => this.interrupt(),
      onContextLost: () => this.pause(),
    });
    this.stage.overlay.element.style.position = 'static';
    this.screens = new Screens(root, {
      game,
      guard: this.guard,
      menuLink: context.link(),
      best: (mode) => saves.best(bestKey(name, mode)),
      offered: (place) =>
        (game.commands ?? []).filter((command) => command.place === place && this.offers(command)),
      choose: (command) => this.choose(command),
      variant: () => this.variant,
      switchTo: (variant) => void this.leaveScreen(variant),
      address: () => new URL(`?play=${name}&mode=${this.variant?.name}`, location.href).href,
      proceed: () => this.proceed(),
    });
    this.showCharges = addTouchControls(root, game.touch ?? {}, this.stage.input, signal);
    this.stage.input.intercept = (press): boolean => this.intercept(press);
    this.toolbar.pauseButton.addEventListener('click', () => this.togglePause());
    this.toolbar.backLink.addEventListener('click', (event) => {
      // A finger may have slipped, so it leaves by way of the pause screen.
      if (!this.inPlay || !root.classList.contains('touch')) return;
      event.preventDefault();
      this.pause();
    });
    this.upright.addEventListener('change', () => this.interrupt(), { signal });
    context.onLeave(() => this.endRun());
  }

  async open(): Promise<void> {
    if (!(await this.beginRun())) return;
    this.enter(this.game.screens === 'own' ? 'playing' : 'start');
    if (!this.inPlay) this.guard.raise();
    this.stage.start();
  }

  private get inPlay(): boolean {
    return this.phase === 'playing' && !this.run?.rules.idle;
  }

  private get isUnderWay(): boolean {
    return this.phase === 'playing' || this.phase === 'paused';
  }

  /** The command that started the run, if that has a mode. */
  private get modeCommand(): Command | undefined {
    const mode = this.run?.rules.mode;
    return mode === undefined ? undefined : this.game.commands?.find((command) => command.mode === mode);
  }

  /** Replaces the run, and says whether the page is still open by then. */
  private async beginRun(): Promise<boolean> {
    const { context, game, effects, stage } = this;
    const { seed = Math.floor(Math.random() * 2 ** 32), threads, simd } = context.options;
    const field = this.fieldNow();
    const variant = this.variant?.name;
    const report: Setup['report'] = {
      event: (name, pitch, strength) => effects.event(name, pitch, strength),
      finish: (result) => this.finish(result),
    };
    const rules = await game.createRules({ seed, report, field, variant, engine: { threads, simd } });
    if (context.signal.aborted) {
      rules.dispose?.();
      return false;
    }
    this.endRun();
    this.field.fit(field);
    const { name } = this;
    const view = game.createView(rules, {
      renderer: stage.renderer,
      hud: this.field.hud,
      field,
      get best(): number | undefined {
        return context.saves.best(bestKey(name, rules.mode));
      },
      menuLink: context.link(),
      lessons: context.saves.lessons(name),
      get reducedMotion(): boolean {
        return context.reducedMotion.matches;
      },
      mayFlash: () => effects.mayFlash(),
      tap: (action) => stage.input.tap(action),
    });
    this.run = new Run(rules, view, field, (score) =>
      context.saves.submit(bestKey(name, rules.mode), score, game.best.better),
    );
    return true;
  }

  private endRun(): void {
    this.run?.dispose();
    this.run = undefined;
    this.field.hud.replaceChildren();
  }

  private fieldNow(): Size {
    return (this.upright.matches && this.game.uprightField) || this.game.field;
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.stage.loop.paused = phase === 'paused';
    this.stage.loop.idle = phase === 'start' || phase === 'loading';
    this.context.root.dataset.phase = phase;
    this.guard.lower();
    if (phase === 'playing') releaseFocus();
    if (phase === 'start') this.screens.showStart();
    else if (phase === 'paused') this.screens.showPause(this.run?.field ?? this.game.field);
    else this.screens.hide();
  }

  /** What Enter or a tap does on a shared screen. After a run of some mode, that is another of the same. */
  private proceed(): void {
    const again = this.phase === 'ended' && this.modeCommand;
    if (again) this.choose(again);
    else void this.leaveScreen();
  }

  private async leaveScreen(variant: Variant | undefined = this.variant): Promise<void> {
    // Drops what was pressed on the screen. What is still held goes on counting.
    this.stage.input.snapshot();
    const turned = this.phase === 'start' && this.run?.field !== this.fieldNow();
    if (this.phase === 'ended' || turned || variant !== this.variant) {
      this.variant = variant;
      this.enter('loading');
      if (!(await this.beginRun())) return;
    }
    this.enter('playing');
  }

  private pause(): void {
    if (this.phase === 'playing') this.enter('paused');
  }

  private interrupt(): void {
    if (this.inPlay) this.pause();
  }

  private togglePause(): void {
    if (this.phase === 'paused') this.proceed();
    else this.pause();
  }

  private finish(result: Result): void {
    const { screens } = this.game;
    if (this.phase === 'ended' || !this.run) return;
    const outcome = {
      result,
      isRecord: this.run.finish(result),
      kept: this.run.kept,
      again: this.modeCommand,
    };
    if (screens === 'own') return;
    this.enter('ended');
    if (screens === 'start') this.screens.showStart(outcome);
    else this.screens.showEnd(outcome);
  }

  /** Takes the presses that are the arcade's, and those that came too late for the screen that they were meant for. */
  private intercept(press: Press): boolean {
    const { code, key, action } = press;
    // A gamepad fires no event that the app could wake the audio on.
    if (code.startsWith('Pad')) void this.context.sound.wake();
    if (!action && (code === 'KeyM' || key === 'm')) this.toolbar.toggleMute();
    if (code === 'PadSelect') this.toolbar.overlayButton.click();
    if (this.phase === 'loading') return false;
    const admitted = this.guard.admits(press);
    // A screen that asks for any key must get these keys too.
    const pausable =
      this.phase === 'paused' || this.inPlay || (this.phase === 'playing' && code === 'PadStart');
    if (pausable && PAUSE_CODES.includes(code)) {
      this.togglePause();
      return true;
    }
    if (admitted && this.phase !== 'playing' && this.answerScreen(code)) return true;
    const command = this.game.commands?.find((each) => each.action === action && this.offers(each));
    if (admitted && command) return !this.allows(command) || this.answerCommand(command);
    if (this.phase !== 'playing') return false;
    if (this.inPlay && action) releaseFocus();
    return !admitted;
  }

  /** Says whether the press is used up. One that isn't is held, so that it counts once play goes on. */
  private answerScreen(code: string): boolean {
    const variant = this.phase !== 'paused' && this.game.variants?.find(({ codes }) => codes.includes(code));
    if (variant) void this.leaveScreen(variant);
    else if (code === 'PadB') this.context.go(this.context.link());
    else if (PROCEED_CODES.includes(code)) this.proceed();
    else return false;
    return true;
  }

  /** Asks first if `command` would end a run with points, and says whether it did. Otherwise play goes on, to take it. */
  private answerCommand(command: Command): boolean {
    const { run, screens, phase } = this;
    const score = (this.isUnderWay && run?.rules.score) || 0;
    const isChosen = screens.question
      ? screens.question === command
      : command.place === 'pause' && phase === 'paused';
    if (run && score > 0 && command.startsRun && !isChosen && !command.addsToRun?.(run.rules)) {
      this.enter('paused');
      screens.showQuestion(command, score, run.rules.points !== undefined);
      return true;
    }
    if (phase !== 'playing') void this.leaveScreen();
    return false;
  }

  private offers({ place, when }: Command): boolean {
    if (place === 'start' && this.phase !== 'start' && this.phase !== 'ended') return false;
    return !when || (this.run !== undefined && when(this.run.rules));
  }

  private allows({ can }: Command): boolean {
    const rules = this.run?.rules;
    return !rules || !this.isUnderWay || (!rules.idle && (!can || can(rules)));
  }

  private handOver({ code, key }: KeyboardEvent): boolean {
    const { input } = this.stage;
    if (!this.inPlay || !input.actionOf(code, key)) return false;
    input.press(code, key);
    return true;
  }

  /** A screen's button for a command, which the screen has admitted already. */
  private choose({ action }: Command): void {
    this.guard.lower();
    this.stage.input.tap(action);
  }

  private step(): void {
    const { run, phase } = this;
    // While the next run loads, presses wait for it.
    if (!run || phase === 'loading') return;
    const input = this.stage.input.snapshot();
    if (phase === 'start') return;
    const { screen } = run.rules;
    run.step(phase === 'playing' ? input : NO_INPUT);
    if (run.rules.screen === screen) return;
    releaseFocus();
    if (run.rules.idle) this.guard.raise();
    else this.guard.lower();
  }

  private draw(alpha: number): void {
    const { run, effects } = this;
    if (!run) return;
    effects.update(performance.now());
    const shown = run.begun && this.phase !== 'loading' ? alpha : 1;
    this.stage.input.alpha = shown;
    run.draw(shown);
    this.field.showEffects(effects.shake, effects.flash);
    this.toolbar.update();
    this.showCharges(run.rules);
    this.screens.update();
    const { classList } = this.context.root;
    classList.toggle('idle', this.game.screens === 'own' && run.rules.idle === true);
    classList.toggle('guarded', this.guard.up);
  }
}
