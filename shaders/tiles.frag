// A tile map's edge and fill. See tiles/field.ts for the texels. Lengths are in tiles.
uniform highp sampler2D u_tiles;
flat in vec4 v_pose; // the texel at the window's origin, and the step from there to the next pixel
flat in vec4 v_form; // pixels a tile, the edge's width, the range of the distances, the mipmap level
flat in vec4 v_page; // 1 / the texture's size, the sharpness of the edge's inner side, the least share of fill
flat in vec4 v_fill, v_edge;
out vec4 result;

#ifdef SQUARE
// How much of a pixel four tiles cover, once they are shrunk by `inset`, from -0.5 to 0.5. It is `p` from their common corner.
float coverOf(vec4 solid, vec2 p, float inset) {
  vec2 low = clamp(0.5 - (p + abs(inset)) * v_form.x, 0.0, 1.0), high = clamp(0.5 + (p - abs(inset)) * v_form.x, 0.0, 1.0);
  vec2 between = 1.0 - low - high;
  bool shrinks = inset >= 0.0;
  vec2 row = low.y * solid.xy + high.y * solid.zw + between.y * (shrinks ? min(solid.xy, solid.zw) : max(solid.xy, solid.zw));
  return low.x * row.x + high.x * row.y + between.x * (shrinks ? min(row.x, row.y) : max(row.x, row.y));
}
#endif

void main() {
  vec2 p = v_pose.xy + mat2(v_pose.z, -v_pose.w, -v_pose.w, -v_pose.z) * gl_FragCoord.xy;
#ifdef SQUARE
  vec2 corner = floor(p + 0.5);
  ivec2 at = ivec2(corner);
  vec4 bytes = vec4(
    texelFetch(u_tiles, at - 1, 0).g, texelFetch(u_tiles, at - ivec2(0, 1), 0).g,
    texelFetch(u_tiles, at - ivec2(1, 0), 0).g, texelFetch(u_tiles, at, 0).g);
  vec4 depths = (2.0 * bytes - 1.0) * v_form.z;
  float layers = ceil(v_form.y - 0.5);
  float cover = coverOf(step(0.0, depths), p - corner, 0.0);
  float inner = coverOf(step(layers, depths), p - corner, v_form.y - layers);
#else
  vec2 texel = textureLod(u_tiles, p * v_page.xy, v_form.w).rg;
  float depth = (2.0 * texel.g - 1.0) * v_form.z;
  float cover = v_form.x < 1.0 ? texel.r : clamp(depth * v_form.x + 0.5, 0.0, 1.0);
  float inner = clamp((depth - v_form.y) * v_page.z + 0.5, max(cover * v_page.w, 0.0), cover);
#endif
  result = v_fill * inner + v_edge * (cover * (1.0 - v_fill.a * inner));
}
