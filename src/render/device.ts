/**
 * Every GL object of a renderer: programs, the feed's storage, the style table and the timer.
 * Layers and the batch own none, so a restored context needs only a new device.
 */
import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import common from '../../shaders/common.glsl?raw';
import quad from '../../shaders/quad.glsl?raw';
import { AttributeFeed } from './attribute-feed.ts';
import { BatchedFeed } from './batched-feed.ts';
import { writeColor } from './color.ts';
import type { Column, ColumnData, Feed, FeedName } from './feed.ts';
import { GpuTimer } from './gpu-timer.ts';
import { GLOW_REACH } from './shapes.ts';

/** A program's recipe. Its owner keeps it, and the device compiles it when it is first used. */
export interface Variant {
  readonly columns: readonly Column[];
  readonly vertex: string;
  readonly fragment: string;
  /** True draws each row as one point sprite, in place of a quad. */
  readonly points?: boolean;
}

export class Device {
  drawCalls = 0;
  readonly timer: GpuTimer;
  /** Set for every draw. shaders/body.glsl gives their meaning. */
  readonly uniforms = {
    u_pixelToClip: new Float32Array(2),
    u_anchor: new Float32Array(4),
    u_frame: new Float32Array(4),
    u_seconds: 0,
  };
  private readonly gl: WebGL2RenderingContext;
  private readonly feed: Feed;
  /** For point sprites. Only the batched feed has it: GPUs are as fast with quads. */
  readonly pointFeed: Feed | undefined;
  private readonly styles: WebGLBuffer;
  private readonly rgba = new Float32Array(4);
  private readonly programs = new Map<Variant, ProgramInfo>();

  constructor(gl: WebGL2RenderingContext, feed: FeedName) {
    this.gl = gl;
    this.feed = feed === 'batched' ? new BatchedFeed(gl) : new AttributeFeed(gl, 'quads');
    this.pointFeed = feed === 'batched' ? new AttributeFeed(gl, 'points') : undefined;
    this.timer = new GpuTimer(gl);
    this.styles = gl.createBuffer();
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * Returns undefined only while the context is lost.
   * @internal Its type would bring twgl's declarations, which don't pass a strict check, into users' builds.
   */
  compile(variant: Variant): ProgramInfo | undefined {
    return this.programs.get(variant) ?? this.link(variant);
  }

  /** Confines draws to a rectangle of canvas pixels. */
  clip(left: number, top: number, right: number, bottom: number): void {
    this.gl.scissor(left, this.gl.drawingBufferHeight - bottom, right - left, bottom - top);
  }

  /** Sets a rectangle of pixels without running a shader, and leaves draws confined to it. */
  fill(rgb: number, left: number, top: number, right: number, bottom: number): void {
    const { gl, rgba } = this;
    this.clip(left, top, right, bottom);
    writeColor(rgb, rgba, 0);
    gl.clearBufferfv(gl.COLOR, 0, rgba);
  }

  setStyles(table: Float32Array): void {
    const { gl } = this;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, this.styles);
    gl.bufferData(gl.UNIFORM_BUFFER, table, gl.STREAM_DRAW);
  }

  draw(variant: Variant, data: readonly ColumnData[], count: number): void {
    const info = count > 0 && this.compile(variant);
    if (!info) return;
    this.gl.useProgram(info.program);
    setUniforms(info, this.uniforms);
    this.feedOf(variant).draw(variant.columns, data, count, info.program);
    this.drawCalls++;
  }

  dispose(): void {
    const { gl } = this;
    gl.useProgram(null);
    for (const { program } of this.programs.values()) gl.deleteProgram(program);
    gl.deleteBuffer(this.styles);
    this.feed.dispose();
    this.pointFeed?.dispose();
    this.timer.dispose();
  }

  private feedOf(variant: Variant): Feed {
    return (variant.points && this.pointFeed) || this.feed;
  }

  private link(variant: Variant): ProgramInfo | undefined {
    const { gl } = this;
    if (gl.isContextLost()) return undefined;
    const head = `#version 300 es\n#define GLOW_REACH ${GLOW_REACH}\n${common}`;
    const vertex = [head, this.feedOf(variant).declare(variant.columns), quad, variant.vertex].join('\n');
    let log = '';
    const info: ProgramInfo | null = createProgramInfo(gl, [vertex, head + variant.fragment], (message) => {
      log += message;
    });
    if (gl.isContextLost()) return undefined;
    // twgl's log lists the whole source. The compiler's own lines are the readable part.
    if (!info)
      throw new Error(
        `A shader failed to compile: ${[...new Set(log.match(/ERROR: .*/g) ?? [log])].join(' ').slice(0, 400)}`,
      );
    for (const shader of gl.getAttachedShaders(info.program) ?? []) gl.deleteShader(shader);
    this.programs.set(variant, info);
    return info;
  }
}
