/**
 * Adds, removes and edits bodies between steps. A solid body is held twice, in the public arrays and in the kept
 * records, and every edit here writes both. Both stay dense: a removal moves the last entry into the gap.
 */

import * as check from './check.ts';
import type { Ids } from './ids.ts';
import { MAX_MASS, MAX_SPEED, MIN_MASS } from './limits.ts';
import * as L from './step/layout.ts';
import { BODIES, SOLIDS, type StepState } from './step/state.ts';
import type { BodyArrays, BodyOptions, BodyType } from './types.ts';

const TYPE_FLAGS = new Map<BodyType, number>([
  ['dynamic', L.DYNAMIC],
  ['static', 0],
  ['kinematic', L.KINEMATIC],
  ['projectile', L.PROJECTILE],
]);
const MOVES = L.DYNAMIC | L.KINEMATIC | L.PROJECTILE;
const MAX_GRAVITY_SCALE = 1000;

export class Bodies {
  readonly arrays: { -readonly [Key in keyof BodyArrays]: BodyArrays[Key] };
  sensors = 0;
  /** Set whenever a body comes, goes, moves or changes size. The queries clear it. */
  changed = true;
  private readonly state: StepState;
  private readonly ids: Ids;

  constructor(state: StepState, ids: Ids) {
    const { x, y, previousX, previousY, vx, vy, radius, capacity } = state;
    this.state = state;
    this.ids = ids;
    const [id, look, data] = [
      new Float64Array(capacity),
      new Uint32Array(capacity),
      new Float64Array(capacity),
    ];
    this.arrays = { count: 0, id, x, y, previousX, previousY, vx, vy, radius, look, data };
  }

  get bytes(): number {
    return this.arrays.id.byteLength + this.arrays.look.byteLength + this.arrays.data.byteLength;
  }

  add(options: BodyOptions, defaultRestitution: number): number {
    const { state, arrays } = this;
    const { x, y, radius, vx = 0, vy = 0, type = 'dynamic', gravityScale = 1, look = 0, data = 0 } = options;
    const { mass = Math.PI * radius * radius, restitution = defaultRestitution } = options;
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    check.checkRadius(radius);
    check.checkSpeed('vx', vx);
    check.checkSpeed('vy', vy);
    check.checkNumber('mass', mass, MIN_MASS, MAX_MASS);
    check.checkNumber('gravityScale', gravityScale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE);
    check.checkRestitution(restitution);
    check.checkLook(look);
    check.checkData(data);
    const filter = check.packFilter(options);
    const kind =
      TYPE_FLAGS.get(type) ?? check.refuse('type', `one of ${[...TYPE_FLAGS.keys()].join(', ')}`, type);
    if (kind === L.PROJECTILE && options.sensor) check.refuse('sensor', 'false for a projectile', true);
    if (arrays.count === state.capacity) {
      throw new RangeError(`the world is full: its capacity is ${state.capacity} bodies`);
    }

    const index = arrays.count++;
    state.counts[BODIES] = arrays.count;
    arrays.id[index] = this.ids.issue(index);
    arrays.look[index] = look;
    arrays.data[index] = data;
    state.radius[index] = radius;
    state.flags[index] = kind | (options.sensor ? L.SENSOR : 0) | (options.events ? L.LISTENS : 0);
    state.place[index] = kind === L.PROJECTILE ? -1 : state.counts[SOLIDS]++;
    if (options.sensor) this.sensors++;

    const at = state.place[index] << 2;
    if (at >= 0) {
      const { matter, tags } = state.kept;
      matter[at + L.RADIUS] = radius;
      matter[at + L.INVERSE_MASS] = kind === L.DYNAMIC ? 1 / mass : 0;
      matter[at + L.GRAVITY_SCALE] = kind === L.DYNAMIC ? gravityScale : 0;
      tags[at + L.INDEX] = index;
    }
    state.x[index] = x;
    state.y[index] = y;
    state.vx[index] = vx;
    state.vy[index] = vy;
    this.jumped(index);
    this.steered(index);
    this.setFilter(index, filter);
    this.setRestitution(index, restitution);
    return arrays.id[index];
  }

  remove(index: number): void {
    const { state, arrays } = this;
    const { place, kept } = state;
    this.ids.retire(arrays.id[index]);
    if ((state.flags[index] & L.SENSOR) !== 0) this.sensors--;
    this.changed = true;

    if (place[index] >= 0) {
      const gap = place[index] << 2;
      const last = --state.counts[SOLIDS] << 2;
      for (let word = 0; word < 4; word++) {
        kept.pose[gap + word] = kept.pose[last + word];
        kept.matter[gap + word] = kept.matter[last + word];
        kept.tags[gap + word] = kept.tags[last + word];
      }
      place[kept.tags[gap + L.INDEX]] = gap >> 2;
    }

    const last = --arrays.count;
    state.counts[BODIES] = last;
    if (last === index) return;
    arrays.id[index] = arrays.id[last];
    arrays.look[index] = arrays.look[last];
    arrays.data[index] = arrays.data[last];
    state.x[index] = state.x[last];
    state.y[index] = state.y[last];
    state.previousX[index] = state.previousX[last];
    state.previousY[index] = state.previousY[last];
    state.vx[index] = state.vx[last];
    state.vy[index] = state.vy[last];
    state.radius[index] = state.radius[last];
    state.filter[index] = state.filter[last];
    state.flags[index] = state.flags[last];
    place[index] = place[last];
    if (place[index] >= 0) kept.tags[(place[index] << 2) + L.INDEX] = index;
    this.ids.reassign(arrays.id[index], index);
  }

  /** Call after writing a public position. The body forgets where it was, and what it leant on. */
  jumped(index: number): void {
    const { x, y, previousX, previousY, place, kept } = this.state;
    previousX[index] = x[index];
    previousY[index] = y[index];
    this.changed = true;
    const at = place[index] << 2;
    if (at < 0) return;
    kept.pose[at] = x[index];
    kept.pose[at + 1] = y[index];
    kept.tags[at + L.FORMER] = -1;
  }

  /** Call after writing a public velocity. A static body stays still, and a spent projectile flies again. */
  steered(index: number): void {
    const { vx, vy, flags, place, kept } = this.state;
    const limit = (flags[index] & MOVES) === 0 ? 0 : MAX_SPEED;
    vx[index] = Math.max(-limit, Math.min(limit, vx[index])) + 0;
    vy[index] = Math.max(-limit, Math.min(limit, vy[index])) + 0;
    flags[index] &= ~L.SPENT;
    const at = place[index] << 2;
    if (at < 0) return;
    kept.pose[at + 2] = vx[index];
    kept.pose[at + 3] = vy[index];
  }

  /** 0 for all but dynamic bodies. */
  inverseMass(index: number): number {
    const at = this.state.place[index] << 2;
    return at < 0 ? 0 : this.state.kept.matter[at + L.INVERSE_MASS];
  }

  setRadius(index: number, radius: number): void {
    const { state } = this;
    const { matter } = state.kept;
    const shrink = state.radius[index] / radius;
    const inverseMass = this.inverseMass(index) * shrink * shrink;
    state.radius[index] = radius;
    this.changed = true;
    const at = state.place[index] << 2;
    if (at >= 0) matter[at + L.RADIUS] = radius;
    if (inverseMass > 0)
      matter[at + L.INVERSE_MASS] = Math.max(1 / MAX_MASS, Math.min(1 / MIN_MASS, inverseMass));
  }

  setFilter(index: number, filter: number): void {
    const { state } = this;
    state.filter[index] = filter;
    if (state.place[index] >= 0) state.kept.tags[(state.place[index] << 2) + L.FILTER] = filter;
  }

  setRestitution(index: number, restitution: number): void {
    const { flags, place, kept } = this.state;
    const at = place[index] << 2;
    if (at < 0) return;
    const stored = Math.fround(restitution);
    kept.matter[at + L.RESTITUTION] = stored;
    // Impulses held for a body that is no longer damped would never be let go.
    kept.tags[at + L.FORMER] = stored < 1 ? kept.tags[at + L.FORMER] : -1;
    kept.tags[at + L.FLAGS] = flags[index] | (stored > 0 ? L.BOUNCY : 0) | (stored < 1 ? L.DAMPED : 0);
  }
}
