/**
 * Planes that are fixed for a step can't stand for a curve that a body runs round, for a part that turns quickly, or
 * for several that it bounces between. Such a body is tracked: it keeps a few lanes of its strip for the step, and its
 * planes are found again for each substep, with the terrain as it then stands.
 */

import { RESTING_STEPS } from '../bounces/constants.ts';
import { ASSURED_SURFACES as LANES } from '../contacts/constants.ts';
import { KeptLanes } from '../contacts/kept-lanes.ts';
import { combine, Surface, type SurfaceWriter } from '../contacts/surfaces.ts';
import * as L from '../core/constants.ts';
import { noteFlags } from '../core/strips.ts';
import { Cast } from '../geometry/cast.ts';
import { PART, TRAVEL } from '../geometry/parts.ts';
import { askForSubsteps } from '../substeps/tables.ts';
import { Bends } from './bends.ts';
import { MARGIN, TRACKED } from './constants.ts';
import { Moment } from './moment.ts';
import { Nearby } from './nearby.ts';
import { PLANE, Planes } from './planes.ts';
import type { TerrainStore } from './tables.ts';

export function isTracked(store: TerrainStore, body: number): boolean {
  return store.trackedStrips.count[body >> L.STRIP_BITS] > 0 && store.terrain.marks.isTracked[body] === 1;
}

/** One for each thread. A strip's tracked bodies are the first rows of its stretch of `tracked`. */
export class Tracker {
  readonly store: TerrainStore;
  readonly moment = new Moment();
  readonly nearby: Nearby;
  readonly cast = new Cast();
  private readonly planes = new Planes();
  private readonly surface = new Surface();
  private readonly bends: Bends;
  private readonly lanes: KeptLanes;

  constructor(store: TerrainStore) {
    this.store = store;
    this.lanes = new KeptLanes(store);
    this.nearby = new Nearby(store, this.moment);
    this.bends = new Bends(this.nearby, this.planes, this.cast);
  }

  /** Forgets the strip's bodies of the last step. */
  begin(strip: number): void {
    const { trackedStrips, world } = this.store;
    trackedStrips.count[strip] = trackedStrips.substep[strip] = 0;
    this.moment.set(0, world.settings);
  }

  /** Takes on the body whose contacts the writer has just written. */
  add(body: number, writer: SurfaceWriter): void {
    const { store } = this;
    const strip = body >> L.STRIP_BITS;
    const { tracked, marks } = store.terrain;
    const row = strip * L.STRIP + store.trackedStrips.count[strip]++;
    tracked.body[row] = body;
    if (row === strip * L.STRIP) marks.isTracked.fill(0, row, row + L.STRIP);
    marks.isTracked[body] = 1;
    writer.reserve(tracked.lanes, row * LANES);
    // It may meet any material, and the passes that a strip needs are settled before it does.
    noteFlags(store, strip, TRACKED | L.BOUNCY | L.INELASTIC | store.sorted.tags[(body << 2) + L.FLAGS]);
    this.renew(row);
  }

  /** Gives the body in a row its contacts for the substep that the moment is set to. Returns a bit for each of its lanes that has one. */
  renew(row: number): number {
    const { store, nearby, cast, planes, surface, lanes } = this;
    const { motion, material, tags, solver } = store.sorted;
    const { body, delta, clearance, lanes: kept } = store.terrain.tracked;
    const { region } = nearby;
    const at = body[row] << 2;
    delta[2 * row] = solver[at + L.DELTA_X];
    delta[2 * row + 1] = solver[at + L.DELTA_Y];
    cast.seconds = store.world.settings[L.SUBSTEP_SECONDS];
    cast.x = region.x1 = region.x2 = motion[at + L.X] + solver[at + L.DELTA_X];
    cast.y = region.y1 = region.y2 = motion[at + L.Y] + solver[at + L.DELTA_Y];
    cast.dx = solver[at + L.SOLVER_VX] * cast.seconds;
    cast.dy = solver[at + L.SOLVER_VY] * cast.seconds;
    cast.radius = material[at + L.RADIUS];
    region.margin = (1 + MARGIN) * cast.radius + Math.sqrt(cast.dx * cast.dx + cast.dy * cast.dy);
    region.isPath = false;
    nearby.search();
    nearby.collect(tags[at + L.FILTER]);
    nearby.dropOpen(cast);
    planes.find(nearby, cast, tags[at + L.FLAGS]);
    const substeps = store.world.settings[L.SUBSTEPS];
    let travel = 0;
    for (let part = 0; part < nearby.end; part += PART)
      travel = Math.max(travel, nearby.parts[part + TRAVEL]);
    clearance[row] = Math.min(planes.leastGap - travel / substeps, region.margin - cast.radius);

    lanes.open(body[row], kept, row * LANES, this.moment.substep > 0);
    for (let plane = 0; plane < Math.min(planes.end, LANES * PLANE); plane += PLANE) {
      planes.describe(plane, nearby, cast, surface);
      combine(store, body[row], surface);
      lanes.take(surface);
      this.bends.resting = RESTING_STEPS * substeps * lanes.load;
      this.bends.fit(plane, surface);
      lanes.write(surface);
      askForSubsteps(store, body[row] >> L.STRIP_BITS, substeps * this.bends.need);
    }
    return lanes.close();
  }
}
