/** Works out, from a world's options, the numbers that its steps use. */

import type { Config } from '../config.ts';
import * as L from '../store/layout.ts';
import { CONTACT_CYCLES, DAMPING_RATIO, FAST, MAX_SWEEP, RESTING_STEPS } from './tuning.ts';

export function writeSettings(settings: Float64Array, { gravity, stepSeconds, substeps }: Config): void {
  const substep = stepSeconds / substeps;
  settings[L.GRAVITY_X] = gravity.x;
  settings[L.GRAVITY_Y] = gravity.y;
  settings[L.RESTING_SPEED] =
    Math.sqrt(gravity.x * gravity.x + gravity.y * gravity.y) * stepSeconds * RESTING_STEPS;
  settings[L.STEP_SECONDS] = stepSeconds;
  settings[L.SUBSTEPS] = substeps;
  settings[L.SUBSTEP_SECONDS] = substep;
  settings[L.FAST_TRAVEL] = Math.min(FAST * substeps, MAX_SWEEP);
  settings[L.SUBSTEP_RATE] = 1 / substep;

  const omega = (2 * Math.PI * CONTACT_CYCLES) / substep;
  const damping = 2 * DAMPING_RATIO + substep * omega;
  // The speed of push-out for each unit of overlap.
  settings[L.BIAS_RATE] = omega / damping;
  // The share of its impulse that a contact lets go in each pass, and the share of its error that it corrects.
  settings[L.IMPULSE_SCALE] = 1 / (1 + substep * omega * damping);
  settings[L.MASS_SCALE] = 1 - settings[L.IMPULSE_SCALE];
  settings[L.COMPLIANCE] = settings[L.IMPULSE_SCALE] / (settings[L.MASS_SCALE] * settings[L.BIAS_RATE]);
}
