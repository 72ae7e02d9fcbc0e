/** The command line of `npm run bench`, read into a plan. Faults are found here, before anything is timed. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { parseChoice, parseNumber } from '../src/scenes/index.ts';
import type { Settings, Suite } from './suite.ts';

const SAVED_RUNS = 3;

export interface Plan {
  names: string[];
  settings: Settings;
  runs: number;
  save: boolean;
  resume: boolean;
  /** Measure nothing, and write the saved results to the manual again. */
  rewrite: boolean;
}

export const describeOptions = (names: string[]): string => `npm run bench -- [options]
With no options it measures most of the lead table, in under three minutes.
  --long         Run every suite, with every peer
  --only SUITE   Run all of this suite; may be repeated: ${names.join(', ')}
  --quick        Run everything at tiny sizes, to prove that the harness works
  --runs N       Give the median and range of N runs. Default: 1, or ${SAVED_RUNS} with --save
  --against DIR  Also time the library that is built in another checkout
  --save         Do long runs, and write the results to the manual. With --only, the other suites' results stay
  --resume       Keep what the last such command finished, and do the rest
  --rewrite      Measure nothing, and write the saved results to the manual again`;

function findBuild(checkout: string): string {
  const file = resolve(checkout, 'dist/lib/physics.js');
  if (existsSync(file)) return file;
  throw new Error(`--against needs a built library, and ${file} doesn't exist. Run npm run build there.`);
}

/** Undefined if only help is wanted. */
export function readPlan(args: string[], suites: Map<string, Suite>): Plan | undefined {
  const flag = { type: 'boolean', default: false } as const;
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: {
      only: { type: 'string', multiple: true },
      long: flag,
      quick: flag,
      save: flag,
      resume: flag,
      rewrite: flag,
      help: flag,
      runs: text,
      against: text,
    },
  });
  if (values.help) return undefined;
  const { quick, save, resume, rewrite } = values;
  if (rewrite && args.length > 1) throw new Error('--rewrite measures nothing, so it takes no other option.');
  if (save && quick) throw new Error("--save can't go with --quick, whose figures mean nothing.");
  const runs = parseNumber('--runs', values.runs ?? `${save ? SAVED_RUNS : 1}`, {
    min: 1,
    max: 99,
    whole: true,
  });
  const only = values.only?.map((name) => parseChoice('--only', name, [...suites.keys()]));
  const long = values.long || quick || save || only !== undefined;
  const against = values.against === undefined ? undefined : findBuild(values.against);
  const names = [...suites]
    .filter(([name, { inShortRun }]) => (only ? only.includes(name) : long || inShortRun))
    .filter(([name, { needsAgainst }]) => {
      if (against || !needsAgainst) return true;
      if (only) throw new Error(`The suite ${name} needs --against DIR.`);
      return false;
    })
    .map(([name]) => name);
  return { names, settings: { quick, long, against }, runs, save, resume, rewrite };
}
