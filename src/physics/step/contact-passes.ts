/**
 * The solver's passes over contacts. This is the reference: kernel/contacts.ts does the same four lanes at a
 * time, and must give the same bits. So `f` rounds every operation to 32 bits, as storing to an array also does.
 *
 * Speeds are along the normal, and negative while the bodies close. An impulse is held as the change that it
 * makes to that speed, so mass appears only as each body's share of the change.
 */

import * as layout from './layout.ts';
import type { StepState } from './state.ts';
import * as tuning from './tuning.ts';

const { BODY_A, BODY_B, NORMAL_X, NORMAL_Y, GAP, SHARE, BOUNCE, IMPULSE, STRUCK, GROUP } = layout;
const { RADIUS, INVERSE_MASS, RESTITUTION, RESTING_SPEED } = layout;

const f = Math.fround;
const STEP = f(tuning.STEP);
const H = f(tuning.SUBSTEP);
const PER_H = f(1 / tuning.SUBSTEP);
const PUSH_RATE = f(tuning.PUSH_RATE);
const MASS_SCALE = f(tuning.MASS_SCALE);
const IMPULSE_SCALE = f(tuning.IMPULSE_SCALE);
const ELASTIC_PUSH = f(tuning.ELASTIC_PUSH);
const TINY = f(tuning.TINY);

/** Where the two halves of a motion record begin. */
const VELOCITY = 0;
const MOVED = 2;

function dot(ax: number, ay: number, bx: number, by: number): number {
  return f(f(ax * bx) + f(ay * by));
}

/** The word of the lane after this one. */
function nextLane(lane: number): number {
  return (lane & 3) === 3 ? lane + GROUP - 3 : lane + 1;
}

/** B's velocity, or move, less A's, along the normal. */
function relative(motion: Float32Array, a: number, b: number, nx: number, ny: number): number {
  return dot(f(motion[b] - motion[a]), f(motion[b + 1] - motion[a + 1]), nx, ny);
}

/** Parts the two velocities, or moves, by `amount` along the normal. */
function part(
  motion: Float32Array,
  a: number,
  b: number,
  nx: number,
  ny: number,
  share: number,
  amount: number,
): void {
  const forA = f(amount * share);
  const forB = f(amount - forA);
  motion[a] -= f(forA * nx);
  motion[a + 1] -= f(forA * ny);
  motion[b] += f(forB * nx);
  motion[b + 1] += f(forB * ny);
}

/**
 * Fixes each contact's normal for the step: the line of centres at the moment when the two first touch, or else
 * pass closest. That makes a glancing hit exact, and lets a near miss slide by.
 */
export function prepare(state: StepState, start: number, end: number): void {
  const { contacts, contactBodies } = state;
  const { pose, matter } = state.sorted;
  for (let lane = start; lane < end; lane = nextLane(lane)) {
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
    const when = f(f(approach - root) / Math.max(speed2, TINY));
    const seconds = outside > 0 ? Math.min(Math.max(when, 0), STEP) : 0;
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
    contacts[lane + SHARE] = lightness / Math.max(f(lightness + matter[b + INVERSE_MASS]), TINY);
    contacts[lane + BOUNCE] = Math.max(matter[a + RESTITUTION], matter[b + RESTITUTION]);
    contacts[lane + STRUCK] = 0;
  }
}

/**
 * Gives the exact pairwise bounce to each unloaded contact that would close in this substep. The bodies are also
 * shifted, so that the substep ends as if they had flown up to the touch and back. Perfectly elastic contacts get
 * no other pass, which keeps their energy, so this one also eases them out of any overlap.
 */
export function bounce(state: StepState, start: number, end: number): void {
  const { contacts, contactBodies, motion } = state;
  const restingSpeed = state.settings[RESTING_SPEED];
  for (let lane = start; lane < end; lane = nextLane(lane)) {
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
    const share = contacts[lane + SHARE];
    if (strikes) {
      part(motion, a + VELOCITY, b + VELOCITY, nx, ny, share, f(f(1 + restitution) * -speed));
      contacts[lane + STRUCK] = -speed;
    }
    if (gap < 0 ? elastic : strikes) {
      const shift = f(-gap * (gap < 0 ? ELASTIC_PUSH : f(1 + restitution)));
      part(motion, a + MOVED, b + MOVED, nx, ny, share, shift);
    }
  }
}

/** Applies the impulses held from the last substep, which at rest cancel gravity exactly. */
export function warmStart(state: StepState, start: number, end: number): void {
  const { contacts, contactBodies, motion } = state;
  for (let lane = start; lane < end; lane = nextLane(lane)) {
    const impulse = contacts[lane + IMPULSE];
    if (impulse === 0) continue;
    const a = contactBodies[lane + BODY_A] << 2;
    const b = contactBodies[lane + BODY_B] << 2;
    part(motion, a, b, contacts[lane + NORMAL_X], contacts[lane + NORMAL_Y], contacts[lane + SHARE], impulse);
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
  for (let lane = start; lane < end; lane = nextLane(lane)) {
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
    contacts[lane + IMPULSE] = impulse;
    part(motion, a, b, nx, ny, contacts[lane + SHARE], f(impulse - held));
  }
}
