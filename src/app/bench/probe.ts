/** Times one scene at one count, in real animation frames on the visible canvas. */
import type { Renderer } from '../../index.ts';
import {
  DEFAULT_STEPS,
  MAX_PAGE_WARM_UP_STEPS,
  median,
  percentile,
  type Sample,
} from '../../measure/index.ts';
import type { Scene, SceneState } from '../../scenes/index.ts';
import { ScenePainter } from '../scene-painter.ts';
import { NIGHT } from '../stage.ts';
import { FRAME_MS, holds60, judgeFrames, type Trial } from './search.ts';

/** Untimed frames come first, which compile shaders and fill the GPU's queue. Both limits must be passed. */
const LEAD_IN = { ms: 250, frames: 4 };
const TIMED = { ms: 700, frames: 5 };
/** Enough frames for a 99th percentile. */
const TIMED_LONG = { ms: 5000, frames: 100 };
/** Warming up steps for this long between frames, in ms: short enough for Cancel to answer at once. */
const SLICE_MS = 80;
/** A warm-up ends early after this many slices in a row whose steps each took about two frames. */
const HOPELESS_SLICES = 4;
const HOPELESS_STEP_MS = 1.75 * FRAME_MS;
/** Frames that the screen's rate is taken from. */
const IDLE_FRAMES = 30;

export type Work = 'colliding' | 'drawn';

/** The next animation frame's time. Rejects as soon as `signal` is aborted, as a hidden tab gets no frames. */
export function nextFrame(signal: AbortSignal): Promise<number> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    requestAnimationFrame((time) => {
      signal.removeEventListener('abort', abort);
      resolve(time);
    });
  });
}

export async function measureRefreshRate(signal: AbortSignal): Promise<number> {
  const times: number[] = [];
  while (times.length <= IDLE_FRAMES) times.push(await nextFrame(signal));
  return Math.round(1000 / median(times.slice(1).map((time, i) => time - times[i])));
}

export class Probe {
  private readonly renderer: Renderer;
  private readonly scene: Scene;
  private readonly work: Work;
  private readonly signal: AbortSignal;
  private readonly painter: ScenePainter;
  private steps = 0;

  constructor(renderer: Renderer, scene: Scene, work: Work, signal: AbortSignal) {
    this.renderer = renderer;
    this.scene = scene;
    this.work = work;
    this.signal = signal;
    this.painter = new ScenePainter(renderer, scene);
    const { x, y, width, height } = scene.view;
    const { bodies } = scene.world;
    let top = y;
    // Bodies that wait above the view would be counted without being drawn.
    if (work === 'drawn') for (let i = 0; i < bodies.count; i++) top = Math.min(top, bodies.y[i]);
    renderer.camera.fit(x, top, width, y + height - top);
  }

  /** Steps the scene into the state that benchmarks time, such as a pile that has settled. `toTheEnd` never gives up. */
  async warmUp(onProgress: (share: number) => void, toTheEnd = false): Promise<void> {
    const wanted = this.work === 'colliding' ? Math.min(this.scene.warmUpSteps, MAX_PAGE_WARM_UP_STEPS) : 0;
    for (let slow = 0; this.steps < wanted && (toTheEnd || slow < HOPELESS_SLICES); ) {
      await nextFrame(this.signal);
      const [began, first] = [performance.now(), this.steps];
      do this.step();
      while (this.steps < wanted && performance.now() - began < SLICE_MS);
      slow = (performance.now() - began) / (this.steps - first) > HOPELESS_STEP_MS ? slow + 1 : 0;
      this.draw();
      onProgress(this.steps / wanted);
    }
  }

  /** `count` is the one that was asked for, which a game's rules may have changed since. */
  async time(count: number): Promise<{ sample: Sample; trial: Trial }> {
    await this.run(LEAD_IN);
    return this.judge(count, await this.run(TIMED));
  }

  /** Times one count for long enough to see its worst frames. */
  async timeLong(count: number, onProgress: (share: number) => void): Promise<Sample> {
    await this.run(LEAD_IN);
    return this.judge(count, await this.run(TIMED_LONG, onProgress)).sample;
  }

  /** Times the steps that follow `state`, the same ones as the command does, however long they take. */
  async timeFrom(state: SceneState, onProgress: (share: number) => void): Promise<Sample> {
    await this.run(LEAD_IN);
    this.scene.restore?.(state);
    return this.judge(state.count, await this.run({ ms: 0, frames: DEFAULT_STEPS }, onProgress)).sample;
  }

  dispose(): void {
    this.painter.dispose();
  }

  private judge(count: number, times: Record<string, number[]>): { sample: Sample; trial: Trial } {
    const { interval, busy, ...phases } = times;
    const { work } = this;
    const { engine, stats } = this.scene.world;
    const sample: Sample = {
      count,
      work,
      timed: interval.length,
      medianMs: median(interval),
      p99Ms: percentile(interval, 0.99),
      phaseMs: Object.fromEntries(Object.entries(phases).map(([name, times]) => [name, median(times)])),
      fps: (1000 * interval.length) / interval.reduce((sum, ms) => sum + ms),
      judgedMs: judgeFrames(interval),
      ...(work === 'colliding' && { threads: engine.threads, contacts: stats.contacts, awake: stats.awake }),
    };
    return { sample, trial: { count, holds: holds60(interval), busyMs: median(busy) } };
  }

  /** Runs frames, and returns each one's times by name. */
  private async run(
    least: { ms: number; frames: number },
    onProgress?: (share: number) => void,
  ): Promise<Record<string, number[]>> {
    const times: Record<string, number[]> = {};
    const note = (name: string, ms: number): void => {
      times[name] ??= [];
      times[name].push(ms);
    };
    const first = await nextFrame(this.signal);
    for (let frames = 0, last = first; frames < least.frames || last - first < least.ms; frames++) {
      const began = performance.now();
      if (this.work === 'colliding') {
        this.step();
        for (const [phase, ms] of Object.entries(this.scene.world.stats.phaseMs)) note(phase, ms);
      }
      const stepped = performance.now();
      this.draw();
      note('draw', performance.now() - stepped);
      note('busy', performance.now() - began);
      const { gpuMs } = this.renderer.stats;
      if (gpuMs !== undefined) note('gpu', gpuMs);
      onProgress?.(Math.min(frames / least.frames, least.ms > 0 ? (last - first) / least.ms : 1));
      const time = await nextFrame(this.signal);
      note('interval', time - last);
      last = time;
    }
    return times;
  }

  private step(): void {
    this.scene.step();
    this.steps++;
  }

  /** Half way between steps, so that both sets of positions are uploaded, as they are in play. */
  private draw(): void {
    this.renderer.begin(NIGHT);
    this.painter.draw(0.5, this.steps);
    this.renderer.end();
  }
}
