import { overBatches, overParts } from '../contacts/batches.ts';
import { SWIFT } from '../contacts/constants.ts';
import { BOUNCY } from '../core/constants.ts';
import { overStrips, type Stage, serial, when } from '../core/stages.ts';
import { stripCount } from '../core/strips.ts';
import { BOUNCE_RECORD, FOLLOWED, HAS_DUE } from './constants.ts';
import type { BounceStore } from './tables.ts';
import type { Tangles } from './tangles.ts';

/** A substep's impacts. Only the calling thread runs a serial stage, or asks whether a stage is needed. */
export function bounceStages(store: BounceStore, tangles: Tangles): Stage[] {
  let isDue = false;
  const whenDue = (stage: Stage): Stage => when(() => isDue, stage);
  const look = (): void => {
    isDue = false;
    for (let strip = 0; strip < stripCount(store); strip++)
      isDue ||= store.bounces.record[strip * BOUNCE_RECORD + HAS_DUE] !== 0;
  };
  return [
    overBatches(store, FOLLOWED, (strip) => store.kernel.findImpacts(strip)),
    when(() => (store.world.flagsSeen[0] & FOLLOWED) !== 0, serial(look)),
    whenDue(overBatches(store, FOLLOWED, (strip) => store.kernel.bounceLone(strip))),
    whenDue(overStrips(store, (strip) => store.kernel.findTangled(strip))),
    whenDue(
      serial(() => {
        tangles.resolve();
        isDue = false;
      }),
    ),
    overParts(store, BOUNCY | SWIFT, (part) => store.kernel.bounceInTurn(part)),
  ];
}
