import { type ContactStore, contactTables } from '../contacts/tables.ts';
import { scratch } from '../core/columns.ts';
import { STRIP } from '../core/constants.ts';
import { type StoreOf, type StripPass, stripsFor } from '../core/store.ts';
import { BOUNCE_RECORD, IMPACT } from './constants.ts';

export function bounceTables(capacity: number) {
  const strips = stripsFor(capacity);
  return {
    bounces: {
      rows: 1,
      columns: {
        /** By group. */
        due: scratch(Uint8Array, contactTables(capacity).contacts.rows),
        /** By sorted index: the impacts that a body is due, up to 2. A substep leaves all at 0, as it does the next. */
        count: scratch(Uint8Array, strips * STRIP),
        record: scratch(Int32Array, strips * BOUNCE_RECORD),
        /** Each field has a lane for each contact of a group. */
        impact: scratch(Float32Array, IMPACT),
      },
    },
  };
}

export type BounceStore = ContactStore &
  StoreOf<
    typeof bounceTables,
    Record<'findImpacts' | 'bounceLone' | 'findTangled' | 'bounceInTurn', StripPass> &
      Record<'timeImpact' | 'applyImpact', (strip: number, contact: number) => void>
  >;
