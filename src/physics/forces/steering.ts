/** Changes the velocities of all the dynamic bodies of a mask at once. See `World.steer` and `World.limitSpeed`. */

import { refuse } from '../core/check.ts';
import { DYNAMIC, STEP_SECONDS } from '../core/constants.ts';
import type { Crowd } from '../core/crowd.ts';
import type { Feature } from '../core/feature.ts';
import { noteField, type SubstepStore } from '../substeps/tables.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { FlowField, type TileMap } from './flow-field.ts';

export class Steering implements Feature {
  private readonly store: SubstepStore;
  private readonly terrain: Terrain;
  /** A field for each mask, so that crowds with different goals don't undo each other's. */
  private readonly fields = new Map<number, FlowField>();

  constructor(store: SubstepStore, terrain: Terrain) {
    this.store = store;
    this.terrain = terrain;
  }

  /** Also call it when a tile has changed. */
  reset(): void {
    for (const field of this.fields.values()) field.goal = -1;
  }

  steer(
    crowd: Crowd,
    goalX: number,
    goalY: number,
    speed: number,
    acceleration: number,
    mask: number,
    tiles?: number,
  ): void {
    const { store } = this;
    const { x, y, vx, vy, flags, filter } = crowd.columns;
    const seconds = store.world.settings[STEP_SECONDS];
    const gain = acceleration * seconds;
    noteField(store, acceleration);
    const field = tiles === undefined ? undefined : this.fieldFor(tiles, mask);
    field?.leadTo(field.tileAt(goalX, goalY, 0));
    for (let index = 0, count = crowd.count; index < count; index++) {
      if ((filter[index] & mask) === 0 || (flags[index] & DYNAMIC) === 0) continue;
      const tile = field ? field.tileAt(x[index], y[index], 1) : 0;
      const isGuided = field?.guides(tile) ?? false;
      const dx = (field && isGuided ? field.waypointX[tile] : goalX) - x[index];
      const dy = (field && isGuided ? field.waypointY[tile] : goalY) - y[index];
      const distance = Math.sqrt(dx * dx + dy * dy);
      // A body that is within a step of the goal would overshoot it at full speed.
      const rate = isGuided || distance > speed * seconds ? speed / distance : 1 / seconds;
      const changeX = dx * rate - vx[index];
      const changeY = dy * rate - vy[index];
      const change = Math.sqrt(changeX * changeX + changeY * changeY);
      if (!(change > 0)) continue;
      const share = Math.min(1, gain / change);
      vx[index] += changeX * share;
      vy[index] += changeY * share;
      crowd.steered(index);
    }
  }

  limitSpeed(crowd: Crowd, limit: number, mask: number): void {
    const { vx, vy, flags, filter } = crowd.columns;
    for (let index = 0, count = crowd.count; index < count; index++) {
      const speed2 = vx[index] * vx[index] + vy[index] * vy[index];
      if (speed2 <= limit * limit || (filter[index] & mask) === 0 || (flags[index] & DYNAMIC) === 0) continue;
      const share = limit / Math.sqrt(speed2);
      vx[index] *= share;
      vy[index] *= share;
      crowd.steered(index);
    }
  }

  private fieldFor(id: number, mask: number): FlowField {
    const map = this.terrain.entries.find((entry) => entry.id === id);
    if (map?.shape !== 'tiles' || map.pose)
      refuse('tiles', 'the id of a live tile map with no motion, where it was added', id);
    let field = this.fields.get(mask);
    if (field?.map !== map) {
      field = new FlowField(map as TileMap);
      this.fields.set(mask, field);
    }
    return field;
  }
}
