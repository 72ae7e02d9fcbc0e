import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { version } from '../../package.json' with { type: 'json' };
import { run } from '../../src/cli/run.ts';
import { parseResult } from '../../src/measure/index.ts';

const SCENE = 'tests/scenes/fixtures/version-1.json';
const RESULT = 'tests/measure/fixtures/version-1.json';
const BRIEF = '--steps 3 --warm-up 1';

let output: { out: string; err: string };

beforeEach(() => {
  output = { out: '', err: '' };
  const collect = (stream) => (text) => {
    output[stream] += text;
    return true;
  };
  vi.spyOn(console, 'log').mockImplementation(collect('out'));
  vi.spyOn(process.stdout, 'write').mockImplementation(collect('out'));
  vi.spyOn(process.stderr, 'write').mockImplementation(collect('err'));
  onTestFinished(() => void vi.restoreAllMocks());
});

async function shellstorm(line) {
  await run(line.split(' '));
  return output;
}

test('--version and --help', async () => {
  expect((await shellstorm('--version')).out).toBe(version);
  expect((await shellstorm('bench -h')).out).toMatch(/--port N.*--compare FILE/s);
});

test.each([
  ['--prot 80', `Unknown option '--prot'. Run "shellstorm --help"`],
  ['bnech', `Unexpected argument 'bnech'`],
  ['--port', `'--port <value>' argument missing`],
  ['--port 70000', '--port must be a whole number from 0 to 65,535'],
  ['--scene missing.json', 'missing.json: There is no such file.'],
  ['--scene tests', 'tests: This is not a scene file'],
  ['bench --count -1', '--count must be a whole number from 1 to 2,000,000, got "-1"'],
  ['bench --threads 99', '--threads must be a whole number from 1 to 16'],
  ['bench --scene steam', '--scene must be one of flood, gas, pile'],
  ['bench --scene package.json', "package.json: The scene file can't be used"],
  [`bench --compare ${SCENE}`, `${SCENE}: The benchmark result can't be used`],
])('%s is refused with the cause', async (line, message) => {
  await expect(shellstorm(line)).rejects.toThrow(message);
  expect(output.out).toBe('');
});

test('bench reports each reference scene, with progress kept apart', async () => {
  const { out, err } = await shellstorm(`bench --count 0.2k ${BRIEF}`);
  expect(out).toMatch(/gas: 200 bodies, 3 steps.*median.*solve.*p99.*bytes a body.*pile: 200 bodies/s);
  expect(err).toContain('gas, 200 bodies');
});

test('bench --json prints only a result, and takes names and files', async () => {
  const { out } = await shellstorm(
    `bench --scene Pile --scene ${SCENE} --count 150 --seed 9 --no-simd --json ${BRIEF}`,
  );
  const { scenes, hardware } = parseResult(out);
  expect(hardware.runtime).toBe(`Node ${process.versions.node}`);
  expect(scenes).toMatchObject([
    { name: 'pile', seed: 9, simd: false, samples: [{ count: 150, timed: 3 }] },
    { name: 'ramp' },
  ]);
});

test('bench --compare runs what the old result ran, and gives the ratio', async () => {
  const { out } = await shellstorm(`bench --compare ${RESULT} ${BRIEF}`);
  expect(out).toContain('another set-up: Example processor');
  expect(out).toMatch(/gas: 300 bodies.*\n {2}median +4000.00 ms → [\d.]+ ms, [\d.]+× faster/);
  expect(out).not.toContain('pile');
});

test('bench --compare gives no ratio between different counts', async () => {
  const { out, err } = await shellstorm(`bench --compare ${RESULT} --count 100 --json ${BRIEF}`);
  expect(err).toContain("That run didn't time the step of this scene at this count.");
  expect(parseResult(out).scenes).toHaveLength(1);
});
