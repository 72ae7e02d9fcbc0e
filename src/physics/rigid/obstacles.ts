/** The hulls that stand in one rigid body's way: those of the terrain near it, and of static bodies, which count as terrain. */

import { withRoom } from '../core/columns.ts';
import { STEP_SECONDS } from '../core/constants.ts';
import { ItemList } from '../core/item-list.ts';
import { CORNERS, finishHull, HULL, OWNER, Probe } from '../geometry/hull.ts';
import { Manifold } from '../geometry/manifold.ts';
import * as P from '../geometry/parts.ts';
import { ONE_WAY } from '../terrain/constants.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import type { Side } from './meeting.ts';
import * as S from './movers.ts';
import type { Solver } from './solver.ts';

/** An endless wall is cut off this many times further away than a body reaches, so that the way out of it is never there. */
const FAR = 1000;
/** A hull's word for how fast its surface runs clockwise round it. */
export const BELT = OWNER + 1;

export class Obstacles {
  /** Up to the word `end`. A hull's PIECE is its row in the solver, and its OWNER a static body's row, or `~piece`. */
  words = new Float64Array(0);
  end = 0;
  readonly nearby: Nearby;
  /** For tests that must leave a meeting's own as it is. */
  readonly spare = new Manifold();
  private readonly store: TerrainStore;
  private readonly bodies: RigidBodies;
  private readonly solver: Solver;
  /** The solver's row of each piece that has one in this step, and those pieces. */
  private rowOfPiece = new Int32Array(0);
  private readonly pieces = new ItemList();
  private readonly probe = new Probe();

  constructor(store: TerrainStore, bodies: RigidBodies, solver: Solver) {
    this.store = store;
    this.bodies = bodies;
    this.solver = solver;
    this.nearby = new Nearby(store);
  }

  /** As a step begins. */
  begin(): void {
    const { pieces } = this;
    while (pieces.count > 0) this.rowOfPiece[pieces.items[--pieces.count]] = 0;
    this.rowOfPiece = withRoom(this.rowOfPiece, this.store.terrain.pieces.id.length);
  }

  /** Starts the list with the terrain near a body's move. */
  gather(row: number): void {
    const { nearby } = this;
    this.aim(row);
    if (!nearby.search() || !nearby.collect(this.bodies.list.filter[row])) return;
    for (let part = 0; part < nearby.end; part += P.PART) this.add(part, this.rowFor(part), row);
  }

  /** Starts it with the part in one row of the terrain, as if that stood still. */
  gatherOnly(row: number, only: number): void {
    const { nearby } = this;
    this.aim(row);
    nearby.collectOnly(only);
    for (let part = 0; part < nearby.end; part += P.PART) this.add(part, this.solver.ground, row);
  }

  /** The row of the piece of the hull at a word, or -1 unless that is one-way. */
  oneWayPiece(at: number): number {
    const piece = ~this.words[at + OWNER];
    return piece >= 0 && (this.store.terrain.pieces.traits[piece] & ONE_WAY) !== 0 ? piece : -1;
  }

  private aim(row: number): void {
    const { region } = this.nearby;
    const { movers } = this.solver;
    const { traits } = this.bodies.list;
    region.x1 = movers[row * S.MOVER + S.X];
    region.y1 = movers[row * S.MOVER + S.Y];
    region.x2 = region.x1 + movers[row * S.MOVER + S.DX];
    region.y2 = region.y1 + movers[row * S.MOVER + S.DY];
    region.margin = traits[row * R.TRAITS + R.REACH] + R.MARGIN * traits[row * R.TRAITS + R.SIZE];
    region.isPath = true;
    this.end = 0;
  }

  private add(part: number, mover: number, row: number): void {
    if (this.nearby.parts[part + P.KIND] === P.RING) this.addRing(part, mover, row);
    else this.addPart(part, mover);
  }

  /** Whether a body's centre lies both in it and in one of them. */
  bury(row: number): boolean {
    const { probe, words } = this;
    const { hull } = this.bodies.parts;
    const { movers } = this.solver;
    probe.x = movers[row * S.MOVER + S.X];
    probe.y = movers[row * S.MOVER + S.Y];
    let at = 0;
    for (; at < this.end; at += HULL) {
      if (this.oneWayPiece(at) >= 0) continue;
      probe.measure(words, at);
      if (probe.distance <= 0 && (words[at + CORNERS] > 2 || probe.distance < 0)) break;
    }
    if (at === this.end) return false;
    // The centre of a hollow body may lie in terrain that the body goes round.
    for (let own = this.bodies.firstHull(row); own < this.bodies.hullsEnd(row); own += HULL) {
      probe.measure(hull, own);
      if (probe.distance <= 0) return true;
    }
    return false;
  }

  addStatic(row: number): void {
    const { bodies } = this;
    const { hull } = bodies.parts;
    for (let from = bodies.firstHull(row), end = bodies.hullsEnd(row); from < end; from += HULL) {
      const at = this.append(row, this.solver.ground);
      const { words } = this;
      for (let word = 0; word < OWNER; word++) if (word !== P.PIECE) words[at + word] = hull[from + word];
    }
  }

  /** Makes a side of the hull at a word. */
  describe(side: Side, at: number): void {
    side.words = this.words;
    side.at = at;
    side.first = 0;
    side.end = this.end;
    side.row = this.words[at + P.PIECE] | 0;
  }

  private append(owner: number, mover: number): number {
    const at = this.end;
    this.end += HULL;
    this.words = withRoom(this.words, this.end);
    this.words[at + OWNER] = owner;
    this.words[at + P.PIECE] = mover;
    this.words[at + BELT] = owner < 0 ? this.store.terrain.pieces.surfaceSpeed[~owner] : 0;
    return at;
  }

  /** The solver's row for the nearby part at a word. A moving piece's swing is set to what it is near the body. */
  private rowFor(part: number): number {
    const { nearby, solver } = this;
    const { motion, region } = nearby;
    if (nearby.parts[part + P.TRAVEL] === 0) return solver.ground;
    const piece = nearby.pieceOf(part);
    const own = piece * P.MOTION;
    if (this.rowOfPiece[piece] === 0) {
      this.pieces.add(piece);
      this.rowOfPiece[piece] = solver.addRow();
    }
    const row = this.rowOfPiece[piece];
    const { movers } = solver;
    const { velocity } = solver.store.rigidRows;
    const seconds = this.store.world.settings[STEP_SECONDS];
    for (let axis = 0; axis < 3; axis++) {
      velocity[(row << 2) + axis] = motion[own + P.MOTION_VX + axis];
      movers[row * S.MOVER + S.DX + axis] = motion[own + P.MOTION_VX + axis] * seconds;
    }
    const dx = region.x1 - motion[own + P.PIVOT_X];
    const dy = region.y1 - motion[own + P.PIVOT_Y];
    movers[row * S.MOVER + S.X] = motion[own + P.PIVOT_X];
    movers[row * S.MOVER + S.Y] = motion[own + P.PIVOT_Y];
    movers[row * S.MOVER + S.SWING] = Math.sqrt(dx * dx + dy * dy) + region.margin;
    return row;
  }

  private addPart(part: number, mover: number): void {
    const { parts, region } = this.nearby;
    const at = this.append(~this.nearby.pieceOf(part), mover);
    const { words } = this;
    const from = part + P.POINTS;
    const to = at + P.POINTS;
    const kind = parts[part + P.KIND];
    if (kind === P.BOX) {
      const far = FAR * (region.margin + Math.abs(region.x2 - region.x1) + Math.abs(region.y2 - region.y1));
      words[to] = words[to + 6] = Math.max(parts[from], Math.min(region.x1, parts[from + 2]) - far);
      words[to + 1] = words[to + 3] = Math.max(parts[from + 1], Math.min(region.y1, parts[from + 3]) - far);
      words[to + 2] = words[to + 4] = Math.min(parts[from + 2], Math.max(region.x1, parts[from]) + far);
      words[to + 5] = words[to + 7] = Math.min(parts[from + 3], Math.max(region.y1, parts[from + 1]) + far);
    } else {
      for (let word = 0; word < 8; word++)
        words[to + word] = parts[from + (kind === P.QUAD || word < 4 ? word : 2 + (word & 1))];
    }
    words[at + P.ROUNDING] = parts[part + P.ROUNDING];
    finishHull(words, at);
  }

  /** From outside a ring is a disc. From within, it is a slab beyond each corner of the body that comes near it. */
  private addRing(part: number, mover: number, row: number): void {
    const { bodies, nearby } = this;
    const { parts, region } = nearby;
    const { hull } = bodies.parts;
    const { movers } = this.solver;
    const x = parts[part + P.POINTS];
    const y = parts[part + P.POINTS + 1];
    const radius = parts[part + P.RING_RADIUS];
    if ((region.x1 - x) * (region.x1 - x) + (region.y1 - y) * (region.y1 - y) > radius * radius) {
      const at = this.append(~nearby.pieceOf(part), mover);
      for (let word = 0; word < 8; word++) this.words[at + P.POINTS + word] = (word & 1) === 0 ? x : y;
      this.words[at + P.ROUNDING] = radius + parts[part + P.ROUNDING];
      finishHull(this.words, at);
      return;
    }
    const hollow = radius - parts[part + P.ROUNDING];
    const own = row * S.MOVER;
    const ring = mover * S.MOVER;
    const margin = R.MARGIN * bodies.list.traits[row * R.TRAITS + R.SIZE];
    for (let from = bodies.firstHull(row), end = bodies.hullsEnd(row); from < end; from += HULL) {
      for (let point = from + P.POINTS, last = point + 2 * hull[from + CORNERS]; point < last; point += 2) {
        const cornerX = hull[point];
        const cornerY = hull[point + 1];
        // The slab faces the middle of the corner's path, which it then follows as a chord.
        const halfX =
          (movers[own + S.DX] -
            movers[own + S.TURN] * (cornerY - movers[own + S.Y]) -
            movers[ring + S.DX] +
            movers[ring + S.TURN] * (cornerY - movers[ring + S.Y])) /
          2;
        const halfY =
          (movers[own + S.DY] +
            movers[own + S.TURN] * (cornerX - movers[own + S.X]) -
            movers[ring + S.DY] -
            movers[ring + S.TURN] * (cornerX - movers[ring + S.X])) /
          2;
        const outX = cornerX + halfX - x;
        const outY = cornerY + halfY - y;
        const distance = Math.sqrt(outX * outX + outY * outY);
        const travel = Math.sqrt(halfX * halfX + halfY * halfY);
        if (distance === 0 || distance + travel + hull[from + P.ROUNDING] + margin < hollow) continue;
        const at = this.append(~nearby.pieceOf(part), mover);
        const { words } = this;
        const span = 4 * (region.margin + travel);
        const inner = hollow - hull[from + P.ROUNDING];
        const sunk = Math.abs(halfX * outY - halfY * outX) / distance;
        const face = hollow - Math.min((sunk * sunk) / (2 * inner), margin);
        for (let corner = 0; corner < 4; corner++) {
          const outward = (face + (corner < 2 ? 0 : span)) / distance;
          const along = (corner === 0 || corner === 3 ? -span : span) / distance;
          words[at + P.POINTS + 2 * corner] = x + outX * outward + outY * along;
          words[at + P.POINTS + 2 * corner + 1] = y + outY * outward - outX * along;
        }
        words[at + P.ROUNDING] = 0;
        // A ring runs clockwise on both its faces.
        words[at + BELT] *= -1;
        finishHull(words, at);
      }
    }
  }
}
