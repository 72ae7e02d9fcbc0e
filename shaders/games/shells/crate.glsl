// The frame and the brace of a crate, to lie over its plain box.
vec4 paint(Sprite s) {
  float frame = stroke(sdBox(s.p, vec2(0.72), 0.04), 0.12);
  float brace = fill(sdSegment(abs(s.p), vec2(0.0), vec2(0.68), 0.06));
  return over(vec4(0.0), s.color, 0.8 * max(frame, brace));
}
