/** Saves and restores every persistent column of a world's tables, and of the lists that its last step left. */

import * as check from './check.ts';
import { type Columns, isInUse, persistentColumns, type Tables, type Views, viewsOf } from './columns.ts';
import { COUNTS, SOLIDS } from './constants.ts';
import { arraysOf, type List, reserveEntries } from './lists.ts';
import { columnOf, type NamedColumns } from './snapshot-format.ts';
import { ceilPowerOfTwo, type Store } from './store.ts';

export type Lists = Readonly<Record<string, List>>;

export function saveColumns(store: Store, lists: Lists): NamedColumns {
  const { counts, features } = store.world;
  const saved: NamedColumns = new Map();
  const save = (name: string, columns: Columns, arrays: Views<Columns>, rows: number): void => {
    for (const [column, { width }] of persistentColumns(columns))
      saved.set(`${name}.${column}`, arrays[column].subarray(0, rows * width));
  };
  for (const [name, table] of Object.entries(store.tables)) {
    const rows = table.count === undefined ? table.rows : counts[table.count];
    if (isInUse(table, features[0])) save(name, table.columns, viewsOf(store, name), rows);
  }
  for (const [name, list] of Object.entries(lists)) save(name, list.columns, arraysOf(list), list.count);
  return saved;
}

/** A snapshot's columns, checked against a world's declarations. */
export class SavedColumns {
  readonly features: number;
  /** The least capacity that holds them. */
  readonly capacity: number;
  private readonly saved: NamedColumns;
  private readonly counts = new Int32Array(COUNTS);

  constructor(saved: NamedColumns, tablesOfOne: Tables, lists: Lists) {
    const { counts } = this;
    this.saved = saved;
    this.features = columnOf(saved, 'world.features', Int32Array)[0];
    const counted = new Set<number>();
    let capacity = 1;
    for (const [name, table] of Object.entries(tablesOfOne)) {
      const rows = isInUse(table, this.features) ? this.rowsOf(name, table.columns) : undefined;
      if (rows === undefined) continue;
      const { count } = table;
      const expected = count === undefined ? table.rows : counted.has(count) ? counts[count] : rows;
      if (rows !== expected)
        throw new RangeError(`${name} has ${rows} rows, where its world has ${expected}`);
      if (count === undefined) continue;
      counted.add(count);
      counts[count] = rows;
      capacity = Math.max(capacity, Math.ceil(rows / table.rows));
    }
    for (const [name, { columns }] of Object.entries(lists)) this.rowsOf(name, columns);

    const [inactive] = columnOf(saved, 'world.inactive', Int32Array);
    const [idSlots] = columnOf(saved, 'world.idSlots', Int32Array);
    check.checkWhole('world.inactive', inactive, 0, counts[SOLIDS]);
    if (idSlots !== ceilPowerOfTwo(idSlots)) check.refuse('world.idSlots', 'a power of 2', idSlots);
    this.capacity = Math.max(capacity, (idSlots >> 2) + 1);
  }

  /** The store must have the capacity. */
  restore(store: Store, lists: Lists): void {
    const { counts, features } = store.world;
    const written = features[0] | this.features;
    for (const [name, table] of Object.entries(store.tables)) {
      const rowsBefore = table.count === undefined ? table.rows : counts[table.count];
      if (isInUse(table, written))
        this.write(name, table.columns, viewsOf(store, name), rowsBefore, isInUse(table, this.features));
    }
    counts.set(this.counts);
    for (const [name, list] of Object.entries(lists)) {
      list.count = this.rowsOf(name, list.columns) as number;
      reserveEntries(list, list.count);
      this.write(name, list.columns, arraysOf(list), 0, true);
    }
  }

  private write(
    name: string,
    columns: Columns,
    arrays: Views<Columns>,
    rowsBefore: number,
    isSaved: boolean,
  ): void {
    for (const [column, { type, width }] of persistentColumns(columns)) {
      const values = isSaved ? columnOf(this.saved, `${name}.${column}`, type) : [];
      arrays[column].set(values);
      arrays[column].fill(0, values.length, rowsBefore * width);
    }
  }

  /** Undefined for a table of nothing but scratch. */
  private rowsOf(name: string, columns: Columns): number | undefined {
    const counts = persistentColumns(columns).map(
      ([column, { type, width }]) => columnOf(this.saved, `${name}.${column}`, type).length / width,
    );
    if (counts.some((count) => !Number.isInteger(count) || count !== counts[0]))
      throw new RangeError(`the columns of ${name} differ in length`);
    return counts[0];
  }
}
