/** Benchmark results as text for a terminal. */
import type { BenchmarkResult, Sample, SceneResult } from '../measure/index.ts';
import { describeHardware } from './hardware.ts';

/** A change smaller than this is within what two runs of the same code differ by. */
const NOISE = 0.05;

const ms = (time: number): string => `${time.toFixed(time < 1 ? 3 : 2)} ms`;
const whole = (value: number): string => Math.round(value).toLocaleString('en');
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const row = (label: string, value: string): string => `  ${label.padEnd(14)}${value}\n`;
/** Text from a file must not steer the terminal. */
const plain = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export function formatReport({ shellstorm, hardware, scenes }: BenchmarkResult): string {
  const blocks = scenes.flatMap((scene) => scene.samples.map((sample) => formatSample(scene, sample)));
  return [`Shellstorm ${shellstorm} on ${describeHardware(hardware)}\n`, ...blocks].join('\n');
}

function describeEngine({ simd }: SceneResult, { threads = 1 }: Sample): string {
  return `${simd ? 'SIMD' : 'TypeScript'}, ${threads} ${threads === 1 ? 'thread' : 'threads'}`;
}

function formatSample(scene: SceneResult, sample: Sample): string {
  const { count, timed, medianMs, p99Ms, phaseMs, contacts, bytesPerBody, overlap, energy } = sample;
  return [
    `${plain(scene.name)}: ${whole(count)} bodies, ${whole(timed)} steps (${describeEngine(scene, sample)})\n`,
    row('median', `${ms(medianMs)} a step, ${percent(medianMs / (1000 / 60))} of a 60 fps frame`),
    ...Object.entries(phaseMs).map(([phase, time]) => row(`  ${phase}`, ms(time))),
    row('p99', ms(p99Ms)),
    contacts === undefined ? '' : row('contacts', whole(contacts)),
    bytesPerBody === undefined ? '' : row('memory', `${whole(bytesPerBody)} bytes a body`),
    overlap ? row('overlap', `${percent(overlap.mean)} mean, ${percent(overlap.max)} at worst`) : '',
    energy === undefined ? '' : row('energy', `${percent(energy)} of the start's`),
  ].join('');
}

export function formatComparison(old: BenchmarkResult, now: BenchmarkResult): string {
  const machine = describeHardware(old.hardware);
  let text = `Compared with Shellstorm ${plain(old.shellstorm)} on ${old.date.slice(0, 10)}\n`;
  if (machine !== describeHardware(now.hardware))
    text += `That run was on another set-up: ${plain(machine)}\n`;
  if (!old.valid) text += `That run was marked invalid: ${plain(old.invalidReason ?? 'no reason given')}\n`;
  for (const scene of now.scenes) {
    for (const sample of scene.samples) text += compareSample(old, scene, sample);
  }
  return text;
}

function compareSample(old: BenchmarkResult, scene: SceneResult, sample: Sample): string {
  const heading = `\n${plain(scene.name)}: ${whole(sample.count)} bodies`;
  const matches = ({ count, work }: Sample): boolean => count === sample.count && work === sample.work;
  const oldScene = old.scenes.find(({ name, samples }) => name === scene.name && samples.some(matches));
  const before = oldScene?.samples.find(matches);
  if (!oldScene || !before)
    return `${heading}\n  That run didn't time the step of this scene at this count.\n`;
  const engines = new Set([describeEngine(oldScene, before), describeEngine(scene, sample)]);
  return [
    `${heading} (${[...engines].join(' → ')})\n`,
    row('median', describeChange(before.medianMs, sample.medianMs)),
    row('p99', describeChange(before.p99Ms, sample.p99Ms)),
  ].join('');
}

function describeChange(before: number, after: number): string {
  const ratio = Math.max(before / after, after / before);
  const verdict =
    ratio > 1 + NOISE ? `${ratio.toFixed(2)}× ${after < before ? 'faster' : 'slower'}` : 'about the same';
  return `${ms(before)} → ${ms(after)}, ${verdict}`;
}
