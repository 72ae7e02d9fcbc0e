/** Joins several runs of a suite. Each figure becomes its median, followed by its range where the runs differ. */
import type { Findings } from './suite.ts';

const numberIn = (cell: string): number => Number.parseFloat(cell.replaceAll(',', ''));

/** The runs from the lowest figure to the highest, without those that have none. */
function ranked<Run>(runs: Run[], cellOf: (run: Run) => string): Run[] {
  const measured = runs.filter((run) => !Number.isNaN(numberIn(cellOf(run))));
  return measured.length > 0 ? measured.sort((a, b) => numberIn(cellOf(a)) - numberIn(cellOf(b))) : [runs[0]];
}

const middle = <Run>(runs: Run[]): Run => runs[runs.length >> 1];

function joinCells(cells: string[]): string {
  const sorted = ranked(cells, (cell) => cell);
  const [low, high] = [sorted[0], sorted[sorted.length - 1]].map((cell) => /^[-\d.,]+/.exec(cell)?.[0]);
  return low === high ? middle(sorted) : `${middle(sorted)} (${low}–${high})`;
}

/** A target is met or missed as its median is. The charts are those of the first run. */
export function joinRuns(runs: Findings[]): Findings {
  const [first] = runs;
  const targets = first.targets.map((_, k) => {
    const each = runs.map((run) => run.targets[k]);
    const median = middle(ranked(each, ({ measured }) => measured));
    return { ...median, measured: joinCells(each.map(({ measured }) => measured)) };
  });
  const tables = first.tables.map((table, k) => ({
    ...table,
    rows: table.rows.map((row, r) =>
      row.map((_, c) => joinCells(runs.map((run) => run.tables[k].rows[r]?.[c] ?? ''))),
    ),
  }));
  return { ...first, targets, tables };
}
