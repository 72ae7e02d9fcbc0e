import { BODIES, type StepState } from './step/state.ts';

const record = new Float32Array(11);
const words = new Int32Array(record.buffer);

/** 64 bits, in hex, from every body's exact state. Bodies are hashed one by one and summed, so order doesn't count. */
export function hashBodies(state: StepState): string {
  let high = 0;
  let low = 0;
  for (let index = 0; index < state.counts[BODIES]; index++) {
    const at = state.place[index] << 2;
    record[0] = state.x[index] + 0;
    record[1] = state.y[index] + 0;
    record[2] = state.vx[index];
    record[3] = state.vy[index];
    record[4] = state.radius[index];
    for (let word = 0; word < 4; word++) record[5 + word] = at < 0 ? 0 : state.kept.matter[at + word];
    words[9] = state.flags[index];
    words[10] = state.filter[index];

    let first = 0x243f6a88;
    let second = 0x13198a2e;
    for (let word = 0; word < words.length; word++) {
      first = Math.imul(first ^ words[word], 0x85ebca6b);
      first ^= first >>> 15;
      second = Math.imul(second + first, 0xc2b2ae35) ^ words[word];
      second ^= second >>> 13;
    }
    high = (high + first) | 0;
    low = (low + second) | 0;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
