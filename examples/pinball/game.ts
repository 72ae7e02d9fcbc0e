/** The rules: three balls, bumpers that charge a multiball, and lamps that raise the multiplier. */
import { Random, World } from 'shellstorm';
import { BUMPERS, buildTable, HEIGHT, HINGE_X, HINGE_Y, LAMPS, MIDDLE, PLUNGER, SLINGS } from './table.ts';

export const MULTIBALL = 400;
/** The steel ball's style. Those of the multiball follow it. */
export const [STEEL, COLORS] = [0, 4];
/** The balls' category. */
const BALL = 2;
/** A flipper's length, how far it droops and swings in radians, and its motor's speed and torque. */
const [LENGTH, DROOP, SWING, FLIP_SPEED, FLIP_TORQUE] = [68, 0.5, 0.95, 17, 2e10];
/** The speed that a bumper or a slingshot adds to a ball. */
const KICK = 380;
const HITS_TO_CHARGE = 15;

export interface Controls {
  left: boolean;
  right: boolean;
  launch: boolean;
}

export class Pinball {
  readonly world = new World({ gravity: { x: 0, y: 800 }, restitution: 0.3 });
  score = 0;
  multiplier = 1;
  /** The steel balls that haven't been launched yet. */
  balls = 3;
  /** At 1, the next launch is a multiball. */
  charge = 1;
  readonly isLit = LAMPS.map(() => false);
  /** For each bumper and then each slingshot: 1 as it is struck, and fading from there. */
  readonly flashes = [...BUMPERS, ...SLINGS].map(() => 0);
  private readonly kickers: number[];
  private readonly lamps: number[];
  private readonly hinges: number[] = [];
  private readonly random: Random;
  private readonly onKick: (x: number, y: number) => void;
  private steel = 0;
  private queued = 0;

  constructor(seed: number, onKick: (x: number, y: number) => void) {
    const { world } = this;
    this.random = new Random(seed);
    this.onKick = onKick;
    const { bumpers, slings, lamps } = buildTable(world);
    [this.kickers, this.lamps] = [[...bumpers, ...slings], lamps];
    for (const side of [-1, 1]) {
      const pivot = { x: MIDDLE + side * HINGE_X, y: HINGE_Y };
      const flipper = world.addRigid({
        shape: 'compound',
        ...pivot,
        angle: -side * DROOP,
        parts: [{ shape: 'capsule', x: (-side * LENGTH) / 2, length: LENGTH, radius: 9 }],
        density: 5,
        // It overlaps the rail at its hinge, and so must meet only balls.
        mask: BALL,
      });
      const [min, max] = side < 0 ? [-SWING, 0] : [0, SWING];
      this.hinges.push(world.join(0, flipper, { type: 'hinge', ...pivot, min, max }));
    }
  }

  get isOver(): boolean {
    return this.balls === 0 && this.world.count === 0;
  }

  /** What the launch button would do now. */
  get next(): 'ball' | 'multiball' | undefined {
    if (this.queued > 0) return undefined;
    if (!this.world.has(this.steel)) return this.balls > 0 ? 'ball' : undefined;
    return this.charge >= 1 ? 'multiball' : undefined;
  }

  step({ left, right, launch }: Controls): void {
    const { world, random, hinges, flashes } = this;
    world.setMotor(hinges[0], left ? -FLIP_SPEED : FLIP_SPEED, FLIP_TORQUE);
    world.setMotor(hinges[1], right ? FLIP_SPEED : -FLIP_SPEED, FLIP_TORQUE);
    if (launch && this.next === 'ball') {
      this.steel = this.fire(0, random.range(1080, 1200), 10, STEEL);
      this.balls--;
    } else if (launch && this.next === 'multiball') [this.queued, this.charge] = [MULTIBALL, 0];
    if (this.queued > 0) {
      // The multiball's speed swings, so that it sweeps the table like a hose.
      const speed = 1125 + 50 * Math.sin(this.queued-- / 14);
      this.fire(random.range(-8, 8), speed, 5.5, 1 + random.int(COLORS));
    }
    world.step();

    for (let k = 0; k < flashes.length; k++) flashes[k] *= 0.88;
    const { count, a, b, began, normalX, normalY } = world.contacts;
    for (let k = 0; k < count; k++) {
      if (!began[k]) continue;
      if (this.kickers.includes(b[k])) this.kick(a[k], b[k], -normalX[k], -normalY[k]);
      if (this.lamps.includes(a[k]) && b[k] === this.steel) this.light(this.lamps.indexOf(a[k]));
    }
    const { id, y } = world.bodies;
    for (let at = world.count - 1; at >= 0; at--) if (y[at] > HEIGHT) world.remove(id[at]);
  }

  private fire(offset: number, speed: number, radius: number, look: number): number {
    return this.world.add({
      x: PLUNGER.x + offset,
      y: PLUNGER.y,
      vy: -speed,
      radius,
      category: BALL,
      events: true,
      look,
    });
  }

  /** A kicker throws the ball straight off its surface. */
  private kick(ball: number, kicker: number, awayX: number, awayY: number): void {
    const { world } = this;
    const impulse = KICK * world.getMass(ball);
    world.push(ball, awayX * impulse, awayY * impulse);
    this.flashes[this.kickers.indexOf(kicker)] = 1;
    this.score += (ball === this.steel ? 100 : 10) * this.multiplier;
    if (ball !== this.steel) return;
    // A multiball must all but drain before the next can charge.
    if (world.count < MULTIBALL / 10) this.charge = Math.min(1, this.charge + 1 / HITS_TO_CHARGE);
    const { x, y } = world.get(ball);
    this.onKick(x, y);
  }

  private light(lamp: number): void {
    this.isLit[lamp] = true;
    if (this.isLit.includes(false)) return;
    this.isLit.fill(false);
    this.multiplier++;
  }
}
