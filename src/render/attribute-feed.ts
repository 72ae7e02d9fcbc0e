/**
 * Each column is a vertex attribute. GPUs get one quad an instance. Software rasterisers get small dots this
 * way too, as point sprites, which cost them one vertex and one primitive in place of four and two.
 */
import type { Column, ColumnData, Feed } from './feed.ts';

export class AttributeFeed implements Feed {
  private readonly gl: WebGL2RenderingContext;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly buffers: WebGLBuffer[] = [];
  private readonly points: boolean;

  constructor(gl: WebGL2RenderingContext, primitive: 'quads' | 'points') {
    this.points = primitive === 'points';
    this.gl = gl;
    this.vertexArray = gl.createVertexArray();
  }

  declare(columns: readonly Column[]): string {
    const inputs = columns.map(({ name, type }, slot) => `layout(location = ${slot}) in ${type} ${name};`);
    return `${inputs.join('\n')}
vec2 fetch() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }`;
  }

  draw(columns: readonly Column[], data: readonly ColumnData[], count: number): void {
    const { gl, buffers } = this;
    gl.bindVertexArray(this.vertexArray);
    for (let slot = 0; slot < columns.length; slot++) {
      const { type } = columns[slot];
      const size = type === 'vec4' ? 4 : 1;
      buffers[slot] ??= gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffers[slot]);
      // New storage each time, so that the upload never waits for a draw that still reads the old.
      gl.bufferData(gl.ARRAY_BUFFER, data[slot], gl.STREAM_DRAW, 0, count * size);
      if (type === 'uint') gl.vertexAttribIPointer(slot, size, gl.UNSIGNED_INT, 0, 0);
      else gl.vertexAttribPointer(slot, size, gl.FLOAT, false, 0, 0);
      gl.vertexAttribDivisor(slot, this.points ? 0 : 1);
      gl.enableVertexAttribArray(slot);
    }
    for (let slot = columns.length; slot < buffers.length; slot++) gl.disableVertexAttribArray(slot);
    if (this.points) gl.drawArrays(gl.POINTS, 0, count);
    else gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }

  dispose(): void {
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.gl.deleteVertexArray(this.vertexArray);
  }
}
