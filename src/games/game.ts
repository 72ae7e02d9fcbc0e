/**
 * What the arcade asks of a game. A game is a folder whose index.ts default-exports a `Game`.
 * Its rules are seeded and know no DOM, so a test can play them to the end. Its view only reads them.
 * The loop, input, sound, saves and pausing are the arcade's. The folder `tag` is a small example.
 */
import type { Bindings, InputSnapshot, Renderer, World } from '../index.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** How a run ended. */
export interface Result {
  /** The end screen's heading, such as "Game over" or "Congratulations". */
  readonly title: string;
  /** A line to go under the score. */
  readonly detail?: string;
  readonly score: number;
  /** False keeps the score out of the saved best, as for a flood. */
  readonly ranked: boolean;
  /** A line of text that the end screen offers to share. The arcade adds the address. */
  readonly share?: string;
}

/** The rules' only way out. */
export interface Report<Event extends string = string> {
  /**
   * Something happened. `pitch` multiplies the frequency of its sound, and `strength` its volume, shake and
   * flash; both default to 1. Thousands a step are fine: the arcade merges each step's events of one name.
   */
  event(name: Event, pitch?: number, strength?: number): void;
  /** The run is over; later calls are ignored. Steps go on, without input, so that the field can play out behind the end screen. */
  finish(result: Result): void;
}

export interface Setup<Event extends string = string> {
  readonly seed: number;
  readonly report: Report<Event>;
  /** The game's `field`, or its `uprightField` on an upright screen. */
  readonly field: Size;
  /** The name of the one of the game's `variants` to play. Default: the first. */
  readonly variant?: string;
  /** To spread into the options of `World.create`. */
  readonly engine: { readonly threads?: number; readonly simd?: boolean };
}

/** One run. It is drawn behind the start screen, first stepped when play starts, and replaced for the next. */
export interface Rules<Action extends string = string> {
  /** Advances 1/60 s. */
  step(input: InputSnapshot<Action>): void;
  /** For the overlay. It may be replaced during a run. */
  readonly world?: World;
  /** The part of the world to show, read each frame. Keep the field's proportions. Default: the field. */
  readonly camera?: Size & { readonly x?: number; readonly y?: number };
  /** True while there is nothing to steer or to pause, as on a welcome screen or after the fatal hit. */
  readonly idle?: boolean;
  /** For a game with its own screens: the one that shows. An idle one has no pad, and is kept from late presses. */
  readonly screen?: string;
  /** The ranked points so far, which count however the run ends. Undefined in a run that isn't ranked. */
  readonly points?: number;
  /** The points so far, ranked or not. The arcade asks before a command throws them away. */
  readonly score?: number;
  /** A way to play that has a best of its own. Undefined in the ordinary game. */
  readonly mode?: string;
  dispose?(): void;
}

/** What a game has taught this player, by names of its own choosing. It is saved with the scores. */
export interface Lessons {
  has(name: string): boolean;
  add(name: string): void;
}

export interface ViewContext {
  /** Between `begin` and `end`, with its camera set, whenever `draw` runs. */
  readonly renderer: Renderer;
  /**
   * An empty layer over the canvas, for text. One CSS pixel in it is one unit of the field, whatever the camera
   * shows. Its `--scale` is screen pixels for each unit: `max(20px, 12px / var(--scale))` stays legible on a phone.
   * A press on it counts as a press on the field.
   */
  readonly hud: HTMLElement;
  readonly field: Size;
  /** The saved best of the run's mode. Like `reducedMotion`, it is always current. */
  readonly best: number | undefined;
  readonly lessons: Lessons;
  /** The address of the menu, for a link on a game's own screens. */
  readonly menuLink: string;
  /** When true, leave out motion and blinking that are only decoration. */
  readonly reducedMotion: boolean;
  /** Ask before drawing a large flash. It allows at most three a second, and none with reduced motion. */
  mayFlash(): boolean;
  /** Taps an action, so that a button in the HUD can work by keyboard too. */
  tap(action: string): void;
}

export interface View {
  /** `seconds` is the run's simulated time at this frame, for animation. It stands still in a pause. */
  draw(alpha: number, seconds: number): void;
  /** Frees the layers that the view made. The arcade empties the HUD. */
  dispose?(): void;
}

/** What the arcade does about an event. */
export interface Effect {
  /** ZzFX parameters: volume, randomness, frequency, attack, sustain, release, shape, and so on. */
  readonly sound?: readonly number[];
  /** How far the field shakes, in field units. */
  readonly shake?: number;
  /** The opacity of a white flash over the field, from 0 to 1. */
  readonly flash?: number;
}

/** On-screen controls for touch. A game that is played by pointer alone has none. */
export interface TouchControls<Action extends string = string, R = Rules<Action>> {
  readonly pad?: Readonly<Partial<Record<'left' | 'right' | 'up' | 'down', Action>>>;
  /** Lets a thumb hold two directions at once, and none in the middle. */
  readonly diagonals?: boolean;
  /** The first is the largest, and nearest the thumb. */
  readonly buttons?: readonly TouchButton<Action, R>[];
}

export interface TouchButton<Action extends string = string, R = Rules<Action>> {
  readonly action: Action;
  readonly label: string;
  /** For an action that must be earned: from 0 to 1, when it is ready. It shows as a ring round the button. */
  charge?(rules: R): number;
}

/** A button in the arcade's bar or on one of its screens, for an action that is too rare or too drastic to lie under a thumb. */
export interface Command<Action extends string = string, R = Rules<Action>> {
  readonly action: Action;
  readonly label: string;
  /** The key that does the same. */
  readonly key: string;
  /** Whether it is offered now. Default: always. */
  when?(rules: R): boolean;
  /** Whether it would do anything to a run that isn't idle. If not, its button looks disabled. Default: always. */
  can?(rules: R): boolean;
  /** It begins another kind of run, also from the start and end screens. In a run with points, the arcade asks first. */
  readonly startsRun?: boolean;
  /** Whether such a command would now only add to the run, so that there is nothing to ask. */
  addsToRun?(rules: R): boolean;
  /** Where its button is. Default: the bar. A command of the start screen works only there. */
  readonly place?: 'start' | 'pause';
  /** The `mode` of the run that it starts, whose best the start screen then shows too, and which it offers again after such a run. */
  readonly mode?: string;
}

/** A way to play that has rules of its own. The start and end screens offer it, and `&mode=NAME` opens it. */
export interface Variant {
  readonly name: string;
  readonly label: string;
  /** The key that chooses it there, as it is shown, and all the codes that do. */
  readonly key: string;
  readonly codes: readonly string[];
  /** The `mode` of its runs, under which their best is kept. */
  readonly mode?: string;
  /** In place of the game's. */
  readonly goal?: string;
}

/** A line of instructions: `{ keys: ['←', '→'], does: 'Move' }`. */
export interface Help {
  readonly keys: readonly string[];
  readonly does: string;
  /** The name of the only variant that it is for. */
  readonly variant?: string;
}

export interface Game<Action extends string = string, Event extends string = string, R = Rules<Action>> {
  readonly title: string;
  /** One sentence for the start screen: what to do. */
  readonly goal: string;
  /** Scaled to fit the window. Nothing is drawn outside it. */
  readonly field: Size;
  /** Used instead for a run that begins on an upright screen. */
  readonly uprightField?: Size;
  /** The colour that each frame is cleared to, as 0xRRGGBB. */
  readonly background: number;
  /** The arcade keeps P, Escape and PadStart (pause), M (mute), and O and PadSelect (overlay) for itself. */
  readonly bindings: Bindings<Action>;
  /** The controls, as the shared screens list them for a keyboard and for touch. */
  readonly help: readonly Help[];
  readonly touchHelp: readonly Help[];
  readonly commands?: readonly Command<Action, R>[];
  /** The first is the ordinary game. */
  readonly variants?: readonly Variant[];
  readonly touch?: TouchControls<Action, R>;
  readonly effects: Readonly<Record<Event, Effect>>;
  /** Which scores are better, and how one reads: "1,200 points". */
  readonly best: { readonly better: 'higher' | 'lower'; format(score: number): string };
  /**
   * What `finish` leads to. 'end' (the default) is an end screen; 'start' is the start screen, with the result.
   * With 'own' the arcade shows neither screen: one `Rules` runs from the moment the page opens, always gets
   * the input, and may finish many times.
   */
  readonly screens?: 'end' | 'start' | 'own';
  createRules(setup: Setup<Event>): (R & Rules<Action>) | Promise<R & Rules<Action>>;
  createView(rules: R, context: ViewContext): View;
}

/** What a game's stress scene is made with. A game may offer one from its scene.ts, which src/scenes/registry.ts lists. */
export interface SceneSetup {
  readonly count?: number;
  readonly seed?: number;
  readonly threads?: number;
  readonly simd?: boolean;
  readonly profile?: boolean;
}

export interface SceneView {
  draw(alpha: number): void;
  dispose(): void;
}
