import type { Random } from '../../index.ts';

/**
 * Calls `take` with `count` distinct places from 0 to `total - 1`, in rising order. Every choice of places is
 * equally likely: this is Knuth's selection sampling.
 */
export function sample(random: Random, count: number, total: number, take: (place: number) => void): void {
  for (let place = 0, wanted = count; wanted > 0; place++) {
    if (random.int(total - place) >= wanted) continue;
    take(place);
    wanted--;
  }
}
