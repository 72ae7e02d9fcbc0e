/** One run of the benchmark: the flood's frames, two ramps for each scene, a saved sandbox's frames, and a watch for whatever would spoil them. */
import type { Renderer } from '../../index.ts';
import {
  type BenchmarkResult,
  createResult,
  describeSaved,
  type Hardware,
  type Headline,
  type SavedScene,
  type SceneResult,
  settingsOf,
} from '../../measure/index.ts';
import { findScene, type Scene, type SceneDefinition, type SceneOptions } from '../../scenes/index.ts';
import { measureRefreshRate, nextFrame, Probe, type Work } from './probe.ts';
import { isContradictory, mostHeld, nextCount, type Trial } from './search.ts';
import { describeBusyMachine, describeTie } from './summary.ts';

/** The trials that a ramp usually takes, and the share of a scene's time spent drawing, for the progress bar. */
const USUAL_TRIALS = 8;
const DRAWN_SHARE = 0.25;
/** The first result. Every device draws it with the same pixels, whatever the size of the picture on its page. */
export const HEADLINE = { scene: 'flood', count: 50_000, canvas: { width: 1280, height: 720 } };

export interface Plan extends Pick<SceneOptions, 'seed' | 'simd' | 'threads'> {
  headline: boolean;
  scenes: readonly SceneDefinition[];
  saved?: SavedScene;
}

export interface RunListener {
  /** `share` runs from 0 to 1 over the whole run. */
  progress(text: string, share: number): void;
  /** Called once, before any scene is begun. */
  headline(headline: Headline): void;
  /** Called between trials, with the scenes begun so far. */
  measured(scenes: readonly SceneResult[]): void;
  /** Something that the reader should know, such as why there is only one thread. */
  note(sentence: string): void;
}

export class Run {
  private readonly renderer: Renderer;
  private readonly plan: Plan;
  private readonly listener: RunListener;
  private readonly life = new AbortController();
  private readonly scenes: SceneResult[] = [];
  private headline: Headline | undefined;
  private invalidReason: string | undefined;

  constructor(renderer: Renderer, plan: Plan, listener: RunListener) {
    this.renderer = renderer;
    this.plan = plan;
    this.listener = listener;
  }

  /** A run that is cancelled or disturbed stops at once, and returns what it has, marked invalid. */
  async finish(): Promise<BenchmarkResult> {
    const { signal } = this.life;
    fitPicture(this.renderer);
    const hardware = describeMachine(this.renderer);
    this.watch();
    try {
      this.listener.progress('Timing the screen', 0);
      hardware.screen.refreshHz = await measureRefreshRate(signal);
      if (this.plan.headline) await this.measureHeadline();
      for (const definition of this.plan.scenes) await this.measure(definition);
      if (this.plan.saved) await this.measureSaved(this.plan.saved);
    } catch (error) {
      if (error !== signal.reason) throw error;
    } finally {
      this.life.abort();
    }
    const invalidReason = this.invalidReason ?? describeBusyMachine(this.scenes);
    return createResult(hardware, this.scenes, invalidReason, this.headline);
  }

  cancel(): void {
    this.spoil('The run was cancelled.');
  }

  private spoil(reason: string): void {
    this.invalidReason ??= reason;
    this.life.abort();
  }

  private watch(): void {
    const { signal } = this.life;
    const { canvas } = this.renderer;
    const shape = (): string => `${canvas.clientWidth} ${canvas.clientHeight} ${devicePixelRatio}`;
    const first = shape();
    // The window's height doesn't count, as it changes whenever a phone's address bar slides away.
    const firstWidth = innerWidth;
    const check = (): void => {
      if (document.hidden) this.spoil('The tab was hidden during the run.');
      if (canvas.getContext('webgl2')?.isContextLost()) this.spoil('The WebGL context was lost.');
      if (innerWidth !== firstWidth) this.spoil('The window was resized during the run.');
      if (shape() !== first) this.spoil('The picture was resized during the run.');
    };
    const observer = new ResizeObserver(check);
    observer.observe(canvas);
    signal.addEventListener('abort', () => observer.disconnect());
    document.addEventListener('visibilitychange', check, { signal });
    canvas.addEventListener('webglcontextlost', check, { signal });
    window.addEventListener('resize', check, { signal });
    check();
  }

  private describe({ name, file }: SceneDefinition): SceneResult {
    const { seed = file?.seed ?? 1, simd = true } = this.plan;
    return { name, seed, simd, ...settingsOf(file), samples: [] };
  }

  private async measureHeadline(): Promise<void> {
    const { count, canvas } = HEADLINE;
    const definition = findScene(HEADLINE.scene);
    const result = this.describe(definition);
    const options = { count, seed: result.seed, simd: this.plan.simd, threads: this.plan.threads };
    const report = (doing: string, share: number): void =>
      this.listener.progress(
        `${result.name}: ${count.toLocaleString('en')} ${doing}`,
        this.shareOfRun(share),
      );
    report('piling up', 0);
    this.renderer.resize(canvas.width, canvas.height);
    const sample = await this.withProbe(definition, options, result, 'colliding', async (probe) => {
      await probe.warmUp((share) => report('piling up', share / 2), true);
      return probe.timeLong(count, (share) => report('colliding', (1 + share) / 2));
    });
    fitPicture(this.renderer);
    if (!sample) return;
    this.headline = { ...result, samples: [sample], canvas };
    this.listener.headline(this.headline);
  }

  private async measure(definition: SceneDefinition): Promise<void> {
    const result = this.describe(definition);
    this.scenes.push(result);
    // Drawing goes first, as its ramp is the quicker.
    result.mostDrawn = await this.ramp(definition, result, 'drawn');
    result.mostColliding = await this.ramp(definition, result, 'colliding');
    if (isContradictory(result))
      result.mostDrawn = Math.max(result.mostDrawn, await this.ramp(definition, result, 'drawn'));
    const tie = describeTie(result);
    if (tie) this.listener.note(tie);
    this.listener.measured(this.scenes);
  }

  private async measureSaved(saved: SavedScene): Promise<void> {
    const { simd = true, threads, seed } = this.plan;
    const result: SceneResult = { ...describeSaved(saved), simd, samples: [] };
    this.scenes.push(result);
    if (seed !== undefined)
      this.listener.note('A saved sandbox runs exactly as it was saved, so it takes no seed.');
    const text = `${saved.name}: ${saved.count.toLocaleString('en')} colliding`;
    const report = (share: number): void => this.listener.progress(text, this.shareOfRun(share));
    report(0);
    const options = { simd, threads };
    const sample = await this.withProbe(saved, options, result, 'colliding', (probe) =>
      probe.timeFrom(saved.state, report),
    );
    if (sample) result.samples.push(sample);
  }

  /** Returns the most bodies that held. */
  private async ramp(definition: SceneDefinition, result: SceneResult, work: Work): Promise<number> {
    const trials: Trial[] = [];
    for (let count = nextCount(trials); count !== undefined; count = nextCount(trials)) {
      const text = `${definition.name}: ${count.toLocaleString('en')} ${work === 'drawn' ? 'drawn only' : work}`;
      const report = (share: number): void =>
        this.listener.progress(text, this.share(work, trials.length + share));
      this.listener.measured(this.scenes);
      report(0);
      trials.push(await this.attempt(definition, result, work, count, report));
    }
    return mostHeld(trials);
  }

  private async attempt(
    definition: SceneDefinition,
    result: SceneResult,
    work: Work,
    count: number,
    report: (share: number) => void,
  ): Promise<Trial> {
    const threads = work === 'drawn' ? 1 : this.plan.threads;
    const options = { count, seed: result.seed, simd: this.plan.simd, threads };
    const timed = await this.withProbe(definition, options, result, work, async (probe) => {
      await probe.warmUp(report);
      return probe.time(count);
    });
    if (!timed) return { count, holds: false, busyMs: Number.POSITIVE_INFINITY };
    const { sample, trial } = timed;
    // Of two tries at one count, the less disturbed is kept.
    const earlier = result.samples.find((each) => each.count === count && each.work === work);
    if (!earlier) result.samples.push(sample);
    else if (Number(sample.judgedMs) < Number(earlier.judgedMs)) Object.assign(earlier, sample);
    return trial;
  }

  /** Builds a scene for `time` to use, and notes its engine in `result`. Undefined if it can't be built. */
  private async withProbe<Timing>(
    definition: SceneDefinition,
    options: SceneOptions,
    result: SceneResult,
    work: Work,
    time: (probe: Probe) => Promise<Timing>,
  ): Promise<Timing | undefined> {
    const { signal } = this.life;
    await nextFrame(signal);
    let scene: Scene;
    try {
      scene = await definition.create(options);
    } catch (error) {
      // Memory may run out before time does.
      const { count = definition.count } = options;
      this.listener.note(
        `${definition.name} can't be built with ${count.toLocaleString('en')} bodies: ${error}`,
      );
      return undefined;
    }
    let probe: Probe | undefined;
    try {
      signal.throwIfAborted();
      probe = new Probe(this.renderer, scene, work, signal);
      const timing = await time(probe);
      const { simd, note } = scene.world.engine;
      result.simd = simd;
      if (note) this.listener.note(note);
      return timing;
    } finally {
      probe?.dispose();
      scene.dispose();
    }
  }

  private share(work: Work, trials: number): number {
    const ramp = Math.min(trials / USUAL_TRIALS, 1);
    const scene = work === 'drawn' ? DRAWN_SHARE * ramp : DRAWN_SHARE + (1 - DRAWN_SHARE) * ramp;
    return this.shareOfRun(scene);
  }

  private shareOfRun(shareOfScene: number): number {
    const { headline, scenes, saved } = this.plan;
    const first = headline ? 1 : 0;
    return (first + this.scenes.length - 1 + shareOfScene) / (first + scenes.length + (saved ? 1 : 0));
  }
}

/** Gives the canvas the pixels of its size on the page. */
function fitPicture(renderer: Renderer): void {
  renderer.resize(renderer.canvas.clientWidth, renderer.canvas.clientHeight, devicePixelRatio);
}

function describeMachine({
  stats,
  canvas,
}: Renderer): Hardware & Required<Pick<Hardware, 'screen' | 'canvas'>> {
  const pixels = (length: number): number => Math.round(length * devicePixelRatio);
  return {
    cores: navigator.hardwareConcurrency,
    memoryGb: (navigator as { deviceMemory?: number }).deviceMemory,
    platform: navigator.platform,
    runtime: navigator.userAgent,
    gpu: { name: stats.name, software: stats.software, feed: stats.feed },
    screen: { width: pixels(screen.width), height: pixels(screen.height), refreshHz: 0 },
    canvas: { width: canvas.width, height: canvas.height },
  };
}
