/** Which squares of the visible part of the world hold a body's centre. The grid itself keeps no cells. */
import type { Rect } from '../../scenes/index.ts';

/** More squares along a side than this would be too small to see, so they merge four into one. */
const MAX_SIDE = 400;

export class Cells {
  /** The side of a square, and the top left corner of the first, in world units. */
  size = 0;
  left = 0;
  top = 0;
  columns = 0;
  rows = 0;
  /** 1 for each occupied square, row by row. */
  readonly occupied = new Uint8Array((MAX_SIDE + 2) ** 2);

  mark(bodies: { count: number; x: Float32Array; y: Float32Array }, cellSize: number, visible: Rect): void {
    let size = cellSize;
    while (Math.max(visible.width, visible.height) / size > MAX_SIDE) size *= 2;
    const left = Math.floor(visible.x / size) * size;
    const top = Math.floor(visible.y / size) * size;
    const columns = Math.ceil((visible.x + visible.width - left) / size);
    const rows = Math.ceil((visible.y + visible.height - top) / size);
    const { count, x, y } = bodies;
    const { occupied } = this;
    occupied.fill(0, 0, columns * rows);
    for (let i = 0; i < count; i++) {
      const column = Math.floor((x[i] - left) / size);
      const row = Math.floor((y[i] - top) / size);
      if (column >= 0 && column < columns && row >= 0 && row < rows) occupied[row * columns + column] = 1;
    }
    this.size = size;
    this.left = left;
    this.top = top;
    this.columns = columns;
    this.rows = rows;
  }
}
