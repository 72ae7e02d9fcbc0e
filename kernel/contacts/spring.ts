/** The coefficients of the contacts' spring in this step. */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { MIN_SUBSTEPS } from '../../src/physics/substeps/constants';
import { setting } from '../core/access';

/** Radians a substep. */
function omega(): f32 {
  return ((2 * Math.PI * C.CONTACT_CYCLES) as f32) * (setting(L.STIFFNESS) / setting(L.SUBSTEPS));
}

/** The share of an overlap that is pushed out in a second. */
export function biasRate(): f32 {
  return omega() / (((2 * C.DAMPING_RATIO) as f32) + omega()) / setting(L.SUBSTEP_SECONDS);
}

/** The share of its impulse that a contact lets go in each pass. */
export function impulseScale(): f32 {
  return 1 / (1 + omega() * (((2 * C.DAMPING_RATIO) as f32) + omega()));
}

/** The overlap at which the spring gives a unit of speed in each substep. */
export function compliance(): f32 {
  return setting(L.SUBSTEP_SECONDS) / (omega() * omega());
}

/** In radii: see FELT_OVERLAP. */
export function feltOverlap(): f32 {
  const softer = (MIN_SUBSTEPS as f32) / setting(L.STIFFNESS);
  return (C.FELT_OVERLAP as f32) * Mathf.min(softer, 1);
}
