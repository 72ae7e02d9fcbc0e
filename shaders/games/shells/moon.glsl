// A crescent in a faint halo. It is dim, so that it is never taken for a shell.
vec4 paint(Sprite s) {
  float halo = max(1.0 - 0.5 * length(s.p), 0.0);
  vec4 result = vec4(s.color, 0.0) * (0.16 * halo * halo);
  float crescent = max(sdCircle(s.p, 1.0), -sdCircle(s.p - vec2(-0.42, -0.24), 0.9));
  return over(result, s.color, 0.7 * fill(crescent));
}
