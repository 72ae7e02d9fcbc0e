/** The sky behind the target. It is a middle blue, against which black, grey and white all stand out. */
import type { Batch } from '../../index.ts';
import { FIELD } from './layout.ts';

export const SKY = 0x7fc4f5;
const HAZE = { bottom: 0xcfeafc };
const CLOUD = 0xdff1fe;
const HILLS = [
  { x: 150, y: 620, radius: 305, color: 0xa5d8dc },
  { x: 520, y: 560, radius: 258, color: 0x9ad3cf },
  { x: 340, y: 700, radius: 368, color: 0x86c9b4 },
];
/** `drift` is in units a second. */
const CLOUDS = [
  { x: 120, y: 150, size: 15, drift: 4 },
  { x: 430, y: 95, size: 19, drift: 6 },
  { x: 590, y: 215, size: 11, drift: 2.5 },
];
const ROUND = { radius: 100 };

export function drawScenery(shapes: Batch, seconds: number): void {
  shapes.rect(0, 0, FIELD.width, FIELD.height, SKY, HAZE);
  for (const { x: start, y, size, drift } of CLOUDS) {
    const x = ((start + drift * seconds + 3 * size) % (FIELD.width + 6 * size)) - 3 * size;
    shapes.rect(x - 2.6 * size, y, 5.2 * size, 1.3 * size, CLOUD, ROUND);
    shapes.disc(x - 0.8 * size, y + 0.1 * size, size, CLOUD);
    shapes.disc(x + 0.6 * size, y - 0.1 * size, 1.3 * size, CLOUD);
  }
  for (const { x, y, radius, color } of HILLS) shapes.disc(x, y, radius, color);
}
