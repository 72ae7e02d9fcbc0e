// Shared by every vertex shader. The feed declares the columns, and fetch(), which loads one item's
// values and returns the corner of its quad, from (-1, -1) to (1, 1).
uniform vec2 u_pixelToClip;

vec4 toClip(vec2 pixel) {
  return vec4(pixel * u_pixelToClip + vec2(-1.0, 1.0), 0.0, 1.0);
}

vec3 unpackRgb(int rgb) {
  return vec3(ivec3(rgb) >> ivec3(16, 8, 0) & 255) / 255.0;
}

// An outline is at least a pixel wide, unless that would take over a small shape. Both lengths are in pixels.
float outlinePixels(float width, float thickness) {
  return max(width, min(1.0, 0.25 * thickness));
}

vec2 toWindow(vec2 pixel) {
  return vec2(pixel.x, -2.0 / u_pixelToClip.y - pixel.y);
}
