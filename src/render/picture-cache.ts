/** The pictures of single sprites. They come and go, as a score does, so their atlas is started again at times. */
import { Atlas, type Cell } from './atlas.ts';
import type { RenderCore } from './core.ts';
import type { PictureStyle } from './style.ts';

/** The texels, of four bytes, that may lie unused, beyond as many as the last frame drew from. */
const SPARE_TEXELS = 2 ** 21;

export class PictureCache {
  atlas: Atlas;
  private readonly core: RenderCore;
  private readonly flush: () => void;
  private readonly lastUsed = new WeakMap<Cell, number>();
  private frame = 0;
  private storedTexels = 0;
  private usedTexels = 0;
  private reservedTexels = 0;

  /** `flush` draws the sprites that are waiting, whose cells are about to go. */
  constructor(core: RenderCore, flush: () => void) {
    this.core = core;
    this.flush = flush;
    this.atlas = new Atlas(core.maxAtlasSide);
  }

  cellOf(style: PictureStyle): Cell {
    // Any one picture fits an empty atlas.
    const cell = this.atlas.cellOf(style, 'style') ?? (this.renew().cellOf(style, 'style') as Cell);
    const last = this.lastUsed.get(cell);
    if (last !== this.frame) {
      const texels = cell.pixels.data.length / 4;
      if (last === undefined) this.storedTexels += texels;
      this.usedTexels += texels;
      this.lastUsed.set(cell, this.frame);
    }
    return cell;
  }

  /** Allows for all that it holds now, however seldom that is drawn. */
  reserve(): void {
    this.reservedTexels = this.storedTexels;
  }

  nextFrame(): void {
    if (this.storedTexels > 2 * this.usedTexels + this.reservedTexels + SPARE_TEXELS) this.renew();
    this.usedTexels = 0;
    this.frame++;
  }

  private renew(): Atlas {
    this.flush();
    this.core.device?.release(this.atlas);
    this.atlas = new Atlas(this.atlas.maxSide);
    this.storedTexels = 0;
    return this.atlas;
  }
}
