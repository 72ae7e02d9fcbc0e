/** Findings as Markdown, with columns padded so that it also reads well in a terminal. */
import type { Findings, Table, Target } from './suite.ts';

/** Empty if there are no rows. */
export function formatRows(columns: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const widths = columns.map((name, i) => Math.max(3, name.length, ...rows.map((row) => row[i].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  return [columns, rule, ...rows].map(line).join('\n');
}

export function formatTables(tables: Table[]): string[] {
  return tables.map(({ title, columns, rows }) => `### ${title}\n\n${formatRows(columns, rows)}`);
}

export function formatLeads(all: Findings[]): string {
  const leads = all.flatMap((findings) => findings.leads ?? []);
  const rows = [...new Set(leads.map(({ subject }) => subject))]
    .flatMap((name) => leads.filter(({ subject }) => subject === name))
    .map(({ subject, detail, ours = '', peer = '', theirs = '', ratio = '' }) => [
      `${subject}, ${detail}`,
      ours,
      peer,
      theirs,
      ratio,
    ]);
  return formatRows(['Work', 'Shellstorm', 'Peer', "Peer's time", 'Times as fast'], rows);
}

const verdictOf = (met?: boolean): string => (met === undefined ? '' : met ? 'yes' : 'NO');

export const TARGET_COLUMNS = ['Work', 'Target', 'Measured', 'Met'];

export function cellsOf({ work, goal, measured, met }: Target): string[] {
  return [work, goal, measured, verdictOf(met)];
}

export function formatTargets(all: Findings[]): string {
  return formatRows(TARGET_COLUMNS, all.flatMap(({ targets }) => targets).map(cellsOf));
}
