/** Makes up bicycle rides from a seed. None of this was measured. */
import { Random } from 'shellstorm';

export const COUNT = 50_000;
export const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
/** Each purpose's share of the rides, its busy hours and their spread, its usual length, and its weekend's share. */
export const PURPOSES = [
  { name: 'Work', share: 0.28, peaks: [8.5, 17.5], spread: 1.6, km: 6, weekend: 0.06 },
  { name: 'Errands', share: 0.2, peaks: [11, 16], spread: 2.6, km: 2.5, weekend: 0.2 },
  { name: 'Leisure', share: 0.18, peaks: [14], spread: 3.5, km: 12, weekend: 0.5 },
  { name: 'Delivery', share: 0.14, peaks: [12.5, 20], spread: 1.5, km: 3, weekend: 0.26 },
  { name: 'School', share: 0.11, peaks: [8, 15.5], spread: 1, km: 2, weekend: 0.02 },
  { name: 'Night out', share: 0.09, peaks: [23.5], spread: 2.4, km: 4, weekend: 0.55 },
];

export interface Ride {
  purpose: number;
  day: number;
  hour: number;
  km: number;
}

/** The rides come in the order of their purposes. */
export function makeRides(seed: number): Ride[] {
  const random = new Random(seed);
  // Three even draws add up to nearly a bell curve, with a standard deviation of 1.
  const bell = (): number => random.range(-1, 1) + random.range(-1, 1) + random.range(-1, 1);
  return PURPOSES.flatMap(({ share, peaks, spread, km, weekend }, purpose) =>
    Array.from({ length: Math.round(share * COUNT) }, () => ({
      purpose,
      day: random.next() < weekend ? 5 + random.int(2) : random.int(5),
      hour: (peaks[random.int(peaks.length)] + spread * bell()) % 24,
      km: km * Math.exp(0.4 * bell()),
    })),
  );
}
