/**
 * Where things lie in the step's arrays. The SIMD kernel compiles this file too, so it imports nothing.
 *
 * A body is four records of four 32-bit words, each in an array of its own, so that one vector load reads one:
 *   pose     x, y, vx, vy
 *   matter   radius, inverse mass, restitution, gravity scale
 *   tags     filter, flags, index in the public arrays, sorted index in the last step
 *   motion   vx, vy, dx, dy: the velocity and the distance moved, during the step
 */

export const RADIUS = 0;
export const INVERSE_MASS = 1;
export const RESTITUTION = 2;
export const GRAVITY_SCALE = 3;

export const FILTER = 0;
export const FLAGS = 1;
export const INDEX = 2;
export const FORMER = 3;

/** Bits of a body's flags. A body with none of the first three is static. */
export const DYNAMIC = 1;
export const KINEMATIC = 2;
export const PROJECTILE = 4;
export const SENSOR = 8;
export const LISTENS = 16;
/** A projectile that has hit, and waits for a new velocity. */
export const SPENT = 32;
/** Restitution above 0, and below 1. They let a strip skip the passes that none of its contacts needs. */
export const BOUNCY = 64;
export const DAMPED = 128;

/** The most contacts that one body owns. In a tight pile it owns three or four. */
export const MAX_OWNED = 8;

/**
 * Contacts come in groups of four that have no body in common. A group holds each field for its four lanes
 * side by side, and these are the fields' offsets in words.
 */
export const BODY_A = 0;
export const BODY_B = 4;
/** The unit vector from A to B, fixed for the step. */
export const NORMAL_X = 8;
export const NORMAL_Y = 12;
/** The space between the two along the normal as the step begins. Negative for an overlap. */
export const GAP = 16;
/** The part of a change in closing speed that falls to A: its inverse mass over the sum of both. */
export const SHARE = 20;
export const BOUNCE = 24;
/** What the contact does to the closing speed in each substep: its impulse over the reduced mass. */
export const IMPULSE = 28;
/** The closing speed at which it last bounced in this step, or 0. */
export const STRUCK = 32;
export const GROUP = 36;

/** The word of the lane after this one. */
export function nextLane(lane: number): number {
  return (lane & 3) === 3 ? lane + GROUP - 3 : lane + 1;
}

/** Places in `StepState.settings`. */
export const GRAVITY_X = 0;
export const GRAVITY_Y = 1;
export const RESTING_SPEED = 2;
