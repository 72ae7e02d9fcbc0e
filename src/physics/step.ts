/** One step, as a list of stages. Each thread makes its own, and only the calling one has the systems. */

import { planImpacts } from './bounces/plan.ts';
import { bounceStages } from './bounces/stages.ts';
import { Tangles } from './bounces/tangles.ts';
import { overParts, planBatches } from './contacts/batches.ts';
import { CACHE } from './contacts/constants.ts';
import { keepPairs, pairBodies } from './contacts/contacts.ts';
import { countContacts } from './contacts/inspect.ts';
import { hasImpulses } from './contacts/tables.ts';
import type { Continuous } from './continuous/continuous.ts';
import { FastBodyFinder } from './continuous/fast-bodies.ts';
import { followTracked } from './continuous/tracked.ts';
import { GRAVITY, INELASTIC } from './core/constants.ts';
import {
  flowing,
  overBodies,
  overStrips,
  overStripsWith,
  type Phase,
  publishStages,
  type Stage,
  serial,
  when,
  withFeature,
} from './core/stages.ts';
import type { Stepper } from './core/stepper.ts';
import { type StripPass, uses } from './core/store.ts';
import { projectileCount, stripHas } from './core/strips.ts';
import type { Events } from './events/events.ts';
import { eventStages } from './events/stages.ts';
import type { Grab } from './forces/grab.ts';
import { ROTATION, ROUGH } from './friction/constants.ts';
import { prepareFriction, warmStart } from './friction/constraints.ts';
import { sortStages } from './grid/stages.ts';
import { LINKED, LINKS } from './links/constants.ts';
import type { Links } from './links/links.ts';
import { linkStages } from './links/stages.ts';
import { LIQUID, LIQUIDS } from './liquid/constants.ts';
import { neighbourStages, pressureStages } from './liquid/liquid.ts';
import { Flights } from './projectiles/flight.ts';
import type { Projectiles } from './projectiles/projectiles.ts';
import { RIGID } from './rigid/constants.ts';
import type { Rigid } from './rigid/rigid.ts';
import { rigidStages } from './rigid/stages.ts';
import { anchorSleepers, suspendSleepers } from './sleep/anchors.ts';
import type { Inactive } from './sleep/inactive.ts';
import type { Sleep } from './sleep/sleep.ts';
import { SLEEP } from './sleep/tables.ts';
import { ADAPTS } from './substeps/constants.ts';
import type { Substeps } from './substeps/substeps.ts';
import type { WorldStore } from './tables.ts';
import { TRACKED } from './terrain/constants.ts';
import { boundTerrain, TerrainContacts } from './terrain/contacts.ts';
import type { Terrain } from './terrain/terrain.ts';

export interface SerialSystems {
  readonly substeps: Substeps;
  readonly terrain: Terrain;
  readonly sleep: Sleep;
  readonly inactive: Inactive;
  readonly projectiles: Projectiles;
  readonly continuous: Continuous;
  readonly events: Events;
  readonly links: Links;
  readonly grab: Grab;
  readonly rigid: Rigid;
  readonly stepper: Stepper;
}

export function listPhases(store: WorldStore, systems?: SerialSystems): Phase[] {
  const onCaller = (run: (systems: SerialSystems) => void, features: number = 0): Stage => ({
    ...serial(() => run(systems as SerialSystems)),
    features,
  });
  const tangles = new Tangles(store);
  const fastBodies = new FastBodyFinder(store);
  const linked = linkStages(store);
  const rigids = rigidStages(store, () => (systems as SerialSystems).rigid.step);
  const hasGravity = (): boolean => store.world.settings[GRAVITY] > 0;
  const hasProjectiles = (): boolean => projectileCount(store) > 0;
  return [
    {
      name: 'sort',
      stages: [
        onCaller(
          ({ substeps, terrain, rigid }) =>
            substeps.choose(Math.max(terrain.substepsNeeded(), rigid.step.substepsNeeded())),
          ADAPTS,
        ),
        onCaller(({ terrain }) => terrain.disturbMoving(), SLEEP),
        onCaller(({ rigid }) => rigid.step.stir(), RIGID | SLEEP),
        onCaller(({ sleep }) => sleep.stir(), SLEEP),
        onCaller(({ inactive }) => inactive.gather()),
        ...sortStages(
          store,
          (strip) => uses(store, LIQUIDS) && store.kernel.widenPaths(strip),
          (strip) => uses(store, ROTATION) && store.kernel.loadAngular(strip),
        ),
      ],
    },
    {
      name: 'contacts',
      stages: [
        serial(() => boundTerrain(store)),
        overStrips(store, makeConstraints(store)),
        serial(() => {
          tangles.forget();
          planImpacts(store);
          planBatches(store);
        }),
        ...withFeature(LIQUIDS, neighbourStages(store)),
        ...withFeature(LINKS, linked.prepare),
        ...withFeature(RIGID, rigids.prepare),
        onCaller(({ grab }) => grab.withhold()),
      ],
    },
    {
      name: 'projectiles',
      stages: [
        when(hasProjectiles, overBodies(store, flyProjectiles(store))),
        onCaller(({ projectiles }) => projectiles.report()),
      ],
    },
    {
      name: 'solve',
      repeats: true,
      stages: [
        ...withFeature(LINKS, [overStripsWith(store, LINKED, (strip) => store.kernel.followChords(strip))]),
        ...withFeature(LIQUIDS, pressureStages(store, withFeature(RIGID, rigids.wet))),
        when(hasGravity, flowing(overStrips(store, (strip) => store.kernel.integrateVelocities(strip)))),
        when(
          () => (systems as SerialSystems).grab.pulls.count > 0,
          onCaller(({ grab }) => grab.deal()),
        ),
        ...withFeature(LINKS, [linked.pullSprings]),
        // Bouncing after the warm start would make a bouncy pile boil for ever.
        ...bounceStages(store, tangles),
        ...withFeature(RIGID, rigids.accelerate),
        ...withFeature(LINKS, [linked.warmStart]),
        overParts(store, INELASTIC, (part) => warmStart(store, part)),
        ...withFeature(RIGID, rigids.solve),
        // Contacts have the last word, so that no link pulls a body through another.
        ...withFeature(LINKS, [linked.solve]),
        overParts(store, INELASTIC, (part) => store.kernel.solve(part)),
        // Friction waits for every strip's contacts. Taken in turn with them, it makes a wide pile creep for ever.
        ...withFeature(ROTATION, [overParts(store, ROUGH, (part) => store.kernel.solveFriction(part))]),
        flowing(overStrips(store, (strip) => store.kernel.integratePositions(strip))),
        ...withFeature(RIGID, rigids.relax),
        ...withFeature(LINKS, [linked.relax]),
        overParts(store, INELASTIC, (part) => store.kernel.relax(part)),
        flowing(overStripsWith(store, TRACKED, followTracked(store))),
      ],
    },
    {
      name: 'finish',
      stages: [
        overStrips(store, (strip) => {
          fastBodies.find(strip);
          if (uses(store, CACHE)) prepareCache(store, strip);
        }),
        onCaller(({ continuous }) => continuous.stopShort()),
        ...withFeature(RIGID, rigids.stopShort),
        onCaller(({ rigid, continuous }) => rigid.step.confineGrains(continuous), RIGID),
        onCaller(({ terrain }) => terrain.advance()),
        onCaller(({ grab }) => grab.letGo()),
        ...eventStages(store, () => (systems as SerialSystems).events),
        onCaller(({ stepper }) => countContacts(store, stepper.stats)),
        overStrips(store, (strip) => finishStrip(store, strip)),
        ...publishStages(store),
        onCaller(({ sleep }) => sleep.settle(), SLEEP),
        ...withFeature(LINKS, linked.publish),
        onCaller(({ links }) => links.breakStrained()),
        onCaller(({ rigid, stepper }) => rigid.step.finish(stepper.stats), RIGID),
        onCaller(({ substeps }) => substeps.gatherRequests()),
      ],
    },
  ];
}

/** This and the passes below do several things to a strip while it is in the cache. */
function makeConstraints(store: WorldStore): StripPass {
  const terrainContacts = new TerrainContacts(store);
  const takePairs = (strip: number): void => {
    if (uses(store, LIQUIDS)) store.kernel.takeNeighbours(strip);
    if (uses(store, LINKS)) store.kernel.dropLinkedPairs(strip);
    keepPairs(store, strip);
  };
  return (strip) => {
    store.kernel.reorder(strip);
    if (uses(store, SLEEP)) suspendSleepers(store, strip);
    terrainContacts.make(strip);
    if (uses(store, LIQUIDS)) store.kernel.loadParticles(strip);
    pairBodies(store, strip, takePairs);
    if (uses(store, ADAPTS) && stripHas(store, strip, LINKED)) store.kernel.findPostSag(strip);
    if (stripHas(store, strip, LIQUID)) store.kernel.claimNeighbours(strip);
    if (stripHas(store, strip, LIQUID)) store.kernel.findGiants(strip);
    if (uses(store, ROTATION)) prepareFriction(store, strip);
    anchorSleepers(store, strip);
  };
}

function flyProjectiles(store: WorldStore): StripPass {
  const flights = new Flights(store);
  return (strip) => {
    flights.flyStrip(strip);
    if (uses(store, ROTATION)) store.kernel.turnProjectiles(strip);
  };
}

function finishStrip(store: WorldStore, strip: number): void {
  if (uses(store, CACHE)) cacheImpulses(store, strip);
  if (stripHas(store, strip, LIQUID)) store.kernel.storeParticles(strip);
  if (uses(store, SLEEP)) store.kernel.watchStrip(strip);
  if (uses(store, ROTATION)) store.kernel.turnBodies(strip);
  store.kernel.commit(strip);
}

/** A stage before `cacheImpulses`, which writes rows that this reads. */
function prepareCache(store: WorldStore, strip: number): void {
  if (uses(store, ROTATION) && !stripHas(store, strip, ROUGH)) store.kernel.emptyFriction(strip);
  if (uses(store, SLEEP)) store.kernel.setRowsAside(strip);
}

function cacheImpulses(store: WorldStore, strip: number): void {
  const { kernel } = store;
  kernel.emptyCache(strip);
  const frozen = uses(store, SLEEP) ? kernel.keepFrozen(strip) : 0;
  if (!hasImpulses(store, strip)) return;
  kernel.storeImpulses(strip, frozen === 0);
  if (stripHas(store, strip, ROUGH)) kernel.storeFriction(strip);
}
