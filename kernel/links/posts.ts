/**
 * A contact's normal is fixed for a step, so a body that slides round another leaves along the tangent, and falls back.
 * That is slight under its own weight. Under a rope's tension it is as friction. So a linked body that bears on
 * another takes the normal of the step's middle, and follows the chord.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { LINKED, MAX_CHORD } from '../../src/physics/links/constants';
import { sorted } from '../columns';
import { contactAt, contactsEnd, nextContacts, surfaceLanes } from '../contacts/access';
import { dot, field, hasFlag, safeDiv, setField, setting } from '../core/access';
import {
  add,
  and,
  any,
  div,
  gatherInts,
  lt,
  max,
  min,
  mul,
  orInts,
  relative,
  select,
  splat,
  sqrt,
  sub,
} from '../lanes/index';

export function followChords(strip: i32): void {
  const tags = sorted.tags;
  const motion = sorted.motion;
  const halfStep = splat(setting(L.STEP_SECONDS) / 2);
  const limit = (MAX_CHORD / 2) as f32;
  const end = contactsEnd(strip);
  for (let at = contactAt(strip, surfaceLanes(strip)); at < end; at = nextContacts(at)) {
    const flags = orInts(
      gatherInts(tags, at + C.BODY_A * 4, L.FLAGS),
      gatherInts(tags, at + C.BODY_B * 4, L.FLAGS),
    );
    const bears = and(hasFlag(flags, LINKED), lt(splat(0), field(at, C.IMPULSE)));
    if (!any(bears)) continue;
    const x = field(at, C.NORMAL_X);
    const y = field(at, C.NORMAL_Y);
    const apart = dot(relative(motion, at, L.X), relative(motion, at, L.Y), x, y);
    const sliding = sub(mul(relative(motion, at, L.VY), x), mul(relative(motion, at, L.VX), y));
    const turn = max(splat(-limit), min(safeDiv(mul(sliding, halfStep), apart), splat(limit)));
    const length = sqrt(add(splat(1), mul(turn, turn)));
    setField(at, C.NORMAL_X, select(bears, div(sub(x, mul(y, turn)), length), x));
    setField(at, C.NORMAL_Y, select(bears, div(add(y, mul(x, turn)), length), y));
  }
}
