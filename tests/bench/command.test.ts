/** What `npm run bench` does around its suites: reading options, keeping runs, and saving. */
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runPlan } from '../../bench/journal.ts';
import { renderManual } from '../../bench/manual.ts';
import { readPlan } from '../../bench/options.ts';
import { readSaved, save } from '../../bench/save.ts';
import { atLeast, lead, times } from '../../bench/suite.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const PAGES = ['README.md', 'docs/benchmarks.md', 'docs/benchmark-details.md'];
const SUITES = new Map(
  Object.entries({ step: { inShortRun: true }, size: {}, against: { inShortRun: true, needsAgainst: true } }),
);

const plan = (...args) => readPlan(args, SUITES);

function makeFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'shellstorm-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test.each([
  [[], { names: ['step'], runs: 1, settings: { long: false } }],
  [['--runs', '3'], { names: ['step'], runs: 3, settings: { long: false } }],
  [['--long'], { names: ['step', 'size'], runs: 1, settings: { long: true, quick: false } }],
  [['--quick'], { names: ['step', 'size'], settings: { long: true, quick: true } }],
  [['--save'], { names: ['step', 'size'], runs: 3, save: true, settings: { long: true } }],
  [['--rewrite'], { rewrite: true }],
  [['--save', '--only', 'Size', '--only', 'size'], { names: ['size'], runs: 3, settings: { long: true } }],
])('the options %j make the right plan', (args, expected) => {
  expect(plan(...args)).toMatchObject(expected);
});

test('another build is checked before anything runs, and adds its suite', () => {
  const folder = makeFolder();
  expect(() => plan('--against', folder)).toThrow(/physics\.js doesn't exist/);
  mkdirSync(join(folder, 'dist/lib'), { recursive: true });
  writeFileSync(join(folder, 'dist/lib/physics.js'), '');
  expect(plan('--against', folder).names).toEqual(['step', 'against']);
});

test.each([
  [['--save', '--quick'], "--save can't go with --quick"],
  [['--rewrite', '--save'], 'takes no other option'],
  [['--only', 'against'], 'needs --against DIR'],
  [['--only', 'stop'], 'one of step, size, against'],
  [['--runs', '0'], '--runs must be'],
])('the options %j are refused', (args, message) => {
  expect(() => plan(...args)).toThrow(message);
});

test('a broken suite costs no other its runs, and resuming does only what is missing', async () => {
  const folder = makeFolder();
  const attempt = async (args, broken = '') => {
    const calls = [];
    const done = await runPlan(plan(...args), folder, async (name, run) => {
      calls.push(`${name} ${run}`);
      return calls.at(-1) === broken ? undefined : { findings: { targets: [], tables: [] }, seconds: run };
    });
    return { calls, done: [...done].map(([name, runs]) => `${name} ${runs.map(({ seconds }) => seconds)}`) };
  };
  expect(await attempt(['--save'], 'step 1')).toEqual({
    calls: ['step 0', 'size 0', 'step 1', 'size 1', 'size 2'],
    done: ['size 0,1,2'],
  });
  expect((await attempt(['--quick', '--resume'])).calls).toEqual(['step 0', 'size 0']);
  expect(await attempt(['--save', '--resume'])).toEqual({
    calls: ['step 1', 'step 2'],
    done: ['step 0,1,2', 'size 0,1,2'],
  });
  expect((await attempt(['--save'])).calls).toHaveLength(6);
});

/** A copy of the manual, with no saved results. */
function copyManual() {
  const folder = makeFolder();
  for (const name of ['assets', 'bench']) mkdirSync(join(folder, name));
  for (const page of PAGES) cpSync(join(ROOT, page), join(folder, page));
  const read = () => PAGES.map((page) => readFileSync(join(folder, page), 'utf8').replace(/ +/g, ' '));
  return { folder, read };
}

const result = (suite, ms, origin = 'On Monday.') => ({
  suite,
  origin,
  peers: 'Peers: Box2D.',
  leads: [lead(suite, 'large', 1, 'Box2D', ms)],
  targets: [atLeast(`Lead in ${suite}`, ms, 5)],
  tables: [{ title: suite, columns: ['Against the first', 'Time'], rows: [[times(ms), `${ms} days`]] }],
  charts: { [`${suite}.svg`]: [{ title: suite, counts: [10], lines: [{ name: 'A', ms: [ms] }] }] },
});

const sectionOf = (page, heading) => page.split('\n## ').find((text) => text.startsWith(`${heading}\n`));

test('saving replaces the results of the suites that ran, and nothing else in the manual', () => {
  const { folder, read } = copyManual();
  const prose = () => read().map((text) => text.replace(/<!-- results.*?<!-- end of results -->/gs, ''));
  const before = prose();
  const names = ['step', 'sleep', 'size'];
  save(
    names.map((name) => result(name, 3)),
    names,
    folder,
  );
  save([result('step', 7, 'On Friday.')], names, folder);

  const [readme, page, details] = read();
  expect(readme).toContain(
    '| step, large | 1.00 ms | Box2D | 7.00 ms | 7.00× |\n| sleep, large | 1.00 ms | Box2D | 3.00 ms |',
  );
  for (const text of read()) expect(text).toContain('On Monday.\n\nFor `step`: On Friday.');
  expect(page).toContain('Missed, and in bold: 2 of 3.');
  expect(page).toContain('| Lead in step | at least 5× | 7.00× | yes |');
  expect(page).toContain('| **Lead in sleep** | **at least 5×** | **3.00×** | **NO** |');
  expect(details.match(/\d days/g)).toEqual(['7 days', '3 days', '3 days']);
  expect(details).not.toContain('Against the first');
  for (const text of ['step, large', 'Lead in step', '7 days'])
    expect(read().join().split(text)).toHaveLength(2);
  expect(readFileSync(join(folder, 'assets/step.svg'), 'utf8')).toContain('<circle');
  expect(prose()).toEqual(before);
});

test("a suite's first result goes under its method, or in a new section, and its targets lead there", () => {
  const { folder, read } = copyManual();
  const names = ['step', 'rigid', 'comets'];
  save([result('step', 7)], names, folder);
  save([result('rigid', 6), result('comets', 2)], names, folder);
  save([result('comets', 4)], names, folder);

  const [readme, page, details] = read();
  expect(readme).toContain('| rigid, large |');
  expect(page).toContain('| [rigid](benchmark-details.md#rigid-bodies) | Lead in rigid |');
  expect(page).toContain('| [comets](benchmark-details.md#the-suite-comets) | **Lead in comets** |');
  expect(sectionOf(details, 'Rigid bodies')).toMatch(/--only rigid.*rigid -->\n\n### rigid\n.*6 days/s);
  expect(sectionOf(details, 'The suite comets')).toMatch(/--only comets.*4 days/s);
  expect(details.match(/\d days/g)).toHaveLength(3);
});

test('a suite that was measured alike on another day gives only its date', () => {
  const { folder, read } = copyManual();
  const on = (date) => `Measured on ${date}: two cores.`;
  const names = ['step', 'sleep', 'size'];
  const results = names.map((name) => result(name, 3, on(name === 'size' ? '2020-01-02' : '2020-03-04')));
  save(results, names, folder);
  expect(read()[0]).toContain(`${on('2020-03-04')}\n\nFor \`size\`: the same, on 2020-01-02.\n`);
});

test('the manual shows the saved results, as `npm run bench -- --rewrite` writes them', () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const files = renderManual(readSaved(ROOT), read);
  expect(Object.keys(files)).toEqual(expect.arrayContaining(PAGES));
  for (const [path, text] of Object.entries(files)) expect(read(path), path).toBe(text);
});
