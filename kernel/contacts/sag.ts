/**
 * Asks for the stiffness that a strip's loads need. A contact's sag is the part of its overlap that its load explains:
 * a blow has an impulse and no overlap, and bodies that were put into each other have the opposite. It falls with the
 * square of the stiffness. A crowd is judged by the sum for each body, which is its pressure. The worst contact would
 * not do, as stiffer grains put more of their weight on fewer chains. And stiffer grains stop a falling crowd more
 * sharply, so the sag of those that are on the move falls only with the stiffness itself, and counts for less.
 */

import * as C from '../../src/physics/contacts/constants';
import { RADIUS, STIFFNESS, STRIP } from '../../src/physics/core/constants';
import { MIN_SUBSTEPS } from '../../src/physics/substeps/constants';
import { local } from '../columns';
import { field, floatAt, minInt, safeDiv, setting, stripEnd } from '../core/access';
import { add, and, Floats, lt, max, maxLane, min, mul, neg, splat, sub, WIDTH, write } from '../lanes/index';
import { askForSubsteps } from '../substeps/requests';
import { invMassOf, ofA } from './access';
import { compliance } from './spring';

/** Adding this rounds a sag so coarsely that a strip's sum is exact, and so the same in any order. */
const COARSE: f32 = 16_384;

/** Adds a sag, in radii, to a sum. */
export function addSag(sum: Floats, sag: Floats): Floats {
  return add(sum, sub(add(min(max(sag, splat(0)), splat(2)), splat(COARSE)), splat(COARSE)));
}

export function countSag(count: Floats, sag: Floats): Floats {
  return add(count, and(lt(splat(0), sag), splat(1)));
}

/** Takes the sum of the sags, and the number of contacts that have one. */
export function askForCrowd(strip: i32, sags: Floats, bearing: Floats): void {
  const bodies = minInt(stripEnd(strip) - strip * STRIP, sumOfLanes(bearing) as i32);
  if (bodies === 0) return;
  const stiffer = setting(STIFFNESS) / (MIN_SUBSTEPS as f32);
  const atFewest = (sumOfLanes(sags) / (bodies as f32)) * stiffer * stiffer;
  const full = atFewest / (C.DEEP_SAG as f32);
  const eased = (atFewest - (C.MAX_SAG as f32)) * (C.STIFFENING as f32) + 1;
  const squared = maxLane(min(splat(eased), splat(full)));
  if (squared > 0) askForSubsteps(strip, (MIN_SUBSTEPS as f32) * Mathf.sqrt(squared));
}

export function askForHeavy(strip: i32, worst: Floats): void {
  askForSubsteps(strip, setting(STIFFNESS) * Mathf.sqrt(maxLane(worst) / (C.HEAVY_SAG as f32)));
}

/** In radii, for contacts with surfaces. */
export function sagOnSurface(at: usize): Floats {
  const loaded = mul(mul(field(at, C.IMPULSE), invMassOf(at)), splat(compliance()));
  return safeDiv(min(loaded, neg(field(at, C.SEPARATION))), ofA(at, RADIUS));
}

function sumOfLanes(values: Floats): f32 {
  write(local.temporary, values);
  let sum: f32 = 0;
  for (let lane = 0; lane < WIDTH; lane++) sum += floatAt(local.temporary, lane);
  return sum;
}
