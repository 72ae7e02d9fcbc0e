/** What is only for the eye: the sky, the wall behind the rock, trees, and stones that go with the rock. */
import { type Batch, Random } from 'shellstorm';
import { HEIGHT, isRock, LAKE, surfaceAt, WIDTH } from './level.ts';

const points = [WIDTH, HEIGHT, 0, HEIGHT];
for (let x = 0; x <= WIDTH; x += 16) points.push(x, Math.max(surfaceAt(x) + 4, LAKE.level + 16));
const [WALL, SHADE] = [[{ shape: 'polygon' as const, points }], { fill: '#35202b' }];
const TREE = { text: '🌲' };

export class Scenery {
  private readonly random = new Random(1);
  private readonly stars = this.scatter(120, -500, 200, 1.6);
  private stones = this.scatter(700, 150, HEIGHT, 6).filter(({ x, y }) =>
    [-12, 12].every((by) => isRock(x + by, y) && isRock(x, y + by)),
  );
  private trees = [40, 190, 1075, 1290, 1390].map((x) => ({ x, y: surfaceAt(x) }));

  clearAround(x: number, y: number, radius: number): void {
    const isClear = (thing: { x: number; y: number }): boolean =>
      Math.hypot(thing.x - x, thing.y - y) > radius + 9;
    [this.stones, this.trees] = [this.stones.filter(isClear), this.trees.filter(isClear)];
  }

  /** The sky moves less than the view, whose left edge is given. */
  drawBehind(shapes: Batch, left: number): void {
    shapes.rect(0, -100, WIDTH, 520, '#2b2466', { bottom: '#ff9d7a' });
    for (const { x, y, radius } of this.stars) shapes.disc(0.8 * left + x, y, radius, '#fff3dcaa');
    shapes.disc(0.8 * left + 400, 170, 30, '#fff3dc');
    for (const { x, y } of this.trees) shapes.sprite(TREE, x, y - 30, 36);
    shapes.terrain(WALL, SHADE);
  }

  drawInFront(shapes: Batch): void {
    for (const { x, y, radius } of this.stones) shapes.disc(x, y, radius, '#74452e');
    shapes.rect(0, HEIGHT, WIDTH, 200, '#241626');
  }

  private scatter(
    length: number,
    top: number,
    bottom: number,
    size: number,
  ): { x: number; y: number; radius: number }[] {
    const { random } = this;
    return Array.from({ length }, () => ({
      x: random.range(0, WIDTH),
      y: random.range(top, bottom),
      radius: size * random.range(0.4, 1),
    }));
  }
}
