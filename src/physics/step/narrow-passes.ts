/** The geometry of pairs and contacts. kernel/narrow.ts must give the same bits, so `f` rounds every operation. */

import { STRIP, STRIP_BITS } from '../grid/packing.ts';
import { dot } from './float.ts';
import {
  BODY_A,
  BODY_B,
  BOUNCE,
  GAP,
  IMPULSE,
  INVERSE_MASS,
  NORMAL_X,
  NORMAL_Y,
  nextLane,
  RADIUS,
  RESTITUTION,
  SHARE,
  STRUCK,
} from './layout.ts';
import type { StepState } from './state.ts';
import * as tuning from './tuning.ts';

const f = Math.fround;
const STEP = f(tuning.STEP);
const NEAR = f(1 + tuning.NEAR_MISS);
const TINY = f(tuning.TINY);

/** Keeps, in place, the pairs whose paths touch or nearly do in this step. Returns where they end. */
export function sift(state: StepState, start: number, end: number, first: number): number {
  const pairs = state.contactBodies;
  const { pose, matter } = state.sorted;
  let kept = start | 0;
  for (let k = start | 0; k < end; k++) {
    const a = (first | (pairs[k] & (STRIP - 1))) << 2;
    const b = (pairs[k] >> STRIP_BITS) << 2;
    const x = f(pose[b] - pose[a]);
    const y = f(pose[b + 1] - pose[a + 1]);
    const vx = f(pose[b + 2] - pose[a + 2]);
    const vy = f(pose[b + 3] - pose[a + 3]);
    const seconds = withinStep(f(-dot(x, y, vx, vy) / atLeastTiny(dot(vx, vy, vx, vy))));
    const closestX = f(x + f(vx * seconds));
    const closestY = f(y + f(vy * seconds));
    const near = f(f(matter[a + RADIUS] + matter[b + RADIUS]) * NEAR);
    pairs[kept] = pairs[k];
    kept += +(dot(closestX, closestY, closestX, closestY) <= f(near * near));
  }
  return kept;
}

function withinStep(seconds: number): number {
  return Math.min(Math.max(seconds, 0), STEP);
}

function atLeastTiny(divisor: number): number {
  return Math.max(divisor, TINY);
}

/**
 * Fixes each contact's normal for the step: the line of centres at the moment when the two first touch, or else
 * pass closest. That makes a glancing hit exact, and lets a near miss slide by.
 */
export function prepare(state: StepState, start: number, end: number): void {
  const { contacts, contactBodies } = state;
  const { pose, matter } = state.sorted;
  for (let lane = start | 0; lane < end; lane = nextLane(lane)) {
    const a = contactBodies[lane + BODY_A] << 2;
    const b = contactBodies[lane + BODY_B] << 2;
    const x = f(pose[b] - pose[a]);
    const y = f(pose[b + 1] - pose[a + 1]);
    const vx = f(pose[b + 2] - pose[a + 2]);
    const vy = f(pose[b + 3] - pose[a + 3]);
    const touch = f(matter[a + RADIUS] + matter[b + RADIUS]);

    const approach = -dot(x, y, vx, vy);
    const speed2 = dot(vx, vy, vx, vy);
    const outside = f(dot(x, y, x, y) - f(touch * touch));
    const root = f(Math.sqrt(Math.max(f(f(approach * approach) - f(speed2 * outside)), 0)));
    const when = f(f(approach - root) / atLeastTiny(speed2));
    const seconds = outside > 0 ? withinStep(when) : 0;
    let towardX = f(x + f(vx * seconds));
    let towardY = f(y + f(vy * seconds));
    if (dot(towardX, towardY, towardX, towardY) < TINY) {
      // Bodies on one point part in a direction drawn from their indices.
      const hash = Math.imul(a, 0x2c1b3c6d) ^ Math.imul(b, 0x297a2d39);
      towardX = (hash >> 20) | 1;
      towardY = ((hash << 12) >> 20) | 1;
    }
    const length = f(Math.sqrt(dot(towardX, towardY, towardX, towardY)));
    const nx = f(towardX / length);
    const ny = f(towardY / length);

    const lightness = matter[a + INVERSE_MASS];
    contacts[lane + NORMAL_X] = nx;
    contacts[lane + NORMAL_Y] = ny;
    contacts[lane + GAP] = dot(x, y, nx, ny) - touch;
    contacts[lane + SHARE] = lightness / atLeastTiny(f(lightness + matter[b + INVERSE_MASS]));
    contacts[lane + BOUNCE] = Math.max(matter[a + RESTITUTION], matter[b + RESTITUTION]);
    contacts[lane + IMPULSE] = 0;
    contacts[lane + STRUCK] = 0;
  }
}
