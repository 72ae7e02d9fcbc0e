/**
 * Reads and checks some of the numbers among a new body's options. They go into one typed array, and are checked in
 * one loop. Passing them from function to function would box each on the heap.
 */

import * as check from './check.ts';

export class Fields<Name extends string> {
  readonly values: Float64Array;
  /** Each number's place in `values`. */
  readonly at: Readonly<Record<Name, number>>;
  private readonly names: Name[];
  private readonly bounds: Float64Array;

  constructor(ranges: Record<Name, readonly [low: number, high: number]>) {
    this.names = Object.keys(ranges) as Name[];
    this.bounds = Float64Array.from(this.names.flatMap((name) => ranges[name]));
    this.values = new Float64Array(this.names.length);
    this.at = Object.fromEntries(this.names.map((name, at) => [name, at])) as Record<Name, number>;
  }

  /** What isn't a number becomes NaN, which is in no range. Returning a value or its default would box the default. */
  put(at: number, value: unknown): void {
    if (typeof value === 'number') this.values[at] = value;
    else if (value !== undefined) this.values[at] = Number.NaN;
  }

  /** Each quick test that fails calls the check that words the error. */
  checkAll(options: Partial<Record<Name, number>>): void {
    const { values, bounds, names } = this;
    for (let at = 0; at < values.length; at++) {
      if (!(values[at] >= bounds[2 * at] && values[at] <= bounds[2 * at + 1]))
        this.checkOne(names[at], options[names[at]] as number);
    }
  }

  checkOne(name: Name, value: number): void {
    check.checkNumber(name, value, this.bounds[2 * this.at[name]], this.bounds[2 * this.at[name] + 1]);
  }
}
