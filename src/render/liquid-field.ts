/** The offscreen target of a liquid's spots: two 8-bit textures, each a small copy of the whole canvas. */

/** The first texture's unit. The second takes the next, and the atlas the one after. */
export const FIELD_UNIT = 13;

export class LiquidField {
  private readonly gl: WebGL2RenderingContext;
  private readonly framebuffer: WebGLFramebuffer;
  /** The outputs of shaders/liquid/splat.frag, with mipmaps for looking further afield. */
  private readonly textures: WebGLTexture[];
  private width = 0;
  private height = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.framebuffer = gl.createFramebuffer();
    this.textures = [gl.createTexture(), gl.createTexture()];
  }

  /**
   * Empties the field, and sends draws to it. `sizes[1]` is a texel's side, in canvas pixels.
   * `texels` gets the field's texels to a pixel, across and down.
   */
  begin(sizes: Float32Array, texels: Float32Array): void {
    const { gl } = this;
    const width = Math.floor(gl.drawingBufferWidth / sizes[1]) || 1;
    const height = Math.floor(gl.drawingBufferHeight / sizes[1]) || 1;
    texels[0] = width / gl.drawingBufferWidth;
    texels[1] = height / gl.drawingBufferHeight;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (width !== this.width || height !== this.height) this.allocate(width, height);
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    // The canvas is cleared by clearBuffer, so the clear colour is still transparent black.
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /**
   * Sends draws to the canvas again, and lets them read the field. The caller restores the clip.
   * The second texture's mipmaps are read only to fill holes.
   */
  end(hasHoles: boolean): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    for (let index = 0; index < this.textures.length; index++) {
      this.bind(index);
      if (index === 0 || hasHoles) gl.generateMipmap(gl.TEXTURE_2D);
    }
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    for (const texture of this.textures) this.gl.deleteTexture(texture);
  }

  private bind(index: number): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + FIELD_UNIT + index);
    gl.bindTexture(gl.TEXTURE_2D, this.textures[index]);
  }

  private allocate(width: number, height: number): void {
    const { gl } = this;
    this.width = width;
    this.height = height;
    for (const [index, texture] of this.textures.entries()) {
      this.bind(index);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      // A texture that lacks its mipmaps reads as black.
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + index, gl.TEXTURE_2D, texture, 0);
    }
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
  }
}
