/**
 * `npm run bench`: runs each suite in a process of its own, so that none inherits another's heap or compiled
 * code, and prints what they found. A missed target is reported, and only a broken suite fails the run.
 */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { version } from '../package.json' with { type: 'json' };
import { describeHardware, detectHardware } from '../src/cli/hardware.ts';
import { parseChoice, parseNumber } from '../src/scenes/index.ts';
import { devDependencies } from './package.json' with { type: 'json' };
import { formatTables, formatTargets, replaceResults } from './report.ts';
import { joinRuns } from './runs.ts';
import type { Findings, Settings, Suite } from './suite.ts';

const PAGE = 'docs/benchmarks.md';

const SAVED_RUNS = 3;

const SUITES = new Map(
  Object.entries(import.meta.glob<Suite>('./suites/*.ts', { eager: true, import: 'default' }))
    .sort(([, a], [, b]) => a.order - b.order)
    .map(([path, suite]) => [basename(path, '.ts'), suite]),
);

const HELP = `npm run bench -- [options]
  --only SUITE   Run this suite; may be repeated: ${[...SUITES.keys()].join(', ')}
  --quick        Run at tiny sizes, to prove that the harness works
  --runs N       Give the median and range of N runs. Default: 1, or ${SAVED_RUNS} with --save
  --against DIR  Also time the library that is built in another checkout
  --save         Write the results to ${PAGE} and the chart to assets/`;

async function runApart(name: string, { quick, against }: Settings): Promise<Findings> {
  console.error(name);
  const child = fork(import.meta.filename, [
    '--only',
    name,
    ...(quick ? ['--quick'] : []),
    ...(against ? ['--against', against] : []),
  ]);
  let findings: Findings | undefined;
  child.on('message', (message: Findings) => {
    findings = message;
  });
  await once(child, 'close');
  if (!findings) throw new Error(`The suite ${name} failed.`);
  return findings;
}

function describeRun(runs: number): string {
  const peers = Object.keys(devDependencies)
    .filter((name) => !name.startsWith('@types/'))
    .map(
      (name) =>
        `${name} ${JSON.parse(readFileSync(`bench/node_modules/${name}/package.json`, 'utf8')).version}`,
    );
  const date = new Date().toISOString().slice(0, 10);
  const machine = describeHardware(detectHardware());
  return `Shellstorm ${version}, measured by \`npm run bench\` on ${date}: ${machine}.${runs > 1 ? ` Each figure is the median of ${runs} runs, with their range in brackets.` : ''}\n\nPeers: ${peers.join(', ')}.`;
}

function save(all: Findings[], runs: number): void {
  const charts = all.flatMap((findings) => Object.entries(findings.charts ?? {}));
  for (const [name, svg] of charts) writeFileSync(`assets/${name}`, svg);
  const pictures = charts.map(([name]) => `![Step time against count, for each engine](../assets/${name})`);
  const results = [describeRun(runs), formatTargets(all), ...pictures, ...formatTables(all)].join('\n\n');
  writeFileSync(PAGE, replaceResults(readFileSync(PAGE, 'utf8'), results));
}

async function main(): Promise<void> {
  const flag = { type: 'boolean', default: false } as const;
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: {
      only: { type: 'string', multiple: true },
      quick: flag,
      save: flag,
      help: flag,
      runs: text,
      against: text,
    },
  });
  const { only, quick, against } = values;
  if (values.help) return console.log(HELP);
  if (values.save && (only || quick)) throw new Error('--save needs a whole run, without --only or --quick.');
  const runs = parseNumber('--runs', values.runs ?? `${values.save ? SAVED_RUNS : 1}`, {
    min: 1,
    max: 99,
    whole: true,
  });
  const names = only?.map((name) => parseChoice('--only', name, [...SUITES.keys()])) ?? [...SUITES.keys()];

  if (process.send) {
    // Box2D's worker threads would keep this process alive.
    process.send(await SUITES.get(names[0])?.run({ quick, against }), () => process.exit());
    return;
  }

  // The runs of one suite lie far apart, so that their range shows how the machine drifts.
  const found = names.map((): Findings[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [k, name] of names.entries()) found[k].push(await runApart(name, { quick, against }));
  }
  const all = found.map(joinRuns);
  console.log(`\n${formatTables(all).join('\n\n')}\n`);
  console.log(`${formatTargets(all)}\n\n${describeRun(runs)}`);
  if (quick) console.log('\nThis was a quick run at tiny sizes. Its figures mean nothing.');
  if (values.save)
    save(
      all.filter((_, k) => names[k] !== 'against'),
      runs,
    );
}

await main().catch((error: Error) => {
  console.error(process.send ? error : error.message);
  process.exit(1);
});
