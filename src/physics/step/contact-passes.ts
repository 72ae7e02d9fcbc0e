/**
 * The solver's passes over contacts. This is the reference: kernel/contacts.ts does the same four lanes at a
 * time, and must give the same bits. So `f` rounds every operation to 32 bits, as storing to an array also does.
 *
 * Speeds are along the normal, and negative while the bodies close. An impulse is held as the change that it
 * makes to that speed, so mass appears only as each body's share of the change.
 */

import { dot } from './float.ts';
import {
  BODY_A,
  BODY_B,
  BOUNCE,
  GAP,
  IMPULSE,
  NORMAL_X,
  NORMAL_Y,
  nextLane,
  RESTING_SPEED,
  SHARE,
  STRUCK,
} from './layout.ts';
import type { StepState } from './state.ts';
import * as tuning from './tuning.ts';

const f = Math.fround;
const H = f(tuning.SUBSTEP);
const PER_H = f(1 / tuning.SUBSTEP);
const PUSH_RATE = f(tuning.PUSH_RATE);
const MASS_SCALE = f(tuning.MASS_SCALE);
const IMPULSE_SCALE = f(tuning.IMPULSE_SCALE);
const ELASTIC_PUSH = f(tuning.ELASTIC_PUSH);

/** Where the two halves of a motion record begin. */
const VELOCITY = 0;
const MOVED = 2;

/** B's velocity, or move, less A's, along the normal. */
function relative(motion: Float32Array, a: number, b: number, nx: number, ny: number): number {
  return dot(f(motion[b] - motion[a]), f(motion[b | 1] - motion[a | 1]), nx, ny);
}

/** What `part` applies. As an argument it would be boxed on the heap wherever V8 didn't inline the call. */
const amount = new Float32Array(1);

/** Parts a lane's two velocities, or moves, by `amount` along its normal. */
function part(contacts: Float32Array, lane: number, motion: Float32Array, a: number, b: number): void {
  const nx = contacts[lane + NORMAL_X];
  const ny = contacts[lane + NORMAL_Y];
  const forA = f(amount[0] * contacts[lane + SHARE]);
  const forB = f(amount[0] - forA);
  motion[a] -= f(forA * nx);
  motion[a | 1] -= f(forA * ny);
  motion[b] += f(forB * nx);
  motion[b | 1] += f(forB * ny);
}

/**
 * Gives the exact pairwise bounce to each unloaded contact that would close in this substep. The bodies are also
 * shifted, so that the substep ends as if they had flown up to the touch and back. Perfectly elastic contacts get
 * no other pass, which keeps their energy, so this one also eases them out of any overlap.
 */
export function bounce(state: StepState, start: number, end: number): void {
  const { contacts, contactBodies, motion } = state;
  const restingSpeed = state.settings[RESTING_SPEED];
  for (let lane = start | 0; lane < end; lane = nextLane(lane)) {
    const restitution = contacts[lane + BOUNCE];
    if (contacts[lane + IMPULSE] !== 0 || restitution === 0) continue;
    const a = contactBodies[lane + BODY_A] << 2;
    const b = contactBodies[lane + BODY_B] << 2;
    const nx = contacts[lane + NORMAL_X];
    const ny = contacts[lane + NORMAL_Y];
    const speed = relative(motion, a + VELOCITY, b + VELOCITY, nx, ny);
    const gap = f(contacts[lane + GAP] + relative(motion, a + MOVED, b + MOVED, nx, ny));
    const elastic = restitution === 1;
    const strikes = -speed > (elastic ? 0 : restingSpeed) && gap < f(-speed * H);
    if (strikes) {
      amount[0] = f(1 + restitution) * -speed;
      part(contacts, lane, motion, a + VELOCITY, b + VELOCITY);
      contacts[lane + STRUCK] = -speed;
    }
    if (gap < 0 ? elastic : strikes) {
      amount[0] = -gap * (gap < 0 ? ELASTIC_PUSH : f(1 + restitution));
      part(contacts, lane, motion, a + MOVED, b + MOVED);
    }
  }
}

/** Applies the impulses held from the last substep, which at rest cancel gravity exactly. */
export function warmStart(state: StepState, start: number, end: number): void {
  const { contacts, contactBodies, motion } = state;
  for (let lane = start | 0; lane < end; lane = nextLane(lane)) {
    amount[0] = contacts[lane + IMPULSE];
    if (amount[0] === 0) continue;
    part(contacts, lane, motion, contactBodies[lane + BODY_A] << 2, contactBodies[lane + BODY_B] << 2);
  }
}

/** Lets a gap close but no more, and pushes an overlap apart as a damped spring would. */
export function solve(state: StepState, start: number, end: number): void {
  correct(state, start, end, true);
}

/** Takes back the speed that the push gave, so that overlap adds no energy. Unloaded contacts keep their bounce. */
export function relax(state: StepState, start: number, end: number): void {
  correct(state, start, end, false);
}

function correct(state: StepState, start: number, end: number, pushes: boolean): void {
  const { contacts, contactBodies, motion } = state;
  for (let lane = start | 0; lane < end; lane = nextLane(lane)) {
    const held = contacts[lane + IMPULSE];
    if (held === 0 && (!pushes || contacts[lane + BOUNCE] === 1)) continue;
    const a = contactBodies[lane + BODY_A] << 2;
    const b = contactBodies[lane + BODY_B] << 2;
    const nx = contacts[lane + NORMAL_X];
    const ny = contacts[lane + NORMAL_Y];
    const speed = relative(motion, a + VELOCITY, b + VELOCITY, nx, ny);
    const gap = f(contacts[lane + GAP] + relative(motion, a + MOVED, b + MOVED, nx, ny));
    let excess = speed;
    if (gap > 0) excess = f(speed + f(gap * PER_H));
    else if (pushes) excess = f(f(f(speed + f(gap * PUSH_RATE)) * MASS_SCALE) + f(held * IMPULSE_SCALE));
    // A contact can only push.
    const impulse = excess < held ? f(held - excess) : 0;
    if (impulse === held) continue;
    contacts[lane + IMPULSE] = impulse;
    amount[0] = impulse - held;
    part(contacts, lane, motion, a, b);
  }
}
