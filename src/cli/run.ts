/** Reads the command line, and hands over to the subcommand. */
import { fileURLToPath } from 'node:url';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import open from 'open';
import { version } from '../../package.json' with { type: 'json' };
import { DEFAULT_STEPS } from '../measure/index.ts';
import { parseNumber, RANGES, type Range, SCENES } from '../scenes/index.ts';
import { formatSceneSchema } from '../scenes/json-schema.ts';
import { bench } from './bench.ts';
import { readScene, writeText } from './files.ts';
import { serve } from './serve.ts';

const DEFAULT_PORT = 4600;
const MAX_STEPS = 1_000_000;

/** Names on a line of the help, which keeps it within a narrow terminal. */
const NAMES_A_LINE = 7;

function listScenes(): string {
  const names = SCENES.map(({ name }, i) =>
    i > 0 && i % NAMES_A_LINE === 0 ? `\n${' '.repeat(28)}${name}` : name,
  );
  return names.join(', ').replaceAll(' \n', '\n');
}

const HELP = `Shellstorm ${version}: collides and draws tens of thousands of bodies at 60 fps.

shellstorm [options]        Serve the games and the stress lab on 127.0.0.1
  --port N                  The port, or 0 for any free one (default: ${DEFAULT_PORT})
  --no-open                 Don't open a browser
  --scene FILE              Open a scene file in the stress lab

shellstorm bench [options]  Time the physics, without a browser
  --scene NAME|FILE         What to time; may be repeated (default: gas and pile)
                            ${listScenes()}
                            FILE is a scene file, or a sandbox saved in the lab
  --count N                 Bodies, as 50000, 50,000 or 50k (default: the scene's)
  --threads N               Threads that share a step (default: up to one a core)
  --no-simd                 Run the kernel as JavaScript
  --seed N                  Fixes all randomness (default: the scene's)
  --friction N              Such as 0.6 (default: the scene's)
  --rolling-resistance N    Such as 0.1 (default: the scene's)
  --sleep, --no-sleep       Whether bodies at rest sleep (default: the scene's)
  --steps N                 Steps to time (default: ${DEFAULT_STEPS})
  --warm-up N               Steps before timing (default: the scene's)
  --json                    Print the result as JSON
  --out FILE                Write the result to a file, as JSON
  --compare FILE            Compare with a result from --out or the benchmark page

shellstorm schema           Print the JSON Schema of scene files, for editors
  --out FILE                Write it to a file

  -h, --help                Show this help
  -v, --version             Show the version`;

const COMMON = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const SERVE = {
  ...COMMON,
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  scene: { type: 'string' },
} as const;

const BENCH = {
  ...COMMON,
  scene: { type: 'string', multiple: true },
  count: { type: 'string' },
  threads: { type: 'string' },
  'no-simd': { type: 'boolean' },
  seed: { type: 'string' },
  friction: { type: 'string' },
  'rolling-resistance': { type: 'string' },
  sleep: { type: 'boolean' },
  'no-sleep': { type: 'boolean' },
  steps: { type: 'string' },
  'warm-up': { type: 'string' },
  json: { type: 'boolean' },
  out: { type: 'string' },
  compare: { type: 'string' },
} as const;

const SCHEMA = { ...COMMON, out: { type: 'string' } } as const;

export async function run(args: string[]): Promise<void> {
  if (args[0] === 'bench') return runBench(args.slice(1));
  if (args[0] === 'schema') return runSchema(args.slice(1));
  const flags = readFlags(args, SERVE);
  if (flags.help || flags.version) return console.log(flags.help ? HELP : version);
  const port = wholeNumber('--port', flags.port, 0, 65_535) ?? DEFAULT_PORT;
  const { scene } = flags;
  if (scene !== undefined) await readScene(scene);
  const folder = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
  const { url } = await serve({ folder, port, scene });
  console.log(`Shellstorm is at ${url}\nPress Ctrl+C to stop.`);
  if (!flags['no-open']) {
    await open(url).catch(() => console.error('No browser could be started. Open the address yourself.'));
  }
}

async function runBench(args: string[]): Promise<void> {
  const flags = readFlags(args, BENCH);
  if (flags.help || flags.version) return console.log(flags.help ? HELP : version);
  if (flags.sleep && flags['no-sleep']) throw new Error('Give either --sleep or --no-sleep, not both.');
  await bench({
    scenes: flags.scene,
    options: {
      count: readNumber('--count', flags.count, RANGES.count),
      threads: readNumber('--threads', flags.threads, RANGES.threads),
      seed: readNumber('--seed', flags.seed, RANGES.seed),
      friction: readNumber('--friction', flags.friction, RANGES.friction),
      rollingResistance: readNumber(
        '--rolling-resistance',
        flags['rolling-resistance'],
        RANGES.rollingResistance,
      ),
      sleep: flags['no-sleep'] ? false : flags.sleep,
      simd: !flags['no-simd'],
    },
    steps: wholeNumber('--steps', flags.steps, 1, MAX_STEPS),
    warmUpSteps: wholeNumber('--warm-up', flags['warm-up'], 0, MAX_STEPS),
    json: flags.json,
    out: flags.out,
    compare: flags.compare,
  });
}

async function runSchema(args: string[]): Promise<void> {
  const flags = readFlags(args, SCHEMA);
  if (flags.help || flags.version) return console.log(flags.help ? HELP : version);
  if (flags.out === undefined) process.stdout.write(formatSceneSchema());
  else await writeText(flags.out, formatSceneSchema());
}

function wholeNumber(flag: string, text: string | undefined, min: number, max: number): number | undefined {
  return readNumber(flag, text, { min, max, whole: true });
}

function readNumber(flag: string, text: string | undefined, range: Range): number | undefined {
  return text === undefined ? undefined : parseNumber(flag, text, range);
}

function readFlags<Options extends NonNullable<ParseArgsConfig['options']>>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options }>>['values'] {
  // `--count -1` would be taken for two flags. As `--count=-1` it gets the message that gives the range.
  const isNegative = (at: number): boolean => /^-\d/.test(args[at]) && /^--[^=]+$/.test(args[at - 1]);
  const joined = args.flatMap((arg, at) => {
    if (isNegative(at)) return [];
    return isNegative(at + 1) ? `${arg}=${args[at + 1]}` : arg;
  });
  try {
    return parseArgs({ args: joined, options }).values;
  } catch (error) {
    const [cause] = (error as Error).message.split(/\.\s/);
    throw new Error(`${cause}. Run "shellstorm --help" for the options.`);
  }
}
