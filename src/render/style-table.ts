/** A layer's styles, laid out as the `Styles` block of shaders/body.glsl, and the atlas of their pictures. */
import { Atlas, type Cell } from './atlas.ts';
import { writeColor } from './color.ts';
import type { RenderCore } from './core.ts';
import { checkStyleCount, MAX_STYLES } from './look.ts';
import { writeOutline } from './outline.ts';
import { DISC, IMAGE } from './shapes.ts';
import {
  type AnyStyle,
  DEFAULT_ACCENT,
  DOT_REACH,
  isPicture,
  NO_TINT,
  type PictureStyle,
  reachOf,
  type Style,
} from './style.ts';
import { GLOW, OUTLINE, SHADED } from './variants.ts';

export const STYLE_FLOATS = 16;
/** A picture has no one colour to be a dot of. With this reach it is never small enough to be one. */
const PICTURE_REACH = 1e9;

/** What to multiply a body's radius by, for each style, and the largest of those. */
export interface Factors {
  readonly byStyle: Float32Array;
  most: number;
}

/** Adds a picture to a layer's atlas, or throws if there is no room. */
export function placePicture(atlas: Atlas, style: PictureStyle, label: string): Cell {
  const cell = atlas.cellOf(style, label);
  if (cell) return cell;
  const side = atlas.maxSide;
  throw new RangeError(
    `${label} doesn't fit: a layer's images are too large for ${side}×${side} pixels together. Lower their resolution, or use more layers`,
  );
}

export class StyleTable {
  readonly data = new Float32Array(MAX_STYLES * STYLE_FLOATS);
  readonly scales: Factors = { byStyle: new Float32Array(MAX_STYLES), most: 0 };
  /** Times a body's radius, the size that decides whether a dot can stand in for it. */
  readonly extents: Factors = { byStyle: new Float32Array(MAX_STYLES), most: 0 };
  /** The shapes of the visible styles. */
  readonly mask: number = 0;
  /** False if they are all plain discs, which are dots at any size. */
  readonly detailed: boolean;
  /** Whether any visible style shows a body's angle. */
  readonly turns: boolean = false;
  /** The optional parts of the shaders that these styles need. */
  readonly features: number = 0;
  /** By style, the scales of the visible liquids, if there are any. The fields above leave liquids out. */
  readonly liquidScales: Float32Array | undefined;
  /** The `Outlines` block, if any visible style has one. */
  readonly outlines: Float32Array | undefined;
  atlas: Atlas | undefined;

  constructor(styles: readonly AnyStyle[], core: RenderCore) {
    checkStyleCount(styles);
    const outlines = new Float32Array(MAX_STYLES * 4);
    for (const [index, style] of styles.entries()) {
      const { scale = 1, glow = 0, spin = 0, param = 0 } = style as Style;
      for (const [name, value] of Object.entries({ scale, glow, spin, param })) {
        if (!Number.isFinite(value))
          throw new RangeError(`styles[${index}].${name} must be finite, got ${value}`);
      }
      const row = this.data.subarray(index * STYLE_FLOATS);
      row.set([Math.max(scale, 0), glow, style.additive ? 1 : 0], 4);
      row.set([spin, param, 0, style.upright ? 0 : 1], 12);
      const id = isPicture(style)
        ? this.writePicture(style, row, `styles[${index}]`, core)
        : this.writeShape(style, row, core);
      row[11] = id;
      const outlined = writeOutline(style, outlines, 4 * index, `styles[${index}].`);
      if (scale <= 0) continue;
      if ((style as Style).shape === 'liquid') {
        this.liquidScales ??= new Float32Array(MAX_STYLES);
        this.liquidScales[index] = scale;
        row[4] = -scale;
        continue;
      }
      this.scales.byStyle[index] = scale;
      this.extents.byStyle[index] = row[4] * Math.max(row[14] / DOT_REACH, 1);
      this.mask |= 1 << id;
      this.turns ||= id !== DISC && !style.upright;
      this.features |=
        (id !== IMAGE && row[7] ? SHADED : 0) | (glow > 0 ? GLOW : 0) | (outlined ? OUTLINE : 0);
    }
    if (this.features & OUTLINE) this.outlines = outlines;
    for (const factors of [this.scales, this.extents]) factors.most = Math.max(...factors.byStyle);
    this.detailed = (this.mask & ~(1 << DISC)) !== 0;
  }

  private writeShape({ shape, color, accent }: Style, row: Float32Array, core: RenderCore): number {
    const id = core.shapes.idOf(shape);
    writeColor(color, row, 0);
    row[7] = id !== DISC && shape !== 'star' ? 1 : 0;
    writeColor(accent ?? DEFAULT_ACCENT, row, 8);
    row[14] = reachOf(shape);
    return id;
  }

  private writePicture(style: PictureStyle, row: Float32Array, label: string, core: RenderCore): number {
    this.atlas ??= new Atlas(core.maxAtlasSide);
    const cell = placePicture(this.atlas, style, label);
    writeColor(style.color ?? NO_TINT, row, 0);
    row[7] = cell.inkReach;
    [row[8], row[9], row[10], row[13]] = cell.frame;
    row[14] = PICTURE_REACH;
    return IMAGE;
  }
}
