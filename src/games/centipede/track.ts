/**
 * The ways across one cell: straight through, or a quarter circle from the middle of one side to the middle of
 * the next. Two quarters make the arc of a turn. Every point on them is worked out once, here, so that moving a
 * segment takes a few table reads.
 */
import { CELL } from './plan.ts';

/** Directions, in quarter turns clockwise. `direction ^ 2` is the opposite one. */
export const RIGHT = 0;
export const DOWN = 1;
export const LEFT = 2;
export const UP = 3;
export const STEP_X = [1, 0, -1, 0];
export const STEP_Y = [0, 1, 0, -1];

/** Points across a cell. Round a quarter circle they are 1.875° apart, whose sines need only square roots. */
export const PHASES = 48;
/** The points that a centipede passes in a step at its ordinary pace. */
export const WALK = 8;
const SINES = sinesOfQuarter();

/** Starts from every 30°, and halves the gaps: the point between two on a circle lies along their sum. */
function sinesOfQuarter(): number[] {
  let sines = [0, 0.5, Math.sqrt(3) / 2, 1];
  while (sines.length <= PHASES) {
    const last = sines.length - 1;
    sines = sines.flatMap((sine, i, all) => {
      if (i === last) return [sine];
      const up = sine + all[i + 1];
      const along = all[last - i] + all[last - i - 1];
      return [sine, up / Math.sqrt(up * up + along * along)];
    });
  }
  return sines;
}

export const POINT_COUNT = 4 * 4 * PHASES;
/** From the cell's centre. */
export const OFFSET_X = new Float32Array(POINT_COUNT);
export const OFFSET_Y = new Float32Array(POINT_COUNT);
/** In radians, for drawing. */
export const HEADING = new Float32Array(POINT_COUNT);

/** The point that is `phase` (1 to `PHASES`) into a cell that was entered and will be left these ways. */
export function pointOf(entry: number, exit: number, phase: number): number {
  return (entry * 4 + exit) * PHASES + phase - 1;
}

for (let entry = 0; entry < 4; entry++) {
  for (const turn of [-1, 0, 1]) {
    const exit = (entry + turn) & 3;
    for (let phase = 1; phase <= PHASES; phase++) {
      const along = turn === 0 ? phase / PHASES - 0.5 : (SINES[phase] - 1) / 2;
      const across = turn === 0 ? 0 : (1 - SINES[PHASES - phase]) / 2;
      const point = pointOf(entry, exit, phase);
      OFFSET_X[point] = (STEP_X[entry] * along + STEP_X[exit] * across) * CELL;
      OFFSET_Y[point] = (STEP_Y[entry] * along + STEP_Y[exit] * across) * CELL;
      HEADING[point] = (entry + (turn * phase) / PHASES) * (Math.PI / 2);
    }
  }
}
