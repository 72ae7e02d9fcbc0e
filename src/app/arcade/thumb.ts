/** Turns where a thumb is on the pad into directions. It goes by the place alone, so a thumb can slide and roll. */
import type { TouchControls } from '../../games/game.ts';

export type Direction = keyof NonNullable<TouchControls['pad']>;

export interface Heading {
  readonly directions: readonly Direction[];
  /** A unit vector. */
  readonly x: number;
  readonly y: number;
}

/** In CSS pixels. This near the middle, a thumb points nowhere. */
const DEAD_ZONE = 10;
/** How far past a border a thumb must go to turn, so that a wobble doesn't. Diagonals leave less room for that. */
const SLOP = 10;
const DIAGONAL_SLOP = 4;

const HEADINGS: readonly Heading[] = (
  [
    ['right'],
    ['right', 'down'],
    ['down'],
    ['left', 'down'],
    ['left'],
    ['left', 'up'],
    ['up'],
    ['right', 'up'],
  ] as const
).map((directions, i) => ({ directions, x: Math.cos((i * Math.PI) / 4), y: Math.sin((i * Math.PI) / 4) }));

/** The heading of a thumb that had `current`, and is now at `x`, `y` from the middle of the pad. */
export function headingAt(
  { pad = {}, diagonals = false }: TouchControls,
  current: Heading | undefined,
  x: number,
  y: number,
): Heading | undefined {
  if (Math.hypot(x, y) < DEAD_ZONE) return diagonals ? undefined : current;
  const reach = (heading: Heading): number => heading.x * x + heading.y * y;
  const [nearest] = HEADINGS.filter(
    ({ directions }) => (diagonals || directions.length === 1) && directions.every((each) => each in pad),
  ).sort((a, b) => reach(b) - reach(a));
  if (!current || current === nearest) return nearest;
  const pastBorder =
    (reach(nearest) - reach(current)) / Math.hypot(nearest.x - current.x, nearest.y - current.y);
  return pastBorder > (diagonals ? DIAGONAL_SLOP : SLOP) ? nearest : current;
}
