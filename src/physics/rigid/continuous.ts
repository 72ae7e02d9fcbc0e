/**
 * Contacts are chosen from the velocities at the start of a step. A body that is knocked off that course, or that turns
 * far, has its real move swept afterwards. Where it would sink deep into something it is stopped short, with its
 * velocity intact, and collides in the next step.
 */

import { findWayOut } from '../continuous/escape.ts';
import { withRoom } from '../core/columns.ts';
import { ItemList } from '../core/item-list.ts';
import { Cast } from '../geometry/cast.ts';
import { HULL } from '../geometry/hull.ts';
import * as R from './constants.ts';
import type { Contacts } from './contacts.ts';
import * as S from './movers.ts';
import { letsThrough } from './one-way.ts';
import type { Shared } from './shared.ts';

/** The sizes by which a body may leave its course before it is swept. */
const MAX_DEVIATION = 0.25;
/** A body that is stopped for the last time goes back to where it began. */
const MAX_STOPS = 4;
/** So many fast bodies are tested against each other wherever they are. With more, each finds only those whose foreseen paths it crosses. */
const FEW = 64;

export class Continuous {
  private readonly shared: Shared;
  private readonly contacts: Contacts;
  /** The fast bodies, and after them each that has been stopped short and must be swept again. */
  private readonly queue = new ItemList();
  /** Those that have left their course, which no longer stands in for them. */
  readonly strays = new ItemList();
  private stops = new Uint8Array(0);
  private readonly cast = new Cast();

  constructor(shared: Shared, contacts: Contacts) {
    this.shared = shared;
    this.contacts = contacts;
  }

  /** Makes the bodies' moves their real ones. */
  stopShort(): void {
    const { queue, strays } = this;
    const { bodies, solver } = this.shared;
    const { movers } = solver;
    const { delta } = solver.store.rigidRows;
    const { traits } = bodies.list;
    queue.count = strays.count = 0;
    for (let row = 0; row < bodies.count; row++) {
      const at = row * S.MOVER;
      const offX = delta[(row << 2) + R.ALONG_X] - movers[at + S.DX];
      const offY = delta[(row << 2) + R.ALONG_Y] - movers[at + S.DY];
      const turn = delta[(row << 2) + R.ROUND];
      // A contact's arms don't turn, which is as good as leaving the course by the sagitta of the arc.
      const swung = (Math.abs(turn - movers[at + S.TURN]) + (turn * turn) / 2) * movers[at + S.SWING];
      for (let axis = 0; axis < 3; axis++) movers[at + S.DX + axis] = delta[(row << 2) + axis] + 0;
      solver.measureTravel(row);
      if (movers[at + S.INV_MASS] === 0) continue;
      if (Math.sqrt(offX * offX + offY * offY) + swung > MAX_DEVIATION * traits[row * R.TRAITS + R.SIZE])
        strays.add(row);
    }
    for (let k = 0; k < strays.count; k++) queue.add(strays.items[k]);
    this.stops = withRoom(this.stops, bodies.count);
    for (let k = 0; k < queue.count; k++) this.sweep(queue.items[k]);
    for (let k = 0; k < queue.count; k++) {
      const row = queue.items[k];
      this.stops[row] = 0;
      for (let axis = 0; axis < 3; axis++)
        solver.store.rigidRows.delta[(row << 2) + axis] = solver.movers[row * S.MOVER + S.DX + axis];
    }
    const { buried } = this.contacts;
    for (let k = 0; k < buried.count; k++) this.free(buried.items[k]);
  }

  private sweep(row: number): void {
    const { strays } = this;
    const { bodies, obstacles, pairs, meeting } = this.shared;
    const { a, b } = meeting;
    const { found } = pairs;
    obstacles.gather(row);
    a.take(bodies, row);
    meeting.size = bodies.list.traits[row * R.TRAITS + R.SIZE];
    for (; a.at < a.end; a.at += HULL) {
      for (let at = 0; at < obstacles.end; at += HULL) {
        obstacles.describe(b, at);
        if (this.sinks() && !letsThrough(obstacles, meeting)) this.stop(row);
      }
    }
    pairs.aim(row);
    pairs.findNear();
    for (let k = 0; k < found.count; k++) this.separate(row, found.items[k]);
    for (let k = 0; k < strays.count && strays.count <= FEW; k++) this.separate(row, strays.items[k]);
  }

  private separate(row: number, other: number): void {
    const { bodies, meeting, solver } = this.shared;
    if (other === row || !this.contacts.collide(row, other)) return;
    const { a, b, manifold } = meeting;
    const { traits } = bodies.list;
    const { movers } = solver;
    a.take(bodies, row);
    b.take(bodies, other);
    // Two bodies pass each other only once they overlap by both their sizes.
    meeting.size = Math.max(traits[row * R.TRAITS + R.SIZE], traits[other * R.TRAITS + R.SIZE]);
    for (; a.at < a.end; a.at += HULL) {
      for (b.at = b.first; b.at < b.end; b.at += HULL) {
        if (!this.sinks()) continue;
        // One that is moving away keeps its whole move.
        const away =
          movers[other * S.MOVER + S.DX] * manifold.normalX +
          movers[other * S.MOVER + S.DY] * manifold.normalY;
        const towards =
          movers[row * S.MOVER + S.DX] * manifold.normalX + movers[row * S.MOVER + S.DY] * manifold.normalY;
        const isOtherFree = movers[other * S.MOVER + S.INV_MASS] > 0;
        if (isOtherFree && away <= 0) this.stop(other);
        if (towards >= 0 || (isOtherFree && away > 0)) this.stop(row);
      }
    }
  }

  /** Whether the meeting's hulls go halfway from their present overlap to that of a whole size. */
  private sinks(): boolean {
    const { meeting } = this.shared;
    const { a, b, manifold, size } = meeting;
    meeting.reach = 0;
    if (!meeting.mayMeet()) return false;
    manifold.find(a.words, a.at, b.words, b.at, 0);
    const depth = Math.max(0, -manifold.gap);
    meeting.reach = -depth - Math.max(size - depth, 2 * R.MARGIN * size) / 2;
    return depth < size && meeting.find(false);
  }

  private stop(row: number): void {
    const { movers } = this.shared.solver;
    if (this.stops[row] === MAX_STOPS) return;
    const kept = ++this.stops[row] === MAX_STOPS ? 0 : this.shared.meeting.fraction;
    for (let axis = 0; axis < 3; axis++) movers[row * S.MOVER + S.DX + axis] *= kept;
    this.queue.add(row);
  }

  /** Takes a body that has been put inside the terrain to the nearest place that has room for it. */
  private free(row: number): void {
    const { cast } = this;
    const { bodies, obstacles, solver } = this.shared;
    const { movers } = solver;
    cast.x = movers[row * S.MOVER + S.X];
    cast.y = movers[row * S.MOVER + S.Y];
    cast.radius = bodies.list.traits[row * R.TRAITS + R.REACH];
    cast.seconds = 0;
    findWayOut(obstacles.nearby, cast, bodies.list.filter[row]);
    movers[row * S.MOVER + S.DX] = cast.x - movers[row * S.MOVER + S.X];
    movers[row * S.MOVER + S.DY] = cast.y - movers[row * S.MOVER + S.Y];
    solver.measureTravel(row);
  }
}
