/** Between substeps, keeps each tracked body out of the terrain, and gives it its next contacts. */

import { ASSURED_SURFACES as LANES } from '../contacts/constants.ts';
import * as L from '../core/constants.ts';
import { type StripPass, uses } from '../core/store.ts';
import { ROTATION } from '../friction/constants.ts';
import { roughenSurface } from '../friction/constraints.ts';
import type { FrictionStore } from '../friction/tables.ts';
import { askForSubsteps } from '../substeps/tables.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import { Tracker } from '../terrain/tracking.ts';
import { CORE, confineFrom } from './confine.ts';

/** The radii in a substep that a body is brought down to, once it has been too fast for its contacts to hold. */
const EASY_TRAVEL = 4;

export function followTracked(store: TerrainStore & FrictionStore): StripPass {
  const tracker = new Tracker(store);
  return (strip) => {
    const { trackedStrips, world } = store;
    const { tracked } = store.terrain;
    const { material, solver } = store.sorted;
    const first = strip * L.STRIP;
    const end = first + trackedStrips.count[strip];
    tracker.moment.set(trackedStrips.substep[strip]++, world.settings);
    for (let row = first; row < end; row++) {
      const at = tracked.body[row] << 2;
      const dx = solver[at + L.DELTA_X] - tracked.delta[2 * row];
      const dy = solver[at + L.DELTA_Y] - tracked.delta[2 * row + 1];
      const travel = Math.sqrt(dx * dx + dy * dy);
      if (travel < tracked.clearance[row] + (1 - CORE) * material[at + L.RADIUS]) continue;
      tracker.cast.dx = tracked.delta[2 * row];
      tracker.cast.dy = tracked.delta[2 * row + 1];
      tracker.cast.seconds = world.settings[L.SUBSTEP_SECONDS];
      if (!confineFrom(tracker, tracked.body[row])) continue;
      askForSubsteps(
        store,
        strip,
        (world.settings[L.SUBSTEPS] * travel) / (EASY_TRAVEL * material[at + L.RADIUS]),
      );
    }
    if (trackedStrips.substep[strip] === world.settings[L.SUBSTEPS]) return;
    tracker.moment.set(trackedStrips.substep[strip], world.settings);
    for (let row = first; row < end; row++) {
      const written = tracker.renew(row);
      if (!uses(store, ROTATION)) continue;
      for (let rank = 0; rank < LANES; rank++)
        if (((written >> rank) & 1) !== 0) roughenSurface(store, strip, tracked.lanes[row * LANES + rank]);
    }
  };
}
