/**
 * The contour of a tile map, by marching squares. It crosses each line from the centre of a solid tile to that of an
 * empty neighbour, and tiles that touch at a corner are joined. Each crossing slides along its line, onto a parabola
 * fitted to those before and after it, for as far as they could be the stair of one straight slope. So a stair becomes its
 * slope, while a corner, or the end of a thin wall, keeps its place.
 */

/** The crossings on either side that are fitted. A stair with steps up to about half this long comes out straight. */
export const WINDOW = 12;
/** How far a crossing may slide from the middle of its line, in tiles. It must stay between the two centres. */
const MAX_SLIDE = 0.45;

/** The four sides of a tile, clockwise from +x. */
export const SIDE_X = [1, 0, -1, 0];
export const SIDE_Y = [0, 1, 0, -1];

/** The kinds of step along a contour, as pairs of bits. No straight slope has both of a pair. */
const [RIGHT, LEFT, DOWN, UP, LEVEL, UPRIGHT] = [1, 2, 4, 8, 16, 32];

function kindOf(dx: number, dy: number): number {
  return (dx > 0 ? RIGHT : dx < 0 ? LEFT : UPRIGHT) | (dy > 0 ? DOWN : dy < 0 ? UP : LEVEL);
}

/**
 * The weights of the points 1 to `reach` away in the middle of a least-squares parabola, whose far points count for less
 * (Savitzky and Golay, 1964). A plain average would shrink a crater's curve, and taper a wall.
 */
function weightsOf(reach: number): number[] {
  const steps = Array.from({ length: reach }, (_, k) => k + 1);
  const trust = (step: number): number => 1 - (step / (reach + 1)) ** 2;
  const [m0, m2, m4] = [0, 2, 4].map((power) =>
    steps.reduce((sum, step) => sum + 2 * trust(step) * step ** power, 0 ** power),
  );
  return steps.map((step) => (trust(step) * (m4 - m2 * step ** 2)) / (m0 * m4 - m2 ** 2));
}

/** A crossing is 4 times the index of its solid tile, plus the side on which the empty one lies. */
export class Contour {
  private readonly tiles: Uint8Array;
  private readonly stride: number;
  private readonly weights = Array.from({ length: WINDOW + 1 }, (_, reach) => weightsOf(reach));
  /** For each pair of crossings on either side of one, the sum of their offsets from it, in half tiles. */
  private readonly pairs = new Int32Array(2 * WINDOW);
  /** From a tile's index to that of its neighbour on each side. */
  readonly offsets: Int32Array;

  /** `tiles` are 0 or 1, in rows of `stride`, and the outermost are all 0. */
  constructor(tiles: Uint8Array, stride: number) {
    this.tiles = tiles;
    this.stride = stride;
    this.offsets = Int32Array.of(1, stride, -1, -stride);
  }

  /** The next crossing: clockwise round the solid if `turn` is 1, and the other way if it is 3. */
  next(crossing: number, turn: number): number {
    const { tiles, offsets } = this;
    const side = crossing & 3;
    const forward = (side + turn) & 3;
    const ahead = (crossing >> 2) + offsets[forward];
    if (tiles[ahead + offsets[side]]) return 4 * (ahead + offsets[side]) + (forward ^ 2);
    return tiles[ahead] ? 4 * ahead + side : crossing - side + forward;
  }

  /** Writes where the smooth contour makes this crossing, in tiles from the centre of the first. */
  locate(crossing: number, out: Float64Array, at: number): void {
    const { pairs } = this;
    const x = this.twiceX(crossing);
    const y = this.twiceY(crossing);
    let before = crossing;
    let after = crossing;
    let kinds = 0;
    let reach = 0;
    for (; reach < WINDOW; reach++) {
      const earlier = this.next(before, 3);
      const later = this.next(after, 1);
      kinds |= this.stepKind(earlier, before) | this.stepKind(after, later);
      if (kinds & (kinds >> 1) & (RIGHT | DOWN | LEVEL)) break;
      before = earlier;
      after = later;
      pairs[2 * reach] = this.twiceX(before) + this.twiceX(after) - 2 * x;
      pairs[2 * reach + 1] = this.twiceY(before) + this.twiceY(after) - 2 * y;
    }
    out[at] = x / 2;
    out[at + 1] = y / 2;
    if (reach === 0) return;
    const alongX = this.twiceX(after) - this.twiceX(before);
    const alongY = this.twiceY(after) - this.twiceY(before);
    const weights = this.weights[reach];
    let across = 0;
    for (let k = 0; k < reach; k++)
      across += weights[k] * (pairs[2 * k] * alongY - pairs[2 * k + 1] * alongX);
    const axis = crossing & 1;
    const slide = across / (axis ? -alongX : alongY) / 2;
    out[at + axis] += Math.min(Math.max(slide, -MAX_SLIDE), MAX_SLIDE);
  }

  private stepKind(from: number, to: number): number {
    return kindOf(this.twiceX(to) - this.twiceX(from), this.twiceY(to) - this.twiceY(from));
  }

  /** The middle of a crossing's line, in half tiles, which are whole numbers. */
  private twiceX(crossing: number): number {
    return 2 * ((crossing >> 2) % this.stride) + SIDE_X[crossing & 3];
  }

  private twiceY(crossing: number): number {
    return 2 * (((crossing >> 2) / this.stride) | 0) + SIDE_Y[crossing & 3];
  }
}
