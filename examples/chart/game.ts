/** The chart's state: a body for each ride, which a spring pulls to its place in the present grouping. */
import { Random, World } from 'shellstorm';
import { COUNT, makeRides } from './data.ts';
import { type Layout, layOut } from './layout.ts';

/** The chart's area, in any proportions, leaves each point room in every grouping. */
export const [AREA, RADIUS] = [1_000_000, 1];
const [HERTZ, SETTLE_STEPS] = [1.1, 120];

export class Chart {
  /** No body is ever removed, so a ride's index is also its body's. */
  readonly rides = makeRides(1);
  readonly world = new World({ capacity: COUNT });
  layout!: Layout;
  width = 0;
  height = 0;
  private stepsLeft = 0;

  constructor(aspect: number) {
    this.regroup(0, aspect);
    const random = new Random(2);
    for (let k = 0; k < COUNT; k++)
      this.world.add({
        x: random.range(0, this.width),
        y: random.range(0, this.height),
        radius: RADIUS,
        // The points pass through each other, as crowds that cross would jam. Queries still find them.
        mask: 0,
      });
  }

  get isSettled(): boolean {
    return this.stepsLeft === 0;
  }

  /** `aspect` is the width of the room that there is, over its height. */
  regroup(grouping: number, aspect: number): void {
    this.width = Math.sqrt(AREA * Math.max(0.55, Math.min(aspect, 2)));
    this.height = AREA / this.width;
    this.layout = layOut(this.rides, grouping, this.width, this.height);
    this.stepsLeft = SETTLE_STEPS;
  }

  /** A chart at rest takes no steps. */
  step(): void {
    if (this.isSettled) return;
    this.stepsLeft--;
    this.world.pullTo(this.layout.xs, this.layout.ys, HERTZ);
    this.world.step();
  }

  /** The index of the ride that is nearest a point and within `range` of it, or −1. */
  rideAt(x: number, y: number, range: number): number {
    return this.world.indexOf(this.world.nearest(x, y, range));
  }
}
