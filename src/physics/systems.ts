import { listWaits } from './contacts/batches.ts';
import { Contacts } from './contacts/contacts.ts';
import { Continuous } from './continuous/continuous.ts';
import type { Backend } from './core/backend.ts';
import { Bodies } from './core/bodies.ts';
import { type Config, writeSettings } from './core/config.ts';
import type { Crowd } from './core/crowd.ts';
import type { Lists } from './core/snapshot.ts';
import { Stepper } from './core/stepper.ts';
import { Retyping } from './edits/retyping.ts';
import { Events } from './events/events.ts';
import { TerrainSensors } from './events/terrain-sensors.ts';
import { Grab } from './forces/grab.ts';
import { Steering } from './forces/steering.ts';
import { Rotation } from './friction/rotation.ts';
import { Links } from './links/links.ts';
import { Liquid } from './liquid/liquid.ts';
import { Projectiles } from './projectiles/projectiles.ts';
import { BodyIndex } from './queries/body-index.ts';
import { Queries } from './queries/queries.ts';
import { Rigid } from './rigid/rigid.ts';
import { Inactive } from './sleep/inactive.ts';
import { Sleep } from './sleep/sleep.ts';
import { SLEEP } from './sleep/tables.ts';
import { listPhases } from './step.ts';
import { Substeps } from './substeps/substeps.ts';
import type { WorldStore } from './tables.ts';
import { TerrainSaver } from './terrain/saved.ts';
import { Terrain } from './terrain/terrain.ts';
import type { WorldOptions } from './types.ts';

/** Puts a world together from the core and the features. These objects live on the calling thread. */
export class Systems {
  readonly config: Config;
  readonly backend: Backend;
  readonly store: WorldStore;
  readonly bodies: Bodies;
  readonly substeps: Substeps;
  readonly contacts: Contacts;
  readonly rotation: Rotation;
  readonly liquid: Liquid;
  readonly retyping: Retyping;
  readonly links: Links;
  readonly inactive: Inactive;
  readonly sleep: Sleep;
  readonly terrain: Terrain;
  readonly terrainSaver: TerrainSaver;
  readonly continuous: Continuous;
  readonly projectiles: Projectiles;
  readonly events: Events;
  readonly index: BodyIndex;
  readonly queries: Queries;
  readonly steering: Steering;
  readonly grab: Grab;
  readonly rigid: Rigid;
  /** The circles, and the rigid bodies. */
  readonly crowds: readonly Crowd[];
  readonly stepper: Stepper;
  /** What a step leaves, by the names that snapshots give them. */
  private readonly lists: Lists;

  constructor(config: Config, backend: Backend, { open = [], profile = false }: WorldOptions) {
    const store = backend.store as WorldStore;
    const bodies = new Bodies(backend);
    this.config = config;
    this.backend = backend;
    this.store = store;
    this.bodies = bodies;
    this.substeps = new Substeps(store, bodies, config);
    this.contacts = new Contacts(store, bodies);
    this.rotation = new Rotation(store, bodies);
    this.liquid = new Liquid(store);
    this.retyping = new Retyping(store, bodies, config);
    this.links = new Links(store, bodies);
    this.inactive = new Inactive(store, bodies);
    this.sleep = new Sleep(store, bodies, this.inactive);
    const rigid = new Rigid(backend, bodies, config, this.links, this.inactive, this.sleep);
    this.rigid = rigid;
    this.crowds = [bodies, rigid.bodies];
    this.terrain = new Terrain(backend, bodies, config, open, {
      get count(): number {
        return bodies.sleepers + rigid.bodies.sleepers;
      },
      disturbBox: (box, part) => {
        this.sleep.disturbBox(box, part);
        rigid.sleep.disturbBox(box, part);
      },
    });
    this.terrainSaver = new TerrainSaver(this.terrain, config);
    this.continuous = new Continuous(store, this.inactive);
    this.projectiles = new Projectiles(store, rigid.targets);
    const sensors = new TerrainSensors(store, this.terrain, this.inactive, rigid.step.events);
    this.events = new Events(backend, bodies, rigid.step.events, sensors);
    this.index = new BodyIndex(bodies);
    this.queries = new Queries(store, this.index, rigid.queries);
    this.steering = new Steering(store, this.terrain);
    this.grab = new Grab(store, bodies);
    const program = { phases: listPhases(store, this), listWaits: () => listWaits(store) };
    this.stepper = new Stepper(backend, bodies, rigid, program, profile);

    const { liquid, contacts, rotation, projectiles, events, links, inactive, index, sleep, steering } = this;
    this.lists = {
      'events.hits': projectiles.hits,
      'events.contacts': events.contacts,
      'events.separations': events.separations,
      'events.passages': projectiles.passages.list,
      'events.breaks': links.breaks,
      'events.pulls': this.grab.pulls,
    };
    // Liquid comes first, as it changes a new body's defaults.
    bodies.attach([
      liquid,
      contacts,
      rotation,
      projectiles,
      this.retyping,
      events,
      links,
      inactive,
      index,
      sleep,
      steering,
      this.substeps,
      this.grab,
      this.terrain,
      rigid,
    ]);
    this.substeps.start();
    writeSettings(store, config);
    rotation.allowFor(config);
    if (config.sleep) bodies.enable(SLEEP);
  }

  /** The lists in the snapshot of a world with these features. */
  listsOf(features: number): Lists {
    return (features & this.rigid.bit) === 0 ? this.lists : { ...this.lists, ...this.rigid.lists };
  }
}
