/** Where things are on Viewfinder's field. The rules judge presses by it, and the view draws by it. */

export const FIELD = { width: 640, height: 360 };

export const INNER_RADIUS = 24;
/** To the ring's outer edge. */
export const RING_RADIUS = 52;
export const RING_WIDTH = 5;
export const MARKERS = 12;
/** Their outline included. They sit on the middle of the ring's line, and stand out from it. */
export const MARKER_RADIUS = 5.5;
export const MARKER_ORBIT = RING_RADIUS - RING_WIDTH / 2;
/** From the target's centre to its farthest part. */
export const REACH = MARKER_ORBIT + MARKER_RADIUS;

export const PIE = { x: 42, y: 318, radius: 28 };

/** The log's margin, the height that it may fill, and the distance between its circles at first. */
const LOG_MARGIN = 8;
const LOG_HEIGHT = 112;
const LOG_PITCH = 14;
/** A full log shrinks by this factor, and so has room for half as many again. */
const LOG_SHRINK = 0.8;

export interface LogCircle {
  x: number;
  y: number;
  radius: number;
}

/** The distance between circles at which `count` of them fit. */
export function logPitch(count: number): number {
  let pitch = LOG_PITCH;
  while (perRow(pitch) * Math.floor(LOG_HEIGHT / pitch) < count) pitch *= LOG_SHRINK;
  return pitch;
}

/** Fills `out` with the circle of the press numbered `index`, from 0. */
export function placeInLog(index: number, pitch: number, out: LogCircle): LogCircle {
  const columns = perRow(pitch);
  out.x = LOG_MARGIN + ((index % columns) + 0.5) * pitch;
  out.y = LOG_MARGIN + (Math.floor(index / columns) + 0.5) * pitch;
  out.radius = pitch * 0.38;
  return out;
}

function perRow(pitch: number): number {
  return Math.floor((FIELD.width - 2 * LOG_MARGIN) / pitch);
}
