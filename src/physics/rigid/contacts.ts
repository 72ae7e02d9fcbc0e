/** Makes the contacts of the rigid bodies with each other and with the terrain, and wakes the sleepers that they meet. */

import { EVENTS } from '../contacts/constants.ts';
import { withRoom } from '../core/columns.ts';
import { ASLEEP, MOVES, SENSOR } from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { isAwake } from '../core/flags.ts';
import { ItemList } from '../core/item-list.ts';
import { HULL, OWNER } from '../geometry/hull.ts';
import { ROUNDING } from '../geometry/parts.ts';
import * as R from './constants.ts';
import { Constraints } from './constraints.ts';
import type { Meeting } from './meeting.ts';
import { BELT } from './obstacles.ts';
import { letsThrough } from './one-way.ts';
import * as Q from './patches.ts';
import type { Shared } from './shared.ts';
import type { Touches } from './touches.ts';

/** The most moving bodies with which one owns contacts. Only a heap on one spot comes near it. */
const MAX_OWNED = 32;
/** The boxes round the hulls of a body so many times as large, such as a drum, say little about what is near them. */
const DWARFING = 4;

export class Contacts {
  /** Those that this step has made. */
  count = 0;
  readonly constraints: Constraints;
  /** The bodies that have been put inside the terrain, which then has no side to push them from. */
  readonly buried = new ItemList();
  private readonly shared: Shared;
  private readonly touches: Touches;
  private readonly meeting: Meeting;
  private readonly patches: Q.Patches;
  /** Whether each body has looked for sleepers in this step. */
  private hasLooked = new Uint8Array(0);

  constructor(shared: Shared, touches: Touches) {
    this.shared = shared;
    this.touches = touches;
    this.meeting = shared.meeting;
    this.patches = new Q.Patches(shared.solver);
    this.constraints = new Constraints(shared.bodies, shared.solver, shared.loads);
  }

  /** Each body that moves wakes the islands in its way, and those do the same. */
  wakeSleepers(): void {
    const { bodies, pairs, solver } = this.shared;
    const { flags } = bodies.list;
    const { found } = pairs;
    this.hasLooked = withRoom(this.hasLooked, bodies.count).fill(0, 0, bodies.count);
    do {
      for (let row = 0; row < bodies.count; row++) {
        if (this.hasLooked[row] === 1 || !(isAwake(flags[row]) || bodies.isMoving(row))) continue;
        this.hasLooked[row] = 1;
        solver.load(row);
        if (bodies.sleepers === 0) continue;
        pairs.aim(row);
        pairs.findResting();
        for (let k = 0; k < found.count; k++) {
          const other = found.items[k];
          if ((flags[other] & ASLEEP) !== 0 && this.collide(row, other) && this.meet(row, other, false))
            bodies.wake(other);
        }
      }
    } while (bodies.wakeIslands());
  }

  make(): void {
    const { constraints } = this;
    const { bodies, pairs, islands } = this.shared;
    const { flags, isEdited } = bodies.list;
    const { found } = pairs;
    this.count = this.buried.count = 0;
    if (bodies.awake === 0) return;
    constraints.begin();
    for (let row = 0; row < bodies.count; row++) {
      constraints.open(row);
      if ((flags[row] & ASLEEP) !== 0) constraints.keep();
      if (!isAwake(flags[row])) continue;
      this.meetObstacles(row);
      pairs.listOwned(row);
      for (let k = 0, owned = 0; k < found.count; k++) {
        const other = found.items[k];
        if (!this.collide(row, other)) continue;
        if (owned === MAX_OWNED) {
          pairs.deferred += +this.meet(row, other, false);
          break;
        }
        const isFresh = (isEdited[row] | isEdited[other] | ((flags[row] | flags[other]) & EVENTS)) !== 0;
        const reused = isFresh ? 0 : constraints.reuse(other);
        this.count += reused;
        if (reused === 0 && !this.meet(row, other, true)) continue;
        if (reused === 0) this.writePatches();
        owned++;
        if (isAwake(flags[other])) islands.join(row, other);
        else if (bodies.isMoving(other)) islands.keepAwake(row);
      }
    }
    constraints.close();
  }

  collide(a: number, b: number): boolean {
    const { bodies, joined } = this.shared;
    const { flags, filter, id } = bodies.list;
    if (((flags[a] | flags[b]) & SENSOR) !== 0 || !filtersMeet(filter[a], filter[b])) return false;
    return (flags[a] & flags[b] & R.JOINTED) === 0 || !joined.has(id[a], id[b]);
  }

  /** Whether two bodies meet. With `isKept`, it adds all their patches. */
  private meet(row: number, other: number, isKept: boolean): boolean {
    const { meeting } = this;
    const { bodies } = this.shared;
    const { traits } = bodies.list;
    const { a, b } = meeting;
    const size = traits[row * R.TRAITS + R.SIZE];
    const otherSize = traits[other * R.TRAITS + R.SIZE];
    a.take(bodies, row);
    b.take(bodies, other);
    meeting.size = Math.min(otherSize, size);
    meeting.reach = R.MARGIN * meeting.size;
    const isDwarfed = traits[other * R.TRAITS + R.REACH] > DWARFING * traits[row * R.TRAITS + R.REACH];
    if (isDwarfed && a.end - a.first === HULL && meeting.staysClear()) return false;
    for (; a.at < a.end; a.at += HULL) {
      for (b.at = b.first; b.at < b.end; b.at += HULL) {
        if (!meeting.mayMeet() || !meeting.find(true)) continue;
        if (!isKept) return true;
        this.addPatch(row, other);
      }
    }
    return this.patches.end > 0;
  }

  private meetObstacles(row: number): void {
    const { meeting } = this;
    const { bodies, obstacles, pairs, islands, solver } = this.shared;
    const { flags, traits } = bodies.list;
    const { a, b } = meeting;
    obstacles.gather(row);
    if (obstacles.end > 0 && obstacles.bury(row)) {
      this.buried.add(row);
      return;
    }
    if (bodies.resting > bodies.sleepers) {
      pairs.aim(row);
      pairs.findResting();
      for (let k = 0; k < pairs.found.count; k++) {
        const other = pairs.found.items[k];
        if ((flags[other] & MOVES) === 0 && this.collide(row, other)) obstacles.addStatic(other);
      }
    }
    if (obstacles.end === 0) return;
    a.take(bodies, row);
    meeting.size = traits[row * R.TRAITS + R.SIZE];
    meeting.reach = R.MARGIN * meeting.size;
    for (; a.at < a.end; a.at += HULL) {
      for (let at = 0; at < obstacles.end; at += HULL) {
        obstacles.describe(b, at);
        if (!meeting.mayMeet() || !meeting.find(true) || letsThrough(obstacles, meeting)) continue;
        this.addPatch(row, obstacles.words[at + OWNER] | 0);
        if (b.row !== solver.ground) islands.keepAwake(row);
      }
    }
    this.writePatches();
  }

  /** Adds the last meeting. `other` is a body's row, or `~piece`. */
  private addPatch(row: number, other: number): void {
    const { meeting, patches } = this;
    const { a, b } = meeting;
    const { words, end } = patches;
    const { traits, flags } = this.shared.bodies.list;
    const { pieces } = this.shared.store.terrain;
    const own = row * R.TRAITS;
    const friction = traits[own + R.FRICTION];
    let otherFriction = friction;
    let restitution = 0;
    let resistance = 0;
    if (other < 0) {
      if (pieces.hasFriction[~other] !== 0) otherFriction = pieces.friction[~other];
      restitution = pieces.restitution[~other];
      resistance = pieces.rollingResistance[~other];
    } else {
      otherFriction = traits[other * R.TRAITS + R.FRICTION];
      restitution = traits[other * R.TRAITS + R.RESTITUTION];
      resistance = traits[other * R.TRAITS + R.ROLLING_RESISTANCE];
    }
    words[end + Q.FRICTION] = friction === otherFriction ? friction : Math.sqrt(friction * otherFriction);
    words[end + Q.RESTITUTION] = Math.max(traits[own + R.RESTITUTION], restitution);
    words[end + Q.BELT] = other < 0 ? b.words[b.at + BELT] : 0;
    words[end + Q.ROLLING_ARM] = 0;
    if (resistance + traits[own + R.ROLLING_RESISTANCE] > 0) {
      // Only what is round can roll.
      const radius = Math.min(
        a.words[a.at + ROUNDING] || Infinity,
        (other >= 0 && b.words[b.at + ROUNDING]) || Infinity,
      );
      if (radius < Infinity)
        words[end + Q.ROLLING_ARM] = radius * Math.max(traits[own + R.ROLLING_RESISTANCE], resistance);
    }
    const patch = patches.add(meeting);
    if (((flags[row] | (other < 0 ? 0 : flags[other])) & EVENTS) !== 0) this.touches.add(row, other, patch);
  }

  private writePatches(): void {
    const { patches } = this;
    for (let at = 0; at < patches.end; at += Q.PATCH) {
      if (patches.words[at + Q.BELT] !== 0) patches.runBelt(at);
      this.touches.place(at, this.constraints.write(patches.words, at));
    }
    this.touches.close();
    this.count += (patches.end / Q.PATCH) | 0;
    patches.end = 0;
  }
}
