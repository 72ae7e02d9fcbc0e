/** The line just inside a shape's edge, which every kind of style and single shape asks for in the same way. */
import { type Color, opacityOf, rgbOf } from './color.ts';

export interface OutlineOptions {
  /** The colour of a line just inside the edge, over the fill. It has its own opacity. Default: none. */
  outline?: Color;
  /** In world units, but drawn a pixel wide where the shape has room for that. Default: 1. */
  outlineWidth?: number;
}

/** 0 if there is no outline. `label` goes before the field's name in an error. */
export function outlineWidthOf({ outline, outlineWidth = 1 }: OutlineOptions, label = ''): number {
  if (!(Number.isFinite(outlineWidth) && outlineWidth >= 0)) {
    throw new RangeError(`${label}outlineWidth must be finite and at least 0, got ${outlineWidth}`);
  }
  return outline === undefined ? 0 : outlineWidth;
}

/** Writes the colour as 0xRRGGBB, its opacity, and the width. It returns false, and writes nothing, if no line would show. */
export function writeOutline(options: OutlineOptions, out: Float32Array, at: number, label = ''): boolean {
  const width = outlineWidthOf(options, label);
  const color = options.outline as Color;
  if (width === 0 || opacityOf(color) === 0) return false;
  out[at] = rgbOf(color);
  out[at + 1] = opacityOf(color);
  out[at + 2] = width;
  return true;
}
