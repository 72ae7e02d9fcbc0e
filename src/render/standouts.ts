/** Finds the few large bodies in a crowd of small ones, and copies them out for a draw of their own. */
import type { ColumnSet } from './feed.ts';
import type { Crowd } from './strategy.ts';
import type { Factors } from './style-table.ts';

/** The first index from `from` whose radius may be above `small[0]`. That is an array, as a call boxes a fraction. */
function skipSmall(radius: Float32Array, from: number, count: number, small: Float64Array): number {
  const limit = small[0];
  let i = from;
  // Unrolled, as in most frames this loop is all the work for each body.
  for (const end = count - 8; i <= end; i += 8) {
    if (!(radius[i] <= limit && radius[i + 1] <= limit && radius[i + 2] <= limit && radius[i + 3] <= limit))
      break;
    if (
      !(radius[i + 4] <= limit && radius[i + 5] <= limit && radius[i + 6] <= limit && radius[i + 7] <= limit)
    )
      break;
  }
  while (i < count && radius[i] <= limit) i++;
  return i;
}

export class Standouts {
  /** What counts as large, in world units. It has 32 bits, so that shaders/dot.vert gets the same answers. */
  readonly limit = new Float32Array(1);
  /** No style makes a body of this radius large. */
  private readonly small = new Float64Array(1);
  private readonly indices: Uint32Array;
  private readonly copies: ColumnSet = {};
  private found = 0;

  constructor(capacity: number) {
    this.indices = new Uint32Array(capacity);
  }

  /** Lists and counts the bodies whose radius, times their style's factor, is above `limit`. It gives up once it is full. */
  find({ columns, count }: Crowd, { byStyle, most }: Factors): number {
    const { indices, small } = this;
    const radius = columns.radius as Float32Array;
    const { look } = columns;
    const limit = this.limit[0];
    small[0] = limit / most;
    let found = 0;
    for (let i = skipSmall(radius, 0, count, small); i < count; i = skipSmall(radius, i + 1, count, small)) {
      const style = look ? look[i] & 255 : 0;
      if (!(Math.fround(radius[i] * byStyle[style]) > limit)) continue;
      if (found === indices.length) return found + 1;
      indices[found++] = i;
    }
    this.found = found;
    return found;
  }

  /** Leaves the crowd with only the bodies that `find` listed. */
  gather(crowd: Crowd): void {
    const { indices, found } = this;
    const { columns } = crowd;
    for (const name in columns) {
      const source = columns[name];
      if (!source) continue;
      this.copies[name] ??= source.slice(0, indices.length);
      const copy = this.copies[name];
      for (let i = 0; i < found; i++) copy[i] = source[indices[i]];
      columns[name] = copy;
    }
    crowd.count = found;
  }
}
