/** Keeps a canvas's pixels in step with its size on the page. */

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

/** The longest side that every WebGL2 device in use can draw to. */
const MAX_SIDE = 4096;

export class CanvasSize {
  /** The share of the pixels along each side that are drawn. */
  resolution = 1;
  private readonly canvas: AnyCanvas;
  private readonly maxPixels: number;
  private given: { width: number; height: number; pixelRatio: number } | undefined;
  private ratio = 1;

  constructor(canvas: AnyCanvas, maxPixels: number) {
    this.canvas = canvas;
    this.maxPixels = maxPixels;
  }

  /** From now on the canvas is taken to have this size, in CSS pixels, and is no longer measured. */
  give(width: number, height: number, pixelRatio: number): void {
    if (!(width >= 0 && height >= 0 && pixelRatio > 0 && Number.isFinite(width + height + pixelRatio))) {
      throw new RangeError(
        `resize needs a width, a height and a pixel ratio above 0, got ${width}, ${height}, ${pixelRatio}`,
      );
    }
    this.given = { width, height, pixelRatio };
  }

  /** Resizes the drawing buffer if needed, and returns its pixels to one CSS pixel. */
  match(): number {
    const { canvas, given } = this;
    const element = given || !('clientWidth' in canvas) ? undefined : canvas;
    const cssWidth = given?.width ?? element?.clientWidth;
    const cssHeight = given?.height ?? element?.clientHeight;
    // A hidden canvas, and an OffscreenCanvas that was given no size, keep the size that they had.
    if (!cssWidth || !cssHeight) return this.ratio;
    const fullRatio = Math.min(
      given?.pixelRatio ?? devicePixelRatio,
      Math.sqrt(this.maxPixels / (cssWidth * cssHeight)),
      MAX_SIDE / Math.max(cssWidth, cssHeight),
    );
    this.ratio = fullRatio * this.resolution;
    const width = Math.max(Math.round(cssWidth * this.ratio), 1);
    const height = Math.max(Math.round(cssHeight * this.ratio), 1);
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
      // With no size in CSS, a canvas takes its buffer's, and would grow again each frame.
      if (element && element.clientWidth !== cssWidth) element.style.width = `${cssWidth}px`;
      if (element && element.clientHeight !== cssHeight) element.style.height = `${cssHeight}px`;
    }
    return this.ratio;
  }
}
