/**
 * Gives new surfaces to the lanes that a body keeps for a step. A surface takes the lane that faces its way, and so
 * goes on bearing its load. One that is left over keeps what the step's events need of it, but touches nothing.
 */

import * as L from '../core/constants.ts';
import { wordOf } from '../core/strips.ts';
import * as C from './constants.ts';
import { ALIKE, OUT_OF_REACH, type Surface, writeContact } from './surfaces.ts';
import { type ContactStore, contactAt } from './tables.ts';

/** One for each thread. Call `open`, then `take` and `write` for each surface, and then `close`. */
export class KeptLanes {
  /** The speed that the lane last taken gave the body in its last substep. */
  load = Number.NaN;
  private readonly store: ContactStore;
  private readonly lanes = new Int32Array(C.ASSURED_SURFACES);
  private body = 0;
  private strip = 0;
  private isRecorded = false;
  /** A bit for each lane that has been taken, and the last of them. */
  private taken = 0;
  private lane = 0;

  constructor(store: ContactStore) {
    this.store = store;
  }

  /** Takes the lanes that `SurfaceWriter.reserve` listed. `hasRun` is whether the solver has had them. */
  open(body: number, lanes: Uint16Array, at: number, hasRun: boolean): void {
    this.body = body;
    this.strip = body >> L.STRIP_BITS;
    this.isRecorded = hasRun && (this.store.sorted.tags[(body << 2) + L.FLAGS] & C.EVENTS) !== 0;
    this.taken = 0;
    for (let rank = 0; rank < C.ASSURED_SURFACES; rank++) {
      this.lanes[rank] = lanes[at + rank];
      if (this.isRecorded) this.recordTouch(lanes[at + rank]);
    }
  }

  /** Chooses a surface's lane. */
  take(surface: Surface): void {
    const { store, strip, lanes } = this;
    const { floats } = store.contacts;
    const reach = (OUT_OF_REACH / 2) * store.sorted.material[(this.body << 2) + L.RADIUS];
    let best = 0;
    let bestScore = -1;
    for (let rank = 0; rank < C.ASSURED_SURFACES; rank++) {
      if (((this.taken >> rank) & 1) !== 0) continue;
      const contact = contactAt(strip, lanes[rank]);
      const x = floats[contact + C.NORMAL_X];
      const y = floats[contact + C.NORMAL_Y];
      const cosine = surface.normalX * x + surface.normalY * y;
      const isAlike = cosine > ALIKE && floats[contact + C.SEPARATION] < reach;
      // Failing that, a lane that has never been used, as it has no touch to forget.
      const score = isAlike ? cosine : x === 0 && y === 0 ? ALIKE : 0;
      if (score > bestScore) best = rank;
      bestScore = Math.max(score, bestScore);
    }
    this.taken |= 1 << best;
    this.lane = lanes[best];
    const contact = contactAt(strip, this.lane);
    if (bestScore <= ALIKE && this.isRecorded)
      store.impacts.speed[strip * C.GROUPS_PER_STRIP * 4 + this.lane] = 0;
    // A perfectly elastic contact bears no load.
    if (bestScore <= ALIKE || surface.restitution === 1) floats[contact + C.IMPULSE] = 0;
    this.load = floats[contact + C.IMPULSE] * store.sorted.material[(this.body << 2) + L.INV_MASS];
  }

  write(surface: Surface): void {
    const { store, strip, lane, body } = this;
    const { solver } = store.sorted;
    // The solver counts the body's move from the start of the step.
    surface.separation +=
      solver[(body << 2) + L.DELTA_X] * surface.normalX + solver[(body << 2) + L.DELTA_Y] * surface.normalY;
    // A touch stays with the piece that it was made on.
    if (this.isRecorded && store.impacts.speed[strip * C.GROUPS_PER_STRIP * 4 + lane] > 0)
      surface.owner = store.impacts.surface[strip * C.SURFACE_LANES + lane];
    writeContact(store, strip, lane, body, surface);
  }

  /** Returns a bit for each lane that was taken. */
  close(): number {
    const { floats } = this.store.contacts;
    for (let rank = 0; rank < C.ASSURED_SURFACES; rank++) {
      if (((this.taken >> rank) & 1) !== 0) continue;
      const contact = contactAt(this.strip, this.lanes[rank]);
      floats[contact + C.SEPARATION] = OUT_OF_REACH * this.store.sorted.material[(this.body << 2) + L.RADIUS];
      floats[contact + C.IMPULSE] = 0;
    }
    return this.taken;
  }

  /** A load may be gone when the step ends, so it is recorded as an impact, at the speed with which the body came. */
  private recordTouch(lane: number): void {
    const { store, strip } = this;
    const { floats, words } = store.contacts;
    const { motion, solver } = store.sorted;
    const contact = contactAt(strip, lane);
    const impact = strip * C.GROUPS_PER_STRIP * 4 + lane;
    if (floats[contact + C.IMPULSE] === 0 || store.impacts.speed[impact] > 0) return;
    const surface = wordOf(words[contact + C.BODY_B]);
    const vx = motion[(this.body << 2) + L.VX] - solver[surface + L.SOLVER_VX];
    const vy = motion[(this.body << 2) + L.VY] - solver[surface + L.SOLVER_VY];
    const closing = vx * floats[contact + C.NORMAL_X] + vy * floats[contact + C.NORMAL_Y];
    store.impacts.speed[impact] = Math.max(closing, L.FAINT);
  }
}
