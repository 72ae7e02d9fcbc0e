vec4 paint(Sprite s) {
  return vec4(s.color, 1.0) * fill(sdCircle(s.p, 1.0));
}
