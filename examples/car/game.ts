/** The rules: drive a load of melons to the flag at the top, quickly, and spill as few as you can. */
import { World } from 'shellstorm';
import { buildCourse, CARGO, FINISH, groundAt, LOOSE, MELON, TRUCK, WHEEL } from './course.ts';

export const MELONS = 9;
/** Each wheel's place under the truck, and their radius. */
export const [AXLES, AXLE_Y, TYRE] = [[-42, 44], 24, 19];
/** The wheels' top speed in radians a second, and the torque of each one's motor and of its drag in neutral. */
const [TOP_SPIN, TORQUE, DRAG] = [22, 9e7, 8e6];
const STUCK_STEPS = 100;

export class Climb {
  readonly world = new World({ gravity: { x: 0, y: 700 }, restitution: 0, sleep: true });
  readonly truck = this.world.addRigid({
    shape: 'compound',
    x: 0,
    y: -AXLE_Y - TYRE,
    density: 4,
    friction: 0.3,
    look: TRUCK,
    parts: [
      { shape: 'polygon', points: [-70, -4, 66, -4, 70, 0, 70, 10, 62, 14, -66, 14, -70, 10] },
      { shape: 'polygon', points: [2, -4, 2, -40, 30, -40, 44, -20, 64, -16, 66, -4], density: 0.4 },
      { shape: 'box', x: -67, y: -21, width: 6, height: 34, density: 0.4 },
    ],
  });
  readonly wheels: number[] = [];
  /** The truck's place and speed. */
  readonly state = this.world.get(this.truck);
  /** The clock starts with the first touch of a pedal, and stops at the flag. */
  steps = 0;
  hasArrived = false;
  /** The melons that are on board, or that were at the flag. */
  load = MELONS;
  private readonly axles: number[] = [];
  private readonly found: number[] = [];
  private stuck = 0;

  constructor() {
    const { world, truck, state } = this;
    buildCourse(world);
    // Water and sand flow round a narrow wheel. In two dimensions they can't, so only the body meets them.
    const mask = 0xffff & ~LOOSE;
    for (const x of AXLES) {
      const y = state.y + AXLE_Y;
      const wheel = world.addRigid({
        shape: 'circle',
        x,
        y,
        radius: TYRE,
        density: 3,
        friction: 1.4,
        mask,
        look: WHEEL,
      });
      const spring = { hertz: 3.6, dampingRatio: 0.6, min: -12, max: 6 };
      this.axles.push(world.join(truck, wheel, { type: 'wheel', x, y, axisX: 0, axisY: 1, ...spring }));
      this.wheels.push(wheel);
    }
    for (let k = 0; k < MELONS; k++) {
      const [x, y] = [-57 + 12.6 * (k % 5) + (k < 5 ? 0 : 6), state.y - (k < 5 ? 11 : 22)];
      world.add({
        x,
        y,
        radius: 6.3,
        mass: 110,
        friction: 0.5,
        rollingResistance: 0.05,
        category: CARGO,
        look: MELON,
      });
    }
  }

  /** `pedal` is 1 to go, −1 to brake and reverse, and 0 to coast. */
  step(pedal: number): void {
    const { world, truck, state } = this;
    const drive = this.hasArrived ? 0 : pedal;
    for (const axle of this.axles)
      world.setMotor(axle, drive * TOP_SPIN, drive || this.hasArrived ? TORQUE : DRAG);
    world.step();
    world.get(truck, state);

    const isStuck = Math.cos(state.angle) < 0.3 || (drive !== 0 && Math.abs(state.vx) < 15);
    this.stuck = isStuck ? this.stuck + 1 : 0;
    if (this.stuck > STUCK_STEPS) this.setUpright();
    if (this.hasArrived) return;
    if (drive || this.steps > 0) this.steps++;
    this.load = world.queryCircle(state.x, state.y, 90, this.found, CARGO);
    this.hasArrived = state.x > FINISH;
  }

  /** Drops the truck back on its wheels. */
  private setUpright(): void {
    const { world, state } = this;
    const top = Math.min(state.y, groundAt(state.x - 60), groundAt(state.x + 60)) - 70;
    for (const [k, id] of [this.truck, ...this.wheels].entries()) {
      world.setPosition(id, state.x + (k ? AXLES[k - 1] : 0), top + (k ? AXLE_Y : 0));
      world.setVelocity(id, 0, 0);
      world.setAngle(id, 0);
      world.setSpin(id, 0);
    }
    world.get(this.truck, state);
    this.stuck = 0;
  }
}
