/**
 * The memory in which a step's rigid bodies are sorted and solved. It can grow between any two stages, as
 * grains/sharing.ts keeps the workers up with it. Each thing that a constraint may name has a row: the rigid bodies
 * in their own order, then the ground, and then the moving pieces of terrain and the circles that joints hold.
 */

import { Softness } from '../contacts/softness.ts';
import type { Backend } from '../core/backend.ts';
import { allocate, bytesFor, viewsOf, withRoom } from '../core/columns.ts';
import * as L from '../core/constants.ts';
import { isAwake } from '../core/flags.ts';
import { laneTables } from '../core/kernel.ts';
import { openStore, reserve } from '../core/reserve.ts';
import { ceilPowerOfTwo, type Store } from '../core/store.ts';
import { SPIN_LOCKED } from '../friction/constants.ts';
import { type GridStore, gridTables } from '../grid/grid.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import { DX, DY, INV_INERTIA, INV_MASS, MOVER, SWING, TURN, X, Y } from './movers.ts';
import { type SolverStore, solverTables } from './tables.ts';

/** Room comes in steps of this factor, as each takes a new memory. */
const GROWTH = 4;
const LEAST_ROOM = 256;

export class Solver {
  store!: SolverStore & GridStore & Store;
  movers: Float64Array;
  /** The contacts' records in this step, and in the last. */
  records: Float32Array = new Float32Array(0);
  lastRecords: Float32Array = this.records;
  /** The row of all that stands still. */
  ground = 0;
  rows = 0;
  groups = 0;
  /** Whether some contact may bounce, and whether one resists rolling. */
  bounces = false;
  rolls = false;
  /** Of the contacts with grains and of soft joints, and of those between rigid bodies. */
  readonly softness = new Softness();
  readonly rigidSoftness = new Softness(R.CONTACT_CYCLES);
  private readonly backend: Backend;
  private readonly bodies: RigidBodies;
  private room = { bodies: 0, rows: 0, groups: 0, contacts: 0 };
  /** For each row, the first group after its last contact. For each group, its lanes in use, and where to look if it is full. */
  private earliest = new Int32Array(0);
  private filled = new Uint8Array(0);
  private onward = new Int32Array(0);

  constructor(backend: Backend, bodies: RigidBodies) {
    this.backend = backend;
    this.bodies = bodies;
    this.movers = allocate(Float64Array, 0, backend.extraMemory);
  }

  get bytes(): number {
    return this.room.rows === 0 ? 0 : bytesFor(this.store.tables) + this.movers.byteLength;
  }

  /** Gives each body its row. */
  begin(): void {
    const { count } = this.bodies;
    const { settings } = this.backend.store.world;
    const { rigidSoftness: softness } = this;
    if (count >= this.room.bodies) this.grow('bodies', count + 1);
    if (count >= this.room.rows) this.grow('rows', count + 1);
    for (let row = 0; row < count; row++) this.load(row);
    this.earliest.fill(0, 0, count);
    this.rows = count;
    this.ground = this.addRow();
    this.groups = 0;
    this.bounces = this.rolls = false;
    softness.follow(settings);
    this.softness.follow(settings);
    const own = this.store.rigidSolver.settings;
    own[R.GAIN_X] = settings[L.GRAVITY_X] * softness.seconds;
    own[R.GAIN_Y] = settings[L.GRAVITY_Y] * softness.seconds;
    own[R.SECONDS] = softness.seconds;
    own[R.BIAS_RATE] = softness.biasRate;
    own[R.IMPULSE_SCALE] = softness.impulseScale;
    own[R.RESTING_SPEED] = softness.restingSpeed;
    own[R.RESTING_LOADS] = softness.restingLoads;
    own[R.COMPLIANCE] = softness.compliance;
    own[R.FELT] = softness.felt;
  }

  /** Call again for a body that has woken since. */
  load(row: number): void {
    const { movers } = this;
    const { vx, vy, spin, pose, traits, flags, uplift } = this.bodies.list;
    const { velocity, delta, load, traits: rowTraits } = this.store.rigidRows;
    const { settings } = this.backend.store.world;
    const seconds = settings[L.STEP_SECONDS];
    const at = row * MOVER;
    const own = row * R.TRAITS;
    const isFree = +isAwake(flags[row]);
    movers[at + X] = pose[row * R.POSE + R.X];
    movers[at + Y] = pose[row * R.POSE + R.Y];
    movers[at + DX] = vx[row] * seconds;
    movers[at + DY] = vy[row] * seconds;
    movers[at + TURN] = spin[row] * seconds;
    movers[at + SWING] = traits[own + R.SWING];
    this.measureTravel(row);
    movers[at + INV_MASS] = isFree * traits[own + R.INV_MASS];
    movers[at + INV_INERTIA] = (flags[row] & SPIN_LOCKED) === 0 ? isFree * traits[own + R.INV_INERTIA] : 0;
    rowTraits[(row << 2) + R.INV_MASS] = movers[at + INV_MASS];
    rowTraits[(row << 2) + R.INV_INERTIA] = movers[at + INV_INERTIA];
    load[(row << 2) + R.SAG] = 0;
    velocity[(row << 2) + R.ALONG_X] = vx[row];
    velocity[(row << 2) + R.ALONG_Y] = vy[row];
    velocity[(row << 2) + R.ROUND] = spin[row];
    velocity[(row << 2) + R.FALL] =
      isFree * (traits[own + R.GRAVITY_SCALE] - uplift[row] * traits[own + R.INV_MASS]);
    delta[(row << 2) + R.ALONG_X] = delta[(row << 2) + R.ALONG_Y] = delta[(row << 2) + R.ROUND] = 0;
    delta[(row << 2) + R.TOP_SPIN] = this.bodies.hasCorners(row)
      ? Math.max(R.MAX_TURN / settings[L.SUBSTEP_SECONDS], Math.abs(spin[row]))
      : Infinity;
  }

  /** Call after a row's move has changed. */
  measureTravel(row: number): void {
    const { movers } = this;
    const at = row * MOVER;
    this.store.rigidRows.traits[(row << 2) + R.TRAVEL] =
      Math.abs(movers[at + DX]) +
      Math.abs(movers[at + DY]) +
      Math.abs(movers[at + TURN]) * movers[at + SWING];
  }

  /** A row that holds 0, and so stands still and can't be moved. */
  addRow(): number {
    const row = this.rows++;
    if (row === this.room.rows) this.grow('rows', this.rows);
    const { velocity, delta, traits } = this.store.rigidRows;
    this.movers.fill(0, row * MOVER, this.rows * MOVER);
    for (let at = row << 2; at < this.rows << 2; at++) velocity[at] = delta[at] = traits[at] = 0;
    delta[(row << 2) + R.TOP_SPIN] = Infinity;
    return row;
  }

  /** Makes the records the last step's. */
  turnRecords(): void {
    const { records } = this;
    this.records = this.lastRecords;
    this.lastRecords = records;
  }

  /** Makes room for the records of so many contacts, and for an empty one after them. */
  reserveContacts(count: number): void {
    if (count >= this.room.contacts) this.grow('contacts', count + 1);
  }

  /**
   * Gives a contact between two rows a lane, and returns its word. It is in the first group that has one free after those of
   * their earlier contacts. So the lanes give what solving the contacts one by one would.
   */
  takeLane(a: number, b: number, entry: number): number {
    const isFixed = this.store.rigidRows.traits[(b << 2) + R.INV_MASS] === 0;
    const first = isFixed ? this.earliest[a] : Math.max(this.earliest[a], this.earliest[b]);
    let group = first;
    while (group < this.groups && this.filled[group] === 4) group = this.onward[group];
    if (group > first) this.onward[first] = group;
    if (group === this.groups) this.addGroup();
    this.earliest[a] = group + 1;
    if (!isFixed) this.earliest[b] = group + 1;
    return this.fillLane(group, a, b, entry);
  }

  /** Writes the lanes from the records, once all of so many contacts have theirs. */
  prepareLanes(count: number): void {
    const { records } = this;
    const { kernel } = this.store;
    records.fill(0, count * R.KEPT, (count + 1) * R.KEPT);
    for (let group = 0; group < this.groups; group++)
      while (this.filled[group] < 4) this.fillLane(group, this.ground, this.ground, count);
    kernel.copyRigidContacts(count, records.byteOffset, this.lastRecords.byteOffset);
    const needs = kernel.prepareRigids(this.groups, records.byteOffset);
    this.bounces = (needs & R.BOUNCES) !== 0;
    this.rolls = (needs & R.ROLLS) !== 0;
  }

  private fillLane(group: number, a: number, b: number, entry: number): number {
    const { words } = this.store.rigidGroups;
    const lane = group * R.GROUP + this.filled[group]++;
    words[lane + R.BODY_A] = a << L.HANDLE_SHIFT;
    words[lane + R.BODY_B] = b << L.HANDLE_SHIFT;
    words[lane + R.RECORD] = (entry * R.KEPT) << 2;
    return lane;
  }

  private addGroup(): void {
    const group = this.groups++;
    if (group === this.room.groups) this.grow('groups', this.groups);
    this.filled[group] = 0;
    this.onward[group] = group + 1;
  }

  private grow(name: keyof Solver['room'], needed: number): void {
    const old = this.room.rows === 0 ? undefined : this.store;
    const room = { ...this.room, [name]: Math.max(GROWTH * this.room[name], ceilPowerOfTwo(needed)) };
    for (const each of ['bodies', 'rows', 'groups', 'contacts'] as const)
      room[each] = Math.max(room[each], LEAST_ROOM);
    const tables = {
      ...laneTables(),
      ...solverTables(room.rows, room.groups, room.contacts),
      ...gridTables(room.bodies),
    };
    this.store = openStore(
      reserve(tables, this.backend.engine.simd, Math.min(this.backend.store.threads, 2)),
      tables,
      room.bodies,
    ) as Solver['store'];
    this.room = room;
    for (const table of Object.keys(old?.tables ?? {})) {
      for (const [column, values] of Object.entries(viewsOf(old as Store, table)))
        viewsOf(this.store, table)[column].set(values);
    }
    const isOdd = this.records === old?.rigidContacts.odd;
    this.records = this.store.rigidContacts.even;
    this.lastRecords = this.store.rigidContacts.odd;
    if (isOdd) this.turnRecords();
    this.movers = withRoom(this.movers, room.rows * MOVER);
    this.earliest = withRoom(this.earliest, room.rows);
    this.filled = withRoom(this.filled, room.groups);
    this.onward = withRoom(this.onward, room.groups);
  }
}
