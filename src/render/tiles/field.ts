/**
 * A copy of a rectangle of tiles, and their texels, which are worked out a strip at a time. A texel lies at a tile's
 * centre, and has two bytes: how much of the tile is covered, and its signed distance from the contour.
 */
import { Contour, SIDE_X, SIDE_Y, WINDOW } from './contour.ts';

/** The side of a block, in tiles, which is also the height of a strip. */
export const BLOCK = 32;

/** Filtering would pinch a diagonal wall to nothing between its tiles. With these distances it stays a tile wide. */
const DIAGONAL_INSIDE = 0.5;
const DIAGONAL_OUTSIDE = 0.17;

export class TileField {
  /** 0 or 1, with a frame of one empty tile. */
  readonly tiles: Uint8Array;
  readonly stride: number;
  /** How far from a tile that changes a texel may change, in tiles. */
  readonly reach: number;
  /** Those of the last strip, row by row. */
  readonly texels: Uint8Array;
  private readonly height: number;
  private readonly smooth: boolean;
  private readonly range: number;
  private readonly contour: Contour;
  /** The squares of the strip's distances. */
  private readonly squares: Float32Array;
  private readonly ends = new Float64Array(4);
  /** In the columns and rows of `tiles`. */
  private readonly strip = { left: 0, top: 0, width: 0 };

  /** Distances run from `-range` outside to `range` inside. With square tiles, they are the greater of those along the axes. */
  constructor(width: number, height: number, smooth: boolean, range: number) {
    this.stride = width + 2;
    this.height = height;
    this.smooth = smooth;
    this.range = range;
    this.reach = range + (smooth ? WINDOW + 3 : 1);
    this.tiles = new Uint8Array(this.stride * (height + 2));
    this.contour = new Contour(this.tiles, this.stride);
    this.squares = new Float32Array(width * BLOCK);
    this.texels = new Uint8Array(2 * width * BLOCK);
  }

  /** Fills `texels` for the `width` by `BLOCK` tiles from this column and row. */
  shade(column: number, row: number, width: number): void {
    const { strip, range, tiles, stride } = this;
    strip.left = column + 1;
    strip.top = row + 1;
    strip.width = width;
    this.squares.fill(range * range, 0, width * BLOCK);
    const margin = range + 1;
    const first = Math.max(strip.left - margin, 1);
    const end = Math.min(strip.left + width + margin, stride - 1);
    const endRow = Math.min(strip.top + BLOCK + margin, this.height + 1);
    for (let y = Math.max(strip.top - margin, 1); y < endRow; y++) {
      for (let x = first, at = y * stride + first; x < end; x++, at++) {
        if (tiles[at] && !(tiles[at - 1] & tiles[at + 1] & tiles[at - stride] & tiles[at + stride]))
          this.trace(x, y);
      }
    }
    this.encode();
  }

  /** Shrinks `texels`, which are `width` by `height`, to their next mipmap. */
  halve(width: number, height: number): void {
    const { texels } = this;
    const line = 2 * width;
    for (let y = 0, to = 0; y < height; y += 2) {
      for (let from = y * line, end = from + line; from < end; from += 4) {
        for (let at = from; at < from + 2; at++) {
          texels[to++] = (texels[at] + texels[at + 2] + texels[at + line] + texels[at + line + 2] + 2) >> 2;
        }
      }
    }
  }

  /** Measures the texels nearby from the contour at each open side of a solid tile. */
  private trace(x: number, y: number): void {
    const { contour, ends } = this;
    const tile = y * this.stride + x;
    for (let side = 0; side < 4; side++) {
      if (this.tiles[tile + contour.offsets[side]]) continue;
      if (this.smooth) {
        contour.locate(4 * tile + side, ends, 0);
        contour.locate(contour.next(4 * tile + side, 1), ends, 2);
      } else {
        for (let end = 0; end < 2; end++) {
          ends[2 * end] = x + (SIDE_X[side] || 2 * end - 1) / 2;
          ends[2 * end + 1] = y + (SIDE_Y[side] || 2 * end - 1) / 2;
        }
      }
      this.measure();
    }
  }

  /** Lowers the distances within range to those from the segment in `ends`. */
  private measure(): void {
    const { ends, squares, range, smooth } = this;
    const { left, top, width } = this.strip;
    const startX = ends[0] - left;
    const startY = ends[1] - top;
    const dx = ends[2] - ends[0];
    const dy = ends[3] - ends[1];
    const inverse = 1 / (dx * dx + dy * dy);
    const firstX = Math.max(Math.ceil(startX + Math.min(dx, 0) - range), 0) | 0;
    const lastX = Math.min(Math.floor(startX + Math.max(dx, 0) + range), width - 1) | 0;
    const lastY = Math.min(Math.floor(startY + Math.max(dy, 0) + range), BLOCK - 1) | 0;
    for (let y = Math.max(Math.ceil(startY + Math.min(dy, 0) - range), 0) | 0; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        const share = Math.min(Math.max(((x - startX) * dx + (y - startY) * dy) * inverse, 0), 1);
        const across = (x - startX - dx * share) ** 2;
        const down = (y - startY - dy * share) ** 2;
        const square = smooth ? across + down : Math.max(across, down);
        if (square < squares[y * width + x]) squares[y * width + x] = square;
      }
    }
  }

  private encode(): void {
    const { tiles, stride, squares, texels, range, smooth } = this;
    const { left, top, width } = this.strip;
    for (let y = 0, texel = 0; y < BLOCK; y++) {
      for (let at = (top + y) * stride + left, end = at + width; at < end; at++, texel++) {
        const solid = tiles[at];
        let distance = Math.sqrt(squares[texel]);
        if (smooth && distance < 1 && this.isAtSaddle(at)) {
          distance = solid ? Math.max(distance, DIAGONAL_INSIDE) : Math.min(distance, DIAGONAL_OUTSIDE);
        }
        const depth = solid ? distance : -distance;
        texels[2 * texel] = 255 * Math.min(Math.max(depth + 0.5, 0), 1) + 0.5;
        texels[2 * texel + 1] = 127.5 * (depth / range) + 128;
      }
    }
  }

  /** Whether it is one of four tiles that alternate round a corner. */
  private isAtSaddle(at: number): boolean {
    const { tiles } = this;
    const { offsets } = this.contour;
    const own = tiles[at];
    for (let side = 0; side < 4; side++) {
      const one = offsets[side];
      const other = offsets[(side + 1) & 3];
      if (tiles[at + one] !== own && tiles[at + other] !== own && tiles[at + one + other] === own)
        return true;
    }
    return false;
  }
}
