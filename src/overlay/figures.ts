/** What the overlay knows, as numbers and then as text. */
import type { Engine, PhaseName, StepStats } from '../physics/types.ts';
import type { RenderStats } from '../render/index.ts';
import { KEPT_FRAMES } from '../runtime/frame-stats.ts';
import type { FrameStats, FrameSummary } from '../runtime/index.ts';

interface WatchedWorld {
  readonly count: number;
  readonly rigids?: { readonly count: number };
  readonly substeps?: number;
  readonly stats: StepStats;
  readonly engine: Engine;
}

export interface FigureSources {
  loop: { readonly stats: FrameStats };
  renderer?: { readonly stats: Readonly<RenderStats> };
  /** A function, because programs replace their worlds. */
  world?(): WatchedWorld | undefined;
  /** False leaves out `awake`, which in a world without sleep only counts the dynamic bodies. Default: true. */
  canSleep?(): boolean;
}

export interface Figures extends FrameSummary {
  /** Fixed steps since the loop was made. */
  steps: number;
  /** The time that `p99Ms`, `worstMs` and the graph cover. */
  spanMs: number;
  /** Circles and rigid bodies together. */
  bodies: number;
  /** Dynamic bodies that aren't asleep. Undefined without a world that can sleep. */
  awake?: number;
  contacts: number;
  /** Those of the last step. Undefined without a world. */
  substeps?: number;
  drawCalls: number;
  /** Undefined where the browser has no GPU timer. */
  gpuMs: number | undefined;
  /** The share of the full width and height that is drawn. */
  resolution: number;
  /** Each phase's part of `stepMs`. This and `engine` are undefined without a world. */
  phaseMs: Record<PhaseName, number> | undefined;
  engine: Engine | undefined;
  renderer: Pick<RenderStats, 'name' | 'software' | 'feed'> | undefined;
}

export function readFigures(sources: FigureSources): Figures {
  const { stats } = sources.loop;
  const world = sources.world?.();
  const drawn = sources.renderer?.stats;
  const phases = Object.keys(world?.stats.phaseMs ?? {}).map((phase) => [phase, stats.phaseMs(phase)]);
  let spanMs = 0;
  for (let age = 0; age < KEPT_FRAMES; age++) spanMs += stats.interval(age);
  return {
    ...stats.summary(),
    steps: stats.steps,
    spanMs,
    bodies: (world?.count ?? 0) + (world?.rigids?.count ?? 0),
    awake: sources.canSleep?.() === false ? undefined : world?.stats.awake,
    contacts: world?.stats.contacts ?? 0,
    substeps: world?.substeps,
    drawCalls: drawn?.drawCalls ?? 0,
    gpuMs: drawn?.gpuMs === undefined ? undefined : stats.gpuMs(),
    resolution: drawn?.resolution ?? 1,
    phaseMs: world && Object.fromEntries(phases),
    engine: world && { simd: world.engine.simd, threads: world.engine.threads, note: world.engine.note },
    renderer: drawn && { name: drawn.name, software: drawn.software, feed: drawn.feed },
  };
}

export type Row = [label: string, value: string];

function ms(value: number | undefined): string {
  return value === undefined ? 'n/a' : `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ms`;
}

const whole = (value: number | undefined): string => value?.toLocaleString('en') ?? 'n/a';
const percent = (share: number): string => `${Math.round(share * 100)}%`;

function bodyRows({ bodies, awake, contacts }: Figures): Row[] {
  const rows: Row[] = [['bodies', whole(bodies)]];
  if (awake !== undefined) rows.push(['awake', whole(awake)]);
  return [...rows, ['contacts', whole(contacts)]];
}

/** Only a lowered resolution is news. */
function resolutionRows({ resolution }: Figures): Row[] {
  return resolution < 1 ? [['resolution', percent(resolution)]] : [];
}

export function fullRows(figures: Figures): Row[] {
  const { engine, phaseMs, stepMs } = figures;
  const span = `${Math.max(Math.round(figures.spanMs / 1000), 1)} s`;
  const rows: Row[] = [
    ['frame', ms(figures.frameMs)],
    [`p99 in ${span}`, ms(figures.p99Ms)],
    [`worst in ${span}`, ms(figures.worstMs)],
    ['sim speed', percent(figures.speed)],
  ];
  if (engine) rows.push(...bodyRows(figures), ['substeps', whole(figures.substeps)]);
  rows.push(['step', ms(stepMs)]);
  if (phaseMs) {
    const other = Object.values(phaseMs).reduce((left, time) => left - time, stepMs);
    const parts = Object.entries({ ...phaseMs, other: Math.max(other, 0) });
    rows.push(...parts.map(([phase, time]): Row => [`  ${phase}`, ms(time)]));
  }
  rows.push(['draw', ms(figures.drawMs)]);
  if (figures.renderer) rows.push(['draw calls', whole(figures.drawCalls)], ['GPU', ms(figures.gpuMs)]);
  rows.push(...resolutionRows(figures));
  if (engine) rows.push(['SIMD', engine.simd ? 'on' : 'off'], ['threads', whole(engine.threads)]);
  return rows;
}

/**
 * The few that a small screen has room for, where the graph shows the worst frame. The first goes beside the frame
 * rate, so that the rest fill whole lines.
 */
export function compactRows(figures: Figures): Row[] {
  const { engine, renderer } = figures;
  const rows: Row[] = [
    ['speed', percent(figures.speed)],
    ['step', ms(figures.stepMs)],
    ['draw', ms(figures.drawMs)],
  ];
  if (engine) rows.push(...bodyRows(figures).slice(0, 2), ['substeps', whole(figures.substeps)]);
  // It takes another's place, as one more line would push the picture aside.
  for (const row of resolutionRows(figures)) rows[rows.length - 1] = row;
  if (renderer) rows.push(['GPU', renderer.software ? 'software' : ms(figures.gpuMs)]);
  return rows;
}

export function formatRenderer({ renderer }: Figures): string {
  if (!renderer) return '';
  return `${renderer.software ? 'Software renderer: ' : ''}${renderer.name} · ${renderer.feed} feed`;
}
