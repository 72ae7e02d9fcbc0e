// What every kind of layer shares: a place between two steps, and a look that picks a style.

// A point near the middle of the view, in world units and in pixels. Subtracting it first keeps far worlds sharp.
uniform vec4 u_anchor;
uniform vec4 u_frame;  // pixels a unit, seconds, 1 / top speed or 0, the largest size to draw as a dot
uniform vec2 u_rewind; // how far back toward the previous position, and toward the previous angle

#ifndef HAS_look
const uint look = 0u;
#endif
#define STYLE styles[look & 255u]

float lookField(int shift, uint top) {
  return float(int(look >> shift & top)) / float(top);
}

#ifdef HAS_color
uniform float u_hasColor; // 0 where a program that has the column draws without it

vec3 ownColor(vec3 styled) {
  return u_hasColor > 0.0 ? unpackRgb(int(color & 0xffffffu)) : styled;
}
#define OWN_OPACITY (1.0 - float(int(color >> 24)) / 255.0)
#else
#define ownColor(styled) styled
#define OWN_OPACITY 1.0
#endif

// What the look's fade and the body's own colour leave of it.
float bodyOpacity() {
  return (1.0 - lookField(28, 15u)) * OWN_OPACITY;
}

vec2 toPixel(vec2 now, vec2 previous) {
  return (now - u_anchor.xy + (previous - now) * u_rewind.x) * u_frame.x + u_anchor.zw;
}
