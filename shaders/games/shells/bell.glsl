// A bell: a dome that flares to its lip, with a loop on top and a clapper below.
vec4 paint(Sprite s) {
  float dome = sdBox(s.p - vec2(0.0, -0.1), vec2(0.55, 0.7), 0.52);
  float body = smoothUnion(dome, sdSegment(s.p, vec2(-0.78, 0.58), vec2(0.78, 0.58), 0.13), 0.4);
  float fittings = min(sdCircle(s.p - vec2(0.0, 0.82), 0.2), sdCircle(s.p - vec2(0.0, -0.88), 0.15));
  vec4 color = over(vec4(0.0), s.color * 0.65, fill(fittings));
  return over(color, shadeBall(s.color, s.p * 0.7), fill(body));
}
