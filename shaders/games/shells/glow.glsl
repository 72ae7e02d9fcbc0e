// A soft pool of light. Many of them along a chain's front stand in for a bloom pass.
vec4 paint(Sprite s) {
  float light = max(1.0 - dot(s.p, s.p), 0.0);
  return vec4(s.color, 1.0) * (0.2 * light * light * light);
}
