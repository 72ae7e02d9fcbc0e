/** Some bodies as circles, for the code that serves every kind: indexes, force fields and rehousing. */

export type CrowdColumns = Readonly<
  Record<'x' | 'y' | 'vx' | 'vy' | 'radius', Float32Array> &
    Record<'flags' | 'filter', Int32Array> & { id: Float64Array }
>;

export interface Crowd {
  readonly count: number;
  /** Growth replaces them. */
  readonly columns: CrowdColumns;
  /** Call after writing a velocity, and a position. */
  steered(index: number): void;
  jumped(index: number): void;
}
