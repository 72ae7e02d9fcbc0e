/** Puts the renderer, and a few tools for looking at its pixels, on `window`. */
import { World } from '../../../src/physics/index.ts';
import * as render from '../../../src/render/index.ts';
import { LiquidCover } from '../../../src/render/liquid-cover.ts';
import { rigids } from './rigids.ts';

const GPU = 'ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 Direct3D11 vs_5_0 ps_5_0, D3D11)';

function addCanvas(css = 'width: 200px; height: 200px') {
  const canvas = document.createElement('canvas');
  canvas.style.cssText = `display: block; ${css}`;
  document.body.replaceChildren(canvas);
  return canvas;
}

/** `path` is a feed of the software strategy, or 'gpu', for which the context claims to be a graphics card. */
function rendererOn(path, options = {}, canvas = addCanvas()) {
  if (path !== 'gpu') return new render.Renderer(canvas, { feed: path, ...options });
  const getContext = canvas.getContext.bind(canvas);
  canvas.getContext = (...args) => {
    const gl = getContext(...args);
    const { UNMASKED_RENDERER_WEBGL } = gl.getExtension('WEBGL_debug_renderer_info') ?? {};
    const { getParameter } = WebGL2RenderingContext.prototype;
    gl.getParameter = (name) => (name === UNMASKED_RENDERER_WEBGL ? GPU : getParameter.call(gl, name));
    return gl;
  };
  return new render.Renderer(canvas, options);
}

/** A canvas of `width` by `height` pixels, each of the `[r, g, b, a]` that `colorAt(x, y)` gives. */
function paintImage(width, height, colorAt) {
  const pixels = Array.from({ length: width * height }, (_, i) => colorAt(i % width, Math.floor(i / width)));
  const canvas = new OffscreenCanvas(width, height);
  const data = Uint8ClampedArray.from(pixels.flatMap(([r, g, b, a = 255]) => [r, g, b, a]));
  canvas.getContext('2d').putImageData(new ImageData(data, width), 0, 0);
  return canvas;
}

/** Layer arrays from rows of `[x, y, radius, look]`. */
function bodies(rows, capacity = rows.length) {
  const column = (Kind, index) => Kind.from({ length: capacity }, (_, i) => rows[i]?.[index] ?? 0);
  const [x, y, radius] = [0, 1, 2].map((index) => column(Float32Array, index));
  return { count: rows.length, x, y, radius, look: column(Uint32Array, 3) };
}

/** Link arrays from rows of `[ax, ay, bx, by, look, strain]`. */
function links(rows) {
  return {
    count: rows.length,
    ends: Float32Array.from(rows.flatMap((row) => row.slice(0, 4))),
    look: Uint32Array.from(rows, (row) => row[4] ?? 0),
    strain: Float32Array.from(rows, (row) => row[5] ?? 0),
  };
}

/** Rows for `bodies` that fill a rectangle as a liquid at rest does: two radii apart, and a little out of line. */
function pool(left, top, width, height, radius, look = 0) {
  const across = width / (2 * radius);
  const jitter = (i, step) => (((i * step) % 1) - 0.5) * 0.8 * radius;
  return Array.from({ length: (across * height) / (2 * radius) }, (_, i) => [
    left + (2 * (i % across) + 1) * radius + jitter(i, 0.7548777),
    top + (2 * Math.floor(i / across) + 1) * radius + jitter(i, 0.5698403),
    radius,
    look,
  ]);
}

/** A hand-made tile map, whose tile is solid where `isSolid(column, row)`. */
function tiles(columns, rows, isSolid, options) {
  const solid = new Uint8Array(columns * rows).map((_, i) => isSolid(i % columns, Math.floor(i / columns)));
  return { shape: 'tiles', x: 0, y: 0, size: 1, columns, solid, ...options };
}

/** Draws one frame and reads it back. */
function frame(renderer, draw, background = 0x000000, bars = background) {
  renderer.begin(background, bars);
  draw(renderer.shapes);
  renderer.end();
  const { width, height } = renderer.canvas;
  const gl = renderer.canvas.getContext('webgl2');
  const data = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  const error = gl.getError();
  if (error) throw new Error(`GL error ${error}`);
  let [total, sumX, sumY] = [0, 0, 0];
  for (let i = 0; i < width * height; i++) {
    const red = data[4 * i];
    total += red;
    sumX += red * ((i % width) + 0.5);
    sumY += red * (height - Math.floor(i / width) - 0.5);
  }
  return {
    data,
    /** The area of red, in pixels, and its centre. */
    area: total / 255,
    centreX: sumX / total,
    centreY: sumY / total,
    at: (x, y) => [...data.subarray(((height - 1 - y) * width + x) * 4).subarray(0, 3)],
    alphaAt: (x, y) => data[((height - 1 - y) * width + x) * 4 + 3],
    distanceTo: (other) =>
      data.reduce((most, value, i) => Math.max(most, Math.abs(value - other.data[i])), 0),
  };
}

const STYLES = [
  { shape: 'shell', color: '#35d873', spin: 2 },
  { shape: 'shell', color: '#ff5a5f', param: 1 },
  { shape: 'star', color: '#ffc93c', glow: 1, additive: true },
  { shape: 'mushroom', color: '#a779ff' },
  { shape: 'disc', color: '#5ab4ff' },
];

/** Returns a function that draws some of everything, with bodies scattered past every edge. */
function sampler(renderer, count, radius) {
  const layer = renderer.createLayer({ styles: STYLES });
  const scatter = (i, step) => ((i * step) % 1) * 220 - 10;
  const row = (_, i) => [scatter(i, 0.7548777), scatter(i, 0.5698403), radius, render.packLook(i % 5, i)];
  const arrays = bodies(Array.from({ length: count }, row));
  return (shapes) => {
    shapes.rect(0, 0, 200, 200, '#0b1020', { bottom: '#1a2450' });
    layer.draw({ ...arrays, previousX: arrays.y, previousY: arrays.x }, 0.99, 3);
    shapes.pie(50, 50, 30, 1, 4, '#fff8');
    shapes.sprite(STYLES[3], 150, 150, 30, 1);
  };
}

/** Counts the values of columns that reach WebGL, through any feed. */
function countUploads(renderer) {
  const gl = renderer.canvas.getContext('webgl2');
  const uploads = { values: 0 };
  const { bufferData, bufferSubData, texSubImage2D } = gl;
  gl.bufferData = (...args) => {
    if (args[0] === gl.ARRAY_BUFFER) uploads.values += args[4] || args[1].length || 0;
    bufferData.apply(gl, args);
  };
  gl.bufferSubData = (...args) => {
    uploads.values += args[4] || args[2].length;
    bufferSubData.apply(gl, args);
  };
  gl.texSubImage2D = (...args) => {
    uploads.values += args[4] * args[5];
    texSubImage2D.apply(gl, args);
  };
  return uploads;
}

/** A list that gains the arguments of each call of this WebGL function. */
function callsTo(renderer, name) {
  const gl = renderer.canvas.getContext('webgl2');
  const call = gl[name].bind(gl);
  const calls = [];
  gl[name] = (...args) => {
    calls.push(args);
    return call(...args);
  };
  return calls;
}

/** Loses the context, runs `action` before and after the browser says so, and waits for the context to return. */
async function whileLost(canvas, action) {
  const switcher = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  // The timeout lets the event finish, since only then may the context be restored.
  const next = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
  switcher.loseContext();
  action();
  await next('webglcontextlost');
  action();
  switcher.restoreContext();
  await next('webglcontextrestored');
}

const startWorker = () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

function messageOf(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    return error.message;
  }
}

Object.assign(window, render, {
  LiquidCover,
  World,
  addCanvas,
  bodies,
  callsTo,
  countUploads,
  frame,
  links,
  messageOf,
  paintImage,
  pool,
  rendererOn,
  rigids,
  sampler,
  tiles,
  whileLost,
  startWorker,
});
