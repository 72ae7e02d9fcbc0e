import { describe, expect, it } from 'vitest';
import { Governor } from '../../src/physics/core/threads/governor.ts';

const ALONE_MS = 10;
const IDLE = { ms: 5.5, stalledMs: 0.2, ownShare: 0.5 };
/** Workers lose their cores while they hold tasks. */
const STALLING = { ms: 25, stalledMs: 18, ownShare: 0.7 };
/** Workers spin on the caller's own core, and take few tasks. */
const CROWDED = { ms: 19, stalledMs: 0, ownShare: 0.95 };

/** Plays steps on a machine in one state. Returns their mean time, and the share of them that were shared. */
function play(governor, { ms, stalledMs, ownShare }, steps) {
  let [total, shared] = [0, 0];
  for (let step = 0; step < steps; step++) {
    const { shares } = governor;
    if (shares) {
      governor.countTasks(ownShare * 100, 100);
      governor.countStall(stalledMs);
      shared++;
    }
    governor.countStep(shares ? ms : ALONE_MS);
    total += shares ? ms : ALONE_MS;
  }
  return { meanMs: total / steps, shared: shared / steps };
}

describe('the choice between one thread and many', () => {
  it('never leaves threads that plainly gain', () => {
    expect(play(new Governor(), IDLE, 5000).shared).toBe(1);
  });

  it.each([STALLING, CROWDED])('costs little more than one thread on busy cores: %o', (busy) => {
    expect(play(new Governor(), busy, 1000).meanMs).toBeLessThan(1.1 * ALONE_MS);
  });

  it('keeps threads that gain only a little', () => {
    expect(play(new Governor(), { ms: 8, stalledMs: 2, ownShare: 0.6 }, 2000).shared).toBeGreaterThan(0.9);
  });

  it('notices within a second when the cores get busy, and within ten when they are free again', () => {
    const governor = new Governor();
    play(governor, IDLE, 1000);
    play(governor, STALLING, 60);
    expect(play(governor, STALLING, 3000).shared).toBeLessThan(0.05);
    play(governor, IDLE, 600);
    expect(play(governor, IDLE, 1000).shared).toBe(1);
  });
});
