/** Colours as people write them, turned into numbers without garbage. */
import rgba from 'color-rgba';

/** `0xRRGGBB`, or a CSS colour: `'steelblue'`, `'#48b8'`, `'rgb(70 130 180 / 50%)'`, `'oklch(0.6 0.1 245)'`. */
export type Color = number | string;

interface Parsed {
  rgb: number;
  opacity: number;
}

/** Strings remembered at once. The bound keeps an animated colour from filling memory. */
const CACHE_SIZE = 4096;
const cache = /* @__PURE__ */ new Map<string, Parsed>();

/** A word, a hex code or one function. The parser alone would also take a list of numbers, or trailing text. */
const CSS_FORM = /^\s*(#?\w+|\w+\s*\([^()]*\))\s*$/;

function refuse(color: unknown): never {
  throw new RangeError(
    `A colour must be 0xRRGGBB or a CSS colour such as "#ffcc33" or "steelblue", got ${color === '' ? '""' : color}`,
  );
}

function parse(color: string): Parsed {
  const known = cache.get(color);
  if (known) return known;
  const channels = typeof color === 'string' && CSS_FORM.test(color) ? rgba(color) : [];
  if (channels.length !== 4) refuse(color);
  const [red, green, blue] = channels.map(Math.round);
  const parsed = { rgb: (red << 16) | (green << 8) | blue, opacity: channels[3] };
  if (cache.size === CACHE_SIZE) cache.clear();
  cache.set(color, parsed);
  return parsed;
}

export function rgbOf(color: Color): number {
  if (typeof color !== 'number') return parse(color).rgb;
  return (color & 0xffffff) === color ? color : refuse(color);
}

export function opacityOf(color: Color): number {
  return typeof color === 'number' ? 1 : parse(color).opacity;
}

/** Writes red, green, blue and opacity, each from 0 to 1. */
export function writeColor(color: Color, out: Float32Array, at: number): void {
  const rgb = rgbOf(color);
  out[at] = (rgb >> 16) / 255;
  out[at + 1] = ((rgb >> 8) & 255) / 255;
  out[at + 2] = (rgb & 255) / 255;
  out[at + 3] = opacityOf(color);
}

/**
 * An entry of a layer's `color` array: `0xRRGGBB`, with the transparency in the top byte, so that a plain number is opaque.
 * @param opacity From 0 to 1. It multiplies the colour's own.
 */
export function packColor(color: Color, opacity = 1): number {
  if (Number.isNaN(+opacity)) throw new RangeError(`opacity must be a number from 0 to 1, got ${opacity}`);
  const shown = Math.min(Math.max(opacity, 0), 1) * opacityOf(color);
  return ((Math.round(255 * (1 - shown)) << 24) | rgbOf(color)) >>> 0;
}

/** The steps from one colour to another in `mixRgb`. */
export const MIX_STEPS = 4096;

/** It takes a whole number of steps, because a call boxes each fraction that it passes. */
export function mixRgb(from: number, to: number, steps: number): number {
  const share = Math.min(Math.max(steps / MIX_STEPS, 0), 1);
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    mixed |= Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  }
  return mixed;
}

/** The colour `share` of the way from one to another, as `0xRRGGBB`. */
export function mixColors(from: Color, to: Color, share: number): number {
  return mixRgb(rgbOf(from), rgbOf(to), Math.round(share * MIX_STEPS));
}
