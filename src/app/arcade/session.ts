/** A sitting at one game: its runs, and the way from the start screen through play and pause to the end. */
import type { Game, Result, Rules, Setup, Size, View } from '../../games/game.ts';
import { Input, type Press, STEP } from '../../index.ts';
import type { PageContext } from '../page.ts';
import { Stage } from '../stage.ts';
import { Effects } from './effects.ts';
import { Field } from './field.ts';
import { Screens } from './screens.ts';
import { addToolbar, type Toolbar } from './toolbar.ts';
import { addTouchControls } from './touch-controls.ts';

const PAUSE_CODES = ['KeyP', 'Escape', 'PadStart'];
const PROCEED_CODES = ['Enter', 'NumpadEnter', 'PadStart'];
const NO_INPUT = new Input({}).snapshot();

type Phase = 'loading' | 'start' | 'playing' | 'paused' | 'ended';

interface Run {
  readonly rules: Rules;
  readonly view: View;
  readonly field: Size;
  steps: number;
}

export class Session {
  private phase: Phase = 'loading';
  private run: Run | undefined;
  private readonly context: PageContext;
  private readonly name: string;
  private readonly game: Game;
  private readonly toolbar: Toolbar;
  private readonly field: Field;
  private readonly effects: Effects;
  private readonly stage: Stage;
  private readonly screens: Screens;
  private readonly upright = matchMedia('(orientation: portrait)');

  constructor(context: PageContext, name: string, game: Game) {
    const { root, saves, signal } = context;
    this.context = context;
    this.name = name;
    this.game = game;
    this.toolbar = addToolbar(context, game.title);
    this.field = new Field(context, game.field);
    this.effects = new Effects(game.effects, context.sound, context.reducedMotion);
    this.stage = new Stage(context, {
      bindings: game.bindings,
      background: game.background,
      pointerArea: this.field.element,
      overlay: {
        parent: this.field.room,
        button: this.toolbar.overlayButton,
        open: saves.setting('overlay') ?? false,
        onToggle: (open) => saves.set('overlay', open),
      },
      view: () => this.run?.rules.camera ?? this.run?.field ?? game.field,
      world: () => this.run?.rules.world,
      step: () => this.step(),
      draw: (alpha) => this.draw(alpha),
      onInterrupt: () => this.run?.rules.idle || this.pause(),
      onContextLost: () => this.pause(),
    });
    if (game.touch) addTouchControls(root, game.touch, this.stage.input, signal);
    const best = (): number | undefined => saves.best(name);
    this.screens = new Screens(root, game, context.link(), best, () => this.proceed());
    this.stage.input.intercept = (press): boolean => this.intercept(press);
    this.toolbar.pauseButton.addEventListener('click', () => this.togglePause());
    context.onLeave(() => this.endRun());
  }

  async open(): Promise<void> {
    if (!(await this.beginRun())) return;
    if (this.game.screens === 'own') this.enter('playing');
    else this.enter('start');
    this.stage.start();
  }

  /** Replaces the run, and says whether the page is still open by then. */
  private async beginRun(): Promise<boolean> {
    const { context, game, effects, stage } = this;
    const { seed = Math.floor(Math.random() * 2 ** 32), threads, simd } = context.options;
    const field = this.fieldNow();
    const report: Setup['report'] = {
      event: (name, pitch, strength) => effects.event(name, pitch, strength),
      finish: (result) => this.finish(result),
    };
    const rules = await game.createRules({ seed, report, field, engine: { threads, simd } });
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
        return context.saves.best(name);
      },
      get reducedMotion(): boolean {
        return context.reducedMotion.matches;
      },
      mayFlash: () => effects.mayFlash(),
      tap: (action) => stage.input.tap(action),
    });
    this.run = { rules, view, field, steps: 0 };
    return true;
  }

  private endRun(): void {
    this.run?.view.dispose?.();
    this.run?.rules.dispose?.();
    this.run = undefined;
    this.field.hud.replaceChildren();
  }

  private fieldNow(): Size {
    return (this.upright.matches && this.game.uprightField) || this.game.field;
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.stage.loop.paused = phase === 'paused';
    this.context.root.dataset.phase = phase;
    if (phase === 'start') this.screens.showStart();
    else if (phase === 'paused') this.screens.showPause();
    else this.screens.hide();
  }

  /** What Enter or a tap does on a shared screen. */
  private async proceed(): Promise<void> {
    const turned = this.phase === 'start' && this.run?.field !== this.fieldNow();
    if (this.phase === 'ended' || turned) {
      this.enter('loading');
      // Drops what was pressed for the run before.
      this.stage.input.snapshot();
      if (!(await this.beginRun())) return;
    }
    this.enter('playing');
  }

  private pause(): void {
    if (this.phase === 'playing') this.enter('paused');
  }

  private togglePause(): void {
    if (this.phase === 'paused') this.enter('playing');
    else this.pause();
  }

  private finish(result: Result): void {
    const { game, context } = this;
    if (this.phase === 'ended') return;
    const isRecord = result.ranked && context.saves.submit(this.name, result.score, game.best.better);
    if (game.screens === 'own') return;
    this.enter('ended');
    if (game.screens === 'start') this.screens.showStart({ result, isRecord });
    else this.screens.showEnd({ result, isRecord });
  }

  /** Takes the presses that are the arcade's. In a pause that is all of them, so that none waits to act later. */
  private intercept({ code, key, action }: Press): boolean {
    const { phase } = this;
    // A gamepad fires no event that the app could wake the audio on.
    if (code.startsWith('Pad')) void this.context.sound.wake();
    if (!action && (code === 'KeyM' || key === 'm')) this.toolbar.toggleMute();
    if (code === 'PadSelect') this.toolbar.overlayButton.click();
    if (phase === 'loading') return false;
    // A screen that asks for any key must get these keys too.
    const pausable =
      phase === 'paused' || (phase === 'playing' && (!this.run?.rules.idle || code === 'PadStart'));
    if (pausable && PAUSE_CODES.includes(code)) this.togglePause();
    else if (phase === 'playing') return false;
    else if (PROCEED_CODES.includes(code) || (code === 'PadA' && this.screens.settled)) void this.proceed();
    else if (code === 'PadB' && this.screens.settled) this.context.go(this.context.link());
    else if (phase !== 'paused' && action && this.game.starters?.includes(action)) {
      void this.proceed();
      return false;
    } else return phase === 'paused';
    return true;
  }

  private step(): void {
    const { run, phase } = this;
    // While the next run loads, presses wait for it.
    if (!run || phase === 'loading') return;
    const input = this.stage.input.snapshot();
    if (phase === 'start') return;
    run.rules.step(phase === 'playing' ? input : NO_INPUT);
    run.steps++;
  }

  private draw(alpha: number): void {
    const { run, effects } = this;
    if (!run) return;
    effects.update(performance.now());
    const still = run.steps === 0 || this.phase === 'loading';
    const shown = still ? 1 : alpha;
    this.stage.input.alpha = shown;
    run.view.draw(shown, Math.max(0, run.steps - 1 + shown) * STEP);
    this.field.showEffects(effects.shake, effects.flash);
    this.context.root.classList.toggle('idle', run.rules.idle === true);
  }
}
