/**
 * A software rasteriser takes most of a test's time, for frames that nobody looks at. With `paintOnRequest`, a page
 * does all of a frame's work but the last: its draws are dropped, until a test asks to see one.
 */
import { IS_FULL } from '../matrix.ts';

/** The whole matrix, and a run that saves screenshots, paint every frame. */
export const MAY_SKIP_FRAMES = !IS_FULL && !process.env.SCREENSHOTS;

/** Runs in the page. The only texture that is drawn to is the liquid's field, which each frame makes anew. */
export function paintOnRequest() {
  const { prototype } = WebGL2RenderingContext;
  window.painting = false;
  const draws = ['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced'];
  for (const name of [...draws, 'clear', 'clearBufferfv']) {
    const draw = prototype[name];
    prototype[name] = function (...given) {
      if (window.painting) draw.apply(this, given);
    };
  }
}

/** Runs `read(image, canvas, argument)` in the page, with the `ImageData` of the next frame of the canvas at `selector`. */
export function readFrame(page, selector, read, argument) {
  const paint = async (canvas) => {
    const wasPainting = window.painting;
    window.painting = true;
    // This runs after the page's own frame, and before the drawing buffer is cleared.
    await new Promise(requestAnimationFrame);
    window.painting = wasPainting;
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', {
      willReadFrequently: true,
    });
    pen.drawImage(canvas, 0, 0);
    return [pen.getImageData(0, 0, canvas.width, canvas.height), canvas];
  };
  const canvas = `document.querySelector(${JSON.stringify(selector)})`;
  return page.evaluate(
    `(${paint})(${canvas}).then((frame) => (${read})(...frame, ${JSON.stringify(argument)}))`,
  );
}
