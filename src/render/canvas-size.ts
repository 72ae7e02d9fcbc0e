/** Keeps a canvas's pixels in step with its size on the page. */

/** The longest side that every WebGL2 device in use can draw to. */
const MAX_SIDE = 4096;

/** Resizes the drawing buffer if needed, and returns its pixels to one CSS pixel. */
export function matchCanvasSize(canvas: HTMLCanvasElement, maxPixels: number): number {
  const { clientWidth, clientHeight } = canvas;
  // A hidden canvas keeps the size that it had.
  if (clientWidth === 0 || clientHeight === 0) return 1;
  const ratio = Math.min(
    devicePixelRatio,
    Math.sqrt(maxPixels / (clientWidth * clientHeight)),
    MAX_SIDE / Math.max(clientWidth, clientHeight),
  );
  const width = Math.max(Math.round(clientWidth * ratio), 1);
  const height = Math.max(Math.round(clientHeight * ratio), 1);
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
    // With no size in CSS, a canvas takes its buffer's, and would grow again each frame.
    if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
    if (canvas.clientHeight !== clientHeight) canvas.style.height = `${clientHeight}px`;
  }
  return ratio;
}
