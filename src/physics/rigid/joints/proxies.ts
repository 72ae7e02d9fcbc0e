/** Gives each circle that a joint holds a row in the rigid solver, and keeps that and the circle's own records in step. */

import { BODY_A, BODY_B, IMPULSE, SEPARATION } from '../../contacts/constants.ts';
import { OUT_OF_REACH } from '../../contacts/surfaces.ts';
import { contactAt, lanesIn, surfaceLanes } from '../../contacts/tables.ts';
import { withRoom } from '../../core/columns.ts';
import * as L from '../../core/constants.ts';
import { isAwake } from '../../core/flags.ts';
import { ItemList } from '../../core/item-list.ts';
import { uses } from '../../core/store.ts';
import { stripCount, stripHas, wordOf } from '../../core/strips.ts';
import { INV_INERTIA, ROTATION, SPIN } from '../../friction/constants.ts';
import * as R from '../constants.ts';
import * as S from '../movers.ts';
import type { Shared } from '../shared.ts';

export class Proxies {
  private readonly shared: Shared;
  /** The row of each circle that has one in this step, by its public index, and those indices. */
  private rows = new Int32Array(0);
  private readonly indices = new ItemList();
  /** Two numbers for each that is awake: its row, and the word of its sorted records. */
  private readonly awake = new ItemList();

  constructor(shared: Shared) {
    this.shared = shared;
  }

  begin(): void {
    const { indices } = this;
    while (indices.count > 0) this.rows[indices.items[--indices.count]] = 0;
    this.awake.count = 0;
  }

  rowOf(index: number): number {
    const { solver, store } = this.shared;
    this.rows = withRoom(this.rows, store.capacity);
    if (this.rows[index] !== 0) return this.rows[index];
    const row = solver.addRow();
    const { movers } = solver;
    const { velocity } = solver.store.rigidRows;
    const { x, y, vx, vy, flags, solid } = store.bodies;
    const turns = uses(store, ROTATION);
    this.rows[index] = row;
    this.indices.add(index);
    movers[row * S.MOVER + S.X] = x[index];
    movers[row * S.MOVER + S.Y] = y[index];
    velocity[(row << 2) + R.ALONG_X] = vx[index];
    velocity[(row << 2) + R.ALONG_Y] = vy[index];
    velocity[(row << 2) + R.ROUND] = turns ? store.rotation.spin[index] : 0;
    if (!isAwake(flags[index])) return row;
    const at = solid[index] << 2;
    movers[row * S.MOVER + S.INV_MASS] = store.sorted.material[at + L.INV_MASS];
    movers[row * S.MOVER + S.INV_INERTIA] = turns ? store.sortedRotation.angular[at + INV_INERTIA] : 0;
    this.awake.add(row);
    this.awake.add(at);
    return row;
  }

  /** Puts out of reach the contacts between two circles that are joined. */
  dropJoinedPairs(): void {
    const { store, joined } = this.shared;
    const { floats, words } = store.contacts;
    const { tags, material } = store.sorted;
    for (let strip = 0; strip < stripCount(store) && this.indices.count > 1; strip++) {
      for (
        let n = surfaceLanes(store, strip),
          end = stripHas(store, strip, R.JOINTED) ? lanesIn(store, strip) : 0;
        n < end;
        n++
      ) {
        const contact = contactAt(strip, n);
        const a = wordOf(words[contact + BODY_A]);
        const b = wordOf(words[contact + BODY_B]);
        if ((tags[a + L.FLAGS] & tags[b + L.FLAGS] & R.JOINTED) === 0) continue;
        if (!joined.has(store.bodies.id[tags[a + L.BODY_INDEX]], store.bodies.id[tags[b + L.BODY_INDEX]]))
          continue;
        floats[contact + SEPARATION] = OUT_OF_REACH * material[a + L.RADIUS];
        floats[contact + IMPULSE] = 0;
      }
    }
  }

  /** Copies the circles' velocities and moves to their rows. A circle keeps no turn of its own during a step. */
  load(): void {
    const { items, count } = this.awake;
    const { solver, store } = this.shared;
    const { velocity, delta } = solver.store.rigidRows;
    for (let k = 0; k < count; k += 2) {
      const own = items[k] << 2;
      const at = items[k + 1];
      velocity[own + R.ALONG_X] = store.sorted.solver[at + L.SOLVER_VX];
      velocity[own + R.ALONG_Y] = store.sorted.solver[at + L.SOLVER_VY];
      if (uses(store, ROTATION)) velocity[own + R.ROUND] = store.sortedRotation.angular[at + SPIN];
      delta[own + R.ALONG_X] = store.sorted.solver[at + L.DELTA_X];
      delta[own + R.ALONG_Y] = store.sorted.solver[at + L.DELTA_Y];
    }
  }

  /** Copies the velocities back. */
  save(): void {
    const { items, count } = this.awake;
    const { solver, store } = this.shared;
    const { velocity } = solver.store.rigidRows;
    for (let k = 0; k < count; k += 2) {
      const own = items[k] << 2;
      const at = items[k + 1];
      store.sorted.solver[at + L.SOLVER_VX] = velocity[own + R.ALONG_X];
      store.sorted.solver[at + L.SOLVER_VY] = velocity[own + R.ALONG_Y];
      if (uses(store, ROTATION)) store.sortedRotation.angular[at + SPIN] = velocity[own + R.ROUND];
    }
  }

  /** Once the circles are published: gives each that is still awake the turn that its joints saw. */
  publishTurns(): void {
    const { items, count } = this.awake;
    const { solver, store } = this.shared;
    const { angle, previousAngle } = store.rotation;
    for (let k = 0; k < count && uses(store, ROTATION); k += 2) {
      const index = store.sorted.tags[items[k + 1] + L.BODY_INDEX];
      if (isAwake(store.bodies.flags[index]))
        angle[index] = previousAngle[index] + solver.store.rigidRows.delta[(items[k] << 2) + R.ROUND] + 0;
    }
  }
}
