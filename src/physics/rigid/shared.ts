/** What the parts of a rigid step have in common. */

import type { Backend } from '../core/backend.ts';
import type { Bodies } from '../core/bodies.ts';
import type { Inactive } from '../sleep/inactive.ts';
import { RigidBodies } from './bodies.ts';
import type { CouplingStore } from './grains/arrays.ts';
import { Grains } from './grains/grains.ts';
import { Islands } from './islands.ts';
import { Joined } from './joints/joined.ts';
import { Loads } from './loads.ts';
import { Meeting } from './meeting.ts';
import { Obstacles } from './obstacles.ts';
import { Pairs } from './pairs.ts';
import { Solver } from './solver.ts';

export class Shared {
  readonly store: CouplingStore;
  readonly circles: Bodies;
  readonly inactive: Inactive;
  readonly bodies: RigidBodies;
  readonly islands: Islands;
  readonly joined = new Joined();
  readonly solver: Solver;
  readonly meeting: Meeting;
  readonly obstacles: Obstacles;
  readonly pairs: Pairs;
  readonly grains: Grains;
  readonly loads: Loads;

  constructor(backend: Backend, circles: Bodies, inactive: Inactive) {
    const bodies = new RigidBodies(backend.extraMemory);
    this.bodies = bodies;
    this.islands = new Islands(backend.extraMemory);
    this.inactive = inactive;
    this.store = backend.store as CouplingStore;
    this.circles = circles;
    this.solver = new Solver(backend, bodies);
    this.meeting = new Meeting(this.solver);
    this.obstacles = new Obstacles(this.store, bodies, this.solver);
    this.pairs = new Pairs(this.store, bodies, this.solver);
    this.grains = new Grains(this.store);
    this.loads = new Loads(this.store, bodies, backend.extraMemory);
  }
}
