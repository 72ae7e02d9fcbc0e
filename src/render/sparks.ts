/** Short-lived particles for show, which collide with nothing. Draw them with `layer.draw(sparks, alpha)`. */
import type { LayerArrays } from './layer.ts';
import { packLook } from './look.ts';

export interface SparkOptions {
  /** Sparks alive at once. Further ones are dropped. */
  capacity: number;
  /** Downward acceleration. Default: 0. */
  gravity?: number;
  /** The share of its speed that a spark loses in a second, roughly. Default: 2. */
  drag?: number;
}

/** Each spark gets from 40% to 100% of the speed, and from 60% to 100% of the radius and the life. */
export interface Burst {
  count: number;
  speed: number;
  radius: number;
  /** Seconds. */
  life: number;
  /** An index into the styles of the layer that draws them. Default: 0. */
  style?: number;
  /** The middle of the fan, and its full width, in radians. Default: all round. */
  angle?: number;
  spread?: number;
}

export class Sparks implements LayerArrays {
  count = 0;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly previousX: Float32Array;
  readonly previousY: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly radius: Float32Array;
  readonly look: Uint32Array;
  /** Seconds left. */
  private readonly life: Float32Array;
  private readonly floats: Float32Array[];
  private readonly gravity: number;
  private readonly drag: number;
  private emitted = 0;

  constructor({ capacity, gravity = 0, drag = 2 }: SparkOptions) {
    if (!(Number.isInteger(capacity) && capacity > 0)) {
      throw new RangeError(`capacity must be a whole number above 0, got ${capacity}`);
    }
    this.floats = Array.from({ length: 8 }, () => new Float32Array(capacity));
    [this.x, this.y, this.previousX, this.previousY, this.vx, this.vy, this.radius, this.life] = this.floats;
    this.look = new Uint32Array(capacity);
    this.gravity = gravity;
    this.drag = drag;
  }

  emit(x: number, y: number, burst: Burst): void {
    const { angle = 0, spread = 2 * Math.PI, style = 0 } = burst;
    const end = Math.min(this.count + burst.count, this.look.length);
    for (; this.count < end; this.count++) {
      const i = this.count;
      // Multiples of irrational numbers scatter evenly, and the same way on every run.
      this.emitted = (this.emitted + 1) & 0xffffff;
      const heading = angle + (((this.emitted * 0.8191725) % 1) - 0.5) * spread;
      const speed = burst.speed * (0.4 + 0.6 * ((this.emitted * 0.6710436) % 1));
      const size = 0.6 + 0.4 * ((this.emitted * 0.5497005) % 1);
      this.look[i] = packLook(style, heading);
      this.x[i] = this.previousX[i] = x;
      this.y[i] = this.previousY[i] = y;
      this.vx[i] = Math.cos(heading) * speed;
      this.vy[i] = Math.sin(heading) * speed;
      this.radius[i] = burst.radius * size;
      this.life[i] = burst.life * size;
    }
  }

  /** Moves the sparks on, and shrinks each so that it ends at nothing. */
  step(seconds: number = 1 / 60): void {
    const { x, y, previousX, previousY, vx, vy, radius, life, floats } = this;
    const retained = 1 / (1 + this.drag * seconds);
    for (let i = this.count - 1; i >= 0; i--) {
      if (life[i] <= seconds) {
        const last = --this.count;
        for (let column = 0; column < floats.length; column++) floats[column][i] = floats[column][last];
        this.look[i] = this.look[last];
        continue;
      }
      // The area falls evenly, so a spark stays bright for most of its life.
      radius[i] *= Math.sqrt(1 - seconds / life[i]);
      life[i] -= seconds;
      previousX[i] = x[i];
      previousY[i] = y[i];
      vx[i] *= retained;
      vy[i] = (vy[i] + this.gravity * seconds) * retained;
      x[i] += vx[i] * seconds;
      y[i] += vy[i] * seconds;
    }
  }

  clear(): void {
    this.count = 0;
  }
}
