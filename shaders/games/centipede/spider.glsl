// A spider that faces down the screen: eight jointed legs that scuttle, an hourglass on its back, and fangs.
vec4 paint(Sprite s) {
  vec2 q = vec2(abs(s.p.x), s.p.y);
  float lift = 0.17 * sin(s.seconds * 17.0) * sign(s.p.x);
  float legs = 1.0;
  for (int i = 0; i < 4; i++) {
    float n = float(i);
    float bow = n * (3.0 - n) * 0.5;
    lift = -lift;
    vec2 knee = vec2(0.92 + 0.3 * bow, -0.95 + 0.46 * n + lift);
    vec2 foot = vec2(1.5 - 0.12 * n + 0.55 * bow, -0.95 + 0.82 * n - lift);
    legs = min(legs, min(sdSegment(q, vec2(0.2, 0.08 * n), knee, 0.085), sdSegment(q, knee, foot, 0.055)));
  }
  vec4 result = over(vec4(0.0), mix(s.color, s.accent, 0.45), fill(legs));
  result = over(result, s.accent, fill(sdSegment(q, vec2(0.24, 0.8), vec2(0.14, 1.2), 0.2 - 0.13 * q.y)));

  vec3 dark = vec3(0.2, 0.06, 0.14);
  vec2 back = (s.p - vec2(0.0, -0.42)) / 0.76;
  float hourglass = max(abs(back.x) - 0.07 - 0.62 * abs(back.y + 0.1), abs(back.y + 0.1) - 0.52);
  result = over(result, shadeBall(mix(s.color, dark, fill(hourglass * 0.7)), back), fill(length(back) * 0.76 - 0.76));

  vec2 face = (s.p - vec2(0.0, 0.45)) / 0.54;
  float skull = length(face) * 0.54 - 0.54;
  vec3 color = mix(dark, shadeBall(s.color * 0.85, face), fill(skull + 0.06));
  color = mix(color, vec3(1.0), fill(sdCircle(q - vec2(0.22, 0.46), 0.2)));
  color = mix(color, dark, fill(sdCircle(q - vec2(0.19, 0.52), 0.11)));
  return over(result, color, fill(skull));
}
