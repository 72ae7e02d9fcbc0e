/** The passes of src/physics/step/predict.ts. They take one body at a time, and gain by needing no bounds checks. */

import { SIZE_BIN_SHIFT } from '../src/physics/grid/packing';
import { INVERSE_MASS, RADIUS } from '../src/physics/step/layout';
import { MAX_SWEEP, MAX_TRAVEL, SKIN, STEP } from '../src/physics/step/tuning';
import * as at from './arrays';

export function predict(start: usize, end: usize): void {
  for (let record = start << 4; record < end << 4; record += 16) {
    const pose = at.keptPose + record;
    const radius = load<f32>(at.keptMatter + record, RADIUS * 4);
    const vx = load<f32>(pose, 8);
    const vy = load<f32>(pose, 12);
    let seconds = (STEP / 2) as f32;
    let half = sqrt<f32>(vx * vx + vy * vy) * seconds;
    const longest = radius * ((MAX_SWEEP / 2) as f32);
    if (half > longest) {
      const allowed = (radius * ((MAX_TRAVEL / 2) as f32)) / half;
      if (allowed < 1 && load<f32>(at.keptMatter + record, INVERSE_MASS * 4) > 0) {
        store<f32>(pose, vx * allowed, 8);
        store<f32>(pose, vy * allowed, 12);
      }
      seconds *= longest / half;
      half = longest;
    }
    const reach = radius * ((1 + SKIN) as f32) + half;
    store<f32>(at.paths + record, load<f32>(pose) + vx * seconds);
    store<f32>(at.paths + record, load<f32>(pose, 4) + vy * seconds, 4);
    store<f32>(at.paths + record, reach, 8);
    const mark = at.binUsed + (reinterpret<u32>(reach) >> SIZE_BIN_SHIFT);
    if (load<u8>(mark) === 0) store<u8>(mark, 1);
  }
}

export function findStray(start: usize, end: usize): usize {
  for (let body = start; body < end; body++) {
    const dx = load<f32>(at.motion + (body << 4), 8);
    const dy = load<f32>(at.motion + (body << 4), 12);
    const foreseen = load<f32>(at.circles + (body << 4), 8);
    if (load<u8>(at.suspect + body) !== 0 || dx * dx + dy * dy > foreseen * foreseen) return body;
  }
  return end;
}
