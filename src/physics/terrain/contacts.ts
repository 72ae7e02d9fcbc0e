/**
 * Makes a strip's contacts with the terrain. Each is a plane that the piece lies wholly behind, placed where the
 * body will meet it. A body gets one for every piece within its step's travel and a margin, so one that moves no
 * further than the grid foresaw, and stays before its planes, can't have entered the terrain.
 */

import { filtersMeet } from '../filter.ts';
import { STRIP } from '../grid/packing.ts';
import type { Context } from '../step/context.ts';
import * as L from '../store/layout.ts';
import { contactAt, dummyBody, groupAt, stripEnd } from '../store/strips.ts';
import type { Store } from '../store/tables.ts';
import type { Cast } from './cast.ts';

/** Radii beyond its travel within which a body gets a contact. */
const MARGIN = 0.6;
/** Travel, radius and margin together, measured from the middle of the path, are within this many path radii. */
const PATH_RADII = 3;

/** Fills the strip's first groups, counts the contacts in `local.owned`, and returns the number of groups. */
export function makeTerrainContacts({ store, search, cast }: Context, strip: number): number {
  const { pieces, grid } = store;
  const { material, tags, suspect } = store.sorted;
  const { words } = store.contacts;
  const { owned } = store.local;
  search.guided = false;
  const start = strip * STRIP;
  const firstGroup = groupAt(store, strip, 0);
  let lanes = 0;
  for (let piece = 0; piece < store.world.counts[L.PIECES]; piece++) {
    if (pieces.kind[piece] === L.ABSENT) continue;
    search.x1 = pieces.x1[piece];
    search.y1 = pieces.y1[piece];
    search.x2 = pieces.x2[piece];
    search.y2 = pieces.y2[piece];
    search.isPath = pieces.kind[piece] === L.CAPSULE;
    search.margin = pieces.radius[piece];
    search.radii = PATH_RADII;
    search.begin(grid, start, stripEnd(store, strip));
    while (search.next(grid)) {
      for (let body = search.start; body < search.end; body++) {
        if (material[(body << 2) + L.INV_MASS] === 0) continue;
        if (!filtersMeet(tags[(body << 2) + L.FILTER], pieces.filter[piece])) continue;
        if (!findPlane(store, cast, body, piece)) continue;
        for (let n = lanes & ~3; n < lanes; n++) {
          if (words[contactAt(firstGroup, n) + L.BODY_A] === body) lanes = (lanes + 3) & ~3;
        }
        if (lanes >= store.sizes.terrainLanes || owned[body - start] === L.MAX_OWNED) {
          suspect[body] = 1;
          continue;
        }
        owned[body - start]++;
        writeContact(store, cast, strip, lanes++, body, piece);
      }
    }
  }
  return (lanes + 3) >> 2;
}

/** Leaves the plane in `cast`, with its gap as at the start of the step. False if no contact is needed. */
function findPlane(store: Store, cast: Cast, body: number, piece: number): boolean {
  const { motion, material } = store.sorted;
  const seconds = store.world.settings[L.STEP_SECONDS];
  const at = body << 2;
  const dx = motion[at + L.VX] * seconds;
  const dy = motion[at + L.VY] * seconds;
  cast.x = motion[at + L.X];
  cast.y = motion[at + L.Y];
  cast.dx = dx;
  cast.dy = dy;
  cast.radius = material[at + L.RADIUS];
  cast.measureStart(store.pieces, piece);
  if (cast.gap > cast.radius * MARGIN + Math.sqrt(dx * dx + dy * dy)) return false;
  if (cast.gap <= 0 || cast.gap + dx * cast.normalX + dy * cast.normalY > 0) return true;
  if (!cast.advance(store.pieces, piece)) {
    // It skims past a corner, where a plane would stop it in thin air.
    store.sorted.suspect[body] = 1;
    return false;
  }
  cast.gap -= (dx * cast.normalX + dy * cast.normalY) * cast.fraction;
  return true;
}

function writeContact(store: Store, cast: Cast, strip: number, n: number, body: number, piece: number): void {
  const { sorted } = store;
  const { reals, words } = store.contacts;
  const contact = contactAt(groupAt(store, strip, 0), n);
  if ((n & 3) === 0) {
    const dummy = dummyBody(store, strip);
    for (let word = 0; word < L.GROUP; word++) words[contact + word] = word < L.NORMAL_X ? dummy : 0;
  }
  words[contact + L.BODY_A] = body;
  reals[contact + L.NORMAL_X] = -cast.normalX;
  reals[contact + L.NORMAL_Y] = -cast.normalY;
  reals[contact + L.GAP] = cast.gap;
  reals[contact + L.MASS_RATIO] = 1;
  reals[contact + L.PAIR_RESTITUTION] = Math.max(
    sorted.material[(body << 2) + L.RESTITUTION],
    store.pieces.restitution[piece],
  );
  const { record } = store.strips;
  const bouncy = reals[contact + L.PAIR_RESTITUTION] > 0 ? L.BOUNCY : 0;
  record[strip * L.STRIP_RECORD + L.FLAGS_SEEN] |= sorted.tags[(body << 2) + L.FLAGS] | bouncy;
  record[strip * L.STRIP_RECORD + L.TERRAIN_CONTACTS]++;
  store.strips.piece[strip * store.sizes.terrainLanes + n] = piece;
}
