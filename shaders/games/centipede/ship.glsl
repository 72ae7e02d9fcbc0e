// A fighter that points up: swept wings with a gun at each tip, and a cockpit. A param of 1 lights its engine.
vec4 paint(Sprite s) {
  vec2 q = vec2(abs(s.p.x), s.p.y);
  float flame = sdEllipse(q - vec2(0.0, 0.75), vec2(0.2, 0.6 + 0.14 * sin(s.seconds * 40.0)));
  vec3 fire = mix(vec3(1.0, 0.45, 0.2), vec3(1.0, 0.95, 0.6), fill(flame + 0.09));
  vec4 result = over(vec4(0.0), fire, fill(flame) * s.param);

  float light = 1.0 - 0.14 * sign(s.p.x);
  float wing = max(max(dot(q - vec2(0.0, -0.6), vec2(0.72, -0.69)), q.y - 0.48 - 0.34 * q.x), q.x - 0.92);
  result = over(result, s.color * light * mix(1.0, 0.72, fill(wing + 0.13)), fill(wing));
  result = over(result, vec3(1.0, 0.33, 0.44), fill(sdSegment(q, vec2(0.9, -0.12), vec2(0.9, 0.76), 0.1)));

  float hull = max(sdEllipse(q - vec2(0.0, 0.15), vec2(0.34, 1.25)), q.y - 0.76);
  result = over(result, s.color * 0.25, fill(hull - 0.06) * result.a);
  result = over(result, s.accent * (0.92 - 0.55 * s.p.x), fill(hull));
  float glass = sdEllipse(q - vec2(0.0, -0.08), vec2(0.17, 0.38));
  return over(result, s.color * (0.4 - 0.7 * s.p.y - s.p.x), fill(glass));
}
