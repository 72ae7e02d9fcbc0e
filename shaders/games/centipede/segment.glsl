// A plated body segment from above, with two legs a side. param is its place in the stride.
vec4 paint(Sprite s) {
  vec2 q = vec2(s.p.x, abs(s.p.y));
  // Shearing swings the legs about their hips, and the two sides swing in turn.
  float swing = sin(s.seconds * 26.0 - s.param * TAU) * sign(s.p.y);
  float reach = max(q.y - 0.6, 0.0);
  vec2 leg = vec2(abs(q.x - swing * reach * (0.3 + 0.6 * reach)), q.y);
  vec4 result = over(vec4(0.0), s.accent * 0.85, fill(sdSegment(leg, vec2(0.28, 0.6), vec2(0.44, 1.3), 0.13 - 0.09 * reach)));

  float body = (length(s.p * vec2(0.76, 1.0)) - 0.86) * 1.1;
  float ridge = abs(fract(q.x * 1.3 + q.y * q.y * 0.55 + 0.5) - 0.5) / 1.3;
  vec3 color = mix(s.color, s.color * 0.5, stroke(ridge - 0.385, 0.1));
  color = mix(color, s.accent, fill(length(s.p * vec2(0.75, 1.0)) - 0.17));
  color = mix(s.color * 0.25, shadeBall(color, s.screen * 0.88), fill(body + 0.08));
  return over(result, color, fill(body));
}
