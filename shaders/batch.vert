// One primitive or sprite of the immediate batch, already in pixels. See batch.ts for the columns.
out vec4 v_point;
flat out vec4 v_color, v_accent, v_form, v_light;
#ifdef OUTLINE
flat out vec4 v_outline;
#endif

void main() {
  vec2 local = fetch() * (place.zw + 1.0);
  vec2 offset = rotate(local, pose.x);
  v_point = vec4(local, offset) * pose.y;
  v_color = vec4(unpackRgb(int(inks.x)), inks.y);
  v_accent = vec4(unpackRgb(int(inks.z)), inks.w);
  v_form = form;
  v_light = vec4(form.w, pose.zw, 0.0);
#ifdef OUTLINE
  v_outline = vec4(unpackRgb(int(outline.x)), 1.0) * outline.y;
  v_light.w = outlinePixels(outline.z, min(place.z, place.w));
#endif
#ifdef IMAGE
  showFrame(frame, 1.0 / pose.y);
#endif
  gl_Position = toClip(place.xy + offset);
}
