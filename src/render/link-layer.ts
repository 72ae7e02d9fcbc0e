/** Draws links as lines with round ends, straight from their arrays, in one call. */
import type { Batch } from './batch.ts';
import { type Color, writeColor } from './color.ts';
import type { RenderCore } from './core.ts';
import { checkStyleCount, MAX_STYLES } from './look.ts';
import { type Rows, takeRows } from './rows.ts';
import { LINK_COLUMNS, LOOK, PREVIOUS, STRAIN } from './variants.ts';

/** Links at indices 0 to `count - 1`. `world.links` fits. */
export interface LinkLayerArrays {
  readonly count: number;
  /** Four values a link: the x and y of one end, then of the other. */
  readonly ends: Float32Array;
  /** The same a step ago, for drawing between steps. */
  readonly previousEnds?: Float32Array;
  /** From 0 to 1: how near each link is to breaking. */
  readonly strain?: Float32Array;
  /** The low 8 bits choose the style. Without it, every link has the first. */
  readonly look?: Uint32Array;
}

export interface LinkStyle {
  color: Color;
  /** In world units, but never drawn thinner than a pixel. 0 hides the link. Default: 2. */
  width?: number;
  /** What the link turns to as its strain nears 1. Default: `color`. */
  strainColor?: Color;
}

export interface LinkLayerOptions {
  styles: readonly LinkStyle[];
}

const STYLE_FLOATS = 12;

/** Lays styles out as the `Styles` block of shaders/link.vert. */
function tableOf(styles: readonly LinkStyle[]): Float32Array {
  checkStyleCount(styles);
  const table = new Float32Array(MAX_STYLES * STYLE_FLOATS);
  for (const [index, { color, width = 2, strainColor = color }] of styles.entries()) {
    if (!(Number.isFinite(width) && width >= 0)) {
      throw new RangeError(`styles[${index}].width must be finite and at least 0, got ${width}`);
    }
    const at = index * STYLE_FLOATS;
    writeColor(color, table, at);
    writeColor(strainColor, table, at + 4);
    table[at + 8] = width / 2;
  }
  return table;
}

export class LinkLayer {
  private readonly core: RenderCore;
  private readonly batch: Batch;
  private table: Float32Array;
  /** Undefined once disposed. */
  private rows: Rows | undefined = { columns: {}, count: 0, features: 0 };

  constructor(core: RenderCore, batch: Batch, options: LinkLayerOptions) {
    this.core = core;
    this.batch = batch;
    this.table = tableOf(options?.styles);
    const { fixedColumns } = core.strategy;
    if (fixedColumns) core.link(core.variants.links(fixedColumns));
  }

  /** Replaces all the styles. */
  setStyles(styles: readonly LinkStyle[]): void {
    this.table = tableOf(styles);
  }

  /** @param alpha From 0 (the previous ends) to 1 (the current ones). */
  draw(arrays: LinkLayerArrays, alpha = 1): void {
    const { rows, core } = this;
    const { device, variants, strategy } = core;
    if (!rows) throw new Error('This layer has been disposed');
    rows.features =
      (alpha !== 1 && arrays.previousEnds ? PREVIOUS : 0) |
      (arrays.look ? LOOK : 0) |
      (arrays.strain ? STRAIN : 0);
    takeRows(rows, LINK_COLUMNS, arrays);
    if (!device || rows.count === 0) return;
    this.batch.flush();
    device.setView(core.camera);
    device.setStyles(this.table);
    device.uniforms.u_rewind[0] = rows.features & PREVIOUS ? 1 - alpha : 0;
    device.draw(variants.links(rows.features | strategy.fixedColumns), rows.columns, rows.count);
  }

  /** Lets go of the last arrays that it drew. */
  dispose(): void {
    this.rows = undefined;
  }
}
