import type { Bodies } from './bodies.ts';
import { DYNAMIC } from './step/layout.ts';
import { BODIES, type StepState } from './step/state.ts';
import { STEP } from './step/tuning.ts';

/** The pull fades out inside this share of the range, so bodies at the centre aren't shaken to and fro. */
const EYE = 0.1;

/** See `World.attract`. */
export function attract(
  state: StepState,
  bodies: Bodies,
  centreX: number,
  centreY: number,
  range: number,
  pull: number,
  swirl: number,
  drag: number,
): void {
  const { x, y, vx, vy, flags } = state;
  const kept = Math.max(0, 1 - drag * STEP);
  for (let index = 0, count = state.counts[BODIES]; index < count; index++) {
    const dx = centreX - x[index];
    const dy = centreY - y[index];
    const distance2 = dx * dx + dy * dy;
    if (distance2 >= range * range || (flags[index] & DYNAMIC) === 0) continue;
    const scale = STEP / Math.max(Math.sqrt(distance2), range * EYE);
    vx[index] = vx[index] * kept + (dx * pull + dy * swirl) * scale;
    vy[index] = vy[index] * kept + (dy * pull - dx * swirl) * scale;
    bodies.steered(index);
  }
}
