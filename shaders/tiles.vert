// A quad of a tile map's page. `xs` and `ys` are its corners, in pixels. `pose` is the texel under the canvas's top left
// corner, and the map's cosine and sine over the pixels a tile. `page` is 1 / the texture's size.
uniform vec4 u_map[5];
flat out vec4 v_pose, v_form, v_page, v_fill, v_edge;

void main() {
  vec2 corner = fetch();
  vec4 pose = u_map[0], form = u_map[1], page = u_map[2], fill = u_map[3], edge = u_map[4];
  int index = (corner.x > 0.0 ? 1 : 0) + (corner.y > 0.0 ? 2 : 0);
  // Window coordinates count from the bottom.
  v_pose = vec4(pose.xy + toWindow(vec2(0.0)).y * pose.wz, pose.zw);
  v_form = form;
  // Zoomed out, the deepest texels must still be all fill, and a thin wall is no more edge than its two sides are.
  v_page = vec4(page.xy, max(form.x, 0.5 / (form.z - form.y)), form.x < 1.0 ? 1.0 - 2.0 * form.y : 0.0);
  v_fill = vec4(fill.rgb, 1.0) * fill.a;
  v_edge = vec4(edge.rgb, 1.0) * edge.a;
  gl_Position = toClip(vec2(xs[index], ys[index]));
}
