import { expect, it } from 'vitest';
import { COUNT } from '../../examples/chart/data.ts';
import { Chart, RADIUS } from '../../examples/chart/game.ts';
import { GROUPINGS } from '../../examples/chart/layout.ts';
import { CollisionGrid } from '../../src/index.ts';
import { matrix } from '../matrix.ts';

it.each(matrix([0.5], [0.5, 0.8, 1, 1.3, 2.5]))(
  'settles every ride over its own label, clear of the others, in a window of proportions %d',
  (aspect) => {
    const chart = new Chart(aspect);
    const { x, y } = chart.world.bodies;
    const radii = new Float32Array(COUNT).fill(0.85 * RADIUS);
    for (const [grouping, { of }] of GROUPINGS.entries()) {
      chart.regroup(grouping, aspect);
      for (let step = 0; step < 120; step++) chart.step();
      expect(chart.isSettled).toBe(true);
      expect(new CollisionGrid(COUNT).findPairs(x, y, radii, COUNT)).toBe(0);

      // A reader takes a point to belong to the nearest label below it.
      const { groups } = chart.layout;
      const counts = groups.map(() => 0);
      const misplaced = chart.rides.filter((ride, at) => {
        const distance = (label) => (label.y > y[at] - 1 ? Math.abs(label.x - x[at]) + label.y : Infinity);
        const nearest = groups.reduce(
          (best, group, k) => (distance(group) < distance(groups[best]) ? k : best),
          0,
        );
        counts[nearest]++;
        return nearest !== of(ride) || !(x[at] > 0 && x[at] < chart.width && y[at] > 0);
      });
      expect(misplaced.length).toBe(0);
      expect(groups.map(({ count }) => count)).toEqual(counts);
      for (const at of [0, 777, COUNT - 1]) expect(chart.rideAt(x[at] + 0.3, y[at], 5)).toBe(at);
      expect(chart.rideAt(-50, -50, 5)).toBe(-1);
    }
    expect(chart.rides.length).toBe(50_000);
  },
);
