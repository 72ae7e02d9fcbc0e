/**
 * The wiring that every drawn page needs: a renderer on the app's canvas, the loop, input from all devices,
 * the overlay and `window.shellstorm`. It takes itself down when the page is left.
 */
import {
  type Bindings,
  type Color,
  type FeedName,
  type FigureSources,
  type Figures,
  Gamepads,
  Input,
  Loop,
  listenToKeyboard,
  listenToPointer,
  Overlay,
  type OverlayOptions,
  Renderer,
} from '../index.ts';
import { ContextWatch } from './context-watch.ts';
import type { PageContext } from './page.ts';
import { Resolution } from './resolution.ts';

declare global {
  interface Window {
    shellstorm?: { stats(): Figures };
  }
}

/** The page's own background, as a clear colour. */
export const NIGHT = 0x0b1020;

interface Area {
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
}

export interface StageOptions<Action extends string> {
  bindings: Bindings<Action>;
  /** Call `input.snapshot()` here. Keys that must work in a pause belong in `input.intercept`. */
  step(): void;
  /** Runs between the renderer's `begin` and `end`. */
  draw(alpha: number): void;
  /** What to show. The camera is fitted only when this changes, so pan and zoom last. */
  view(): Area | undefined;
  world: NonNullable<FigureSources['world']>;
  /** Default: `NIGHT`. */
  background?: Color;
  /** Where presses count. Default: the canvas. */
  pointerArea?: HTMLElement;
  /** Default: open, in the page's top right corner, with its own button. */
  overlay?: Pick<OverlayOptions, 'parent' | 'open' | 'button' | 'onToggle' | 'canSleep'>;
  /** Runs when the window loses focus. */
  onInterrupt?(): void;
  /**
   * Runs in each unpaused frame while the WebGL context is lost: the moment to pause. The stage says so on the
   * page, and holds `step` back until the context returns.
   */
  onContextLost?(): void;
}

export class Stage<Action extends string = string> {
  /** `useFeed` replaces it. */
  renderer: Renderer;
  readonly input: Input<Action>;
  readonly loop: Loop;
  readonly overlay: Overlay;
  readonly resolution: Resolution;
  private readonly context: PageContext;
  private readonly options: StageOptions<Action>;
  private readonly fitted = { x: 0, y: 0, width: 0, height: 0 };

  /** The canvas fills `root`, unless the page has put it somewhere already. */
  constructor(context: PageContext, options: StageOptions<Action>) {
    const { root, canvas, signal, onLeave } = context;
    this.context = context;
    this.options = options;
    if (!canvas.isConnected) root.prepend(canvas);
    this.renderer = new Renderer(canvas, { feed: context.options.feed });
    onLeave(() => this.renderer.dispose());
    this.resolution = new Resolution(context, this.renderer.stats.software);

    const input = new Input(options.bindings);
    this.input = input;
    listenToKeyboard(input, signal, options.onInterrupt);
    listenToPointer(input, signal, options.pointerArea ?? canvas, (x, y) =>
      this.renderer.camera.toWorld(x, y),
    );
    const gamepads = new Gamepads(input);
    const watch = new ContextWatch(context);
    let lost = false;

    const loop = new Loop({
      poll(): void {
        gamepads.poll();
        lost = !signal.aborted && watch.poll();
        if (lost && !loop.paused) options.onContextLost?.();
      },
      step: () => signal.aborted || lost || options.step(),
      draw: (alpha) => signal.aborted || this.draw(alpha),
    });
    this.loop = loop;
    this.overlay = new Overlay({
      loop,
      renderer: this,
      world: options.world,
      parent: root,
      ...options.overlay,
    });
    onLeave(() => {
      loop.stop();
      this.overlay.dispose();
    });
  }

  /** The current renderer's figures, which the overlay reads. */
  get stats(): Renderer['stats'] {
    return this.renderer.stats;
  }

  /** Swaps the renderer for one with another feed. Layers of the old one must be made again. */
  useFeed(feed: FeedName | undefined): void {
    this.renderer.dispose();
    this.renderer = new Renderer(this.context.canvas, { feed });
    this.fitted.width = 0;
  }

  /** Starts the loop, and tells outside programs that the page takes input. */
  start(): void {
    if (this.context.signal.aborted) return;
    this.loop.start();
    window.shellstorm = { stats: () => this.overlay.figures() };
    this.context.onLeave(() => delete window.shellstorm);
  }

  private draw(alpha: number): void {
    const { renderer, options } = this;
    const view = options.view();
    if (view) this.fit(view);
    this.input.alpha = alpha;
    this.resolution.apply(renderer, this.loop.stats);
    renderer.begin(options.background ?? NIGHT);
    options.draw(alpha);
    renderer.end();
  }

  private fit({ x = 0, y = 0, width, height }: Area): void {
    const { fitted } = this;
    if (x === fitted.x && y === fitted.y && width === fitted.width && height === fitted.height) return;
    Object.assign(fitted, { x, y, width, height });
    this.renderer.camera.fit(x, y, width, height);
  }
}
