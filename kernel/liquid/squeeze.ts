/**
 * Keeps the particles' errors between steps, and asks for the stiffness that holds them down. Where the stiffness may
 * change, they are kept as loads: the errors that would give the same pressure at the fewest substeps. So a change
 * leaves the pressure as it was, and what is asked for doesn't depend on what was given.
 */

import * as L from '../../src/physics/core/constants';
import * as W from '../../src/physics/liquid/constants';
import { ADAPTS, MIN_SUBSTEPS } from '../../src/physics/substeps/constants';
import { liquid, particles, sorted } from '../columns';
import {
  field,
  floatAt,
  flushedLanes,
  indexOf,
  recordOf,
  setField,
  setFloat,
  setting,
  stripEnd,
  uses,
} from '../core/access';
import { copyRecord, WIDTH } from '../lanes/index';
import { askForSubsteps } from '../substeps/requests';
import { gravityHead } from '../substeps/weight';

/** The weight of eight particles at MAX_ERROR. So much counts as having no load, so that a few that are struck ask for nothing. */
const STRUCK = (8 * W.MAX_ERROR * W.MAX_ERROR * W.MAX_ERROR) as f32;

export function loadMemories(strip: i32): void {
  const scale: f32 = 1 / loadPerError();
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body++) {
    const memory = recordOf(particles.memory, body);
    copyRecord(memory, recordOf(liquid.memory, indexOf(body)));
    if (scale !== 1) scaleErrors(memory, scale);
  }
}

/**
 * A strip is judged by its lasting loads, weighted by their cubes, which is near those of its deepest rows. That lags,
 * so the plain mean of its present loads counts too. Their peaks would not do, as blows grow with the stiffness.
 */
export function storeParticles(strip: i32): void {
  const scale = loadPerError();
  let present: f32 = 0;
  let lasting: f32 = 0;
  let weights = STRUCK;
  let smallest = f32.MAX_VALUE;
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body++) {
    const memory = recordOf(liquid.memory, indexOf(body));
    for (let word = 0; word < 4; word += WIDTH)
      setField(memory, word, flushedLanes(field(recordOf(particles.memory, body), word)));
    if (scale !== 1) scaleErrors(memory, scale);
    if (floatAt(memory, W.DENSITY_ERROR) < ((0.75 * W.MAX_ERROR) as f32)) continue;
    const slow = floatAt(memory, W.SLOW_ERROR);
    present += floatAt(memory, W.DENSITY_ERROR);
    lasting += slow * slow * (slow * slow);
    weights += slow * slow * slow;
    const radius = floatAt(recordOf(sorted.material, body), L.RADIUS);
    if (radius < smallest) smallest = radius;
  }
  if (present === 0) return;
  const mean = present / ((stripEnd(strip) - strip * L.STRIP) as f32);
  const load = Mathf.min(Mathf.max(mean, lasting / weights), loadOfWeight(smallest));
  const eased = (load - (W.MAX_ERROR as f32)) * (W.STIFFENING as f32) + 1;
  const squared = Mathf.min(eased, load / (W.DEEP_ERROR as f32));
  if (squared > 0) askForSubsteps(strip, (MIN_SUBSTEPS as f32) * Mathf.sqrt(squared));
}

/**
 * The load at the foot of a column as high as all the bodies. Any more is no weight but a blow, or a sealed vessel
 * that is too full, where more stiffness would only raise the load and ask for more again.
 */
function loadOfWeight(radius: f32): f32 {
  const pace = (radius * (MIN_SUBSTEPS as f32)) / setting(L.STEP_SECONDS);
  return gravityHead() / ((W.HEAD as f32) * pace * pace);
}

/** How many times the pressure of the fewest substeps an error now gives. */
export function stiffening(): f32 {
  const ratio = setting(L.STIFFNESS) / (MIN_SUBSTEPS as f32);
  return ratio * ratio;
}

function loadPerError(): f32 {
  return uses(ADAPTS) ? stiffening() : 1;
}

function scaleErrors(memory: usize, scale: f32): void {
  setFloat(memory, W.DENSITY_ERROR, floatAt(memory, W.DENSITY_ERROR) * scale);
  setFloat(memory, W.SLOW_ERROR, floatAt(memory, W.SLOW_ERROR) * scale);
}
