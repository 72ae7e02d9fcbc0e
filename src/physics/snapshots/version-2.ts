/**
 * Turns a snapshot of version 2 into one of version 3. Version 2 kept the features' columns among the bodies', counted
 * impulses as changes of speed, and filed them by the last step's order, or beside each body that slept.
 */

import { CACHE, DIRECTION_SCALE, ENTRIES, EVENTS, IMPACTS, PADDED } from '../contacts/constants.ts';
import type { Config } from '../core/config.ts';
import { BODY_INDEX, FLAGS, INV_MASS, KEY, MOVING_SURFACES, RESTITUTION } from '../core/constants.ts';
import { isAwake, tagFlags } from '../core/flags.ts';
import { FIRST_ID, keyOf } from '../core/ids.ts';
import { columnOf, type Decoded, type NamedColumns } from '../core/snapshot-format.ts';
import { ceilPowerOfTwo } from '../core/store.ts';
import { FRICTION, MATERIAL, ROLLING_RESISTANCE, ROUGH } from '../friction/constants.ts';
import { STIFFNESS_STATE } from '../links/constants.ts';
import { LIQUID } from '../liquid/constants.ts';
import { STRESS, WATCH } from '../sleep/constants.ts';
import type { Pose } from '../terrain/piece.ts';
import { writePieces, writePoses } from '../terrain/saved.ts';
import type { Wall } from '../terrain/terrain.ts';
import type { AnyTerrainOptions, TerrainMotion } from '../types.ts';

const RENAMED = {
  'world.parked': 'world.inactive',
  'bodies.angle': 'rotation.angle',
  'bodies.previousAngle': 'rotation.previousAngle',
  'bodies.spin': 'rotation.spin',
  'bodies.surface': 'rotation.material',
  'bodies.rest': 'sleep.rest',
  'bodies.firstEnd': 'linked.firstEnd',
  'bodies.viscosity': 'liquid.viscosity',
  'bodies.memory': 'liquid.memory',
};
/** The entries in a row of its cache, those of them that had friction, and the loads that a sleeper kept. */
const OLD_ENTRIES = 8;
const OLD_ROUGH_ENTRIES = 4;
const OLD_LOADS = 6;

interface OldTerrain {
  walls: Wall[];
  pieces: { id: number; options: AnyTerrainOptions; pose?: Pose; motion?: TerrainMotion }[];
}

export function fromVersion2({ header, columns: old }: Decoded): Decoded {
  const columns: NamedColumns = new Map(
    [...old].map(([name, values]) => [RENAMED[name as keyof object] ?? name, values.slice()]),
  );
  const { walls, pieces } = header.terrain as OldTerrain;
  const listed = pieces.map(({ id, options, pose, motion }) => ({
    entry: { ...options, id },
    pose,
    vx: 0,
    vy: 0,
    spin: 0,
    ...motion,
  }));
  const posed = listed.filter(({ pose }) => pose);
  columns.set('terrain.pieces', writePieces(listed)).set('terrain.poses', writePoses(posed));
  if (pieces.length > 0) columnOf(columns, 'world.features', Int32Array)[0] |= MOVING_SURFACES;
  migrateIds(columns, (header.config as Config).capacity as number);
  migrateImpulses(columns);
  migrateBodies(columns);
  columns.set('linkStiffness.state', new Float64Array(STIFFNESS_STATE));
  columns.set('events.pulls.id', new Float64Array());
  columns.set('events.pulls.x', new Float32Array()).set('events.pulls.y', new Float32Array());
  columns.set('liquid.traction', new Float32Array(columns.get('liquid.viscosity')?.length ?? 0));
  migrateSleep(columns);
  return { version: 3, header: { config: header.config, walls }, columns };
}

/** An id was a slot plus a multiple of the span, and the terrain and the links took theirs from the slot past the last. */
function migrateIds(columns: NamedColumns, capacity: number): void {
  const lastSerial =
    capacity + ceilPowerOfTwo(capacity + 1) * columnOf(columns, 'world.terrainIds', Float64Array)[0];
  const lastId = columnOf(columns, 'ids.current', Float64Array).reduce(
    (a, b) => Math.max(a, b),
    Math.max(lastSerial, FIRST_ID),
  );
  // The slots were given out in order, and their number's bits still tell all the ids apart.
  const slots = ceilPowerOfTwo(Math.max(1, columnOf(columns, 'ids.owner', Int32Array).length));
  columns.set('world.lastId', Float64Array.of(lastId)).set('world.idSlots', Int32Array.of(slots));
}

function migrateBodies(columns: NamedColumns): void {
  const features = columnOf(columns, 'world.features', Int32Array);
  const [flags, solid, tags] = ['bodies.flags', 'bodies.solid', 'solids.tags'].map((name) =>
    columnOf(columns, name, Int32Array),
  );
  const material = columnOf(columns, 'solids.material', Float32Array);
  const roughness = columns.get('rotation.material') ?? [];
  for (const [index, id] of columnOf(columns, 'bodies.id', Float64Array).entries()) {
    if (roughness[index * MATERIAL + FRICTION] + roughness[index * MATERIAL + ROLLING_RESISTANCE] > 0)
      flags[index] |= ROUGH;
    if ((flags[index] & LIQUID) !== 0) flags[index] |= PADDED;
    if ((flags[index] & EVENTS) !== 0) features[0] |= IMPACTS;
    const at = solid[index] << 2;
    if (at < 0) continue;
    // Liquid had a restitution of -1.
    const restitution = Math.max(0, material[at + RESTITUTION]);
    material[at + RESTITUTION] = restitution;
    tags[at + FLAGS] = tagFlags(flags[index], restitution > 0, restitution < 1);
    tags[at + KEY] = keyOf(id);
    if (restitution < 1) features[0] |= CACHE;
  }
}

/** No stress was kept, so each sleeper wakes at its first load. */
function migrateSleep(columns: NamedColumns): void {
  const rest = columns.get('sleep.rest');
  if (!rest) return;
  columns.set('sleep.fine', rest.slice()).set('sleepClock.wait', Int32Array.of(0));
  columns.set('sleep.reversals', new Int32Array(rest.length / WATCH));
  columns.set('sleep.stiffness', new Float32Array(rest.length / WATCH));
  columns.set('sleep.stress', new Float32Array((rest.length / WATCH) * STRESS));
}

function migrateImpulses(columns: NamedColumns): void {
  const ints = (name: string): Int32Array =>
    columns.has(name) ? columnOf(columns, name, Int32Array) : new Int32Array();
  const floats = (name: string): Float32Array =>
    columns.has(name) ? columnOf(columns, name, Float32Array) : new Float32Array();
  const id = columnOf(columns, 'bodies.id', Float64Array);
  const [solid, tags, owner] = ['bodies.solid', 'solids.tags', 'ids.owner'].map(ints);
  const [radius, material] = ['bodies.radius', 'solids.material'].map(floats);
  const invMass = (index: number): number => (index < 0 ? 0 : material[(solid[index] << 2) + INV_MASS]);
  const rows = new Int32Array((tags.length / 4) * 2 * ENTRIES);
  const normals = new Float32Array(rows.buffer);
  const rough = new Float32Array((tags.length / 4) * 2 * ENTRIES);
  const keysOf = (index: number): Int32Array =>
    rows.subarray(solid[index] * 2 * ENTRIES, (solid[index] * 2 + 1) * ENTRIES);

  /** `b` is a public index, or a surface's key, which held the opposite of today's normal. */
  const file = (a: number, b: number, normal: number, tangent = 0, rolling = 0): void => {
    const opposite = (bits: number): number => Math.max(0, 2 * DIRECTION_SCALE - (bits & 0x7fff));
    const key = b < 0 ? (1 << 31) | (opposite(b >> 15) << 15) | opposite(b) : keyOf(id[b]);
    const place = keysOf(a).indexOf(0);
    const mass = 1 / (invMass(a) + invMass(b));
    if (place < 0 || !(normal > 0 && mass < Infinity) || (b >= 0 && keysOf(b).includes(keyOf(id[a])))) return;
    keysOf(a)[place] = key;
    normals[(solid[a] * 2 + 1) * ENTRIES + place] = normal * mass;
    rough.set(
      [tangent * mass, rolling * mass * Math.min(radius[a], radius[b] ?? Infinity)],
      (solid[a] * ENTRIES + place) * 2,
    );
  };

  // The word that now has a body's key had its place in the last step, and its row was the one after that.
  const byPlace = new Map<number, number>();
  for (let at = 0; at < tags.length; at += 4)
    if (tags[at + KEY] >= 0) byPlace.set(tags[at + KEY], tags[at + BODY_INDEX]);
  const [impulse, tangent, rolling] = ['cache.impulse', 'cache.tangent', 'cache.rolling'].map(floats);
  for (const [entry, partner] of ints('cache.partner').entries()) {
    const [row, rank] = [Math.floor(entry / OLD_ENTRIES), entry % OLD_ENTRIES];
    const [a, b] = [byPlace.get(row - 1), partner < 0 ? partner : byPlace.get(partner)];
    const at = rank < OLD_ROUGH_ENTRIES ? row * OLD_ROUGH_ENTRIES + rank : -1;
    if (a !== undefined && b !== undefined) file(a, b, impulse[entry], tangent[at], rolling[at]);
  }
  const loads = floats('bodies.loads');
  const flags = ints('bodies.flags');
  for (const [load, partner] of ints('bodies.loadPartner').entries()) {
    const [a, b] = [Math.floor(load / OLD_LOADS), partner < 0 ? partner : owner[partner - 1]];
    const isFrozen = partner < 0 || (b >= 0 && solid[b] >= 0 && !isAwake(flags[b]));
    if (isFrozen) file(a, b, loads[3 * load], loads[3 * load + 1], loads[3 * load + 2]);
  }
  columns.set('cache.rows', rows).set('frictionCache.rows', rough);

  const [body, pulls] = [ints('links.body'), floats('links.impulse')];
  for (const row of pulls.keys()) pulls[row] /= invMass(body[2 * row]) + invMass(body[2 * row + 1]);
}
