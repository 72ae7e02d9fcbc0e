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
import { parseChoice } from '../src/scenes/index.ts';
import { devDependencies } from './package.json' with { type: 'json' };
import { formatTables, formatTargets, replaceResults } from './report.ts';
import type { Findings, Suite } from './suite.ts';

const PAGE = 'docs/benchmarks.md';

const SUITES = new Map(
  Object.entries(import.meta.glob<Suite>('./suites/*.ts', { eager: true, import: 'default' }))
    .sort(([, a], [, b]) => a.order - b.order)
    .map(([path, suite]) => [basename(path, '.ts'), suite]),
);

const HELP = `npm run bench -- [options]
  --only SUITE   Run this suite; may be repeated: ${[...SUITES.keys()].join(', ')}
  --quick        Run at tiny sizes, to prove that the harness works
  --save         Write the results to ${PAGE} and the chart to assets/`;

async function runApart(name: string, quick: boolean): Promise<Findings> {
  console.error(name);
  const child = fork(import.meta.filename, ['--only', name, ...(quick ? ['--quick'] : [])]);
  let findings: Findings | undefined;
  child.on('message', (message: Findings) => {
    findings = message;
  });
  await once(child, 'close');
  if (!findings) throw new Error(`The suite ${name} failed.`);
  return findings;
}

function describeRun(): string {
  const peers = Object.keys(devDependencies)
    .filter((name) => !name.startsWith('@types/'))
    .map(
      (name) =>
        `${name} ${JSON.parse(readFileSync(`bench/node_modules/${name}/package.json`, 'utf8')).version}`,
    );
  const date = new Date().toISOString().slice(0, 10);
  const machine = describeHardware(detectHardware());
  return `Shellstorm ${version}, measured by \`npm run bench\` on ${date}: ${machine}.\n\nPeers: ${peers.join(', ')}.`;
}

function save(all: Findings[]): void {
  const charts = all.flatMap((findings) => Object.entries(findings.charts ?? {}));
  for (const [name, svg] of charts) writeFileSync(`assets/${name}`, svg);
  const pictures = charts.map(([name]) => `![Step time against count, for each engine](../assets/${name})`);
  const results = [describeRun(), formatTargets(all), ...pictures, ...formatTables(all)].join('\n\n');
  writeFileSync(PAGE, replaceResults(readFileSync(PAGE, 'utf8'), results));
}

async function main(): Promise<void> {
  const flag = { type: 'boolean', default: false } as const;
  const { values } = parseArgs({
    options: { only: { type: 'string', multiple: true }, quick: flag, save: flag, help: flag },
  });
  const { only, quick } = values;
  if (values.help) return console.log(HELP);
  if (values.save && (only || quick)) throw new Error('--save needs a whole run, without --only or --quick.');
  const names = only?.map((name) => parseChoice('--only', name, [...SUITES.keys()])) ?? [...SUITES.keys()];

  if (process.send) {
    // Box2D's worker threads would keep this process alive.
    process.send(await SUITES.get(names[0])?.run({ quick }), () => process.exit());
    return;
  }

  const all: Findings[] = [];
  for (const name of names) {
    const findings = await runApart(name, quick);
    console.log(`\n${formatTables([findings]).join('\n\n')}\n`);
    all.push(findings);
  }
  console.log(`${formatTargets(all)}\n\n${describeRun()}`);
  if (quick) console.log('\nThis was a quick run at tiny sizes. Its figures mean nothing.');
  if (values.save) save(all);
}

await main().catch((error: Error) => {
  console.error(process.send ? error : error.message);
  process.exit(1);
});
