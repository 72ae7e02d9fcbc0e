import { afterAll, beforeAll, vi } from 'vitest';

/** The governor takes a world off its threads when the clock says that they gain little. So this stops the clock. */
export function shareEveryStep() {
  let clock;
  beforeAll(() => {
    clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  });
  afterAll(() => clock.mockRestore());
}
