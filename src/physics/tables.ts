/** All of a world's tables. The whole must stay under 2 GiB, as the JavaScript kernel's addresses are signed. */

import { type BounceStore, bounceTables } from './bounces/tables.ts';
import { contactTables } from './contacts/tables.ts';
import { type ContinuousStore, continuousTables } from './continuous/fast-bodies.ts';
import type { Tables } from './core/columns.ts';
import { laneTables } from './core/kernel.ts';
import { coreTables } from './core/store.ts';
import { type RetypingStore, retypingTables } from './edits/tables.ts';
import type { PullStore } from './forces/pull.ts';
import { frictionTables } from './friction/tables.ts';
import { gridTables } from './grid/grid.ts';
import { linkTables } from './links/tables.ts';
import { type LiquidStore, liquidTables } from './liquid/tables.ts';
import { type ProjectileStore, projectileTables } from './projectiles/tables.ts';
import { type SleepStore, sleepTables } from './sleep/tables.ts';
import { substepTables } from './substeps/tables.ts';
import { terrainTables } from './terrain/tables.ts';

export function worldTables(capacity: number): Tables {
  return {
    ...coreTables(capacity),
    ...laneTables(),
    ...substepTables(capacity),
    ...gridTables(capacity),
    ...contactTables(capacity),
    ...bounceTables(capacity),
    ...terrainTables(capacity),
    ...continuousTables(capacity),
    ...frictionTables(capacity),
    ...sleepTables(capacity),
    ...linkTables(capacity),
    ...liquidTables(capacity),
    ...projectileTables(capacity),
    ...retypingTables(capacity),
  };
}

export type WorldStore = BounceStore &
  ContinuousStore &
  SleepStore &
  LiquidStore &
  ProjectileStore &
  PullStore &
  RetypingStore;
