/** The pictures of single sprites and labels. They come and go, as a score does, so their atlas is started again at times. */
import { Atlas, type Cell } from './atlas.ts';
import type { RenderCore } from './core.ts';
import { type Label, LabelPainter, type Lettering } from './label.ts';
import type { PictureStyle } from './style.ts';

/** The texels, of four bytes, that may lie unused, beyond as many as the last frame drew from. */
const SPARE_TEXELS = 2 ** 21;

/** A cell counts as at least this many, for its records. */
const MIN_TEXELS = 256;

export class PictureCache {
  atlas: Atlas;
  readonly painter = new LabelPainter();
  private readonly core: RenderCore;
  private readonly flush: () => void;
  private readonly lastUsed = new WeakMap<Cell, number>();
  /** By their text. */
  private readonly labels = new Map<string, (Label & Cell)[]>();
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
    this.use(cell);
    return cell;
  }

  labelOf(text: string, lettering: Lettering): Label & Cell {
    const label = this.findLabel(text, lettering) ?? this.addLabel(text, lettering);
    this.use(label);
    return label;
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

  private findLabel(text: string, { font, size, halo }: Lettering): (Label & Cell) | undefined {
    const known = this.labels.get(text);
    if (!known) return undefined;
    // The latest is the likeliest, once a camera has stopped zooming.
    for (let i = known.length - 1; i >= 0; i--) {
      if (known[i].size === size && known[i].halo === halo && known[i].font === font) return known[i];
    }
    return undefined;
  }

  private addLabel(text: string, lettering: Lettering): Label & Cell {
    const painted = this.painter.paint(text, lettering, this.atlas.maxSide);
    const label = this.atlas.add(painted) ?? (this.renew().add(painted) as Label & Cell);
    this.labels.set(text, [...(this.labels.get(text) ?? []), label]);
    return label;
  }

  private use(cell: Cell): void {
    const last = this.lastUsed.get(cell);
    if (last !== this.frame) {
      const texels = Math.max(cell.pixels.width * cell.pixels.height, MIN_TEXELS);
      if (last === undefined) this.storedTexels += texels;
      this.usedTexels += texels;
      this.lastUsed.set(cell, this.frame);
    }
  }

  private renew(): Atlas {
    this.flush();
    this.core.device?.release(this.atlas);
    this.atlas = new Atlas(this.atlas.maxSide);
    this.labels.clear();
    this.storedTexels = 0;
    return this.atlas;
  }
}
