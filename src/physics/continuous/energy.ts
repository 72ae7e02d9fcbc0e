import * as L from '../core/constants.ts';
import type { Store } from '../core/store.ts';

/**
 * Cutting a body's move changes the height at which it ends. A perfectly elastic crowd has no way to lose what it gains
 * by that, so the body's speed pays for it.
 */
export class EnergyKeeper {
  private readonly store: Store;
  private fallBefore = Number.NaN;

  constructor(store: Store) {
    this.store = store;
  }

  /** Call before the move of the body at a word is changed. */
  note(at: number): void {
    this.fallBefore = this.fall(at);
  }

  settle(at: number): void {
    const { material, solver } = this.store.sorted;
    const vx = solver[at + L.SOLVER_VX];
    const vy = solver[at + L.SOLVER_VY];
    const speed2 = vx * vx + vy * vy;
    if (material[at + L.RESTITUTION] < 1 || speed2 === 0) return;
    const kept = Math.sqrt(Math.max(0, 1 + (2 * (this.fall(at) - this.fallBefore)) / speed2));
    solver[at + L.SOLVER_VX] = vx * kept;
    solver[at + L.SOLVER_VY] = vy * kept;
  }

  /** The work that gravity does on a unit of mass along the move. */
  private fall(at: number): number {
    const { material, solver } = this.store.sorted;
    const { settings } = this.store.world;
    const along =
      settings[L.GRAVITY_X] * solver[at + L.DELTA_X] + settings[L.GRAVITY_Y] * solver[at + L.DELTA_Y];
    return along * material[at + L.GRAVITY_SCALE];
  }
}
