// A bullet on its way up: a white-hot head and a tail that thins and fades.
vec4 paint(Sprite s) {
  float behind = clamp(s.p.y / 4.0, 0.0, 1.0);
  float d = sdSegment(s.p, vec2(0.0), vec2(0.0, 4.0), 0.85 - 0.6 * behind);
  return vec4(mix(vec3(1.0), s.color, clamp(1.5 * behind + d + 0.7, 0.0, 1.0)), 1.0) * (fill(d) * (1.0 - behind));
}
