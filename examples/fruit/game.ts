/** The rules: two fruits of a kind that touch become the next kind, and the jar must not stay overfull. */
import { Random, World } from 'shellstorm';

export const [WIDTH, HEIGHT, BRIM, DROP_Y] = [400, 560, 70, 20];
/** Each kind's radius. A body's look is its kind. */
export const RADII = [14, 19, 26, 33, 41, 50, 60, 72, 85, 100];
const [RELOAD_STEPS, OVERFULL_STEPS] = [24, 150];

export class Jar {
  readonly world = new World({
    capacity: 500,
    width: WIDTH,
    height: HEIGHT,
    open: ['top'],
    gravity: { x: 0, y: 1300 },
    restitution: 0.15,
    friction: 0.4,
    rollingResistance: 0.01,
  });
  score = 0;
  /** The kind in hand, and the one after it. */
  held = 0;
  next = 1;
  /** Steps until the next drop, and steps for which fruit has stood over the brim. */
  reload = 0;
  private overfull = 0;
  private readonly random: Random;
  private readonly onMerge: (x: number, y: number, kind: number) => void;

  constructor(seed: number, onMerge: (x: number, y: number, kind: number) => void) {
    this.random = new Random(seed);
    this.onMerge = onMerge;
  }

  /** From 0 to 1, at which the game is over. */
  get danger(): number {
    return this.overfull / OVERFULL_STEPS;
  }

  /** The nearest place to `x` from which the fruit in hand can fall. */
  aim(x: number): number {
    return Math.max(RADII[this.held], Math.min(x, WIDTH - RADII[this.held]));
  }

  drop(x: number): void {
    if (this.reload > 0 || this.danger === 1) return;
    // The slight spin topples a fruit that lands dead on top of another.
    const spin = this.random.range(-1, 1);
    this.world.add({
      x: this.aim(x),
      y: DROP_Y,
      vy: 250,
      radius: RADII[this.held],
      spin,
      look: this.held,
      events: true,
    });
    [this.held, this.next, this.reload] = [this.next, this.random.int(5), RELOAD_STEPS];
  }

  step(): void {
    if (this.danger === 1) return;
    const { world } = this;
    world.step();
    const { count, a, b } = world.contacts;
    for (let k = 0; k < count; k++) this.merge(a[k], b[k]);

    const { y, radius } = world.bodies;
    let top = HEIGHT;
    for (let at = 0; at < world.count; at++) top = Math.min(top, y[at] - radius[at]);
    this.overfull = top < BRIM ? this.overfull + 1 : 0;
    this.reload--;
  }

  private merge(a: number, b: number): void {
    const { world } = this;
    const { x, y, look } = world.bodies;
    // -1 for a wall, and for a fruit that has just merged with another.
    const [first, second] = [world.indexOf(a), world.indexOf(b)];
    const kind = look[first] + 1;
    if (first < 0 || second < 0 || look[first] !== look[second] || kind === RADII.length) return;
    const [middleX, middleY] = [(x[first] + x[second]) / 2, (y[first] + y[second]) / 2];
    world.remove(b);
    world.setPosition(a, middleX, middleY);
    world.setRadius(a, RADII[kind]);
    world.setLook(a, kind);
    this.score += (kind * (kind + 1)) / 2;
    this.onMerge(middleX, middleY, kind);
  }
}
