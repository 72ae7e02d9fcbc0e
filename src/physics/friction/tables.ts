import { ENTRIES } from '../contacts/constants.ts';
import { type ContactStore, contactTables } from '../contacts/tables.ts';
import { hashed, persistent, scratch } from '../core/columns.ts';
import { BODIES, SOLIDS } from '../core/constants.ts';
import { recordsWithSurfaces, type StoreOf, type StripPass, sortedRows } from '../core/store.ts';
import { CONSTRAINT, MATERIAL, ROTATION } from './constants.ts';

export function frictionTables(capacity: number) {
  return {
    rotation: {
      rows: capacity,
      count: BODIES,
      feature: ROTATION,
      columns: {
        angle: hashed(Float32Array),
        previousAngle: persistent(Float32Array),
        spin: hashed(Float32Array),
        material: hashed(Float32Array, MATERIAL),
      },
    },
    /** Beside each entry of the contacts' cache, its tangent and its rolling impulse. */
    frictionCache: {
      rows: capacity,
      count: SOLIDS,
      feature: ROTATION,
      columns: { rows: persistent(Float32Array, 2 * ENTRIES) },
    },
    sortedRotation: {
      rows: sortedRows(capacity),
      feature: ROTATION,
      columns: { angular: recordsWithSurfaces(capacity), roughness: scratch(Float32Array, 4) },
    },
    /** A row for each group of contacts. */
    friction: {
      rows: contactTables(capacity).contacts.rows,
      feature: ROTATION,
      columns: { floats: scratch(Float32Array, CONSTRAINT) },
    },
  };
}

type FrictionPass =
  | 'loadAngular'
  | 'prepareFriction'
  | 'warmStartRough'
  | 'solveFriction'
  | 'emptyFriction'
  | 'storeFriction'
  | 'turnBodies'
  | 'turnProjectiles';

export type FrictionStore = ContactStore & StoreOf<typeof frictionTables, Record<FrictionPass, StripPass>>;
