import * as L from '../core/constants.ts';
import type { Store } from '../core/store.ts';

/**
 * Mending a body's move changes the height at which it ends. A perfectly elastic crowd has no way to lose what it gains
 * by that, so the body's speed pays for it.
 */
export class EnergyKeeper {
  private readonly store: Store;
  private workBefore = Number.NaN;

  constructor(store: Store) {
    this.store = store;
  }

  /** Call before the move of the body at a word is changed. */
  note(at: number): void {
    this.workBefore = this.work(at);
  }

  settle(at: number): void {
    const { material, solver } = this.store.sorted;
    const { settings } = this.store.world;
    const gain = this.work(at) - this.workBefore;
    if (material[at + L.RESTITUTION] < 1 || gain === 0) return;
    const lag = (material[at + L.GRAVITY_SCALE] * settings[L.SUBSTEP_SECONDS]) / 2;
    const vx = solver[at + L.SOLVER_VX] + settings[L.GRAVITY_X] * lag;
    const vy = solver[at + L.SOLVER_VY] + settings[L.GRAVITY_Y] * lag;
    const change = Math.sqrt(Math.max(0, 1 + (2 * gain) / Math.max(vx * vx + vy * vy, L.TINY))) - 1;
    solver[at + L.SOLVER_VX] += vx * change;
    solver[at + L.SOLVER_VY] += vy * change;
  }

  /** What gravity does for a unit of mass along the move, up to the moment of its velocity, which lags by half a substep. */
  private work(at: number): number {
    const { material, solver } = this.store.sorted;
    const { settings } = this.store.world;
    const lag = settings[L.SUBSTEP_SECONDS] / 2;
    const dx = solver[at + L.DELTA_X] - solver[at + L.SOLVER_VX] * lag;
    const dy = solver[at + L.DELTA_Y] - solver[at + L.SOLVER_VY] * lag;
    return (settings[L.GRAVITY_X] * dx + settings[L.GRAVITY_Y] * dy) * material[at + L.GRAVITY_SCALE];
  }
}
