/** Lists the contacts of rigid bodies among a step's events: their collisions, and what sensors overlap. */

import { EVENTS } from '../contacts/constants.ts';
import * as L from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { append } from '../core/lists.ts';
import { wordOf } from '../core/strips.ts';
import { type ContactList, TOUCHING } from '../events/arrays.ts';
import { TOUCH } from '../events/collisions.ts';
import type { OtherBodies } from '../events/events.ts';
import type { OtherOverlaps } from '../events/terrain-sensors.ts';
import { finishHull, HULL } from '../geometry/hull.ts';
import { POINTS, ROUNDING } from '../geometry/parts.ts';
import type { Region } from '../geometry/region.ts';
import { SEAM } from '../terrain/constants.ts';
import type { Piece } from '../terrain/piece.ts';
import * as R from './constants.ts';
import type { Coupling } from './grains/coupling.ts';
import * as G from './grains/records.ts';
import * as S from './movers.ts';
import type { Shared } from './shared.ts';
import type { Touches } from './touches.ts';

/** One pair that is about to be listed. The fields start as NaN, so that V8 stores them as doubles from the first. */
class Pair {
  a = Number.NaN;
  b = Number.NaN;
  flagsA = 0;
  flagsB = 0;
  normalX = Number.NaN;
  normalY = Number.NaN;
  speed = Number.NaN;
}

export class RigidEvents implements OtherBodies, OtherOverlaps {
  private readonly shared: Shared;
  private readonly touches: Touches;
  private readonly coupling: Coupling;
  private readonly pair = new Pair();
  /** A circle as a hull, and its row in the solver. */
  private readonly circle = new Float64Array(HULL);
  private circleRow = 0;
  private contacts!: ContactList;

  constructor(shared: Shared, touches: Touches, coupling: Coupling) {
    this.shared = shared;
    this.touches = touches;
    this.coupling = coupling;
  }

  get sleepers(): number {
    return this.shared.bodies.sleepers;
  }

  flagsOf(id: number): number {
    const { bodies } = this.shared;
    const row = bodies.find(id);
    return row < 0 ? -1 : bodies.list.flags[row];
  }

  /** Before the substeps. */
  noteSpeeds(): void {
    const { lane, speed, count } = this.touches.list;
    const { velocity } = this.shared.solver.store.rigidRows;
    for (let k = 0; k < count; k++) {
      this.measure(velocity, lane[k], 0);
      speed[k] = Math.max(0, -this.pair.speed);
    }
  }

  listContacts(contacts: ContactList): void {
    const { bodies, solver, circles, store } = this.shared;
    if (bodies.count === 0) return;
    this.contacts = contacts;
    this.circleRow = solver.addRow();
    this.coupling.sharing.follow();
    this.listCollisions();
    this.listGrains();
    const { flags } = bodies.list;
    for (let row = 0; row < bodies.count; row++) if ((flags[row] & L.SENSOR) !== 0) this.listOverlaps(row);
    for (let grain = 0, left = circles.sensors; left > 0; grain += 4) {
      if ((store.sorted.tags[grain + L.FLAGS] & L.SENSOR) === 0) continue;
      this.listAround(grain);
      left--;
    }
  }

  listInside(contacts: ContactList, piece: Piece, part: number, box: Region): void {
    const { pair } = this;
    const { bodies, pairs, obstacles, meeting } = this.shared;
    const { id, filter } = bodies.list;
    if (bodies.count === 0) return;
    this.contacts = contacts;
    pairs.region.copy(box);
    pairs.findNear();
    for (let k = 0; k < pairs.found.count; k++) {
      const row = pairs.found.items[k];
      if (!filtersMeet(piece.filter, filter[row])) continue;
      obstacles.gatherOnly(row, part);
      if (obstacles.end === 0) continue;
      obstacles.describe(meeting.b, 0);
      pair.a = id[row];
      pair.b = piece.entry.id;
      pair.flagsA = 0;
      pair.flagsB = L.SENSOR;
      meeting.size = Infinity;
      this.listIfOverlapping(row);
    }
  }

  /** Leaves in `pair.speed` the least of a sum over a lane's points: their speeds, or with a share of 1 their separations. */
  private measure(records: Float32Array, lane: number, share: number): void {
    const { floats, words } = this.shared.solver.store.rigidGroups;
    const a = wordOf(words[lane + R.BODY_A]);
    const b = wordOf(words[lane + R.BODY_B]);
    const along =
      (records[b + R.ALONG_X] - records[a + R.ALONG_X]) * floats[lane + R.NORMAL_X] +
      (records[b + R.ALONG_Y] - records[a + R.ALONG_Y]) * floats[lane + R.NORMAL_Y];
    this.pair.speed = Infinity;
    for (
      let point = lane + R.FIRST_POINT;
      point < lane + R.TANGENT;
      point += R.SECOND_POINT - R.FIRST_POINT
    ) {
      const turned =
        records[b + R.ROUND] * floats[point + R.ARM_B] - records[a + R.ROUND] * floats[point + R.ARM_A];
      this.pair.speed = Math.min(this.pair.speed, along + turned + share * floats[point + R.SEPARATION]);
    }
  }

  private listCollisions(): void {
    const { pair } = this;
    const { list } = this.touches;
    const { rigidGroups, rigidRows } = this.shared.solver.store;
    const { floats } = rigidGroups;
    for (let k = 0; k < list.count; k++) {
      const lane = list.lane[k];
      this.measure(rigidRows.delta, lane, 1);
      if (floats[lane + R.TOTAL_IMPULSE] === 0 && pair.speed > TOUCH * list.size[k]) continue;
      pair.a = list.a[k];
      pair.b = list.b[k];
      pair.flagsA = list.flagsA[k];
      pair.flagsB = list.flagsB[k];
      pair.normalX = floats[lane + R.NORMAL_X];
      pair.normalY = floats[lane + R.NORMAL_Y];
      pair.speed = list.speed[k];
      this.list(EVENTS);
    }
  }

  private listGrains(): void {
    const { pair } = this;
    const { words, floats, count } = this.coupling.list;
    const { flags } = this.shared.bodies.list;
    for (let k = 0; k < count; k++) {
      const at = k * G.FLOATS;
      const row = words[k * G.WORDS + G.ROW];
      if (((flags[row] | words[k * G.WORDS + G.FLAGS]) & EVENTS) === 0) continue;
      if (floats[at + G.TOTAL_IMPULSE] === 0 && floats[at + G.SEPARATION] > TOUCH * floats[at + G.RADIUS])
        continue;
      this.name(row, words[k * G.WORDS + G.GRAIN]);
      pair.normalX = floats[at + G.NORMAL_X];
      pair.normalY = floats[at + G.NORMAL_Y];
      pair.speed = floats[at + G.CLOSING];
      this.list(EVENTS);
    }
  }

  /** What a rigid sensor overlapped at any moment of the step. */
  private listOverlaps(row: number): void {
    const { pair } = this;
    const { bodies, pairs, grains, meeting, inactive } = this.shared;
    const { id, flags, filter, traits } = bodies.list;
    pairs.aim(row);
    pairs.findNear();
    for (let k = 0; k < pairs.found.count; k++) {
      const other = pairs.found.items[k];
      if (other === row || !filtersMeet(filter[row], filter[other])) continue;
      pair.a = id[row];
      pair.b = id[other];
      pair.flagsA = flags[row];
      pair.flagsB = flags[other];
      meeting.b.take(bodies, other);
      meeting.size = traits[other * R.TRAITS + R.SIZE];
      this.listIfOverlapping(row);
    }
    for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
      grains.find(at, row);
      this.tryFound(row);
      grains.findInactive(at, row, inactive);
      this.tryFound(row);
    }
  }

  private tryFound(row: number): void {
    const { found } = this.shared.grains;
    for (let k = 0; k < found.count; k++) this.tryCircle(row, found.items[k] << 2);
  }

  /** The same for the round sensor at a word. */
  private listAround(grain: number): void {
    const { pairs } = this.shared;
    pairs.aimAtCircle(grain);
    pairs.findNear();
    for (let k = 0; k < pairs.found.count; k++) this.tryCircle(pairs.found.items[k], grain);
  }

  private tryCircle(row: number, grain: number): void {
    const { circle, circleRow } = this;
    const { bodies, meeting, solver, store } = this.shared;
    const { motion, material, tags, solver: moves } = store.sorted;
    const { b } = meeting;
    if (!filtersMeet(bodies.list.filter[row], tags[grain + L.FILTER])) return;
    for (let word = 0; word < 8; word++) circle[POINTS + word] = motion[grain + L.X + (word & 1)];
    circle[ROUNDING] = meeting.size = material[grain + L.RADIUS];
    finishHull(circle, 0);
    solver.movers[circleRow * S.MOVER + S.DX] = moves[grain + L.DELTA_X];
    solver.movers[circleRow * S.MOVER + S.DY] = moves[grain + L.DELTA_Y];
    b.words = circle;
    b.first = 0;
    b.end = HULL;
    b.row = circleRow;
    this.name(row, grain);
    this.listIfOverlapping(row);
  }

  /** Tries a body against the meeting's side B, whose size that has. */
  private listIfOverlapping(row: number): void {
    const { pair } = this;
    const { bodies, meeting, solver, store } = this.shared;
    const { a, b, manifold } = meeting;
    const { movers } = solver;
    a.take(bodies, row);
    meeting.size = Math.min(meeting.size, bodies.list.traits[row * R.TRAITS + R.SIZE]);
    meeting.reach = -SEAM * meeting.size;
    for (; a.at < a.end; a.at += HULL) {
      for (b.at = b.first; b.at < b.end; b.at += HULL) {
        if (!meeting.mayMeet() || !meeting.find(false)) continue;
        const dx = movers[a.row * S.MOVER + S.DX] - movers[b.row * S.MOVER + S.DX];
        const dy = movers[a.row * S.MOVER + S.DY] - movers[b.row * S.MOVER + S.DY];
        pair.normalX = manifold.normalX;
        pair.normalY = manifold.normalY;
        pair.speed = Math.max(
          0,
          (dx * pair.normalX + dy * pair.normalY) / store.world.settings[L.STEP_SECONDS],
        );
        this.list(L.SENSOR);
        return;
      }
    }
  }

  private name(row: number, grain: number): void {
    const { pair } = this;
    const { bodies, store } = this.shared;
    pair.a = bodies.list.id[row];
    pair.b = store.bodies.id[store.sorted.tags[grain + L.BODY_INDEX]];
    pair.flagsA = bodies.list.flags[row];
    pair.flagsB = store.sorted.tags[grain + L.FLAGS];
  }

  /** Puts the body that has `flag` first. If both have it the lower id leads, so the order lasts. */
  private list(flag: number): void {
    const { contacts, pair } = this;
    const entry = append(contacts);
    const isSwapped = (pair.flagsA & flag) === 0 || ((pair.flagsB & flag) !== 0 && pair.b < pair.a);
    const way = isSwapped ? -1 : 1;
    contacts.a[entry] = isSwapped ? pair.b : pair.a;
    contacts.b[entry] = isSwapped ? pair.a : pair.b;
    contacts.began[entry] = TOUCHING;
    contacts.normalX[entry] = way * pair.normalX + 0;
    contacts.normalY[entry] = way * pair.normalY + 0;
    contacts.speed[entry] = pair.speed;
  }
}
