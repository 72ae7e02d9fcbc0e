// One quad of a rigid body. `place` is its origin now and a step ago, and `turn` its cosine, its sine and its record.
struct Style {
  vec4 color, outline; // rgb, opacity
  vec4 form;           // outline width, corner radius, bevel, spoke
  vec4 frame;          // in the atlas, or zeros
};
layout(std140) uniform Styles { Style styles[256]; };

// Lengths are in pixels.
flat out vec4 v_pose;  // the shape's origin in window coordinates, and its axis
flat out vec4 v_shape; // a box's half size and corner radius, or a polygon's first side, number of sides and scale; the kind
flat out vec4 v_form;  // thickness, outline width, bevel, half the spoke's width
flat out vec4 v_color, v_outline;
out vec2 v_tone;       // the light on the face, and the flash
#ifdef IMAGES
out vec2 v_image;
#endif

// How far the smooth edge extends, with a margin for the rasteriser's snapping of vertices.
const float MARGIN = 0.5625;

void main() {
  vec2 corner = fetch();
  int record = int(turn.z);
  vec4 bounds = meshTexel(record), header = meshTexel(record + 1), first = meshTexel(record + 2), form = STYLE.form;
  float scale = u_frame.x, kind = header.x, thickness = header.y * scale;
  mat2 toScreen = turnTo(turn.xy);
  vec2 origin = toPixel(place.xy, place.zw);

  vec2 local = first.xy + turnTo(first.zw) * (corner * (header.zw + MARGIN / scale));
  v_pose = vec4(toWindow(origin + toScreen * first.xy * scale), toScreen * first.zw);
  v_shape = vec4(header.zw * scale, kind == BOX ? min(form.y * scale, thickness) : thickness, kind);
#ifdef POLYGONS
  if (kind == PIECE) {
    vec4 ends = corner.y < 0.0 ? first : meshTexel(record + 3).zwxy;
    local = corner.x < 0.0 ? ends.xy : ends.zw;
  } else if (kind == FRINGE) {
    vec2 along = normalize(first.zw - first.xy);
    local = (corner.x < 0.0 ? first.xy : first.zw) + vec2(along.y, -along.x) * (corner.y < 0.0 ? MARGIN / scale : 0.0);
  }
  if (kind >= PIECE) {
    v_pose = vec4(toWindow(origin), turn.xy);
    v_shape.xyz = vec3(record + (kind == PIECE ? 4 : 2), header.z, scale);
  }
#endif

  bool spoked = form.w > 0.0 && kind == CAPSULE && header.z == header.w;
  float outlineWidth = outlinePixels(form.x * scale, thickness);
  v_form = vec4(thickness, outlineWidth, form.z, spoked ? 0.07 * thickness : 0.0);
  float shown = bodyOpacity();
  v_color = vec4(ownColor(STYLE.color.rgb), 1.0) * STYLE.color.a * shown;
  v_outline = vec4(STYLE.outline.rgb, 1.0) * STYLE.outline.a * shown;
  v_tone = vec2(dot(toScreen * (local - bounds.xy), LIGHT) / length(bounds.zw), lookField(24, 15u));
#ifdef IMAGES
  vec4 frame = STYLE.frame;
  // The mipmap is chosen for the more squeezed of the two axes.
  vec2 radii = bounds.zw * scale * max(frame.z, frame.w) / frame.zw;
  v_image = (local - bounds.xy) / bounds.zw * showFrame(frame, min(radii.x, radii.y));
  if (frame.z == 0.0) v_window = vec4(0.0);
#endif
  bool drawn = v_color.a + v_outline.a > 0.0 && corner.x != 0.0;
  gl_Position = toClip(drawn ? origin + toScreen * local * scale : vec2(0.0));
}
