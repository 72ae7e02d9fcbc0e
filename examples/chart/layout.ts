/** Gives each ride a place of its own in a group, and each group a label. */
import { DAYS, PURPOSES, type Ride } from './data.ts';

/** In a honeycomb, rows lie this share of the distance between neighbours apart. */
const ROW = Math.sqrt(3) / 2;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export interface Layout {
  xs: Float32Array;
  ys: Float32Array;
  /** A label hangs below `x` and `y`. */
  groups: { name: string; count: number; x: number; y: number }[];
}

export const GROUPINGS = [
  {
    title: 'purpose',
    arrange: discs,
    names: PURPOSES.map(({ name }) => name),
    of: (ride: Ride) => ride.purpose,
  },
  {
    title: 'hour',
    arrange: bars,
    names: Array.from({ length: 24 }, (_, hour) => `${hour}:00`),
    of: (ride: Ride) => Math.floor(ride.hour),
  },
  { title: 'day', arrange: bars, names: DAYS, of: (ride: Ride) => ride.day },
] as const;

export function layOut(rides: Ride[], grouping: number, width: number, height: number): Layout {
  const { arrange, names, of } = GROUPINGS[grouping];
  const groups = names.map((name) => ({ name, count: 0, x: 0, y: 0 }));
  const layout = { xs: new Float32Array(rides.length), ys: new Float32Array(rides.length), groups };
  const members: number[][] = names.map(() => []);
  for (const [at, ride] of rides.entries()) groups[of(ride)].count = members[of(ride)].push(at);
  arrange(layout, members, width, height);
  return layout;
}

/** Each group is a disc, packed as a sunflower's seeds are. */
function discs({ xs, ys, groups }: Layout, members: number[][], width: number, height: number): void {
  const most = Math.max(...groups.map(({ count }) => count));
  const [columns, rows] = width > height ? [3, 2] : [2, 3];
  const largest = Math.min((0.46 * width) / columns, (0.41 * height) / rows);
  const reach = (rank: number): number => largest * Math.sqrt((rank + 0.5) / most);
  for (const [k, group] of groups.entries()) {
    group.x = (((k % columns) + 0.5) * width) / columns;
    group.y = height - (rows - 1 - Math.floor(k / columns)) * 1.06 * (height / rows);
    for (const [rank, at] of members[k].entries()) {
      xs[at] = group.x + reach(rank) * Math.cos(rank * GOLDEN_ANGLE);
      ys[at] = group.y - reach(group.count) + reach(rank) * Math.sin(rank * GOLDEN_ANGLE);
    }
  }
}

/** Each group is a bar, filled row by row from the bottom. */
function bars({ xs, ys, groups }: Layout, members: number[][], width: number, height: number): void {
  const pitch = width / groups.length;
  const tallest = Math.max(...groups.map(({ count }) => count));
  // So many fit across a bar that the tallest fills the height.
  const across = Math.ceil(Math.sqrt((tallest * ROW * 0.86 * pitch) / (0.92 * height)));
  const spacing = (0.86 * pitch) / across;
  for (const [k, group] of groups.entries()) {
    [group.x, group.y] = [(k + 0.5) * pitch, height];
    for (const [rank, at] of members[k].entries()) {
      const row = Math.floor(rank / across);
      xs[at] = group.x + ((rank % across) + (row % 2) / 2 - across / 2) * spacing;
      ys[at] = group.y - row * ROW * spacing;
    }
  }
}
