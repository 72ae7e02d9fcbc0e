/** Pixels that were painted in JavaScript, as a texture. See specks.ts. */

/** The batched feed's last column has it too, but no draw has both, and each binds its own. */
export const SHEET_UNIT = 10;

export class SheetTexture {
  private readonly gl: WebGL2RenderingContext;
  private readonly texture: WebGLTexture;
  private width = 0;
  private height = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.texture = gl.createTexture();
  }

  upload(pixels: Uint8Array, width: number, height: number): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + SHEET_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (width === this.width && height === this.height) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return;
    }
    this.width = width;
    this.height = height;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }
}
