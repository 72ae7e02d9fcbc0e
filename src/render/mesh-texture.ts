/** A rigid layer's mesh on the GPU. */
import { MESH_ROW, type RigidMesh } from './rigid-mesh.ts';

/** Between the batched feed's columns and a liquid's field. */
export const MESH_UNIT = 12;

export class MeshTexture {
  private readonly gl: WebGL2RenderingContext;
  private readonly mesh: RigidMesh;
  private readonly texture: WebGLTexture;
  private revision = 0;

  constructor(gl: WebGL2RenderingContext, mesh: RigidMesh) {
    this.gl = gl;
    this.mesh = mesh;
    this.texture = gl.createTexture();
  }

  /** It also uploads the mesh if that has changed. */
  bind(): void {
    const { gl, mesh } = this;
    gl.activeTexture(gl.TEXTURE0 + MESH_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (this.revision === mesh.revision) return;
    this.revision = mesh.revision;
    const rows = Math.ceil(mesh.texelCount / MESH_ROW);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, MESH_ROW, rows, 0, gl.RGBA, gl.FLOAT, mesh.texels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }
}
