/** The terrain's tables hold it as the step begins. This moves copies of its parts on to the start of a substep. */

import { SUBSTEP_SECONDS } from '../core/constants.ts';
import * as P from '../geometry/parts.ts';
import { movePart } from '../geometry/parts.ts';
import { cosine, sine } from '../geometry/trigonometry.ts';

export class Moment {
  /** Takes the place of `pieces.motion` for the pieces of the last `place`: their pivots now, and their turns in a substep. */
  motion = new Float64Array(0);
  substep = 0;
  private elapsed = Number.NaN;
  private seconds = Number.NaN;
  /** The last moving piece that was placed, and its pose as `movePart` takes it. Sines are too slow to take for each body. */
  private piece = -1;
  private readonly move = new Float64Array(P.MOVE);

  /** Call before each run of searches, as the terrain may have changed since the last. */
  set(substep: number, settings: Float64Array): void {
    this.substep = substep;
    this.seconds = settings[SUBSTEP_SECONDS];
    this.elapsed = substep * this.seconds;
    this.piece = -1;
  }

  place(parts: Float64Array, end: number, atStart: Float64Array): void {
    if (this.motion.length < atStart.length) this.motion = new Float64Array(atStart.length);
    for (let at = 0; at < end; at += P.PART) {
      const piece = parts[at + P.PIECE] | 0;
      if (piece !== this.piece) this.follow(piece, atStart);
      if (parts[at + P.TRAVEL] > 0) movePart(parts, at, this.move);
    }
  }

  private follow(piece: number, atStart: Float64Array): void {
    const { motion, move, elapsed, seconds } = this;
    const at = piece * P.MOTION;
    const spin = atStart[at + P.SPIN];
    this.piece = piece;
    for (let word = at; word < at + P.MOTION; word++) motion[word] = atStart[word];
    motion[at + P.PIVOT_X] += atStart[at + P.MOTION_VX] * elapsed;
    motion[at + P.PIVOT_Y] += atStart[at + P.MOTION_VY] * elapsed;
    motion[at + P.TURN_COS] = spin === 0 ? 1 : cosine(spin * seconds);
    motion[at + P.TURN_SIN] = spin === 0 ? 0 : sine(spin * seconds);
    const cos = spin === 0 ? 1 : cosine(spin * elapsed);
    const sin = spin === 0 ? 0 : sine(spin * elapsed);
    move[P.MOVE_COS] = cos;
    move[P.MOVE_SIN] = sin;
    move[P.MOVE_X] = motion[at + P.PIVOT_X] - (atStart[at + P.PIVOT_X] * cos - atStart[at + P.PIVOT_Y] * sin);
    move[P.MOVE_Y] = motion[at + P.PIVOT_Y] - (atStart[at + P.PIVOT_X] * sin + atStart[at + P.PIVOT_Y] * cos);
  }
}
