/** How a rigid body looks, and a layer's styles laid out as the `Styles` block of shaders/rigid.vert. */
import { Atlas } from './atlas.ts';
import { type Color, writeColor } from './color.ts';
import { checkStyleCount, MAX_STYLES } from './look.ts';
import { type OutlineOptions, outlineWidthOf } from './outline.ts';
import { type ImageStyle, NO_TINT } from './style.ts';
import { placePicture } from './style-table.ts';

export interface RigidStyle extends OutlineOptions, Pick<ImageStyle, 'frame' | 'resolution' | 'pixelated'> {
  /** The fill, or the image's tint. It may have an opacity. Default: amber, or white with an image. */
  color?: Color;
  /** Stretched over the body's own bounding box, and cut to its shape. Its pixels are copied. */
  image?: CanvasImageSource;
  /** Rounds the corners of boxes, in world units. Default: 0. */
  cornerRadius?: number;
  /** The strength of the light from the top left. 0 is flat. Default: 1, or 0 with an image. */
  bevel?: number;
  /** True shows how a circle turns, by a line from its centre along the body's +x. */
  spoke?: boolean;
}

export interface RigidStyleTable {
  readonly data: Float32Array;
  readonly atlas: Atlas | undefined;
  /** The widest. */
  readonly outlineWidth: number;
}

const STYLE_FLOATS = 16;
const DEFAULT_FILL = 0xe8a552;

export function rigidTableOf(styles: readonly RigidStyle[], maxAtlasSide: number): RigidStyleTable {
  checkStyleCount(styles);
  const data = new Float32Array(MAX_STYLES * STYLE_FLOATS);
  let atlas: Atlas | undefined;
  let widest = 0;
  for (const [index, style] of styles.entries()) {
    const pictured = style.image !== undefined;
    const { color = pictured ? NO_TINT : DEFAULT_FILL, bevel = pictured ? 0 : 1 } = style;
    const { cornerRadius = 0 } = style;
    const outlineWidth = outlineWidthOf(style, `styles[${index}].`);
    for (const [name, value] of Object.entries({ cornerRadius, bevel })) {
      if (!(Number.isFinite(value) && value >= 0)) {
        throw new RangeError(`styles[${index}].${name} must be finite and at least 0, got ${value}`);
      }
    }
    const row = data.subarray(index * STYLE_FLOATS);
    writeColor(color, row, 0);
    if (outlineWidth > 0) writeColor(style.outline as Color, row, 4);
    widest = Math.max(widest, outlineWidth);
    row.set([outlineWidth, cornerRadius, bevel, style.spoke ? 1 : 0], 8);
    if (!pictured) continue;
    atlas ??= new Atlas(maxAtlasSide);
    row.set(placePicture(atlas, style as ImageStyle, `styles[${index}]`).frame, 12);
  }
  return { data, atlas, outlineWidth: widest };
}
