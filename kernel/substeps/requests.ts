import { STRIP } from '../../src/physics/core/constants';
import { ADAPTS, MIN_TURN_STRIPS, TURNS } from '../../src/physics/substeps/constants';
import { substepChoice, substepRequests } from '../columns';
import { floatAt, intAt, setFloat, stripEnd, uses } from '../core/access';

/** The twin of the function in src/physics/substeps/tables.ts. */
export function askForSubsteps(strip: i32, count: f32): void {
  if (count > floatAt(substepRequests.count, strip)) setFloat(substepRequests.count, strip, count);
}

/** Whether a strip's loads are to be measured in this step. */
export function isTurnOf(strip: i32): bool {
  if (!uses(ADAPTS)) return false;
  const isLarge = stripEnd(MIN_TURN_STRIPS) > MIN_TURN_STRIPS * STRIP;
  return !isLarge || strip % TURNS === intAt(substepChoice.turn, 0);
}
