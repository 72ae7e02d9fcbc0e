/** The quads of one draw of a tile map, each made from a box of its tiles. */
import type { Column } from '../feed.ts';

export const CORNER_COLUMNS: readonly Column[] = [
  { name: 'xs', type: 'vec4' },
  { name: 'ys', type: 'vec4' },
];

export class TileQuads {
  count = 0;
  /** Four corners a quad, in canvas pixels. */
  readonly columns = { xs: new Float32Array(4), ys: new Float32Array(4) };
  /** The map's top left corner on the canvas, and the step to the next column, in pixels. NaN makes the fields doubles. */
  readonly grid = { x: Number.NaN, y: Number.NaN, cos: Number.NaN, sin: Number.NaN };
  /** The next quad's left, top, right and bottom, in tiles. */
  readonly box = new Float64Array(4);

  /** Boxes that meet work their common corners out from the same numbers, and so leave no crack. */
  addBox(): void {
    const { columns, grid, box } = this;
    const at = 4 * this.count++;
    if (at === columns.xs.length) this.grow();
    for (let corner = 0; corner < 4; corner++) {
      const column = box[corner & 1 ? 2 : 0];
      const row = box[corner & 2 ? 3 : 1];
      columns.xs[at + corner] = grid.x + column * grid.cos - row * grid.sin;
      columns.ys[at + corner] = grid.y + column * grid.sin + row * grid.cos;
    }
  }

  private grow(): void {
    for (const name of ['xs', 'ys'] as const) {
      const larger = new Float32Array(2 * this.columns[name].length);
      larger.set(this.columns[name]);
      this.columns[name] = larger;
    }
  }
}
