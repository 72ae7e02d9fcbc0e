export const WIDTH = 1280;
export const HEIGHT = 720;

export function addCanvas(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  canvas.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px; display: block`;
  return document.body.appendChild(canvas);
}

/** Reading pixels back makes the call wait until everything before it has been drawn. */
export function readPixels(canvas: HTMLCanvasElement, width = 1, height = 1): Uint8Array {
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  if (!gl) throw new Error('This canvas has no WebGL context.');
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}
