// The lean path: plain discs at any size, and every shape when it is tiny.
out vec2 v_offset;
flat out vec4 v_color;
flat out float v_edge;
#ifdef SHADED
flat out float v_shade;
#endif
#ifdef GLOW
flat out vec2 v_glow; // strength, 1 / reach
#endif

// A smaller dot would twinkle as it crossed pixels, so it keeps this size and fades instead.
const float MIN_RADIUS = 0.7;

void main() {
  vec2 corner = fetch();
  vec4 size = STYLE.size;
  float wanted = radius * size.x * u_frame.x;
  float r = max(wanted, MIN_RADIUS);
  vec4 color = bodyColor();
  color.a *= max(wanted * wanted / (r * r), 0.4);
  v_color = vec4(mix(color.rgb, vec3(1.0), lookField(24, 15u)), 1.0 - size.z) * color.a;
  v_edge = r + 0.5;
  float reach = v_edge;
#ifdef SHADED
  v_shade = size.w / r;
#endif
#ifdef GLOW
  if (size.y > 0.0) reach = max(reach, r * GLOW_REACH);
  v_glow = vec2(size.y, 1.0 / reach);
#endif
  if (wanted <= 0.0 || radius * size.x > u_frame.w) reach = 0.0;
  v_offset = corner * reach;
  gl_Position = toClip(bodyCentre() + v_offset);
}
