/** What the overlay knows, as numbers and then as text. */
import type { Engine, PhaseName, StepStats } from '../physics/types.ts';
import type { RenderStats } from '../render/index.ts';
import type { FrameStats, FrameSummary } from '../runtime/index.ts';

export interface FigureSources {
  loop: { readonly stats: FrameStats };
  renderer?: { readonly stats: Readonly<RenderStats> };
  /** A function, because programs replace their worlds. */
  world?(): { readonly count: number; readonly stats: StepStats; readonly engine: Engine } | undefined;
}

export interface Figures extends FrameSummary {
  /** Fixed steps since the loop was made. */
  steps: number;
  bodies: number;
  contacts: number;
  drawCalls: number;
  /** Undefined where the browser has no GPU timer. */
  gpuMs: number | undefined;
  /** Of the world's last step. This and `engine` are undefined without a world. */
  phaseMs: Record<PhaseName, number> | undefined;
  engine: Engine | undefined;
  renderer: Pick<RenderStats, 'name' | 'software' | 'feed'> | undefined;
}

export function readFigures(sources: FigureSources): Figures {
  const { stats } = sources.loop;
  const world = sources.world?.();
  const drawn = sources.renderer?.stats;
  return {
    ...stats.summary(),
    steps: stats.steps,
    bodies: world?.count ?? 0,
    contacts: world?.stats.contacts ?? 0,
    drawCalls: drawn?.drawCalls ?? 0,
    gpuMs: drawn?.gpuMs,
    phaseMs: world && { ...world.stats.phaseMs },
    engine: world && { simd: world.engine.simd, threads: world.engine.threads, note: world.engine.note },
    renderer: drawn && { name: drawn.name, software: drawn.software, feed: drawn.feed },
  };
}

/** Characters across the table. */
const COLUMNS = 29;

function row(label: string, value: string): string {
  return `${label}${value.padStart(COLUMNS - label.length)}\n`;
}

function ms(value: number | undefined): string {
  return value === undefined ? 'n/a' : `${value.toFixed(value < 10 ? 2 : 1)} ms`;
}

/** A table for a monospaced font. */
export function formatTable(figures: Figures): string {
  const { engine, phaseMs = {} } = figures;
  let text = row('frame', ms(figures.frameMs)) + row('p99', ms(figures.p99Ms));
  text += row('worst', ms(figures.worstMs)) + row('sim speed', `${Math.round(figures.speed * 100)}%`);
  if (engine) {
    text += row('bodies', figures.bodies.toLocaleString('en'));
    text += row('contacts', figures.contacts.toLocaleString('en'));
  }
  text += row('step', ms(figures.stepMs));
  for (const [phase, time] of Object.entries<number>(phaseMs)) text += row(`  ${phase}`, ms(time));
  text += row('draw', ms(figures.drawMs));
  if (figures.renderer) text += row('draw calls', String(figures.drawCalls)) + row('GPU', ms(figures.gpuMs));
  if (engine) text += row('SIMD', engine.simd ? 'on' : 'off') + row('threads', String(engine.threads));
  return text;
}

export function formatRenderer({ renderer }: Figures): string {
  if (!renderer) return '';
  return `${renderer.software ? 'Software renderer: ' : ''}${renderer.name} · ${renderer.feed} feed`;
}
