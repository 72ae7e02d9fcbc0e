/** Paints a line of text in white, at the very size at which it will be shown, so that a texel is a pixel. It needs no DOM. */
import { type Pen, setFont } from './font.ts';
import type { Picture } from './picture.ts';
import { powerOfTwoFrom } from './power-of-two.ts';

/** Sizes are whole numbers of these steps a pixel, so that a slow zoom doesn't paint every label in every frame. */
export const STEPS = 4;

/** What tells a label from others of the same text. */
export interface Lettering {
  font: string | undefined;
  /** In steps. */
  size: number;
  /** How far the letters are swollen, in steps. */
  halo: number;
}

/** Its lengths are in texels. */
export interface Label extends Picture, Readonly<Lettering> {
  /** Texels a pixel: 1, unless the text is too large for that. */
  readonly density: number;
  /** Where the baseline starts in the picture. Both are whole numbers. */
  readonly originX: number;
  readonly originY: number;
  readonly advance: number;
  /** The font's, so that labels line up whatever their letters. */
  readonly ascent: number;
  readonly descent: number;
  readonly capHeight: number;
}

/** Clear texels round the ink. */
const MARGIN = 2;
/** A canvas of this many pixels has room for most labels. */
const USUAL_WIDTH = 512;
const USUAL_HEIGHT = 64;
/** The size at which widths are measured, in pixels. */
const EM = 100;
/** Widths remembered at once. */
const MAX_WIDTHS = 1024;

export class LabelPainter {
  private context: Pen | undefined;
  /** By font, then by text. */
  private readonly widths = new Map<string | undefined, Map<string, number>>();
  private widthCount = 0;

  paint(text: string, lettering: Lettering, maxSide: number, density = 1): Label {
    const { pen } = this;
    const size = (lettering.size / STEPS) * density;
    const halo = (lettering.halo / STEPS) * density;
    const font = setFont(pen, text, lettering.font, size, 'label');
    const ink = pen.measureText(text);
    const [left, top, right, bottom] = [
      ink.actualBoundingBoxLeft,
      ink.actualBoundingBoxAscent,
      ink.actualBoundingBoxRight,
      ink.actualBoundingBoxDescent,
    ].map((reach) => Math.ceil(reach + halo) + MARGIN);
    const [width, height] = [left + right, top + bottom];
    const excess = Math.max(width, height) / maxSide;
    if (excess > 1) return this.paint(text, lettering, maxSide, density / Math.ceil(excess));

    const [across, down] = [width, height].map(powerOfTwoFrom);
    // Sizing a canvas is slow, and resets its pen.
    if (across > pen.canvas.width || down > pen.canvas.height) {
      pen.canvas.width = Math.max(across, USUAL_WIDTH);
      pen.canvas.height = Math.max(down, USUAL_HEIGHT);
      pen.font = font;
    }
    pen.clearRect(0, 0, across, down);
    Object.assign(pen, {
      fillStyle: '#fff',
      strokeStyle: '#fff',
      lineJoin: 'round',
      lineWidth: 2 * halo,
    });
    if (halo > 0) pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
    return {
      ...lettering,
      width,
      height,
      pixels: pen.getImageData(0, 0, across, down),
      inkReach: Math.SQRT2,
      mipmapped: false,
      density,
      originX: left,
      originY: top,
      advance: ink.width,
      ascent: ink.fontBoundingBoxAscent,
      descent: ink.fontBoundingBoxDescent,
      capHeight: pen.measureText('H').actualBoundingBoxAscent,
    };
  }

  /** The text's width, in font sizes. */
  emsOf(text: string, font: string | undefined): number {
    const known = this.widths.get(font)?.get(text);
    if (known !== undefined) return known;
    setFont(this.pen, text, font, EM, 'label');
    const ems = this.pen.measureText(text).width / EM;
    if (++this.widthCount % MAX_WIDTHS === 0) this.widths.clear();
    this.widths.set(font, (this.widths.get(font) ?? new Map()).set(text, ems));
    return ems;
  }

  private get pen(): Pen {
    this.context ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }) as Pen;
    return this.context;
  }
}
