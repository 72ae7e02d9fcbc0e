import { RADIUS, STEP_SECONDS, STRIP, VX, VY, X, Y } from '../../src/physics/core/constants';
import { MARGIN, PATH_RADII, ROUND_PIECES, WITHIN_WALLS } from '../../src/physics/terrain/constants';
import { grid, local, sorted, terrainReach, terrainSearch } from '../columns';
import { dot, recordOf, setting, stripEnd } from '../core/access';
import {
  across,
  add,
  and,
  any,
  bits,
  counting,
  Floats,
  firstLanes,
  le,
  Mask,
  mul,
  or,
  read,
  readSplat,
  splat,
  sqrt,
  sub,
  WIDTH,
  write,
  writeChosen,
} from '../lanes/index';

/**
 * Lists in `local.list` the bodies of a strip that may reach a wall, or the box round the pieces, and returns how many.
 * `terrainReach.reach` gets each one's reach: its radius, its travel and the margin.
 */
export function listNearTerrain(strip: i32): i32 {
  const seconds = splat(setting(STEP_SECONDS));
  const end = stripEnd(strip);
  let listed = local.list;
  let body = strip * STRIP;
  do {
    const first = body;
    body += WIDTH;
    const bound = mul(read(grid.radius + (first << 2)), splat(PATH_RADII as f32));
    const mayReach = and(
      firstLanes(end - first),
      reaches(read(grid.x + (first << 2)), read(grid.y + (first << 2)), bound),
    );
    if (!any(mayReach)) continue;
    const motion = recordOf(sorted.motion, first);
    const travel = mul(
      sqrt(dot(across(motion, VX), across(motion, VY), across(motion, VX), across(motion, VY))),
      seconds,
    );
    const reach = add(
      mul(across(recordOf(sorted.material, first), RADIUS), splat((1 + MARGIN) as f32)),
      travel,
    );
    const chosen = bits(and(mayReach, reaches(across(motion, X), across(motion, Y), reach)));
    write(terrainReach.reach + ((first & (STRIP - 1)) << 2), reach);
    listed = writeChosen(listed, chosen, counting(first, 1));
  } while (body < end);
  return ((listed - local.list) >> 2) as i32;
}

function reaches(x: Floats, y: Floats, reach: Floats): Mask {
  const walls = terrainSearch.boxes + WITHIN_WALLS * 4;
  const pieces = terrainSearch.boxes + ROUND_PIECES * 4;
  const left = sub(x, reach);
  const top = sub(y, reach);
  const right = add(x, reach);
  const bottom = add(y, reach);
  const atSide = or(le(left, readSplat(walls)), le(readSplat(walls + 8), right));
  const atEnd = or(le(top, readSplat(walls + 4)), le(readSplat(walls + 12), bottom));
  const isAbreast = and(le(readSplat(pieces), right), le(left, readSplat(pieces + 8)));
  const isLevel = and(le(readSplat(pieces + 4), bottom), le(top, readSplat(pieces + 12)));
  return or(or(atSide, atEnd), and(isAbreast, isLevel));
}
