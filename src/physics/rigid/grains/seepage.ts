/**
 * No particle fits under a body that stands on something, so the liquid above would pin even a cork there. Real water seeps
 * in. So the dry part of its underside is lifted by the pressure beside that, and what it stands on bears so much less.
 * Nor do particles flow into a gap of one or two layers. So a light body that is covered and still gets all the lift that it lacks.
 */

import * as L from '../../core/constants.ts';
import { LIQUID } from '../../liquid/constants.ts';
import type { CouplingStore } from './arrays.ts';
import * as G from './records.ts';
import type { Section } from './section.ts';

/** The rate a second at which that pressure follows the particles'. A quicker one would feed a light body's own motion. */
const SEEPING = 5;
/** An underside counts as wet all over once particles cover this share of it. */
const COVERAGE = 0.85;
/** The pressure is read from the particles within so many of their diameters of the underside. */
const BESIDE = 3;
/** That reading is rough, so the lift may be this many times what it gives the whole underside. */
const MAX_SEEPAGE = 1.5;

export class Seepage {
  /** Set before `lift`: the mass that weighs as much as the lift that the body lacks. */
  lacking = Number.NaN;
  private readonly store: CouplingStore;
  private readonly section: Section;
  /** For each side: the sum of the pressures at the underside that its particles tell of, and how many there are. */
  private readonly sums = new Float64Array(4);

  constructor(store: CouplingStore, section: Section) {
    this.store = store;
    this.section = section;
  }

  /** Takes a body's contacts, once the section has been measured a particle's diameter above its bottom. */
  lift(row: number, first: number, end: number, isCovered: boolean): void {
    const { sums } = this;
    const { upX, upY, left, right, bottom } = this.section;
    const { words, floats } = this.store.rigid.contacts;
    const { seepage, shortfall, uplift } = this.store.rigid.bodies;
    const { settings } = this.store.world;
    let dry = right - left;
    sums.fill(0);
    for (let k = first; k < end; k++) {
      const at = k * G.FLOATS;
      if ((words[k * G.WORDS + G.FLAGS] & LIQUID) === 0 || floats[at + G.TOTAL_IMPULSE] === 0) continue;
      const radius = floats[at + G.RADIUS];
      const up = floats[at + G.NORMAL_X] * upX + floats[at + G.NORMAL_Y] * upY;
      const across = floats[at + G.NORMAL_Y] * upX - floats[at + G.NORMAL_X] * upY;
      const height = (floats[at + G.TANGENT_ARM] + radius) * up + floats[at + G.ARM] * across - bottom;
      const side = (floats[at + G.TANGENT_ARM] + radius) * across - floats[at + G.ARM] * up;
      if (height > 2 * BESIDE * radius) continue;
      if (side > left && side < right) dry += (Math.min(up, 0) * 2 * radius) / COVERAGE;
      else if (side * across > 0) {
        const load = floats[at + G.TOTAL_IMPULSE] / (settings[L.GRAVITY] * settings[L.STEP_SECONDS]);
        sums[2 * +(side > left)] +=
          load / (2 * radius) + height / (4 * radius * radius * floats[at + G.INV_MASS]);
        sums[2 * +(side > left) + 1]++;
      }
    }
    // A body that is wet on one side only may be holding the liquid back, unless that covers it.
    const isSurrounded = isCovered || Math.min(sums[1], sums[3]) > 0;
    const pressure = isSurrounded ? (sums[0] + sums[2]) / Math.max(sums[1] + sums[3], 1) : 0;
    const rate = Math.min(1, SEEPING * settings[L.STEP_SECONDS]);
    seepage[row] += (pressure - seepage[row]) * rate;
    shortfall[row] += (this.lacking - shortfall[row]) * rate;
    const most = MAX_SEEPAGE * seepage[row] * (right - left);
    uplift[row] = Math.max(seepage[row] * dry, Math.min(shortfall[row], most), 0) + 0;
  }
}
