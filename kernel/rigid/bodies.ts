/** The passes over the rigid solver's rows. */

import * as R from '../../src/physics/rigid/constants';
import { rigidRows, rigidSolver } from '../columns';
import { floatAt, recordOf, setFloat } from '../core/access';
import { addScaled } from '../lanes/index';

export function rigidSetting(word: i32): f32 {
  return floatAt(rigidSolver.settings, word);
}

export function accelerateRigids(rows: i32): void {
  for (let at = rigidRows.velocity, end = recordOf(at, rows); at < end; at += 16)
    addScaled(at, at, rigidSolver.settings + R.GAIN_X * 4, floatAt(at, R.FALL));
}

export function moveRigids(rows: i32): void {
  const seconds = rigidSetting(R.SECONDS);
  for (let row = 0; row < rows; row++) {
    const velocity = recordOf(rigidRows.velocity, row);
    const delta = recordOf(rigidRows.delta, row);
    const top = floatAt(delta, R.TOP_SPIN);
    if (abs<f32>(floatAt(velocity, R.ROUND)) > top)
      setFloat(velocity, R.ROUND, floatAt(velocity, R.ROUND) < 0 ? -top : top);
    addScaled(delta, delta, velocity, seconds);
    setFloat(delta, R.ROUND, floatAt(delta, R.ROUND) + floatAt(velocity, R.ROUND) * seconds);
  }
}
