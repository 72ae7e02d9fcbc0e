/**
 * `npm run bench`: runs each suite in a process of its own, so that none inherits another's heap or compiled
 * code, and prints what they found. A missed target is reported, and only a broken suite fails the run.
 */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { version } from '../package.json' with { type: 'json' };
import { describeHardware, detectHardware } from '../src/cli/hardware.ts';
import { median } from '../src/measure/index.ts';
import { type Run, runPlan } from './journal.ts';
import type { Result } from './manual.ts';
import { describeOptions, type Plan, readPlan } from './options.ts';
import { devDependencies } from './package.json' with { type: 'json' };
import { formatLeads, formatTables, formatTargets } from './report.ts';
import { joinRuns } from './runs.ts';
import { save } from './save.ts';
import { type Findings, progress, type Suite, whole } from './suite.ts';

const JOURNAL = 'bench/journal';

/** Each is loaded on demand, so that a suite's process doesn't load every other's peers. */
const LOADERS = new Map(
  Object.entries(import.meta.glob<Suite>('./suites/*.ts', { import: 'default' })).map(([path, load]) => [
    basename(path, '.ts'),
    load,
  ]),
);

async function loadSuites(): Promise<Map<string, Suite>> {
  const all = await Promise.all([...LOADERS].map(async ([name, load]) => [name, await load()] as const));
  return new Map(all.sort(([, a], [, b]) => a.order - b.order));
}

/** Undefined if the suite fails. */
async function runApart(name: string, run: number, { settings, runs }: Plan): Promise<Run | undefined> {
  console.error(runs > 1 ? `${name}, run ${run + 1} of ${runs}` : name);
  const start = performance.now();
  const child = fork(import.meta.filename, [name, JSON.stringify(settings)]);
  let findings: Findings | undefined;
  child.on('message', (message: Findings) => {
    findings = message;
  });
  await once(child, 'close');
  const seconds = (performance.now() - start) / 1000;
  progress(`${findings ? 'took' : 'FAILED after'} ${whole(seconds)} s`);
  return findings && { findings, seconds };
}

function describeOrigin(runs: number): string {
  const date = new Date().toISOString().slice(0, 10);
  const machine = describeHardware(detectHardware());
  const figures = runs > 1 ? `the median of ${runs} runs, with their range in brackets` : 'from one run';
  return `Shellstorm ${version}, measured by \`npm run bench\` on ${date}: ${machine}. Each figure is ${figures}.`;
}

function describePeers(): string {
  const versionOf = (name: string): string =>
    JSON.parse(readFileSync(`bench/node_modules/${name}/package.json`, 'utf8')).version;
  const peers = Object.keys(devDependencies).filter((name) => !name.startsWith('@types/'));
  return `Peers: ${peers.map((name) => `${name} ${versionOf(name)}`).join(', ')}.`;
}

function describeDurations(done: Map<string, Run[]>): string {
  const each = [...done].map(([name, runs]) => ({ name, seconds: median(runs.map((run) => run.seconds)) }));
  const total = each.reduce((sum, { seconds }) => sum + seconds, 0);
  return `A run took ${whole(total)} s: ${each.map(({ name, seconds }) => `${name} ${whole(seconds)}`).join(', ')}.`;
}

async function main(args: string[]): Promise<void> {
  const suites = await loadSuites();
  const plan = readPlan(args, suites);
  if (!plan) return console.log(describeOptions([...suites.keys()]));
  if (plan.rewrite) return save([], [...suites.keys()]);
  const [origin, peers] = [describeOrigin(plan.runs), describePeers()];
  const done = await runPlan(plan, JOURNAL, (name, run) => runApart(name, run, plan));
  const results = [...done].map(
    ([suite, runs]): Result => ({ suite, origin, peers, ...joinRuns(runs.map(({ findings }) => findings)) }),
  );
  if (results.length > 0) {
    const tables = formatTables(results.flatMap((result) => result.tables));
    const parts = [...tables, formatTargets(results), formatLeads(results)];
    console.log(`\n${[...parts.filter(Boolean), origin, peers, describeDurations(done)].join('\n\n')}`);
    if (plan.settings.quick) console.log('\nThis was a quick run at tiny sizes. Its figures mean nothing.');
    if (plan.save) save(results, [...suites.keys()]);
  }
  const failed = plan.names.filter((name) => !done.has(name));
  if (failed.length > 0) {
    throw new Error(`These suites failed: ${failed.join(', ')}. Add --resume to do only what is missing.`);
  }
}

async function runSuite([name, settings]: string[]): Promise<void> {
  const suite = await LOADERS.get(name)?.();
  // Box2D's worker threads would keep this process alive.
  process.send?.(await suite?.run(JSON.parse(settings)), () => process.exit());
}

// Not awaited: a suite may import from this module, and would wait for it for ever.
(process.send ? runSuite : main)(process.argv.slice(2)).catch((error: Error) => {
  console.error(process.send ? error : error.message);
  process.exit(1);
});
