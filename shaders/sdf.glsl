// What every shape can use. Distances are negative inside, and colours that carry alpha are premultiplied.
struct Sprite {
  vec2 p;      // the point, in radii, turning with the sprite: +x is its heading
  vec2 screen; // the same point, not turning, for light that stays put
  vec3 color, accent;
  float param, seconds;
};

float pixel; // the width of a pixel, in radii

#ifdef OUTLINE
float sdfInset = 0.0; // in pixels. A shape is painted again with its edges moved in, and its outline is what that loses.
float fill(float d) { return clamp(0.5 - sdfInset - d / pixel, 0.0, 1.0); }
#else
float fill(float d) { return clamp(0.5 - d / pixel, 0.0, 1.0); }
#endif
float stroke(float d, float width) { return fill(abs(d) - 0.5 * width) - fill(abs(d) + 0.5 * width); }
vec4 over(vec4 under, vec3 color, float cover) { return mix(under, vec4(color, 1.0), cover); }

float sdCircle(vec2 p, float r) { return length(p) - r; }

float sdEllipse(vec2 p, vec2 radii) {
  float k = length(p / radii) + 1e-6;
  return k * (k - 1.0) / (length(p / (radii * radii)) + 1e-6);
}

float sdBox(vec2 p, vec2 halfSize, float corner) {
  vec2 q = abs(p) - halfSize + corner;
  return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - corner;
}

float sdSegment(vec2 p, vec2 a, vec2 b, float r) {
  vec2 along = b - a;
  return length(p - a - along * clamp(dot(p - a, along) / dot(along, along), 0.0, 1.0)) - r;
}

float smoothUnion(float a, float b, float blend) {
  float h = max(blend - abs(a - b), 0.0);
  return min(a, b) - 0.25 * h * h / blend;
}

// Reflects the side that the unit vector `normal` points to onto the other.
vec2 mirror(vec2 p, vec2 normal) { return p - 2.0 * max(dot(p, normal), 0.0) * normal; }

// Lights a glossy ball of radius 1 from the top left, with cool shadows.
vec3 shadeBall(vec3 color, vec2 p) {
  float height = sqrt(max(1.0 - dot(p, p), 0.0));
  float light = clamp(dot(vec3(p, height), vec3(-0.4, -0.52, 0.75)) * 0.72 + 0.28, 0.0, 1.0);
  vec2 spot = p + vec2(0.33, 0.43);
  float gloss = max(1.0 - dot(spot, spot) * 6.0, 0.0);
  return mix(color * mix(vec3(0.42, 0.44, 0.6), vec3(1.1), light), vec3(1.0), gloss * gloss * 0.5);
}
