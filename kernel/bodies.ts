/** The passes of src/physics/step/body-passes.ts. A record is one vector, 16 bytes. */

import { FORMER, GRAVITY_SCALE, GRAVITY_X, INDEX } from '../src/physics/step/layout';
import { SUBSTEP } from '../src/physics/step/tuning';
import * as at from './arrays';
import { body } from './groups';
import { all, highs, lows, weaveHigh, weaveLow } from './lanes';

export function gather(start: usize, end: usize): void {
  for (let i = start; i < end; i++) {
    const from = load<usize>(at.source + (i << 2)) << 4;
    const to = i << 4;
    const pose = v128.load(at.keptPose + from);
    v128.store(at.pose + to, pose);
    v128.store(at.matter + to, v128.load(at.keptMatter + from));
    v128.store(at.tags + to, v128.load(at.keptTags + from));
    v128.store(at.motion + to, highs(pose, all(0)));
  }
}

export function accelerate(start: usize, end: usize): void {
  const gain = f32x4.mul(v128.load64_zero(at.settings, GRAVITY_X * 4), all(SUBSTEP));
  const motion = at.motion;
  const matter = at.matter;
  for (let record = start << 4; record < end << 4; record += 16) {
    const scale = v128.load32_splat(matter + record, GRAVITY_SCALE * 4);
    v128.store(motion + record, f32x4.add(v128.load(motion + record), f32x4.mul(gain, scale)));
  }
}

export function move(start: usize, end: usize): void {
  const seconds = f32x4(0, 0, SUBSTEP as f32, SUBSTEP as f32);
  for (let record = at.motion + (start << 4), last = at.motion + (end << 4); record < last; record += 16) {
    v128.store(record, f32x4.add(v128.load(record), f32x4.mul(v128.load64_splat(record), seconds)));
  }
}

export function keep(start: usize, end: usize): void {
  for (let i = start; i < end; i++) {
    const record = i << 4;
    const tags = v128.load(at.tags + record);
    v128.store(at.keptMatter + record, v128.load(at.matter + record));
    v128.store(at.keptTags + record, i32x4.replace_lane(tags, FORMER as u8, i as i32));
    store<usize>(at.place + (i32x4.extract_lane(tags, INDEX as u8) << 2), i);
  }
}

export function commit(start: usize, end: usize): void {
  for (let record = start << 4; record < end << 4; record += 16) {
    const motion = v128.load(at.motion + record);
    const position = f32x4.add(v128.load(at.pose + record), highs(motion, motion));
    v128.store(at.keptPose + record, f32x4.add(lows(position, motion), all(0)));
  }
}

/** Its reads are scattered, and a large world's miss the cache. Four at a time keeps more of them in flight. */
export function publish(start: usize, end: usize): void {
  for (let index = start << 2; index < end << 2; index += 4) {
    const places = at.place + index;
    if (index + 16 <= end << 2 && i32x4.bitmask(v128.load(places)) === 0) {
      const a = v128.load(body(at.keptPose, places, 0));
      const b = v128.load(body(at.keptPose, places, 1));
      const c = v128.load(body(at.keptPose, places, 2));
      const d = v128.load(body(at.keptPose, places, 3));
      write<v128>(
        index,
        lows(weaveLow(a, b), weaveLow(c, d)),
        highs(weaveLow(a, b), weaveLow(c, d)),
        lows(weaveHigh(a, b), weaveHigh(c, d)),
        highs(weaveHigh(a, b), weaveHigh(c, d)),
      );
      index += 12;
    } else if (load<i32>(places) >= 0) {
      const pose = body(at.keptPose, places, 0);
      write<u32>(index, load<u32>(pose), load<u32>(pose, 4), load<u32>(pose, 8), load<u32>(pose, 12));
    }
  }
}

function write<T>(index: usize, x: T, y: T, vx: T, vy: T): void {
  store<T>(at.previousX + index, load<T>(at.publicX + index));
  store<T>(at.previousY + index, load<T>(at.publicY + index));
  store<T>(at.publicX + index, x);
  store<T>(at.publicY + index, y);
  store<T>(at.publicVx + index, vx);
  store<T>(at.publicVy + index, vy);
}
