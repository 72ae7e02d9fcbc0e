/** Owns a canvas's WebGL2 context. A frame is `begin`, any draws of layers and `shapes`, and `end`. */
import { Batch } from './batch.ts';
import { Camera } from './camera.ts';
import { matchCanvasSize } from './canvas-size.ts';
import { type Color, rgbOf } from './color.ts';
import { Device } from './device.ts';
import type { FeedName } from './feed.ts';
import { Layer, type LayerOptions } from './layer.ts';
import { BOX, type CustomShape } from './shapes.ts';
import { Stage } from './stage.ts';

export interface RendererOptions {
  /** Default: 'batched' on a software rasteriser, and 'attributes' elsewhere. */
  feed?: FeedName;
  /** The most pixels to draw. A larger canvas is scaled up from this many. Default: those of a 4K screen. */
  maxPixels?: number;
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
}

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

function openContext(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  let cause = 'the browser lacks it, has it turned off, or gave this canvas another kind of context';
  const note = (event: Event): void => {
    cause = (event as WebGLContextEvent).statusMessage || cause;
  };
  canvas.addEventListener('webglcontextcreationerror', note);
  // The shaders smooth their own edges. The canvas keeps an alpha channel, always 1, because emulating its
  // absence makes partial clears slow on SwiftShader.
  const gl = canvas.getContext('webgl2', {
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
  });
  canvas.removeEventListener('webglcontextcreationerror', note);
  if (!gl) throw new Error(`WebGL2 is not available: ${cause}`);
  return gl;
}

function nameOf(gl: WebGL2RenderingContext): string {
  const debug = gl.getExtension('WEBGL_debug_renderer_info');
  return gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? 'unknown';
}

export class Renderer {
  readonly canvas: HTMLCanvasElement;
  readonly camera: Camera;
  /** Immediate-mode figures and sprites. */
  readonly shapes: Batch;
  readonly stats: RenderStats;
  private readonly gl: WebGL2RenderingContext;
  private readonly stage: Stage;
  private readonly maxPixels: number;
  private readonly listeners = new AbortController();

  constructor(canvas: HTMLCanvasElement, { feed, maxPixels = 3840 * 2160 }: RendererOptions = {}) {
    if (feed !== undefined && feed !== 'attributes' && feed !== 'batched') {
      throw new RangeError(`feed must be "attributes" or "batched", got ${feed}`);
    }
    if (!(maxPixels >= 1)) throw new RangeError(`maxPixels must be at least 1, got ${maxPixels}`);
    this.canvas = canvas;
    this.maxPixels = maxPixels;
    this.gl = openContext(canvas);
    const name = nameOf(this.gl);
    const software = SOFTWARE.test(name);
    this.stats = {
      drawCalls: 0,
      gpuMs: undefined,
      name,
      software,
      feed: feed ?? (software ? 'batched' : 'attributes'),
    };
    this.camera = new Camera(canvas);
    this.camera.update(matchCanvasSize(canvas, maxPixels));
    this.stage = new Stage(this.camera, software);
    this.shapes = new Batch(this.stage);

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

  createLayer(options: LayerOptions): Layer {
    return new Layer(this.stage, this.shapes, options);
  }

  /** Compiles a shape now, and throws if its GLSL is wrong. Otherwise that happens at its first use. */
  registerShape(shape: CustomShape): CustomShape {
    this.stage.shapes.idOf(shape);
    return shape;
  }

  /** Starts a frame. `bars` colours what lies outside a clipped camera's rectangle. */
  begin(background: Color, bars: Color = background): void {
    if (this.listeners.signal.aborted) throw new Error('This renderer has been disposed');
    const { gl, canvas, camera } = this;
    const { device } = this.stage;
    this.shapes.flush();
    this.shapes.opacity = 1;
    camera.update(matchCanvasSize(canvas, this.maxPixels));
    if (!device) return;
    device.drawCalls = 0;
    device.timer.begin();
    device.uniforms.u_pixelToClip[0] = 2 / canvas.width;
    device.uniforms.u_pixelToClip[1] = -2 / canvas.height;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    const { bounds } = camera;
    device.fill(rgbOf(bars), 0, 0, canvas.width, canvas.height);
    if (bars !== background) device.fill(rgbOf(background), bounds[0], bounds[1], bounds[2], bounds[3]);
    device.clip(bounds[0], bounds[1], bounds[2], bounds[3]);
  }

  end(): void {
    const { device } = this.stage;
    this.shapes.flush();
    device?.timer.end();
    this.stats.drawCalls = device?.drawCalls ?? 0;
    this.stats.gpuMs = device?.timer.ms;
  }

  /** Frees every GL object and listener. The canvas can take a new renderer. */
  dispose(): void {
    this.listeners.abort();
    this.stage.device?.dispose();
    this.stage.device = undefined;
  }

  private setUp(): void {
    if (this.gl.isContextLost()) return;
    this.stage.device = new Device(this.gl, this.stats.feed);
    this.stage.check(1 << BOX);
  }

  private lose(event: Event): void {
    // Without this, the browser never gives the context back.
    event.preventDefault();
    this.stage.device = undefined;
  }
}
