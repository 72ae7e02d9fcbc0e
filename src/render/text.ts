/** Lays a label out round its anchor, and queues it as a picture on whole pixels. */
import type { Camera } from './camera.ts';
import type { Color } from './color.ts';
import { type Label, type Lettering, STEPS } from './label.ts';
import { outlineWidthOf } from './outline.ts';
import type { QuadQueue } from './quad-queue.ts';
import { IMAGE } from './shapes.ts';

export interface TextOptions {
  /** A CSS font, whose size may be left out: 'bold Georgia, serif'. Default: the system's. */
  font?: string;
  /** The part of the text that lies at `x`. Default: 'left'. */
  align?: 'left' | 'center' | 'right';
  /** The part that lies at `y`. 'middle' is that of a capital. Default: 'alphabetic'. */
  baseline?: 'alphabetic' | 'top' | 'middle' | 'bottom';
  /** Turns it about `x` and `y`. */
  angle?: number;
  /** The colour of a line round the letters, and behind them. Default: none. */
  outline?: Color;
  /** In world units. Default: 1. */
  outlineWidth?: number;
}

const ALIGNS = ['left', 'center', 'right'];
const BASELINES = ['alphabetic', 'top', 'middle', 'bottom'];
const NO_OPTIONS: TextOptions = {};
/** Smaller text, in pixels, isn't drawn, and larger text is painted at the greater size and stretched. */
const MIN_SIZE = 1;
const MAX_SIZE = 256;
/** A generous width for one character, in font sizes, so that a label far out of view needn't be measured. */
const WIDEST = 4;

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new RangeError(`${name} must be one of ${choices.join(', ')}, got ${value}`);
}

/** From the anchor down to the baseline. */
function dropOf(label: Label, baseline: TextOptions['baseline']): number {
  if (baseline === 'top') return label.ascent;
  if (baseline === 'middle') return label.capHeight / 2;
  return baseline === 'bottom' ? -label.descent : 0;
}

export class TextWriter {
  private readonly queue: QuadQueue;
  private readonly camera: Camera;
  private readonly lettering: Lettering = { font: undefined, size: 0, halo: 0 };
  /** The anchor in canvas pixels, and how much the lettering is enlarged. NaN makes the fields doubles from the first. */
  private readonly anchor = { x: Number.NaN, y: Number.NaN, stretch: Number.NaN };

  constructor(queue: QuadQueue, camera: Camera) {
    this.queue = queue;
    this.camera = camera;
  }

  /** The queue's next quad holds the anchor, the angle and the opacity, and has the font's size as its half height. */
  write(text: string, color: Color, options: TextOptions = NO_OPTIONS): void {
    const { anchor, lettering } = this;
    const { next } = this.queue;
    const { matrix, bounds } = this.camera;
    if (typeof text !== 'string') throw new TypeError(`text must be a string, got ${text}`);
    if (!(Number.isFinite(next.halfHeight) && next.halfHeight >= 0)) {
      throw new RangeError(`The text's size must be finite and at least 0, got ${next.halfHeight}`);
    }
    checkChoice('align', options.align ?? 'left', ALIGNS);
    checkChoice('baseline', options.baseline ?? 'alphabetic', BASELINES);
    const size = next.halfHeight * matrix[0];
    const halo = Math.min(outlineWidthOf(options) * matrix[0], size);
    const x = next.x * matrix[0] + matrix[4];
    const y = next.y * matrix[0] + matrix[5];
    const across = size * WIDEST * text.length;
    const down = options.angle ? across : size * WIDEST;
    const inView =
      x + across > bounds[0] && x - across < bounds[2] && y + down > bounds[1] && y - down < bounds[3];
    if (!(inView && size >= MIN_SIZE && text !== '')) return;

    anchor.x = x;
    anchor.y = y;
    anchor.stretch = Math.max(size / MAX_SIZE, 1);
    lettering.font = options.font;
    lettering.size = Math.round((size / anchor.stretch) * STEPS);
    lettering.halo = Math.ceil((halo / anchor.stretch) * STEPS);
    if (halo > 0) this.push(text, options.outline as Color, options);
    lettering.halo = 0;
    this.push(text, color, options);
  }

  private push(text: string, color: Color, { align = 'left', baseline, angle = 0 }: TextOptions): void {
    const { queue, anchor } = this;
    const { next, pose, form } = queue;
    const { matrix } = this.camera;
    const label = queue.pictures.labelOf(text, this.lettering);
    const texel = anchor.stretch / label.density;
    const cos = Math.cos(angle) * texel;
    const sin = Math.sin(angle) * texel;
    const along = (-label.advance * ALIGNS.indexOf(align)) / 2;
    const drop = dropOf(label, baseline);
    // The baseline starts on a pixel's corner, so that upright text isn't blurred.
    const x = Math.round(anchor.x + along * cos - drop * sin);
    const y = Math.round(anchor.y + along * sin + drop * cos);
    const middleX = label.width / 2 - label.originX;
    const middleY = label.height / 2 - label.originY;
    next.x = (x + middleX * cos - middleY * sin - matrix[4]) / matrix[0];
    next.y = (y + middleX * sin + middleY * cos - matrix[5]) / matrix[0];
    next.halfWidth = (label.width * texel) / 2 / matrix[0];
    next.halfHeight = (label.height * texel) / 2 / matrix[0];
    pose[1] = form[0] = 2 / (Math.max(label.width, label.height) * texel);
    pose[2] = pose[3] = form[3] = 0;
    queue.frame = label.frame;
    queue.push(IMAGE, color, 0);
  }
}
