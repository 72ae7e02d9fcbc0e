import { MAX_DEVIATION } from '../../src/physics/continuous/constants';
import * as L from '../../src/physics/core/constants';
import { local, sorted, terrainMarks } from '../columns';
import { dot, recordOf, setting, stripEnd } from '../core/access';
import {
  across,
  and,
  areSet,
  bits,
  counting,
  firstLanes,
  lt,
  mul,
  or,
  splat,
  sub,
  WIDTH,
  writeChosen,
} from '../lanes/index';

/** Lists in `local.list` the bodies of a strip that have left their foreseen course, or are fast. Returns how many. */
export function listFastBodies(strip: i32, fastTravel: f32): i32 {
  const seconds = splat(setting(L.STEP_SECONDS));
  const fast = splat(fastTravel * fastTravel);
  const allowed = splat((MAX_DEVIATION * MAX_DEVIATION) as f32);
  const end = stripEnd(strip);
  let listed = local.list;
  let body = strip * L.STRIP;
  do {
    const solver = recordOf(L.SOLVER, body);
    const motion = recordOf(sorted.motion, body);
    const dx = across(solver, L.DELTA_X);
    const dy = across(solver, L.DELTA_Y);
    const offX = sub(dx, mul(across(motion, L.VX), seconds));
    const offY = sub(dy, mul(across(motion, L.VY), seconds));
    const radius = across(recordOf(sorted.material, body), L.RADIUS);
    const radius2 = mul(radius, radius);
    const deviates = lt(mul(radius2, allowed), dot(offX, offY, offX, offY));
    const isFast = or(deviates, lt(mul(radius2, fast), dot(dx, dy, dx, dy)));
    const chosen = bits(and(firstLanes(end - body), or(isFast, areSet(terrainMarks.isUnguarded + body))));
    if (chosen !== 0) listed = writeChosen(listed, chosen, counting(body, 1));
    body += WIDTH;
  } while (body < end);
  return ((listed - local.list) >> 2) as i32;
}
