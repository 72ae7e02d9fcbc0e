/** Whether a tile map's frame follows its tiles: two smooth maps fill the same view, and each is carved in every frame. */
import { withPage } from '../browser.ts';
import { RASTERISERS } from '../graphics.ts';
import { atMost, figure, percent, type Suite, whole } from '../suite.ts';

const COLUMNS = [200, 2000];
/** The two maps draw the same caves, so their pictures' brightness differs by no more than this share. */
const BRIGHTNESS_TOLERANCE = 0.1;

export default {
  order: 72,
  async run({ quick }) {
    const [{ backend, label }] = RASTERISERS;
    const request = [COLUMNS, quick ? { rounds: 1, frames: 3 } : { rounds: 6, frames: 10 }] as const;
    return withPage(backend, async (page, version) => {
      const drawings = await page.evaluate((args) => window.bench.timeTileMaps(...args), request);
      const [small, large] = drawings;
      if (!(Math.abs(large.brightness / small.brightness - 1) < BRIGHTNESS_TOLERANCE)) {
        throw new Error(`The maps drew different pictures: ${JSON.stringify(drawings)}`);
      }
      const names = COLUMNS.map((columns) => `${whole(columns)} × ${whole(columns / 2)}`);
      const work = `A frame of a carved map of ${names[1]} tiles, against ${names[0]}, on ${label}`;
      return {
        targets: [atMost(work, large.finishedMs / small.finishedMs, 1.5)],
        tables: [
          {
            title: `Drawing a smooth tile map with a carve each frame, on ${label}, Chromium ${version}`,
            columns: ['Tiles', 'CPU submit ms', 'Finished pixels ms', 'Brightness'],
            rows: drawings.map((it, k) => [
              names[k],
              figure(it.submitMs),
              figure(it.finishedMs),
              percent(it.brightness),
            ]),
          },
        ],
      };
    });
  },
} satisfies Suite;
