/**
 * The rectangles of pixels in which a liquid may show, so that its surface is shaded nowhere else. Cells of a coarse
 * grid are marked, and each run of them along a row is a rectangle. Their edges are whole pixels, so no pixel is
 * shaded twice.
 */

/** A cell's least side, in pixels, and the most cells along a side of the grid. */
const MIN_CELL = 8;
const MAX_CELLS = 96;
/** A cell is this share of a spot's reach. Smaller ones fit more tightly, and take longer to mark. */
const CELLS_A_REACH = 2;
const COVERED = 1;
/** A spot's centre lies in the cell, so the cells round it are covered already. */
const CENTRE = 2;

export class LiquidCover {
  /** Left, top, right and bottom of each rectangle, in canvas pixels. */
  readonly columns = { box: new Float32Array(4 * MAX_CELLS * Math.ceil(MAX_CELLS / 2)) };
  /** Fields, not arguments, because a call boxes each fraction that it passes. Starting at 0.5 makes them doubles. */
  readonly spot = { x: 0.5, y: 0.5, reach: 0.5 };
  private readonly cells = new Uint8Array(MAX_CELLS * MAX_CELLS);
  private readonly area = new Int32Array(4);
  private cell = MIN_CELL;
  private across = 0;
  private down = 0;
  /** How many cells a liquid body's spot may reach beyond that of its centre. */
  private halo = 0;

  /** Starts afresh over `area`, for liquid bodies whose spots reach no further than `spot.reach`. */
  begin(area: Float32Array): void {
    const { reach } = this.spot;
    for (let side = 0; side < 4; side++) this.area[side] = Math.round(area[side]);
    const width = this.area[2] - this.area[0];
    const height = this.area[3] - this.area[1];
    const side = Math.max(width, height);
    this.cell = Math.ceil(Math.max(Math.min(reach / CELLS_A_REACH, side), side / MAX_CELLS, MIN_CELL));
    this.across = Math.ceil(width / this.cell);
    this.down = Math.ceil(height / this.cell);
    this.halo = Math.min(Math.ceil(reach / this.cell), MAX_CELLS);
    this.cells.fill(0, 0, this.across * this.down);
  }

  /** Covers a liquid body at `spot`. Most lie in a cell where another has been, and cost one read. */
  addLiquid(): void {
    const { spot, area, cell, across, halo, cells } = this;
    const column = Math.floor((spot.x - area[0]) / cell);
    const row = Math.floor((spot.y - area[1]) / cell);
    if (!(column >= 0 && column < across && row >= 0 && row < this.down)) {
      this.addSpot();
      return;
    }
    if (cells[row * across + column] & CENTRE) return;
    cells[row * across + column] |= CENTRE;
    this.mark(column - halo, row - halo, column + halo, row + halo);
  }

  /** Covers `spot`, at its own reach. */
  addSpot(): void {
    const { spot, area, cell } = this;
    const x = (spot.x - area[0]) / cell;
    const y = (spot.y - area[1]) / cell;
    const reach = spot.reach / cell;
    if (!(x + reach >= 0 && y + reach >= 0 && x - reach < this.across && y - reach < this.down)) return;
    this.mark(
      Math.max(x - reach, 0) | 0,
      Math.max(y - reach, 0) | 0,
      Math.min(x + reach, MAX_CELLS) | 0,
      Math.min(y + reach, MAX_CELLS) | 0,
    );
  }

  /** Writes the rectangles, and counts them. */
  end(): number {
    const { cells, across, down, cell, area } = this;
    const { box } = this.columns;
    let count = 0;
    for (let row = 0; row < down; row++) {
      for (let column = 0; column < across; column++) {
        if (cells[row * across + column] === 0) continue;
        const at = 4 * count++;
        box[at] = area[0] + column * cell;
        while (column < across && cells[row * across + column] !== 0) column++;
        box[at + 1] = area[1] + row * cell;
        box[at + 2] = Math.min(area[0] + column * cell, area[2]);
        box[at + 3] = Math.min(area[1] + (row + 1) * cell, area[3]);
      }
    }
    return count;
  }

  private mark(left: number, top: number, right: number, bottom: number): void {
    const { cells, across, down } = this;
    const from = Math.max(left, 0);
    const to = Math.min(right, across - 1);
    for (let row = Math.max(top, 0); row <= bottom && row < down; row++) {
      for (let column = from; column <= to; column++) cells[row * across + column] |= COVERED;
    }
  }
}
