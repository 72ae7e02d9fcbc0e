import { type Columns, tablesCounting, type Views } from './columns.ts';
import { BODIES, SOLIDS } from './constants.ts';
import { arraysOf, type List } from './lists.ts';
import type { Store } from './store.ts';

interface Source {
  words: Int32Array;
  width: number;
  isFloat: boolean;
  isSolid: boolean;
  isOptional: boolean;
}

const NEGATIVE_ZERO = 1 << 31;

function hashedColumns(
  columns: Columns,
  views: Views<Columns>,
  isSolid: boolean,
  isOptional: boolean,
): Source[] {
  return Object.entries(columns)
    .filter(([, { isHashed }]) => isHashed)
    .map(([name, { type, width }]) => ({
      words: new Int32Array(views[name].buffer, views[name].byteOffset, views[name].byteLength >> 2),
      width: (width * type.BYTES_PER_ELEMENT) >> 2,
      isFloat: type === Float32Array,
      isSolid,
      isOptional,
    }));
}

/** 64 bits, in hex, from the hashed columns of every circle, and of every entry in a list of other bodies. */
export function hashBodies(store: Store, others: List): string {
  const sources = [BODIES, SOLIDS].flatMap((count) =>
    tablesCounting(count, store).flatMap(([{ columns, feature }, views]) =>
      hashedColumns(columns, views, count === SOLIDS, feature !== undefined),
    ),
  );
  const ofCircles = hashRows(store, sources, store.world.counts[BODIES]);
  const ofOthers = hashRows(
    store,
    hashedColumns(others.columns, arraysOf(others), false, false),
    others.count,
  );
  return ofCircles.map((half, k) => ((half + ofOthers[k]) >>> 0).toString(16).padStart(8, '0')).join('');
}

/** Bodies are hashed one by one and summed, so order doesn't count. */
function hashRows(store: Store, sources: Source[], count: number): number[] {
  let high = 0;
  let low = 0;
  for (let index = 0; index < count; index++) {
    let first = 0x243f6a88;
    let second = 0x13198a2e;
    let zeros = 0;
    for (const { words, width, isFloat, isSolid, isOptional } of sources) {
      const row = isSolid ? store.bodies.solid[index] : index;
      for (let at = row * width; at < (row + 1) * width; at++) {
        const word = row < 0 || (isFloat && words[at] === NEGATIVE_ZERO) ? 0 : words[at];
        // A feature's zeros only shift its other words, so a body that doesn't use it hashes as in a world without it.
        if (isOptional && word === 0) {
          zeros++;
          continue;
        }
        first = Math.imul(first ^ (isOptional ? word + zeros : word), 0x85ebca6b);
        first ^= first >>> 15;
        second = Math.imul(second + first, 0xc2b2ae35) ^ word;
        second ^= second >>> 13;
      }
    }
    high = (high + first) | 0;
    low = (low + second) | 0;
  }
  return [high, low];
}
