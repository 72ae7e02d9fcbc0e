// One body, as a soft spot in a liquid's field. See liquid.ts.
uniform vec3 u_liquid; // a body's radius and a texel's side, in pixels; 1 if there are previous positions
uniform vec2 u_field;  // texels a pixel
flat out vec4 v_place; // the centre in the field's window coordinates, and 1 / the reach in texels
flat out vec4 v_color;
flat out vec2 v_kind; // foam; 1 for a body that isn't liquid

// Beyond this share of its reach, a liquid body's weight rounds to 0 in 8 bits.
const float FELT = 0.92;

void main() {
  vec2 corner = fetch();
  float size = max(radius, 0.0) * STYLE.size.x, r = abs(size) * u_frame.x;
  vec4 color = bodyColor();
  v_color = vec4(mix(color.rgb, vec3(1.0), lookField(24, 15u)), color.a);
  float reach = 0.0;
  if (size < 0.0) {
    float radiiAStep = distance(vec2(x, y), PREVIOUS) * u_liquid.z / -size;
    v_kind = vec2(smoothstep(0.3, 2.0, radiiAStep) * max(1.0 - STYLE.motion.y - lookField(18, 63u), 0.0), 0.0);
    // A drop smaller than a texel would come and go as it crossed them.
    reach = SPLAT_REACH * max(r, u_liquid.y);
  } else {
    v_kind = vec2(0.0, 1.0);
    // One that is no larger than the liquid's bodies leaves no hole.
    if (r > HOLE_FROM * u_liquid.x) reach = r + HOLE_MARGIN * u_liquid.x;
  }
  vec2 centre = bodyCentre();
  v_place = vec4(toWindow(centre) * u_field, 1.0 / (reach * u_field));
  // The margin covers the rasteriser's snapping of vertices, so that points and quads give the same texels.
  float drawn = reach > 0.0 ? reach * (size < 0.0 ? FELT : 1.0) + 0.0625 * u_liquid.y : 0.0;
#ifdef POINTS
  placePoint(centre, drawn);
  gl_PointSize = max(2.0 * drawn * max(u_field.x, u_field.y), 1.0);
#else
  gl_Position = toClip(centre + corner * drawn);
#endif
}
