// Lays a sheet of pixels on the canvas, one for one. See software/specks.ts.
out vec2 v_at;

void main() {
  v_at = 0.5 + 0.5 * fetch();
  gl_Position = toClip(mix(box.xy, box.zw, v_at));
}
