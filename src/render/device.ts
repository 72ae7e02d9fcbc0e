/**
 * Every GL object of a renderer: programs, the feed's storage, the style table, atlases, meshes, tile maps, liquids' fields and the timer.
 * Layers and the batch own none, so a restored context needs only a new device.
 */
import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import common from '../../shaders/common.glsl?raw';
import quad from '../../shaders/quad.glsl?raw';
import type { Atlas } from './atlas.ts';
import { ATLAS_UNIT, AtlasTexture } from './atlas-texture.ts';
import { AttributeFeed } from './attribute-feed.ts';
import type { Camera } from './camera.ts';
import { type Color, writeColor } from './color.ts';
import type { Column, ColumnSet, Feed, FeedName } from './feed.ts';
import { GpuTimer } from './gpu-timer.ts';
import { FIELD_UNIT, LiquidField } from './liquid-field.ts';
import { MESH_UNIT, MeshTexture } from './mesh-texture.ts';
import type { RigidMesh } from './rigid-mesh.ts';
import { BatchedFeed } from './software/batched-feed.ts';
import { PointFeed } from './software/point-feed.ts';
import { SHEET_UNIT, SheetTexture } from './software/sheet-texture.ts';
import { DOT_REACH, GLOW_REACH } from './style.ts';
import { TILES_UNIT } from './tiles/page.ts';
import { TilePages } from './tiles/pages.ts';

/** A program's recipe. Its owner keeps it, and the device compiles it when it is first used. */
export interface Variant {
  readonly columns: readonly Column[];
  readonly vertex: string;
  readonly fragment: string;
  /** True draws each row as one point sprite, in place of a quad. */
  readonly points?: boolean;
}

/** The texture unit of each sampler that a feed doesn't own. */
const SAMPLERS = {
  u_atlas: ATLAS_UNIT,
  u_colors: FIELD_UNIT,
  u_traits: FIELD_UNIT + 1,
  u_mesh: MESH_UNIT,
  u_sheet: SHEET_UNIT,
  u_tiles: TILES_UNIT,
};

/** Outlines have a block of their own, because the styles fill the 16 KB that every device allows one. */
const BLOCKS = ['Styles', 'Outlines'];

export class Device {
  drawCalls = 0;
  readonly timer: GpuTimer;
  readonly tiles: TilePages;
  /** Set for every draw. The shaders that declare them give their meaning. */
  readonly uniforms = {
    u_pixelToClip: new Float32Array(2),
    u_anchor: new Float32Array(4),
    u_frame: new Float32Array(4),
    u_rewind: new Float32Array(2),
    u_hasColor: new Float32Array(1),
    u_texel: new Float32Array(2),
    u_liquid: new Float32Array(3),
    u_field: new Float32Array(2),
    u_map: new Float32Array(20),
  };
  private readonly gl: WebGL2RenderingContext;
  private readonly feed: Feed;
  private pointFeed: Feed | undefined;
  private sheet: SheetTexture | undefined;
  /** The uniform blocks, by their binding points. */
  private readonly blocks: WebGLBuffer[];
  private readonly rgba = new Float32Array(4);
  private readonly programs = new Map<Variant, ProgramInfo>();
  private readonly textures = new Map<Atlas | RigidMesh, AtlasTexture | MeshTexture>();
  private readonly fields = new Map<object, LiquidField>();

  constructor(gl: WebGL2RenderingContext, feed: FeedName) {
    this.gl = gl;
    this.feed = feed === 'batched' ? new BatchedFeed(gl) : new AttributeFeed(gl);
    this.timer = new GpuTimer(gl);
    this.tiles = new TilePages(gl);
    this.blocks = BLOCKS.map(() => gl.createBuffer());
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // A quad's flat varyings are the same at every corner. Taking them from the last, as GL does, costs
    // ANGLE a geometry shader on Direct3D, and rewritten indices on Metal.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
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
  fill(color: Color, left: number, top: number, right: number, bottom: number): void {
    const { gl, rgba } = this;
    this.clip(left, top, right, bottom);
    writeColor(color, rgba, 0);
    for (let channel = 0; channel < 3; channel++) rgba[channel] *= rgba[3];
    gl.clearBufferfv(gl.COLOR, 0, rgba);
  }

  /** Gives a layer's shaders the camera's scale, and the point that they measure from. */
  setView({ matrix, bounds }: Camera): void {
    const { u_anchor: anchor, u_frame: frame } = this.uniforms;
    for (let axis = 0; axis < 2; axis++) {
      anchor[axis] = (bounds[axis + 2] / 2 - matrix[axis + 4]) / matrix[0];
      // Read back after rounding to 32 bits, so that both halves name the very same point.
      anchor[axis + 2] = anchor[axis] * matrix[0] + matrix[axis + 4];
    }
    frame[0] = matrix[0];
  }

  setStyles(table: Float32Array, outlines?: Float32Array): void {
    this.setBlock(0, table);
    if (outlines) this.setBlock(1, outlines);
  }

  /** Later draws take their images from this atlas, if there is one. */
  useAtlas(atlas: Atlas | undefined): void {
    if (!atlas) return;
    const texture = this.textures.get(atlas) ?? new AtlasTexture(this.gl, atlas);
    this.textures.set(atlas, texture);
    texture.bind();
    for (let axis = 0; axis < 2; axis++) this.uniforms.u_texel[axis] = 1 / atlas.size[axis];
  }

  /** Later draws take their shapes from this mesh. */
  useMesh(mesh: RigidMesh): void {
    const texture = this.textures.get(mesh) ?? new MeshTexture(this.gl, mesh);
    this.textures.set(mesh, texture);
    texture.bind();
  }

  /** The next draw may read these premultiplied pixels. */
  useSheet(pixels: Uint8Array, width: number, height: number): void {
    this.sheet ??= new SheetTexture(this.gl);
    this.sheet.upload(pixels, width, height);
  }

  release(source: Atlas | RigidMesh | undefined): void {
    if (!source) return;
    this.textures.get(source)?.dispose();
    this.textures.delete(source);
  }

  /** Each owner has a field of its own, so that two liquids of different sizes don't remake one in turn. */
  fieldOf(owner: object): LiquidField {
    const field = this.fields.get(owner) ?? new LiquidField(this.gl);
    this.fields.set(owner, field);
    return field;
  }

  releaseField(owner: object): void {
    this.fields.get(owner)?.dispose();
    this.fields.delete(owner);
  }

  draw(variant: Variant, data: ColumnSet, count: number): void {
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
    for (const source of this.textures.keys()) this.release(source);
    for (const field of this.fields.values()) field.dispose();
    for (const block of this.blocks) gl.deleteBuffer(block);
    this.tiles.dispose();
    this.feed.dispose();
    this.pointFeed?.dispose();
    this.sheet?.dispose();
    this.timer.dispose();
  }

  private setBlock(binding: number, data: Float32Array): void {
    const { gl } = this;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, this.blocks[binding]);
    gl.bufferData(gl.UNIFORM_BUFFER, data, gl.STREAM_DRAW);
  }

  private feedOf(variant: Variant): Feed {
    if (!variant.points) return this.feed;
    this.pointFeed ??= new PointFeed(this.gl);
    return this.pointFeed;
  }

  private link(variant: Variant): ProgramInfo | undefined {
    const { gl } = this;
    if (gl.isContextLost()) return undefined;
    const head = `#version 300 es\n#define GLOW_REACH ${GLOW_REACH}\n#define DOT_REACH ${DOT_REACH}.0\n${common}`;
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
    gl.useProgram(info.program);
    for (const [name, unit] of Object.entries(SAMPLERS))
      gl.uniform1i(gl.getUniformLocation(info.program, name), unit);
    for (const [binding, name] of BLOCKS.entries()) {
      const index = gl.getUniformBlockIndex(info.program, name);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(info.program, index, binding);
    }
    this.programs.set(variant, info);
    return info;
  }
}
