/** The benchmark result: one format, written by the command and by the benchmark page. See docs/cli.md. */
import * as v from 'valibot';
import { version } from '../../package.json' with { type: 'json' };
import { checkDocument, parseDocument } from '../scenes/index.ts';

const amount = v.pipe(v.number(), v.minValue(0), v.finite('must be finite'));
const whole = v.pipe(amount, v.integer('must be a whole number'));

const size = v.object({ width: whole, height: whole });

const hardware = v.object({
  /** The processor's model. Browsers don't tell. */
  cpu: v.optional(v.string()),
  cores: whole,
  memoryGb: v.optional(amount),
  /** The operating system. */
  platform: v.string(),
  /** "Node 20.19.0", or a browser's user agent. */
  runtime: v.string(),
  gpu: v.optional(v.object({ name: v.string(), software: v.boolean(), feed: v.string() })),
  screen: v.optional(v.object({ width: whole, height: whole, refreshHz: amount })),
  /** The pixels that were drawn. */
  canvas: v.optional(size),
});

/** One scene at one count. */
const sample = v.object({
  count: whole,
  /** What was timed: the physics step alone, frames that step and draw, or frames that only draw. */
  work: v.picklist(['step', 'colliding', 'drawn']),
  /** How many steps or frames were timed. */
  timed: whole,
  medianMs: amount,
  p99Ms: amount,
  /** The median of each phase: those of `world.stats.phaseMs`, and for frames also `draw` and `gpu`. */
  phaseMs: v.record(v.string(), amount),
  fps: v.optional(amount),
  /** The mean time between frames without the worst, by which the benchmark page judges a count. */
  judgedMs: v.optional(amount),
  /** Threads at work. Small worlds use one. */
  threads: v.optional(whole),
  contacts: v.optional(whole),
  /** Dynamic bodies that weren't asleep at the end. */
  awake: v.optional(whole),
  bytesPerBody: v.optional(amount),
  /** Shares of the sum of two radii, over the pairs that overlap. */
  overlap: v.optional(v.object({ mean: amount, max: amount })),
  /** Kinetic and potential energy at the end, as a share of that at the start. */
  energy: v.optional(amount),
  rmsSpeed: v.optional(amount),
});

const scene = v.object({
  name: v.string(),
  /** A saved sandbox, timed from its saved state. */
  saved: v.optional(v.boolean()),
  seed: whole,
  simd: v.boolean(),
  /** The scene's own values. Where they are left out, it ran without them. */
  friction: v.optional(amount),
  rollingResistance: v.optional(amount),
  sleep: v.optional(v.boolean()),
  samples: v.array(sample),
  /** The most bodies that held 60 fps, or 0 if no count did. Only a ramp of counts has these. */
  mostColliding: v.optional(whole),
  mostDrawn: v.optional(whole),
});

const schema = v.object({
  version: v.literal(1),
  shellstorm: v.string(),
  date: v.pipe(v.string(), v.isoTimestamp('must be a date such as "2026-01-31T12:00:00Z"')),
  hardware,
  valid: v.boolean(),
  /** Why the run isn't valid. */
  invalidReason: v.optional(v.string()),
  /** The benchmark page's first result: one sample of the flood, on a canvas of its own size. */
  headline: v.optional(v.object({ ...scene.entries, canvas: size })),
  scenes: v.array(scene),
});

export type BenchmarkResult = v.InferOutput<typeof schema>;
export type Hardware = BenchmarkResult['hardware'];
export type SceneResult = BenchmarkResult['scenes'][number];
export type Headline = NonNullable<BenchmarkResult['headline']>;
export type Sample = SceneResult['samples'][number];

export const RESULT_FORMAT = { kind: 'benchmark result', version: 1, maxBytes: 4096 * 1024, schema };

/** Stamps a run with the date and version. Give `invalidReason` if something disturbed it. */
export function createResult(
  machine: Hardware,
  scenes: SceneResult[],
  invalidReason?: string,
  headline?: Headline,
): BenchmarkResult {
  return checkDocument(RESULT_FORMAT, {
    version: RESULT_FORMAT.version,
    shellstorm: version,
    date: new Date().toISOString(),
    hardware: machine,
    valid: invalidReason === undefined,
    invalidReason,
    headline,
    scenes,
  });
}

export function parseResult(json: string): BenchmarkResult {
  return parseDocument(RESULT_FORMAT, json);
}

/** Six digits are more than any timer here resolves. */
export function formatResult(result: BenchmarkResult): string {
  const round = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return `${JSON.stringify(result, round, 2)}\n`;
}
