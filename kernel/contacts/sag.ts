/**
 * Asks for the stiffness that a strip's loads need. A contact's sag is the part of its overlap that its load explains:
 * a blow has an impulse and no overlap, and bodies that were put into each other have the opposite. It falls with the
 * square of the stiffness. A crowd is judged by the sum for each body, which is its pressure. The worst contact would
 * not do, as stiffer grains put more of their weight on fewer chains. And stiffer grains stop a falling crowd more
 * sharply, so the sag of those that are on the move falls only with the stiffness itself, and counts for less.
 * Each half of a strip is judged by itself, as one strip may hold a narrow heap from top to bottom.
 */

import * as C from '../../src/physics/contacts/constants';
import {
  GRAVITY_SCALE,
  HANDLE_SHIFT,
  RADIUS,
  STEP_SECONDS,
  STIFFNESS,
  STRIP,
} from '../../src/physics/core/constants';
import { MIN_SUBSTEPS } from '../../src/physics/substeps/constants';
import { sags, sorted, substepChoice } from '../columns';
import {
  clear,
  field,
  floatAt,
  minInt,
  recordOf,
  safeDiv,
  setField,
  setting,
  stripEnd,
} from '../core/access';
import {
  add,
  and,
  any,
  Floats,
  lt,
  ltInts,
  max,
  maxLane,
  min,
  mul,
  neg,
  readInts,
  select,
  splat,
  splatInt,
  sub,
  WIDTH,
} from '../lanes/index';
import { askForSubsteps } from '../substeps/requests';
import { extent, gravityHead } from '../substeps/weight';
import { contactAt, invMassOf, nextContacts, ofA, surfaceLanes } from './access';
import { compliance } from './spring';

/** Adding this rounds a sag so coarsely that a strip's sum is exact, and so the same in any order. */
const COARSE: f32 = 16_384;

/** Starts a strip's tally with its contacts with surfaces. */
export function beginSags(strip: i32): void {
  clear(sags.tally, C.SAG_TALLY);
  const give = splat(compliance());
  const end = contactAt(strip, surfaceLanes(strip));
  for (let at = contactAt(strip, 0); at < end; at = nextContacts(at)) {
    const loaded = mul(mul(field(at, C.IMPULSE), invMassOf(at)), give);
    tally(strip, at, safeDiv(min(loaded, neg(field(at, C.SEPARATION))), ofA(at, RADIUS)));
  }
}

export function tallyPairs(
  strip: i32,
  at: usize,
  sag: Floats,
  speed2: Floats,
  radiusA: Floats,
  radiusB: Floats,
): void {
  const slow = mul(sag, splat((C.LASTING as f32) / setting(STEP_SECONDS)));
  const moving = mul(sag, splat((MIN_SUBSTEPS as f32) / setting(STIFFNESS)));
  const counted = select(lt(speed2, mul(slow, slow)), sag, moving);
  tally(strip, at, safeDiv(mul(counted, add(radiusA, radiusB)), mul(add(radiusA, radiusA), radiusB)));

  const invMassA = field(at, C.INV_MASS_A);
  const invMassB = field(at, C.INV_MASS_B);
  const heavier = min(invMassA, invMassB);
  const isHeavy = and(
    lt(splat(0), heavier),
    lt(mul(heavier, splat(C.HEAVY as f32)), max(invMassA, invMassB)),
  );
  if (!any(isHeavy)) return;
  const sunk = and(isHeavy, safeDiv(counted, select(lt(invMassA, invMassB), radiusA, radiusB)));
  setField(sags.tally, C.WORST_HEAVY, max(field(sags.tally, C.WORST_HEAVY), sunk));
}

function tally(strip: i32, at: usize, radii: Floats): void {
  const middle = strip * STRIP + (bodiesIn(strip) >> 1);
  const isFirst = ltInts(readInts(at + C.BODY_A * 4), splatInt(middle << HANDLE_SHIFT));
  const sag = sub(add(min(max(radii, splat(0)), splat(2)), splat(COARSE)), splat(COARSE));
  const bears = and(lt(splat(0), radii), splat(1));
  addTo(C.SAG_SUM, and(isFirst, sag));
  addTo(C.BEARING, and(isFirst, bears));
  addTo(C.SECOND_HALF + C.SAG_SUM, select(isFirst, splat(0), sag));
  addTo(C.SECOND_HALF + C.BEARING, select(isFirst, splat(0), bears));
}

export function askForSags(strip: i32): void {
  const isFirstJammed = askForCrowd(strip, 0, bodiesIn(strip) >> 1);
  const isSecondJammed = askForCrowd(strip, C.SECOND_HALF, (bodiesIn(strip) + 1) >> 1);
  if (isFirstJammed || isSecondJammed) return;
  const worst = maxLane(field(sags.tally, C.WORST_HEAVY));
  askForSubsteps(strip, setting(STIFFNESS) * Mathf.sqrt(worst / (C.HEAVY_SAG as f32)));
}

/** Returns whether the half is a dense crowd that is pressed harder than any weight explains. */
function askForCrowd(strip: i32, half: i32, count: i32): bool {
  const bearing = sumOf(half + C.BEARING) as i32;
  const bodies = minInt(count, bearing);
  if (bodies === 0) return false;
  const stiffness = setting(STIFFNESS);
  const stiffer = stiffness / (MIN_SUBSTEPS as f32);
  const atFewest = (sumOf(half + C.SAG_SUM) / (bodies as f32)) * stiffer * stiffer;
  if (atFewest <= (C.MAX_SAG as f32) - 1 / (C.STIFFENING as f32)) return false;
  const load = Mathf.min(atFewest, sagOfWeight(strip));
  const eased = (load - (C.MAX_SAG as f32)) * (C.STIFFENING as f32) + 1;
  const wanted =
    (MIN_SUBSTEPS as f32) * Mathf.sqrt(Mathf.max(0, Mathf.min(eased, load / (C.DEEP_SAG as f32))));
  askForSubsteps(strip, wanted > stiffness * (C.NEAR_ENOUGH as f32) ? wanted : Mathf.min(wanted, stiffness));
  return load < atFewest && bearing > 2 * bodies;
}

/**
 * The most that a strip could sag at the fewest substeps, at the foot of a column as high as all the bodies. Any more
 * means a box that is too full, where stiffer contacts would only press harder, and ask for more again.
 */
function sagOfWeight(strip: i32): f32 {
  const ofGravity = gravityHead();
  const ofField = floatAt(substepChoice.field, 0) * Mathf.max(extent(0), extent(1));
  let most: f32 = 0;
  for (let body = strip * STRIP, end = stripEnd(strip); body < end; body++) {
    const material = recordOf(sorted.material, body);
    const head = ofGravity * Mathf.abs(floatAt(material, GRAVITY_SCALE)) + ofField;
    most = Mathf.max(most, head / (floatAt(material, RADIUS) * floatAt(material, RADIUS)));
  }
  return most * (C.WEIGHT_SAG as f32) * setting(STEP_SECONDS) * setting(STEP_SECONDS);
}

function bodiesIn(strip: i32): i32 {
  return stripEnd(strip) - strip * STRIP;
}

function addTo(word: i32, values: Floats): void {
  setField(sags.tally, word, add(field(sags.tally, word), values));
}

function sumOf(word: i32): f32 {
  let sum: f32 = 0;
  for (let lane = 0; lane < WIDTH; lane++) sum += floatAt(sags.tally, word + lane);
  return sum;
}
