/** Writes a machine's items in the world's coordinates, and works out each joint's and rope's hold. */
import type { Item, ItemOf, Part } from '../drawing.ts';
import type { Material } from '../materials.ts';
import { tidy, tidyPose, toLocal } from '../pose.ts';
import type { Pourable } from '../stuff.ts';

/** Machines are drawn for the sandbox at this width. It is 800 high. */
export const MACHINE_WIDTH = 1400;
const UNIT = 5;

export interface Machine {
  readonly name: string;
  readonly title: string;
  /** What it does, and what to try. */
  readonly description: string;
  draw(plan: Plan): void;
}

/** Each method that adds a part returns its index. */
export class Plan {
  readonly items: Item[] = [];

  wall(...points: number[]): void {
    this.items.push({ kind: 'wall', points: points.map((value) => tidy(value, UNIT)) });
  }

  /** A wall along a circle, between angles in degrees clockwise from +x. */
  arc(x: number, y: number, radius: number, from: number, to: number): void {
    const count = Math.ceil(Math.abs(to - from) / 10);
    const angles = Array.from(
      { length: count + 1 },
      (_, n) => ((from + ((to - from) * n) / count) * Math.PI) / 180,
    );
    this.wall(...angles.flatMap((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]));
  }

  tap(stuff: Pourable, x: number, y: number, vx: number, vy: number, rate: number = 1): void {
    this.items.push({ kind: 'tap', x, y, vx, vy, stuff, rate });
  }

  drain(x: number, y: number): void {
    this.items.push({ kind: 'drain', x, y });
  }

  box(material: Material, x: number, y: number, width: number, height: number, angle: number = 0): number {
    return this.items.push({ kind: 'box', ...tidyPose({ x, y, angle }, UNIT), material, width, height }) - 1;
  }

  plank(material: Material, x1: number, y1: number, x2: number, y2: number, height: number = 14): number {
    const width = tidy(Math.hypot(x2 - x1, y2 - y1) + height, UNIT);
    return this.box(material, (x1 + x2) / 2, (y1 + y2) / 2, width, height, Math.atan2(y2 - y1, x2 - x1));
  }

  wheel(material: Material, x: number, y: number, radius: number): number {
    return this.items.push({ kind: 'wheel', ...tidyPose({ x, y, angle: 0 }, UNIT), material, radius }) - 1;
  }

  /** The outline is in the shape's own frame. */
  shape(material: Material, x: number, y: number, outline: number[], angle: number = 0): number {
    const points = outline.map((value) => tidy(value, UNIT / 10));
    return this.items.push({ kind: 'shape', ...tidyPose({ x, y, angle }, UNIT), material, points }) - 1;
  }

  /** Without `a`, it holds on to the background. */
  join(type: ItemOf<'joint'>['type'], x: number, y: number, b: number, a?: number, speed?: number): void {
    const [localX, localY] = this.on(b, x, y);
    const rest = { ...(a !== undefined && { a }), ...(speed !== undefined && { speed }) };
    this.items.push({ kind: 'joint', type, x: localX, y: localY, b, ...rest });
  }

  /** Each end is x, y and perhaps the part that it is tied to. With one pin, it starts straight. */
  rope(pins: 1 | 2, [fromX, fromY, on1]: number[], [toX, toY, on2]: number[]): void {
    const [[x1, y1], [x2, y2]] = [this.on(on1, fromX, fromY), this.on(on2, toX, toY)];
    const holds = { ...(on1 !== undefined && { on1 }), ...(on2 !== undefined && { on2 }) };
    this.items.push({ kind: 'rope', x1, y1, x2, y2, pins, ...holds });
  }

  private on(part: number | undefined, worldX: number, worldY: number): number[] {
    const { x, y } =
      part === undefined ? { x: worldX, y: worldY } : toLocal(this.items[part] as Part, worldX, worldY);
    return [tidy(x, UNIT / 10), tidy(y, UNIT / 10)];
  }
}

/** `count` copies of a tooth round the origin. The tooth is pairs of a radius, and a share of the way to the next tooth. */
export function cog(count: number, tooth: number[][]): number[] {
  return Array.from({ length: count }, (_, n) =>
    tooth.flatMap(([radius, share]) => {
      const angle = (2 * Math.PI * (n + share)) / count;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
  ).flat();
}
