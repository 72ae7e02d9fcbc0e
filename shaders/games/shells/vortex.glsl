// The gravity well: spiral arms round a dark eye. param is the share of its time that is left, shown as a ring.
vec4 paint(Sprite s) {
  float r = length(s.p);
  float angle = atan(s.p.x, -s.p.y);
  float arms = 0.5 + 0.5 * sin(3.0 * angle + 16.0 * sqrt(r) - 7.0 * s.seconds);
  float reach = max(1.0 - r, 0.0);
  vec4 result = vec4(mix(s.color, s.accent, r), 0.6) * (reach * (0.3 + 0.9 * arms * arms));
  result = over(result, vec3(0.02, 0.02, 0.07), fill(r - 0.15));
  result = over(result, vec3(0.95, 0.88, 1.0), stroke(r - 0.15, 0.015));
  return over(result, s.color, 0.7 * stroke(r - 0.96, 0.02) * step(fract(angle / TAU), s.param));
}
