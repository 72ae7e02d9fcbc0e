/** Findings as Markdown, with columns padded so that it also reads well in a terminal. */
import type { Findings, Table } from './suite.ts';

const START = '<!-- results -->';
const END = '<!-- end of results -->';

function formatTable({ title, columns, rows }: Table): string {
  const widths = columns.map((name, i) => Math.max(3, name.length, ...rows.map((row) => row[i].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  return [`### ${title}\n`, ...[columns, rule, ...rows].map(line)].join('\n');
}

export function formatTables(all: Findings[]): string[] {
  return all.flatMap(({ tables }) => tables.map(formatTable));
}

export function formatTargets(all: Findings[]): string {
  const rows = all
    .flatMap(({ targets }) => targets)
    .map(({ work, goal, measured, met }) => [
      work,
      goal,
      measured,
      met === undefined ? '' : met ? 'yes' : 'NO',
    ]);
  return formatTable({ title: 'Targets', columns: ['Work', 'Target', 'Measured', 'Met'], rows });
}

/** `page` with `results` in place of whatever is between the markers. */
export function replaceResults(page: string, results: string): string {
  const start = page.indexOf(START);
  const end = page.indexOf(END);
  if (start < 0 || end < start) throw new Error(`The page needs the lines ${START} and ${END}.`);
  return `${page.slice(0, start)}${START}\n\n${results}\n\n${page.slice(end)}`;
}
