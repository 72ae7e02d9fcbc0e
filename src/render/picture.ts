/**
 * Copies an image or text into plain memory, which outlives a closed bitmap, a redrawn canvas and a lost
 * context. It needs no DOM. `label` names the style in errors.
 */
import { type Pen, setFont } from './font.ts';
import { powerOfTwoFrom } from './power-of-two.ts';
import type { ImageStyle, PictureStyle, TextStyle } from './style.ts';

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Its sides are powers of two. The picture lies at the top left, and its last column and row fill the rest. */
  readonly pixels: ImageData;
  /** From its middle to that of the furthest texel that shows, in halves of its longer side. */
  readonly inkReach: number;
  /** False if it is never drawn smaller than it is. */
  readonly mipmapped: boolean;
}

/** Something to paint, centred in a rectangle of its own units. */
interface Subject {
  width: number;
  height: number;
  /** The default. */
  resolution: number;
  paint(pen: Pen): void;
}

/** The size at which text is measured, in pixels. It is painted at whatever scale fits. */
const EM = 200;
/** Text counts as at least this wide, in ems, so that a small letter or a dot stays smaller than a capital. */
const CAP_HEIGHT = 0.72;
/** The share of its size that is left round text, for its smooth edge. */
const TEXT_MARGIN = 0.02;
const TEXT_RESOLUTION = 256;
/** Pixel art is enlarged by a whole factor to at least this, so that filtering blurs only its squares' rims. */
const PIXEL_ART_RESOLUTION = 128;
/** A video's `readyState` once it has a frame. */
const HAS_FRAME = 2;

function imageSubject({ image, frame, pixelated }: ImageStyle, label: string): Subject {
  const source = image as Partial<HTMLImageElement & HTMLVideoElement & VideoFrame> | undefined;
  const fullWidth = source?.naturalWidth ?? source?.videoWidth ?? source?.displayWidth ?? source?.width;
  const fullHeight = source?.naturalHeight ?? source?.videoHeight ?? source?.displayHeight ?? source?.height;
  if (typeof fullWidth !== 'number' || typeof fullHeight !== 'number') {
    throw new TypeError(`${label}.image must be an image, an ImageBitmap, a canvas or a video, got ${image}`);
  }
  if (
    source?.complete === false ||
    (source?.readyState ?? HAS_FRAME) < HAS_FRAME ||
    !(fullWidth * fullHeight > 0)
  ) {
    throw new Error(
      `${label}.image hasn't loaded, or is broken, closed or empty. Await image.decode() first`,
    );
  }
  const given = frame ?? [0, 0, fullWidth, fullHeight];
  const [x, y, width, height] = Array.from(given, Math.round);
  if (!(x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= fullWidth && y + height <= fullHeight)) {
    throw new RangeError(
      `${label}.frame must be [x, y, width, height] within ${fullWidth}×${fullHeight}, got ${JSON.stringify(frame)}`,
    );
  }
  const paint = (pen: Pen): void => {
    pen.imageSmoothingEnabled = !pixelated;
    if (frame) pen.drawImage(image, x, y, width, height, 0, 0, width, height);
    // An SVG with no size of its own has no pixels to cut a frame from.
    else pen.drawImage(image, 0, 0, width, height);
  };
  const side = Math.max(width, height);
  return {
    width,
    height,
    resolution: side * (pixelated ? Math.ceil(PIXEL_ART_RESOLUTION / side) : 1),
    paint,
  };
}

function textSubject({ text, font }: TextStyle, label: string, pen: Pen): Subject {
  const sized = setFont(pen, text, font, EM, label);
  const ink = pen.measureText(text);
  const inkWidth = ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight;
  const inkHeight = ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent;
  const margin = TEXT_MARGIN * Math.max(inkWidth, EM);
  const width = Math.max(inkWidth, CAP_HEIGHT * EM) + margin;
  const height = inkHeight + margin;
  const paint = (): void => {
    pen.font = sized;
    pen.fillStyle = '#fff';
    const x = (width - inkWidth) / 2 + ink.actualBoundingBoxLeft;
    pen.fillText(text, x, margin / 2 + ink.actualBoundingBoxAscent);
  };
  return { width, height, resolution: TEXT_RESOLUTION * (width > 2 * height ? 2 : 1), paint };
}

function inkReachOf(width: number, height: number, pixels: ImageData): number {
  const { data, width: stride } = pixels;
  let furthest = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * stride + x) + 3] === 0) continue;
      furthest = Math.max(furthest, (2 * x + 1 - width) ** 2 + (2 * y + 1 - height) ** 2);
    }
  }
  return Math.sqrt(furthest) / Math.max(width, height);
}

/** Mipmaps then average the picture's edge only with itself. */
function extendEdges({ width, height, pixels }: Picture): void {
  const texels = new Uint32Array(pixels.data.buffer);
  for (let row = 0, at = 0; row < pixels.height; row++, at += pixels.width) {
    if (row < height) texels.fill(texels[at + width - 1], at + width, at + pixels.width);
    else texels.copyWithin(at, at - pixels.width, at);
  }
}

export function readPicture(style: PictureStyle, label: string, maxSide: number): Picture {
  const canvas = new OffscreenCanvas(1, 1);
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as Pen;
  const subject = 'image' in style ? imageSubject(style, label) : textSubject(style, label, pen);
  const { resolution = subject.resolution } = style;
  if (!(resolution >= 1)) throw new RangeError(`${label}.resolution must be at least 1, got ${resolution}`);
  const scale = resolution / Math.max(subject.width, subject.height);
  const [width, height] = [subject.width, subject.height].map((side) => Math.round(side * scale) || 1);
  if (resolution > maxSide) {
    throw new RangeError(
      `${label} is too large: ${width}×${height} pixels, and the most is ${maxSide} a side. Give it a lower resolution`,
    );
  }
  canvas.width = powerOfTwoFrom(width);
  canvas.height = powerOfTwoFrom(height);
  pen.imageSmoothingQuality = 'high';
  pen.scale(width / subject.width, height / subject.height);
  try {
    subject.paint(pen);
    const pixels = pen.getImageData(0, 0, canvas.width, canvas.height);
    const picture = { width, height, pixels, inkReach: inkReachOf(width, height, pixels), mipmapped: true };
    extendEdges(picture);
    return picture;
  } catch (cause) {
    const { name, message } = cause as Error;
    const taint =
      "it is tainted by another origin. Load it with crossOrigin = 'anonymous', from a server that allows that";
    throw new Error(`${label}.image can't be read: ${name === 'SecurityError' ? taint : message}`, { cause });
  }
}
