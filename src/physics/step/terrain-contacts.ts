/**
 * Makes a strip's contacts with the terrain. Each is a plane that the piece lies wholly behind, placed where the
 * body will meet it. A body gets one for every piece within its step's travel and a margin, so one that moves no
 * further than the grid foresaw, and stays before its planes, can't have entered the terrain.
 */

import { Cast } from '../cast.ts';
import { STRIP } from '../grid/packing.ts';
import { Search } from '../grid/search.ts';
import { ABSENT, CAPSULE } from '../terrain/pieces.ts';
import { findHeld } from './held.ts';
import * as L from './layout.ts';
import {
  CONTACTS,
  FLAGS_SEEN,
  filtersMeet,
  groupAt,
  laneAt,
  STRIP_RECORD,
  type StepState,
  stillBody,
  stripEnd,
} from './state.ts';
import { STEP } from './tuning.ts';

/** Radii beyond its travel within which a body gets a contact. */
const MARGIN = 0.6;
/** Travel, radius and margin together, measured from the middle of the path, are within this many path radii. */
const PATH_RADII = 3;

const search = new Search();
const cast = new Cast();

/** Fills the strip's first groups, counts the contacts in `owned`, and returns the number of groups. */
export function makeTerrainContacts(state: StepState, strip: number, owned: Uint8Array): number {
  const { terrain, grid } = state;
  const { matter, tags } = state.sorted;
  const start = strip * STRIP;
  const firstWord = groupAt(state, strip, 0);
  let lanes = 0;
  for (let piece = 0; piece < terrain.end[0]; piece++) {
    if (terrain.kind[piece] === ABSENT) continue;
    search.x1 = terrain.x1[piece];
    search.y1 = terrain.y1[piece];
    search.x2 = terrain.x2[piece];
    search.y2 = terrain.y2[piece];
    search.isPath = terrain.kind[piece] === CAPSULE;
    search.margin = terrain.radius[piece];
    search.radii = PATH_RADII;
    search.begin(grid, start, stripEnd(state, strip));
    while (search.next(grid)) {
      for (let body = search.start; body < search.end; body++) {
        if (matter[(body << 2) + L.INVERSE_MASS] === 0) continue;
        if (!filtersMeet(tags[(body << 2) + L.FILTER], terrain.filter[piece])) continue;
        if (!findPlane(state, body, piece)) continue;
        for (let n = lanes & ~3; n < lanes; n++) {
          if (state.contactBodies[laneAt(firstWord, n) + L.BODY_A] === body) lanes = (lanes + 3) & ~3;
        }
        if (lanes >= state.terrainLanes || owned[body - start] === L.MAX_OWNED) {
          state.suspect[body] = 1;
          continue;
        }
        owned[body - start]++;
        writeContact(state, strip, lanes++, body, piece);
      }
    }
  }
  return (lanes + 3) >> 2;
}

/** Leaves the plane in `cast`, with its gap as at the start of the step. False if no contact is needed. */
function findPlane(state: StepState, body: number, piece: number): boolean {
  const { pose, matter } = state.sorted;
  const at = body << 2;
  const dx = pose[at + 2] * STEP;
  const dy = pose[at + 3] * STEP;
  cast.x = pose[at];
  cast.y = pose[at + 1];
  cast.dx = dx;
  cast.dy = dy;
  cast.radius = matter[at + L.RADIUS];
  cast.measureStart(state.terrain, piece);
  if (cast.gap > cast.radius * MARGIN + Math.sqrt(dx * dx + dy * dy)) return false;
  if (cast.gap <= 0 || cast.gap + dx * cast.normalX + dy * cast.normalY > 0) return true;
  if (!cast.advance(state.terrain, piece)) {
    // It skims past a corner, where a plane would stop it in thin air.
    state.suspect[body] = 1;
    return false;
  }
  cast.gap -= (dx * cast.normalX + dy * cast.normalY) * cast.fraction;
  return true;
}

function writeContact(state: StepState, strip: number, n: number, body: number, piece: number): void {
  const { contacts, contactBodies, sorted } = state;
  const lane = laneAt(groupAt(state, strip, 0), n);
  if ((n & 3) === 0) {
    const still = stillBody(state, strip);
    for (let word = 0; word < L.GROUP; word++) contactBodies[lane + word] = word < L.NORMAL_X ? still : 0;
  }
  contactBodies[lane + L.BODY_A] = body;
  contacts[lane + L.NORMAL_X] = -cast.normalX;
  contacts[lane + L.NORMAL_Y] = -cast.normalY;
  contacts[lane + L.GAP] = cast.gap;
  contacts[lane + L.SHARE] = 1;
  contacts[lane + L.BOUNCE] = Math.max(
    sorted.matter[(body << 2) + L.RESTITUTION],
    state.terrain.restitution[piece],
  );
  contacts[lane + L.IMPULSE] =
    state.heldImpulse[findHeld(state, sorted.tags[(body << 2) + L.FORMER], ~piece)];
  const bouncy = contacts[lane + L.BOUNCE] > 0 ? L.BOUNCY : 0;
  state.strips[strip * STRIP_RECORD + FLAGS_SEEN] |= sorted.tags[(body << 2) + L.FLAGS] | bouncy;
  state.strips[strip * STRIP_RECORD + CONTACTS]++;
  state.contactPiece[strip * state.terrainLanes + n] = piece;
}
