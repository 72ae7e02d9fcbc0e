/**
 * Immediate-mode primitives and sprites, painted in the order of the calls. Lengths are in world units, and
 * angles are in radians, clockwise from +x.
 */
import { type Color, opacityOf } from './color.ts';
import type { RenderCore } from './core.ts';
import type { OutlineOptions } from './outline.ts';
import { QuadQueue } from './quad-queue.ts';
import { ARC, BOX, IMAGE, TRIANGLE } from './shapes.ts';
import {
  type AnyStyle,
  DEFAULT_ACCENT,
  GLOW_REACH,
  isPicture,
  NO_TINT,
  reachOf,
  type Style,
} from './style.ts';
import { type AnyTerrainPiece, type TerrainColors, TerrainPainter } from './terrain.ts';
import { type TextOptions, TextWriter } from './text.ts';

export interface RectOptions extends OutlineOptions {
  /** The radius of the corners. Default: 0. */
  radius?: number;
  /** The colour at the bottom edge, for a vertical gradient. */
  bottom?: Color;
  /** The outline's colour. But a number with no `outlineWidth` is a width: only a border that wide is drawn, in the rectangle's colour. */
  outline?: Color;
  /** Turns it about its centre. */
  angle?: number;
}

/** A border this wide, in pixels, fills any primitive. */
const SOLID = 1e9;

export class Batch {
  /** Multiplies the opacity of what is drawn next. Each frame starts at 1. */
  opacity = 1;
  /** The clock that turns spinning sprites and animates custom shapes. */
  seconds = 0;
  private readonly core: RenderCore;
  private readonly queue: QuadQueue;
  private readonly ground: TerrainPainter;
  private readonly writer: TextWriter;

  constructor(core: RenderCore) {
    this.core = core;
    this.queue = new QuadQueue(core);
    this.ground = new TerrainPainter(this, core);
    this.writer = new TextWriter(this.queue, core.camera);
  }

  disc(x: number, y: number, radius: number, color: Color, options?: OutlineOptions): void {
    this.place(x, y, radius, radius, 0);
    this.box(radius, 0, color, color, options);
  }

  /** `radius` is the outer one, and `width` goes inward from it. */
  ring(x: number, y: number, radius: number, width: number, color: Color, options?: OutlineOptions): void {
    if (!(width > 0)) return;
    this.place(x, y, radius, radius, 0);
    this.box(radius, width, color, color, options);
  }

  /** The part of a ring from `start` through `sweep` radians, which may be negative. */
  arc(
    x: number,
    y: number,
    radius: number,
    width: number,
    start: number,
    sweep: number,
    color: Color,
    options?: OutlineOptions,
  ): void {
    const half = Math.abs(sweep) / 2;
    if (!(half > 0 && width > 0)) return;
    if (half >= Math.PI) {
      this.ring(x, y, radius, width, color, options);
      return;
    }
    const { scale } = this.core.camera;
    const { form } = this.queue;
    this.place(x, y, radius, radius, start + sweep / 2);
    form[0] = Math.cos(half);
    form[1] = Math.sin(half);
    form[2] = radius * scale;
    form[3] = width < radius ? width * scale : SOLID;
    this.queue.push(ARC, color, color, options);
  }

  pie(
    x: number,
    y: number,
    radius: number,
    start: number,
    sweep: number,
    color: Color,
    options?: OutlineOptions,
  ): void {
    this.arc(x, y, radius, radius, start, sweep, color, options);
  }

  /** `x` and `y` are the top left corner. */
  rect(x: number, y: number, width: number, height: number, color: Color, options?: RectOptions): void {
    this.place(x + width / 2, y + height / 2, width / 2, height / 2, options?.angle ?? 0);
    const bottom = options?.bottom ?? color;
    const outline = options?.outline;
    const hollow = typeof outline === 'number' && options?.outlineWidth === undefined;
    const plain = !(options?.radius || options?.angle || (hollow ? outline : outline !== undefined));
    if (plain && this.core.strategy.paintRect?.(this.queue, color, bottom)) return;
    this.box(options?.radius ?? 0, hollow ? outline : 0, color, bottom, hollow ? undefined : options);
  }

  /** A line with round ends. */
  line(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    width: number,
    color: Color,
    options?: OutlineOptions,
  ): void {
    const dx = x2 - x1;
    const dy = y2 - y1;
    const length = Math.sqrt(dx * dx + dy * dy);
    this.place(x1 + dx / 2, y1 + dy / 2, (length + width) / 2, width / 2, Math.atan2(dy, dx));
    this.box(width / 2, 0, color, color, options);
  }

  /** One style, as a layer would draw it. `param` is added to the style's, and `flash` turns it white. */
  sprite(style: AnyStyle, x: number, y: number, radius: number, angle = 0, param = 0, flash = 0): void {
    const { queue } = this;
    const { pose, form } = queue;
    const shape = this.shapeOf(style);
    const glow = style.glow ?? 0;
    const size = radius * (style.scale ?? 1);
    const halo = glow > 0 ? GLOW_REACH : 0;
    const { frame } = queue;
    const across = isPicture(style) ? Math.min(frame[2] / frame[3], 1) : reachOf(style.shape);
    const down = shape === IMAGE ? Math.min(frame[3] / frame[2], 1) : across;
    const heading = angle + (style.spin ?? 0) * this.seconds;
    this.place(x, y, size * Math.max(across, halo), size * Math.max(down, halo), heading);
    pose[1] = form[0] = 1 / (size * this.core.camera.scale);
    pose[2] = glow;
    pose[3] = style.additive ? 1 : 0;
    form[1] = ((style as Style).param ?? 0) + param;
    form[2] = this.seconds;
    form[3] = flash;
    if (isPicture(style)) queue.push(shape, style.color ?? NO_TINT, 0, style);
    else queue.push(shape, style.color, style.accent ?? DEFAULT_ACCENT, style);
  }

  /** One line, never markup. `size` is the font's, and `x` and `y` are the left end of the baseline, unless the options move them. */
  text(text: string, x: number, y: number, size: number, color: Color, options?: TextOptions): void {
    this.place(x, y, size, size, options?.angle ?? 0);
    this.writer.write(text, color, options);
  }

  /** How wide `text` would draw it. */
  textWidth(text: string, size: number, font?: string): number {
    return size * this.queue.pictures.painter.emsOf(text, font);
  }

  /**
   * Readies the primitives, and sprites of these styles, so that their first frame isn't held up by a shader.
   * Call it while a game loads.
   */
  prepare(styles: readonly AnyStyle[] = []): void {
    let mask = (1 << BOX) | (1 << ARC) | (1 << TRIANGLE);
    for (const style of styles) mask |= 1 << this.shapeOf(style);
    this.queue.prepare(
      mask,
      styles.some(({ outline }) => outline !== undefined),
    );
  }

  /** Solid ground, such as `world.terrain`. Pieces that overlap merge under one edge. `alpha` is as for a layer. */
  terrain(pieces: readonly AnyTerrainPiece[], colors: TerrainColors, alpha = 1): void {
    this.ground.draw(pieces, colors, alpha);
  }

  /**
   * Side k runs from corner k to the next. One whose bit is in `sharedSides` isn't smoothed, so it leaves no seam.
   * @internal
   */
  triangle(corners: Float64Array, sharedSides: number, color: Color): void {
    // The quad stands on the longest side, so that the third corner lies within its width.
    let base = 0;
    let length = 0;
    for (let side = 0; side < 3; side++) {
      const next = (2 * side + 2) % 6;
      const each = Math.sqrt(
        (corners[next] - corners[2 * side]) ** 2 + (corners[next + 1] - corners[2 * side + 1]) ** 2,
      );
      if (each > length) base = side;
      length = Math.max(each, length);
    }
    const [from, to, apex] = [2 * base, (2 * base + 2) % 6, (2 * base + 4) % 6];
    const cos = (corners[to] - corners[from]) / length;
    const sin = (corners[to + 1] - corners[from + 1]) / length;
    const along = (corners[apex] - corners[from]) * cos + (corners[apex + 1] - corners[from + 1]) * sin;
    const height = (corners[apex + 1] - corners[from + 1]) * cos - (corners[apex] - corners[from]) * sin;
    const x = (corners[from] + corners[to] - sin * height) / 2;
    const y = (corners[from + 1] + corners[to + 1] + cos * height) / 2;
    const { scale } = this.core.camera;
    const { form } = this.queue;
    this.place(x, y, length / 2, Math.abs(height) / 2, Math.atan2(sin, cos));
    form[0] = (length / 2) * scale;
    form[1] = (height / 2) * scale;
    form[2] = (along - length / 2) * scale;
    form[3] = ((sharedSides | (sharedSides << 3)) >> base) & 7;
    this.queue.push(TRIANGLE, color, color);
  }

  /** Draws what is waiting. Layers and `renderer.end` call it. */
  flush(): void {
    this.queue.flush();
  }

  /** @internal */
  beginFrame(): void {
    this.flush();
    this.opacity = 1;
    this.queue.pictures.nextFrame();
  }

  /** For a picture, it also sets the next quad's frame. */
  private shapeOf(style: AnyStyle): number {
    if (!isPicture(style)) return this.core.shapes.idOf(style.shape);
    this.queue.frame = this.queue.pictures.cellOf(style).frame;
    return IMAGE;
  }

  private place(x: number, y: number, halfWidth: number, halfHeight: number, angle: number): void {
    const { next, pose } = this.queue;
    next.x = x;
    next.y = y;
    next.halfWidth = halfWidth;
    next.halfHeight = halfHeight;
    next.opacity = this.opacity;
    pose[0] = angle;
    pose[1] = 1;
  }

  private box(corner: number, border: number, top: Color, bottom: Color, options?: OutlineOptions): void {
    const { next, pose, form } = this.queue;
    const { scale } = this.core.camera;
    const narrowest = Math.min(next.halfWidth, next.halfHeight);
    // A primitive thinner than a pixel is drawn a pixel wide and fainter, so that it doesn't shimmer.
    form[0] = Math.max(next.halfWidth * scale, 0.5);
    form[1] = Math.max(next.halfHeight * scale, 0.5);
    next.opacity *= (next.halfWidth * next.halfHeight * scale * scale) / (form[0] * form[1]);
    form[2] = Math.min(corner, narrowest) * scale;
    form[3] = border > 0 && border < narrowest ? border * scale : SOLID;
    pose[2] = opacityOf(bottom) * next.opacity;
    pose[3] = 0.5 / form[1];
    this.queue.push(BOX, top, bottom, options);
  }
}
