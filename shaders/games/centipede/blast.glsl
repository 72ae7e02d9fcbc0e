// A bright bolt with a fading tail below it.
vec4 paint(Sprite s) {
  float tail = clamp(s.p.y / 5.0, 0.0, 1.0);
  float d = sdSegment(s.p, vec2(0.0, -1.0), vec2(0.0, 4.4), 1.0 - 0.75 * tail);
  vec3 color = mix(s.accent, mix(vec3(1.0), s.color, tail), fill(d + 0.35));
  return vec4(color, 1.0) * fill(d) * (1.0 - tail * tail);
}
