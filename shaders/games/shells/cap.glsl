// The broad cap of a mushroom. As param goes from 0 to 1 it dulls, and bites go from its edge.
vec4 paint(Sprite s) {
  vec2 p = s.p;
  float dome = -smoothUnion(-sdEllipse(p - vec2(0.0, 0.16), vec2(1.0, 0.6)), 0.24 - p.y, 0.14);
  float gills = sdEllipse(p - vec2(0.0, 0.2), vec2(0.86, 0.16));
  vec4 result = over(vec4(0.0), s.accent * (0.62 + 0.08 * sin(p.x * 40.0)), fill(gills));

  vec2 q = vec2(abs(p.x + 0.04), p.y * 1.3);
  float spots = min(sdCircle(q - vec2(0.0, -0.26), 0.17), sdCircle(q - vec2(0.47, -0.1), 0.13));
  spots = min(spots, min(sdCircle(q - vec2(0.8, 0.12), 0.08), sdCircle(q - vec2(0.22, 0.12), 0.06)));
  vec3 color = mix(mix(s.color, s.accent, fill(spots)), vec3(0.4, 0.38, 0.5), 0.6 * s.param);
  result = over(result, shadeBall(color, vec2(p.x * 0.9, p.y * 1.3 - 0.2)), fill(dome));

  float bites = sdCircle(p - vec2(0.62, -0.42), 0.4 * s.param - 0.04);
  bites = min(bites, sdCircle(p - vec2(-0.86, -0.16), 0.5 * s.param - 0.18));
  bites = min(bites, sdCircle(p - vec2(-0.2, -0.52), 0.8 * s.param - 0.46));
  return result * fill(-bites);
}
