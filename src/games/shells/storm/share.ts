/** Today's seed, and the line that tells how a storm went. */
import { GOALS, type Plan } from './plan.ts';

export interface Passage {
  readonly plan: Plan;
  readonly met: boolean;
}

/** `day` is written as 2027-01-31. */
export function seedOfDay(day: string): number {
  if (!/^\d{4}-\d\d-\d\d$/.test(day)) throw new RangeError(`day must be written as 2027-01-31, got "${day}"`);
  return Number(day.replaceAll('-', ''));
}

/** A picture for each stage whose goal was met, and a cross for each other. */
export function describeStorm(day: string | undefined, score: number, passages: readonly Passage[]): string {
  const trail = passages.map(({ plan, met }) => (met ? GOALS[plan.fields[0]].emoji : '❌')).join('');
  const storm = day ? `the storm of ${day}` : 'Storm';
  return `Shellstorm, ${storm}: ${score.toLocaleString('en')} points, stage ${passages.length} ${trail}`;
}
