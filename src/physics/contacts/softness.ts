/** The contacts' spring in this step, for the constraints that are solved outside the kernel's strips. It is the twin of kernel/contacts/spring.ts. */

import { RESTING_STEPS } from '../bounces/constants.ts';
import * as L from '../core/constants.ts';
import { MIN_SUBSTEPS } from '../substeps/constants.ts';
import { CONTACT_CYCLES, DAMPING_RATIO, FELT_OVERLAP } from './constants.ts';

/** The share of FELT_OVERLAP that is felt even just after a rise in the stiffness. */
const LEAST_RECOVERY = 0.1;

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Softness {
  /** Of a substep. */
  seconds = Number.NaN;
  /** The share of an overlap that is pushed out in a second, and of its impulse that a contact lets go in each pass. */
  biasRate = Number.NaN;
  impulseScale = Number.NaN;
  /** The overlap at which it gives a unit of speed in each substep. */
  compliance = Number.NaN;
  /** In radii: see FELT_OVERLAP. */
  felt = Number.NaN;
  /** An impact bounces if it is faster than the first, and the second times the speed that its load gives. */
  restingSpeed = Number.NaN;
  restingLoads = Number.NaN;

  private readonly cycles: number;

  constructor(cycles: number = CONTACT_CYCLES) {
    this.cycles = cycles;
  }

  follow(settings: Float64Array): void {
    const omega = (2 * Math.PI * this.cycles * settings[L.STIFFNESS]) / settings[L.SUBSTEPS];
    this.seconds = settings[L.SUBSTEP_SECONDS];
    this.biasRate = omega / (2 * DAMPING_RATIO + omega) / this.seconds;
    this.impulseScale = 1 / (1 + omega * (2 * DAMPING_RATIO + omega));
    this.compliance = this.seconds / (omega * omega);
    this.felt =
      FELT_OVERLAP *
      Math.min(1, MIN_SUBSTEPS / settings[L.STIFFNESS]) *
      Math.max(settings[L.RECOVERY], LEAST_RECOVERY);
    this.restingSpeed = RESTING_STEPS * settings[L.GRAVITY] * settings[L.STEP_SECONDS];
    this.restingLoads = RESTING_STEPS * settings[L.SUBSTEPS];
  }
}
