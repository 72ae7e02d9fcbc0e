/**
 * As much of a tile map as one texture holds, with a border of one block of its neighbours' tiles. It reads only the rows
 * in view whose versions have moved, and shades and uploads only the blocks in view that a change has reached.
 */
import { BLOCK, TileField } from './field.ts';

/** Between the batched feed's columns and the rigid bodies' mesh. */
export const TILES_UNIT = 11;
/** The last mipmap, in which a block is one texel. */
export const TOP_LEVEL = Math.log2(BLOCK);

export interface TileMap {
  readonly columns: number;
  /** Row by row. Any value but 0 is solid. */
  readonly solid: ArrayLike<number>;
  readonly smooth?: boolean;
  /** A number for each row, which changes whenever one of its tiles does. Without it, every row in view is read in each draw. */
  readonly rowVersions?: ArrayLike<number>;
}

/** Which page of a map, and how it is shaded. */
export interface PageLayout {
  /** The map's columns and rows that it draws. */
  left: number;
  top: number;
  width: number;
  height: number;
  /** That of its distances, in tiles. */
  range: number;
}

export class TilePage {
  /** The frame in which it was last drawn. */
  lastUsed = 0;
  /** In texels. */
  readonly width: number;
  readonly height: number;
  private readonly gl: WebGL2RenderingContext;
  private readonly texture: WebGLTexture;
  private readonly key: PageLayout & Pick<TileMap, 'columns' | 'smooth'>;
  private readonly field: TileField;
  /** 1 for each block whose texels are out of date. A new texture is all zeros, which is right for no tiles. */
  private readonly stale: Uint8Array;
  /** Each row's version when it was last read, and the array that they came from. */
  private readonly seen: Float64Array;
  private versions: TileMap['rowVersions'];

  constructor(gl: WebGL2RenderingContext, { columns, smooth }: TileMap, layout: PageLayout) {
    this.gl = gl;
    this.key = { ...layout, columns, smooth };
    [this.width, this.height] = [layout.width, layout.height].map(
      (side) => BLOCK * (Math.ceil(side / BLOCK) + 2),
    );
    this.field = new TileField(this.width, this.height, Boolean(smooth), layout.range);
    this.stale = new Uint8Array((this.width * this.height) / BLOCK ** 2);
    this.seen = new Float64Array(this.height);
    this.texture = gl.createTexture();
    this.bind(false);
    gl.texStorage2D(gl.TEXTURE_2D, TOP_LEVEL + 1, gl.RG8, this.width, this.height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  fits({ columns, smooth }: TileMap, { left, top, width, height, range }: PageLayout): boolean {
    const { key } = this;
    const isInPlace = key.left === left && key.top === top && key.width === width && key.height === height;
    return isInPlace && key.range === range && key.columns === columns && key.smooth === smooth;
  }

  bind(blendsMipmaps: boolean): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + TILES_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texParameteri(
      gl.TEXTURE_2D,
      gl.TEXTURE_MIN_FILTER,
      blendsMipmaps ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_NEAREST,
    );
  }

  /** Brings the bound texture up to date within `view`: the map's left, top, right and bottom, in tiles. */
  update(map: TileMap, view: Int32Array): void {
    const { key, stale, seen } = this;
    const { rowVersions } = map;
    const { reach } = this.field;
    if (rowVersions !== this.versions) seen.fill(Number.NaN);
    this.versions = rowVersions;
    const left = key.left - BLOCK;
    const top = key.top - BLOCK;
    const endRow = Math.min(view[3] + reach, top + this.height, Math.ceil(map.solid.length / map.columns));
    for (let row = Math.max(view[1] - reach, top, 0); row < endRow; row++) {
      if (rowVersions && seen[row - top] === rowVersions[row]) continue;
      if (rowVersions) seen[row - top] = rowVersions[row];
      this.readRow(map, row);
    }

    const across = this.width / BLOCK;
    const first = Math.max(view[0] - left, 0) >> TOP_LEVEL;
    const end = Math.min(((view[2] - left) >> TOP_LEVEL) + 1, across);
    const lastStrip = Math.min(view[3] - top, this.height - 1) >> TOP_LEVEL;
    for (let strip = Math.max(view[1] - top, 0) >> TOP_LEVEL; strip <= lastStrip; strip++) {
      for (let block = first; block < end; block++) {
        const start = block;
        while (block < end && stale[strip * across + block]) stale[strip * across + block++] = 0;
        if (block > start) this.upload(start * BLOCK, strip * BLOCK, (block - start) * BLOCK);
      }
    }
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }

  private readRow({ solid, columns }: TileMap, row: number): void {
    const { tiles, stride } = this.field;
    const left = this.key.left - BLOCK;
    const y = row - this.key.top + BLOCK;
    const from = row * columns + left;
    const to = (y + 1) * stride + 1;
    const end = Math.min(columns - left, this.width);
    for (let start = Math.max(-left, 0); start < end; start += BLOCK) {
      let first = -1;
      let last = -1;
      for (let x = start, stop = Math.min(start + BLOCK, end); x < stop; x++) {
        const tile = solid[from + x] ? 1 : 0;
        if (tiles[to + x] === tile) continue;
        tiles[to + x] = tile;
        if (first < 0) first = x;
        last = x;
      }
      if (first >= 0) this.spoil(first, last, y);
    }
  }

  /** Marks the blocks within reach of these texels of one row. */
  private spoil(first: number, last: number, y: number): void {
    const { reach } = this.field;
    const across = this.width / BLOCK;
    const left = Math.max(first - reach, 0) >> TOP_LEVEL;
    const right = Math.min(last + reach, this.width - 1) >> TOP_LEVEL;
    const bottom = Math.min(y + reach, this.height - 1) >> TOP_LEVEL;
    for (let strip = Math.max(y - reach, 0) >> TOP_LEVEL; strip <= bottom; strip++) {
      for (let block = left; block <= right; block++) this.stale[strip * across + block] = 1;
    }
  }

  private upload(x: number, y: number, width: number): void {
    const { gl, field } = this;
    field.shade(x, y, width);
    for (let level = 0; level <= TOP_LEVEL; level++) {
      const across = width >> level;
      const down = BLOCK >> level;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        level,
        x >> level,
        y >> level,
        across,
        down,
        gl.RG,
        gl.UNSIGNED_BYTE,
        field.texels,
      );
      if (level < TOP_LEVEL) field.halve(across, down);
    }
  }
}
