// One of the rectangles of pixels that hold a layer's liquid. See liquid-cover.ts.
out vec2 v_at;

void main() {
  vec2 corner = fetch();
  gl_Position = toClip(mix(box.xy, box.zw, 0.5 + 0.5 * corner));
  v_at = 0.5 + 0.5 * gl_Position.xy;
}
