/** An atlas on the GPU: premultiplied before it is filtered, so that hidden colours leave no fringe. */
import type { Atlas } from './atlas.ts';

/** The batched feed's columns take the lower units. */
export const ATLAS_UNIT = 15;

export class AtlasTexture {
  private readonly gl: WebGL2RenderingContext;
  private readonly atlas: Atlas;
  private readonly texture: WebGLTexture;
  private area = 0;
  private uploaded = 0;

  constructor(gl: WebGL2RenderingContext, atlas: Atlas) {
    this.gl = gl;
    this.atlas = atlas;
    this.texture = gl.createTexture();
  }

  /** It also uploads the cells that are new. */
  bind(): void {
    const { gl } = this;
    const { cells, size } = this.atlas;
    gl.activeTexture(gl.TEXTURE0 + ATLAS_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (this.uploaded === cells.length) return;
    if (this.area !== size[0] * size[1]) {
      this.area = size[0] * size[1];
      this.uploaded = 0;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size[0], size[1], 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    }
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    const added = cells.slice(this.uploaded);
    for (const { frame, pixels } of added) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, frame[0], frame[1], gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    }
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    // New storage can't be read until it has mipmaps, even if no cell needs them.
    if (this.uploaded === 0 || added.some((cell) => cell.mipmapped)) gl.generateMipmap(gl.TEXTURE_2D);
    this.uploaded = cells.length;
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }
}
