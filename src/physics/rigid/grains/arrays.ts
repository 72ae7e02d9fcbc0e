/** What the tasks between grains and rigid bodies work on, on any thread. It is all that a worker knows of rigid bodies. */

import type { Views } from '../../core/columns.ts';
import type { WorldStore } from '../../tables.ts';
import type { BODY_COLUMNS, PART_COLUMNS, SolverStore } from '../tables.ts';
import type { CACHE_COLUMNS } from './cache.ts';
import type * as G from './records.ts';

export interface CouplingArrays {
  readonly bodies: Views<typeof BODY_COLUMNS>;
  readonly parts: Views<typeof PART_COLUMNS>;
  readonly contacts: Views<typeof G.COUPLING_COLUMNS>;
  readonly cache: Views<typeof CACHE_COLUMNS>;
  readonly cacheTable: Int32Array;
  /** The solver's. */
  readonly rows: SolverStore['rigidRows'];
  readonly settings: Float32Array;
  readonly movers: Float64Array;
  /** Those of `Loads` and `Islands`. */
  readonly loads: Float64Array;
  readonly isBusy: Uint8Array;
  readonly work: Readonly<G.Work>;
}

/** It has `rigid` from its first step with rigid bodies on. */
export type CouplingStore = WorldStore & { readonly rigid: CouplingArrays };
