/** Questions about a body's flags. Each takes the public ones or those of its tags. */

import { ASLEEP, BOUNCY, DYNAMIC, INELASTIC, MOVES, SENSOR } from './constants.ts';

export function isAwake(flags: number): boolean {
  return (flags & (DYNAMIC | ASLEEP)) === DYNAMIC;
}

/** Whether a body is asleep or static, and so does nothing until something comes near. A sensor always watches. */
export function isResting(flags: number): boolean {
  return (flags & ASLEEP) !== 0 || (flags & (MOVES | SENSOR)) === 0;
}

/** The flags that the step sees. A sleeper, like a static body, makes contacts only with bodies that are awake. */
export function tagFlags(flags: number, isBouncy: boolean, isInelastic: boolean): number {
  return (
    ((flags & ASLEEP) === 0 ? flags : flags & ~DYNAMIC) |
    (isBouncy ? BOUNCY : 0) |
    (isInelastic ? INELASTIC : 0)
  );
}
