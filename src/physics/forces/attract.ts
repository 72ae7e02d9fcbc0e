import { DYNAMIC, STEP_SECONDS } from '../core/constants.ts';
import type { Crowd } from '../core/crowd.ts';
import { noteField, type SubstepStore } from '../substeps/tables.ts';

/** The pull fades out inside this share of the range, so bodies at the centre aren't shaken to and fro. */
const EYE = 0.1;

/** See `World.attract`. */
export function attract(
  store: SubstepStore,
  crowd: Crowd,
  centreX: number,
  centreY: number,
  range: number,
  pull: number,
  swirl: number,
  drag: number,
): void {
  noteField(store, pull);
  const { x, y, vx, vy, flags } = crowd.columns;
  const seconds = store.world.settings[STEP_SECONDS];
  const retained = Math.max(0, 1 - drag * seconds);
  for (let index = 0, count = crowd.count; index < count; index++) {
    const dx = centreX - x[index];
    const dy = centreY - y[index];
    const distance2 = dx * dx + dy * dy;
    if (distance2 >= range * range || (flags[index] & DYNAMIC) === 0) continue;
    const scale = seconds / Math.max(Math.sqrt(distance2), range * EYE);
    vx[index] = vx[index] * retained + (dx * pull + dy * swirl) * scale;
    vy[index] = vy[index] * retained + (dy * pull - dx * swirl) * scale;
    crowd.steered(index);
  }
}
