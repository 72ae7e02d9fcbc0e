/** The stages that sort a world's bodies. */

import { overStrips, type Stage, serial } from '../core/stages.ts';
import type { Store, StripPass } from '../core/store.ts';
import { activeCount, projectileCount, threadsAtWork } from '../core/strips.ts';
import { BANDS, CIRCLES } from './constants.ts';
import type { GridStore } from './grid.ts';
import { planBands, planLevels } from './plan.ts';

/** `widen` may enlarge a strip's circles before they are sorted, and `load` reads its bodies once they are. */
export function sortStages(store: Store & GridStore, widen: StripPass, load: StripPass): Stage[] {
  return [
    serial(() => {
      store.grid.sizes[CIRCLES] = activeCount(store);
    }),
    overStrips(store, (strip) => {
      store.kernel.predictPaths(strip);
      widen(strip);
      store.kernel.measureCircles(strip);
    }),
    serial(() => planLevels(store, activeCount(store) + projectileCount(store))),
    overStrips(store, (strip) => store.kernel.findCells(strip)),
    serial(() => planBands(store, threadsAtWork(store))),
    {
      turnEnd: () => store.grid.sizes[BANDS],
      run: (band) => store.kernel.sortBand(band),
      followsThreads: true,
    },
    overStrips(store, (strip) => {
      store.kernel.placeCircles(strip);
      store.kernel.copySorted(strip, store.grid.from.byteOffset);
      load(strip);
    }),
  ];
}
