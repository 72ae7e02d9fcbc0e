/** The passes over bodies. kernel/bodies.ts does the same with vectors, and must give the same bits. */

import { FORMER, GRAVITY_SCALE, GRAVITY_X, GRAVITY_Y, INDEX } from './layout.ts';
import type { StepState } from './state.ts';
import { SUBSTEP } from './tuning.ts';

const f = Math.fround;
const H = f(SUBSTEP);

/** Copies the kept records into the grid's order, so that neighbours in space are neighbours in memory. */
export function gather(state: StepState, start: number, end: number): void {
  const { from } = state.grid;
  const { pose: keptPose, matter: keptMatter, tags: keptTags } = state.kept;
  const { pose, matter, tags } = state.sorted;
  const { motion } = state;
  for (let i = start; i < end; i++) {
    const source = from[i] << 2;
    const at = i << 2;
    for (let word = 0; word < 4; word++) {
      pose[at + word] = keptPose[source + word];
      matter[at + word] = keptMatter[source + word];
      tags[at + word] = keptTags[source + word];
    }
    motion[at] = pose[at + 2];
    motion[at + 1] = pose[at + 3];
    motion[at + 2] = 0;
    motion[at + 3] = 0;
  }
}

/** Adds a substep of gravity. */
export function accelerate(state: StepState, start: number, end: number): void {
  const { motion, settings } = state;
  const { matter } = state.sorted;
  const gainX = f(settings[GRAVITY_X] * H);
  const gainY = f(settings[GRAVITY_Y] * H);
  for (let at = start << 2; at < end << 2; at += 4) {
    const scale = matter[at + GRAVITY_SCALE];
    motion[at] += f(gainX * scale);
    motion[at + 1] += f(gainY * scale);
  }
}

/** Moves for a substep. The distance is summed apart from the position, where small moves would be rounded away. */
export function move(state: StepState, start: number, end: number): void {
  const { motion } = state;
  for (let at = start << 2; at < end << 2; at += 4) {
    motion[at + 2] += f(motion[at] * H);
    motion[at + 3] += f(motion[at + 1] * H);
  }
}

/** Keeps, in their new order, the records that a step doesn't change. It runs early, while they are in the cache. */
export function keep(state: StepState, start: number, end: number): void {
  const { place } = state;
  const { matter, tags } = state.kept;
  const { matter: sortedMatter, tags: sortedTags } = state.sorted;
  for (let i = start; i < end; i++) {
    const at = i << 2;
    for (let word = at; word < at + 4; word++) {
      matter[word] = sortedMatter[word];
      tags[word] = sortedTags[word];
    }
    tags[at + FORMER] = i;
    place[tags[at + INDEX]] = i;
  }
}

/** Keeps the outcome for the next step. Adding 0 turns -0 into 0, the one way in which the kernels may differ. */
export function commit(state: StepState, start: number, end: number): void {
  const { motion } = state;
  const { pose } = state.kept;
  const before = state.sorted.pose;
  for (let at = start << 2; at < end << 2; at += 4) {
    pose[at] = before[at] + motion[at + 2] + 0;
    pose[at + 1] = before[at + 1] + motion[at + 3] + 0;
    pose[at + 2] = motion[at] + 0;
    pose[at + 3] = motion[at + 1] + 0;
  }
}

/** Updates the public arrays. Their order is stable, so overlapping sprites don't trade places on screen. */
export function publish(state: StepState, start: number, end: number): void {
  const { x, y, previousX, previousY, vx, vy, place } = state;
  const { pose } = state.kept;
  for (let index = start; index < end; index++) {
    const at = place[index] << 2;
    if (at < 0) continue;
    previousX[index] = x[index];
    previousY[index] = y[index];
    x[index] = pose[at];
    y[index] = pose[at + 1];
    vx[index] = pose[at + 2];
    vy[index] = pose[at + 3];
  }
}
