/** How a body or a single sprite looks: a shape, an image or text, and what they all share. */
import type { Color } from './color.ts';
import type { OutlineOptions } from './outline.ts';

export interface CustomShape {
  /** Names the shape in error messages. */
  readonly name: string;
  /** GLSL that defines `vec4 paint(Sprite s)`. See shaders/sdf.glsl for what it can use. */
  readonly glsl: string;
  /** How far the drawing extends from its centre, in radii. Default: 1. */
  readonly reach?: number;
}

/** In a layer, `'liquid'` bodies merge into one surface. */
export type Shape = 'disc' | 'shell' | 'star' | 'mushroom' | 'liquid' | CustomShape;

interface BaseStyle extends OutlineOptions {
  /** Radians a second, on average, on top of a body's own turning. Default: 0. */
  spin?: number;
  /** True keeps it from turning with its body in a layer. `spin` and the look's angle still apply. */
  upright?: boolean;
  /** Multiplies the radius. 0 hides the body. Default: 1. */
  scale?: number;
  /** The strength of a halo of `color`, from 0 to about 2. Default: 0. */
  glow?: number;
  /** True adds its light to what is behind, in place of covering it. */
  additive?: boolean;
}

/** A shape. `AnyStyle` also allows images and text. */
export interface Style extends BaseStyle {
  shape: Shape;
  color: Color;
  /** A shell's rim, a star's heart, a mushroom's spots. Default: cream. */
  accent?: Color;
  /** From 0 to 1. A shell's pattern (0 plain, 1 studded), a mushroom's wear, a liquid's lack of foam, or a custom shape's own. */
  param?: number;
}

/** An image, centred on the body, with its longer side across the body's diameter. */
export interface ImageStyle extends BaseStyle {
  /** A loaded image, an ImageBitmap, a canvas or a video. Its pixels are copied. */
  image: CanvasImageSource;
  /** The part to show: x, y, width and height, in the image's pixels. Default: all of it. */
  frame?: readonly number[];
  /** The pixels to keep along the longer side. Default: the frame's own. */
  resolution?: number;
  /** True keeps pixel art's squares sharp when it is drawn large. */
  pixelated?: boolean;
  /** Multiplies the pixels and their opacity. Default: white. */
  color?: Color;
}

/** One line of text or an emoji, fitted to the body as an image is. */
export interface TextStyle extends BaseStyle {
  text: string;
  /** A CSS font, whose size may be left out: 'bold Georgia, serif'. Default: the system's. */
  font?: string;
  /** The pixels along the longer side. Default: 256, or 512 for text over twice as wide as tall. */
  resolution?: number;
  /** Default: white, which leaves an emoji its own colours. */
  color?: Color;
}

export type PictureStyle = ImageStyle | TextStyle;
export type AnyStyle = Style | PictureStyle;

export const DEFAULT_ACCENT = 0xfff4d8;
export const NO_TINT = 0xffffff;
/** How far a halo extends, in radii. */
export const GLOW_REACH = 2.2;
/** A dot stands in for a tiny shape's body, and for legs or a tail out to this many radii. */
export const DOT_REACH = 2;

/** A style with a shape is a shape, whatever other fields it has. */
export function isPicture(style: AnyStyle): style is PictureStyle {
  return (style as Style).shape === undefined && ('image' in style || 'text' in style);
}

export function reachOf(shape: Shape): number {
  return typeof shape === 'string' ? 1 : (shape.reach ?? 1);
}
