import { tablesCounting } from './columns.ts';
import { BODIES, SOLIDS } from './constants.ts';
import type { Store } from './store.ts';

interface Source {
  words: Int32Array;
  width: number;
  isFloat: boolean;
  isSolid: boolean;
  isOptional: boolean;
}

const NEGATIVE_ZERO = 1 << 31;

function hashedColumns(store: Store, count: number): Source[] {
  return tablesCounting(count, store).flatMap(([{ columns, feature }, views]) =>
    Object.entries(columns)
      .filter(([, { isHashed }]) => isHashed)
      .map(([name, { type, width }]) => ({
        words: new Int32Array(views[name].buffer, views[name].byteOffset, views[name].length),
        width,
        isFloat: type === Float32Array,
        isSolid: count === SOLIDS,
        isOptional: feature !== undefined,
      })),
  );
}

/** 64 bits, in hex, from every body's hashed columns. Bodies are hashed one by one and summed, so order doesn't count. */
export function hashBodies(store: Store): string {
  const sources = [...hashedColumns(store, BODIES), ...hashedColumns(store, SOLIDS)];
  let high = 0;
  let low = 0;
  for (let index = 0; index < store.world.counts[BODIES]; index++) {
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
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
