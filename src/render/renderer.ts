/** Owns a canvas's WebGL2 context. A frame is `begin`, any draws of layers and `shapes`, and `end`. */
import { Batch } from './batch.ts';
import { Camera } from './camera.ts';
import { type AnyCanvas, CanvasSize } from './canvas-size.ts';
import { type Color, rgbOf } from './color.ts';
import { RenderCore } from './core.ts';
import { Device } from './device.ts';
import type { FeedName } from './feed.ts';
import { Layer, type LayerOptions } from './layer.ts';
import { LinkLayer, type LinkLayerOptions } from './link-layer.ts';
import { RigidLayer, type RigidLayerOptions } from './rigid-layer.ts';
import { BOX } from './shapes.ts';
import { SOFTWARE_NAMES } from './software/strategy.ts';
import type { CustomShape } from './style.ts';

export interface RendererOptions {
  /** Default: 'batched' on a software rasteriser, and 'attributes' elsewhere. */
  feed?: FeedName;
  /** The most pixels to draw. A larger canvas is scaled up from this many. Default: those of a 4K screen. */
  maxPixels?: number;
  /** True lets the page show through, as far as the colours given to `begin` are transparent. */
  transparent?: boolean;
}

/** Figures of the last frame. The object is updated in place. */
export interface RenderStats {
  drawCalls: number;
  /** Some frames old, and undefined where the browser has no GPU timer. */
  gpuMs: number | undefined;
  /** The GPU or rasteriser, as the browser names it. */
  name: string;
  software: boolean;
  feed: FeedName;
  /** The renderer's `resolution` in that frame. */
  resolution: number;
}

/** An atlas's side, in texels: what every WebGL2 device allows, and the most, which with mipmaps is 358 MB. */
const MIN_ATLAS_SIDE = 2048;
const MAX_ATLAS_SIDE = 8192;

function openContext(canvas: AnyCanvas): WebGL2RenderingContext {
  if (typeof canvas?.getContext !== 'function') {
    throw new TypeError(`A renderer needs a canvas or an OffscreenCanvas, got ${canvas}`);
  }
  let cause = 'the browser lacks it, has it turned off, or gave this canvas another kind of context';
  const note = (event: Event): void => {
    cause = (event as WebGLContextEvent).statusMessage || cause;
  };
  canvas.addEventListener('webglcontextcreationerror', note);
  // The shaders smooth their own edges. Even an opaque canvas keeps an alpha channel, because emulating its
  // absence makes partial clears slow on SwiftShader.
  const gl = canvas.getContext('webgl2', {
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
  }) as WebGL2RenderingContext | null;
  canvas.removeEventListener('webglcontextcreationerror', note);
  if (!gl) throw new Error(`WebGL2 is not available: ${cause}`);
  return gl;
}

function nameOf(gl: WebGL2RenderingContext): string {
  const debug = gl.getExtension('WEBGL_debug_renderer_info');
  return gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? 'unknown';
}

export class Renderer<Canvas extends AnyCanvas = HTMLCanvasElement> {
  readonly canvas: Canvas;
  readonly camera: Camera;
  /** Immediate-mode primitives and sprites. */
  readonly shapes: Batch;
  readonly stats: RenderStats;
  private readonly gl: WebGL2RenderingContext;
  private readonly core: RenderCore;
  private readonly size: CanvasSize;
  private readonly transparent: boolean;
  private readonly listeners = new AbortController();

  constructor(canvas: Canvas, { feed, maxPixels = 3840 * 2160, transparent = false }: RendererOptions = {}) {
    if (feed !== undefined && feed !== 'attributes' && feed !== 'batched') {
      throw new RangeError(`feed must be "attributes" or "batched", got ${feed}`);
    }
    if (!(maxPixels >= 1)) throw new RangeError(`maxPixels must be at least 1, got ${maxPixels}`);
    this.canvas = canvas;
    this.size = new CanvasSize(canvas, maxPixels);
    this.transparent = transparent;
    this.gl = openContext(canvas);
    const name = nameOf(this.gl);
    const software = SOFTWARE_NAMES.test(name);
    this.stats = {
      drawCalls: 0,
      gpuMs: undefined,
      name,
      software,
      feed: feed ?? (software ? 'batched' : 'attributes'),
      resolution: 1,
    };
    this.camera = new Camera(canvas);
    this.camera.update(this.size.match());
    const atlasSide = Math.min(
      this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE) ?? MIN_ATLAS_SIDE,
      MAX_ATLAS_SIDE,
    );
    this.core = new RenderCore(this.camera, this.stats, atlasSide);
    // `setUp` links it, so a device that can't run the shaders throws here and not in the first frame.
    this.core.compileShapes(1 << BOX);
    this.shapes = new Batch(this.core);

    const { signal } = this.listeners;
    canvas.addEventListener('webglcontextlost', (event) => this.lose(event), { signal });
    canvas.addEventListener('webglcontextrestored', () => this.setUp(), { signal });
    try {
      this.setUp();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** The share of the full width and height that is drawn, from the next `begin`. The browser scales the picture up. */
  get resolution(): number {
    return this.size.resolution;
  }

  set resolution(share: number) {
    if (!(typeof share === 'number' && share > 0 && share <= 1)) {
      throw new RangeError(`resolution must be a number above 0 and at most 1, got ${share}`);
    }
    this.size.resolution = share;
  }

  createLayer(options: LayerOptions): Layer {
    return new Layer(this.core, this.shapes, options);
  }

  createLinkLayer(options: LinkLayerOptions): LinkLayer {
    return new LinkLayer(this.core, this.shapes, options);
  }

  createRigidLayer(options?: RigidLayerOptions): RigidLayer {
    return new RigidLayer(this.core, this.shapes, options);
  }

  /** Compiles a shape now, and throws if its GLSL is wrong. Otherwise that happens at its first use. */
  registerShape(shape: CustomShape): CustomShape {
    this.core.shapes.idOf(shape);
    return shape;
  }

  /** Gives the canvas's size, in CSS pixels, where it can't be measured: on an OffscreenCanvas. */
  resize(width: number, height: number, pixelRatio = 1): void {
    this.size.give(width, height, pixelRatio);
    this.camera.update(this.size.match());
  }

  /** Starts a frame. `bars` colours what lies outside a clipped camera's rectangle. */
  begin(background: Color, bars: Color = background): void {
    if (this.listeners.signal.aborted) throw new Error('This renderer has been disposed');
    const { gl, canvas, camera } = this;
    const { device } = this.core;
    this.shapes.beginFrame();
    camera.update(this.size.match());
    this.stats.resolution = this.size.resolution;
    if (!device) return;
    device.drawCalls = 0;
    device.tiles.nextFrame();
    device.timer.begin();
    device.uniforms.u_pixelToClip[0] = 2 / canvas.width;
    device.uniforms.u_pixelToClip[1] = -2 / canvas.height;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    const { bounds } = camera;
    device.fill(this.clearColor(bars), 0, 0, canvas.width, canvas.height);
    if (bars !== background)
      device.fill(this.clearColor(background), bounds[0], bounds[1], bounds[2], bounds[3]);
    device.clip(bounds[0], bounds[1], bounds[2], bounds[3]);
  }

  end(): void {
    const { device } = this.core;
    this.shapes.flush();
    device?.timer.end();
    this.stats.drawCalls = device?.drawCalls ?? 0;
    this.stats.gpuMs = device?.timer.ms;
  }

  /** Frees every GL object and listener. The canvas can take a new renderer. */
  dispose(): void {
    this.listeners.abort();
    this.core.device?.dispose();
    this.core.device = undefined;
  }

  private clearColor(color: Color): Color {
    return this.transparent ? color : rgbOf(color);
  }

  private setUp(): void {
    if (!this.gl.isContextLost()) this.core.useDevice(new Device(this.gl, this.stats.feed));
  }

  private lose(event: Event): void {
    // Without this, the browser never gives the context back.
    event.preventDefault();
    this.core.device = undefined;
  }
}
