/**
 * What a table of columns is, and how it becomes typed arrays. The columns lie end to end in one buffer, so the
 * same tables give the same layout in every thread and in the kernel.
 */

export type TypedArray =
  Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Uint8Array;

export interface ArrayType<Values = TypedArray> {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset?: number, length?: number): Values;
}

export interface Column<Values = TypedArray> {
  readonly type: ArrayType<Values>;
  /** Values in a row. */
  readonly width: number;
  /** A persistent column is in snapshots, and moves with its row. Scratch is written anew before it is read. */
  readonly lifetime: 'persistent' | 'scratch';
  /** Rows past the table's, which only a world with that bit of `world.features` touches. */
  readonly spare?: { readonly rows: number; readonly feature: number };
  /** Whether `world.hash()` covers it. */
  readonly isHashed?: boolean;
  /** It is another view of the column before it. */
  readonly isAlias?: boolean;
}

export type Columns = Readonly<Record<string, Column>>;

export interface Table {
  readonly rows: number;
  /** The place in `world.counts` that says how many rows are in use. The rest hold 0. Without it, all are in use. */
  readonly count?: number;
  /** The bit of `world.features` that it belongs to. It holds 0 and is passed over while that isn't set. */
  readonly feature?: number;
  /** Each thread has a copy of its own. */
  readonly isLocal?: boolean;
  readonly columns: Columns;
}

export type Tables = Readonly<Record<string, Table>>;
export type Views<Of extends Columns> = {
  readonly [Name in keyof Of]: Of[Name] extends Column<infer Values> ? Values : never;
};
export type TableViews<Of extends Tables> = { readonly [Name in keyof Of]: Views<Of[Name]['columns']> };

/** The array that a constructor makes, over any kind of buffer. */
type Made<Type> = Type extends { prototype: infer Values } ? Values : never;

function column<Type extends ArrayType>(
  type: Type,
  width: number,
  traits: Omit<Column, 'type' | 'width'>,
): Column<Made<Type>> {
  return { type: type as unknown as ArrayType<Made<Type>>, width, ...traits };
}

export const persistent = <Type extends ArrayType>(type: Type, width: number = 1): Column<Made<Type>> =>
  column(type, width, { lifetime: 'persistent' });
export const hashed = <Type extends ArrayType>(type: Type, width: number = 1): Column<Made<Type>> =>
  column(type, width, { lifetime: 'persistent', isHashed: true });
export const scratch = <Type extends ArrayType>(type: Type, width: number = 1): Column<Made<Type>> =>
  column(type, width, { lifetime: 'scratch' });
/** The column before this one, as integers of four bytes, or as floats. */
export const asWords = (): Column<Int32Array> =>
  column(Int32Array, 0, { lifetime: 'scratch', isAlias: true });

export const asFloats = (): Column<Float32Array> =>
  column(Float32Array, 0, { lifetime: 'scratch', isAlias: true });

/** Columns start on their own cache line, so that threads writing different ones never share a line. */
const CACHE_LINE = 64;

const ALL_FEATURES = -1;

export function isInUse({ feature = 0 }: { readonly feature?: number }, features: number): boolean {
  return (feature & features) === feature;
}

function lengthOf({ width, spare }: Column, rows: number, features: number = ALL_FEATURES): number {
  return (rows + (spare && isInUse(spare, features) ? spare.rows : 0)) * width;
}

function columnBytes(each: Column, rows: number, features?: number): number {
  return Math.ceil((lengthOf(each, rows, features) * each.type.BYTES_PER_ELEMENT) / CACHE_LINE) * CACHE_LINE;
}

function tableBytes(table: Table, features: number = ALL_FEATURES): number {
  const columns = isInUse(table, features) ? Object.values(table.columns) : [];
  return columns.reduce((sum, each) => sum + columnBytes(each, table.rows, features), 0);
}

/** The size of the buffer that `viewTables` needs, or of the part of it that a world with these features can touch. */
export function bytesFor(tables: Tables, threads: number = 1, features: number = ALL_FEATURES): number {
  return Object.values(tables).reduce(
    (sum, table) => sum + tableBytes(table, features) * (table.isLocal ? threads : 1),
    0,
  );
}

/** The arrays that one of the threads sees. */
export function viewTables<Of extends Tables>(
  tables: Of,
  buffer: ArrayBufferLike,
  threads: number = 1,
  thread: number = 0,
): TableViews<Of> {
  let offset = 0;
  const entries = Object.entries(tables).map(([name, table]) => {
    const bytes = tableBytes(table);
    const views = viewTable(table, buffer as ArrayBuffer, offset + (table.isLocal ? thread * bytes : 0));
    offset += bytes * (table.isLocal ? threads : 1);
    return [name, views];
  });
  return Object.fromEntries(entries);
}

function viewTable({ columns, rows }: Table, buffer: ArrayBuffer, start: number): Views<Columns> {
  let offset = start;
  let last: TypedArray;
  const entries = Object.entries(columns).map(([name, each]) => {
    last = each.isAlias
      ? new each.type(buffer, last.byteOffset, last.byteLength / each.type.BYTES_PER_ELEMENT)
      : new each.type(buffer, offset, lengthOf(each, rows));
    offset += columnBytes(each, rows);
    return [name, last];
  });
  return Object.fromEntries(entries);
}

export function persistentColumns(columns: Columns): [name: string, column: Column][] {
  return Object.entries(columns).filter(([, each]) => each.lifetime === 'persistent');
}

/** The tables in use whose rows are counted at a place of `world.counts`, each with its arrays. */
export function tablesCounting(count: number, store: Tabled): [Table, Views<Columns>][] {
  return Object.entries(store.tables)
    .filter(([, table]) => table.count === count && isInUse(table, store.world.features[0]))
    .map(([name, table]) => [table, viewsOf(store, name)]);
}

/** A store, as code that knows none of its tables sees it. */
export interface Tabled {
  readonly tables: Tables;
  readonly world: { readonly features: Int32Array };
}

export function viewsOf(store: object, table: string): Views<Columns> {
  return (store as TableViews<Tables>)[table];
}

/** Moves a row in all the tables that share a count. Their persistent columns must be of whole words. */
export class RowMover {
  /** The whole buffer: one kind of array keeps the loop quick, whatever the columns' types. */
  private readonly words: Int32Array;
  private readonly starts: number[] = [];
  private readonly widths: number[] = [];

  constructor(store: Tabled, count: number) {
    for (const [{ columns }, views] of tablesCounting(count, store)) {
      for (const [name, { type, width }] of persistentColumns(columns)) {
        this.starts.push(views[name].byteOffset >> 2);
        this.widths.push((width * type.BYTES_PER_ELEMENT) >> 2);
      }
    }
    this.words = new Int32Array(store.world.features.buffer);
  }

  /** Leaves 0 behind, also where `from` is `to`. */
  move(from: number, to: number): void {
    const { words, starts, widths } = this;
    for (let k = 0; k < starts.length; k++) {
      const apart = (to - from) * widths[k];
      for (let at = starts[k] + from * widths[k], end = at + widths[k]; at < end; at++) {
        words[at + apart] = words[at];
        words[at] = 0;
      }
    }
  }

  swap(first: number, second: number): void {
    const { words, starts, widths } = this;
    for (let k = 0; k < starts.length; k++) {
      const apart = (second - first) * widths[k];
      for (let at = starts[k] + first * widths[k], end = at + widths[k]; at < end; at++) {
        const word = words[at];
        words[at] = words[at + apart];
        words[at + apart] = word;
      }
    }
  }
}

/** A copy with twice the room, for working space that grows as it is needed. */
export function doubled<Values extends TypedArray>(array: Values): Values {
  return resized(array, 2 * array.length);
}

/** The same array if it has so many values, or else a copy with room for at least twice its own. */
export function withRoom<Values extends TypedArray>(array: Values, length: number): Values {
  return length <= array.length ? array : resized(array, Math.max(length, 2 * array.length));
}

/** The copy lies in the same kind of buffer, shared or not. */
export function resized<Values extends TypedArray>(array: Values, length: number): Values {
  const larger = allocate(array.constructor as ArrayType<Values>, length, array.buffer.constructor as Memory);
  larger.set(array);
  return larger;
}

export type Memory = ArrayBufferConstructor | SharedArrayBufferConstructor;

export function allocate<Values>(type: ArrayType<Values>, length: number, memory: Memory): Values {
  return new type(new memory(length * type.BYTES_PER_ELEMENT) as ArrayBuffer);
}
