// The lean path: plain discs at any size, and every shape when it is tiny. software/specks.ts paints the same dots.
flat out vec2 v_centre; // in window coordinates
flat out vec4 v_color;
flat out float v_edge;
#ifdef SHADED
flat out float v_shade;
#endif
#ifdef GLOW
flat out vec2 v_glow; // strength, 1 / reach
#endif
#ifdef OUTLINE
flat out vec4 v_outline;
flat out vec2 v_inside; // where the line's inner edge lies, and its opacity
#endif

// A smaller dot would twinkle as it crossed pixels, so it keeps this size and fades instead.
const float MIN_RADIUS = 0.7;

void main() {
  vec2 corner = fetch();
  vec4 size = STYLE.size;
  float wanted = radius * size.x * u_frame.x;
  float r = max(wanted, MIN_RADIUS);
  vec4 color = bodyColor();
  float faint = max(wanted * wanted / (r * r), 0.4);
  color.a *= faint;
  v_color = vec4(mix(color.rgb, vec3(1.0), lookField(24, 15u)), 1.0 - size.z) * color.a;
  // The smooth edge ends just outside the circle, since every further pixel is paid for.
  float reach = r + 0.3;
  v_edge = reach;
#ifdef OUTLINE
  vec4 line = outlineColor();
  v_outline = vec4(mix(line.rgb, line.aaa, lookField(24, 15u)), line.a * (1.0 - size.z)) * faint;
  float width = outlineWidth(r);
  v_inside = vec2(width < r ? reach - width : 0.0, line.a);
#endif
#ifdef SHADED
  v_shade = size.w / r;
#endif
#ifdef GLOW
  if (size.y > 0.0) reach = max(reach, r * GLOW_REACH);
  v_glow = vec2(size.y, 1.0 / reach);
#endif
  // The margin covers the rasteriser's snapping of vertices, so that points and quads give the same pixels.
  reach = wanted > 0.0 && radius * (size.x * max(STYLE.motion.z / DOT_REACH, 1.0)) <= u_frame.w ? reach + 0.0625 : 0.0;
  vec2 centre = bodyCentre();
  v_centre = toWindow(centre);
#ifdef POINTS
  placePoint(centre, reach);
#else
  gl_Position = toClip(centre + corner * reach);
#endif
}
