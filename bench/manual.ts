/**
 * Where each kind of result stands in the manual. The README has the lead table, the benchmarks' page the charts
 * and the targets, and the details each suite's tables, under its method. Only the text between markers is written.
 */
import { drawChart } from './chart.ts';
import { cellsOf, formatLeads, formatRows, formatTables, TARGET_COLUMNS } from './report.ts';
import type { Findings, Table } from './suite.ts';

export interface Result extends Findings {
  suite: string;
  /** When, where and how often it was measured. */
  origin: string;
  peers: string;
}

const DETAILS = 'benchmark-details.md';
const END = '<!-- end of results -->';
/** Columns that only divide one time by another. In the manual, the targets and the lead table give the ratios. */
const RATIOS = ['Against the first', 'Times as fast', 'Gain'];
const DATE = /\d{4}-\d\d-\d\d/;

/** A page's own results have no name, and a suite's tables have the suite's. */
const startOf = (suite?: string): string => (suite ? `<!-- results of ${suite} -->` : '<!-- results -->');

function fill(page: string, parts: string[], suite?: string): string {
  const marker = startOf(suite);
  const start = page.indexOf(marker);
  const end = page.indexOf(END, start);
  if (start < 0 || end < 0) throw new Error(`The page needs the lines ${marker} and ${END}.`);
  return `${page.slice(0, start)}${[marker, ...parts].join('\n\n')}\n\n${page.slice(end)}`;
}

/** The commonest text, and then how other suites differ from it. */
function describe(results: Result[], field: 'origin' | 'peers'): string {
  const suitesOf = (text: string): string[] =>
    results.filter((result) => result[field] === text).map(({ suite }) => `\`${suite}\``);
  const [usual, ...others] = [...new Set(results.map((result) => result[field]))].sort(
    (a, b) => suitesOf(b).length - suitesOf(a).length,
  );
  const exceptions = others.map((text) => {
    const isAlike = text.replace(DATE, '') === usual.replace(DATE, '');
    return `For ${suitesOf(text).join(', ')}: ${isAlike ? `the same, on ${DATE.exec(text)}.` : text}`;
  });
  return [usual, ...exceptions].join('\n\n');
}

function withoutRatios({ title, columns, rows }: Table): Table {
  const keep = (cells: string[]): string[] => cells.filter((_, k) => !RATIOS.includes(columns[k]));
  return { title, columns: keep(columns), rows: rows.map(keep) };
}

/** A suite that the page doesn't mention gets a section at its end. */
function fillDetails(page: string, results: Result[]): string {
  let text = fill(page, [describe(results, 'origin'), describe(results, 'peers')]);
  for (const { suite, tables } of results) {
    if (!text.includes(startOf(suite)))
      text += `\n## The suite ${suite}\n\n\`npm run bench -- --only ${suite}\`\n\n${startOf(suite)}\n${END}\n`;
    text = fill(text, formatTables(tables.map(withoutRatios)), suite);
  }
  return text;
}

/** To the section of the details that holds a suite's tables. */
function linkTo(suite: string, details: string): string {
  const headings = details.slice(0, details.indexOf(startOf(suite))).match(/(?<=^## ).*/gm);
  const anchor = (headings?.at(-1) ?? '').toLowerCase().replace(/[^\w -]/g, '');
  return `[${suite}](${DETAILS}#${anchor.replaceAll(' ', '-')})`;
}

function formatVerdicts(results: Result[], details: string): string[] {
  const judged = results.flatMap(({ targets }) => targets).filter(({ met }) => met !== undefined);
  const missed = judged.filter(({ met }) => !met);
  const rows = results.flatMap(({ suite, targets }) =>
    targets.map((target, k) => [
      k === 0 ? linkTo(suite, details) : '',
      ...cellsOf(target).map((cell) => (target.met === false ? `**${cell}**` : cell)),
    ]),
  );
  return [
    `Missed, and in bold: ${missed.length} of ${judged.length}.`,
    formatRows(['Suite', ...TARGET_COLUMNS], rows),
  ];
}

/** The text of each page and chart, by its path. `read` gives a page as it is now. */
export function renderManual(results: Result[], read: (path: string) => string): Record<string, string> {
  const charts = results.flatMap((result) => Object.entries(result.charts ?? {}));
  const pictures = charts.map(([name]) => `![Step time against count, for each engine](../assets/${name})`);
  const leading = results.filter(({ leads }) => leads?.length);
  const details = fillDetails(read(`docs/${DETAILS}`), results);
  return {
    ...Object.fromEntries(charts.map(([name, panels]) => [`assets/${name}`, drawChart(panels)])),
    'README.md': fill(read('README.md'), [formatLeads(leading), describe(leading, 'origin')]),
    'docs/benchmarks.md': fill(read('docs/benchmarks.md'), [
      ...pictures,
      describe(results, 'origin'),
      '## Targets',
      ...formatVerdicts(results, details),
    ]),
    [`docs/${DETAILS}`]: details,
  };
}
