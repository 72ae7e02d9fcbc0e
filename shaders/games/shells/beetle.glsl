// A rhinoceros beetle from the front, whose horn is the gun. It scuttles sideways, and looks where it is going.
// param is its pace, from -1 to 1, or 2 once it is knocked out.
vec4 paint(Sprite s) {
  float dazed = step(1.5, s.param);
  float pace = s.param * (1.0 - dazed);
  float busy = max(abs(pace), 0.6 * dazed);
  float side = sign(s.p.x);
  vec3 dark = s.color * vec3(0.2, 0.24, 0.4);

  // Three legs a side. Each is half a stride from its neighbours, as an insect's are.
  vec2 m = vec2(abs(s.p.x), s.p.y);
  float legs = 9.0;
  for (int i = 0; i < 3; i++) {
    float n = float(i);
    float stride = s.seconds * 30.0 + (n + 0.5 * side) * 3.1416;
    vec2 lift = busy * vec2(0.12 * cos(stride), -0.2 * max(sin(stride), 0.0));
    vec2 knee = vec2(0.72 + 0.24 * n, 0.46 - 0.2 * n) + 0.5 * lift;
    vec2 foot = vec2(0.66 + 0.33 * n, 0.83) + lift;
    legs = min(legs, min(sdSegment(m, vec2(0.4, 0.35), knee, 0.07), sdSegment(m, knee, foot, 0.055)));
  }
  vec4 result = over(vec4(0.0), mix(s.color, s.accent, 0.3) * 0.72, fill(legs));

  // The rest breathes, and bobs as it runs.
  vec2 p = s.p + vec2(0.0, 0.02 * sin(s.seconds * 3.0) + 0.035 * busy * sin(s.seconds * 30.0));
  float back = -smoothUnion(-sdEllipse(p - vec2(0.0, 0.12), vec2(0.98, 0.92)), 0.55 - p.y, 0.25);
  vec3 wing = mix(s.color, dark, stroke(p.x, 0.05));
  vec2 q = vec2(abs(p.x), p.y);
  wing = mix(wing, s.color * 0.62, fill(min(sdCircle(q - vec2(0.44, -0.42), 0.13), sdCircle(q - vec2(0.77, -0.02), 0.1))));
  result = over(result, dark, fill(back - 0.05));
  result = over(result, shadeBall(wing, (p - vec2(0.0, 0.12)) / 1.02), fill(back));

  // The head turns with the pace, and the forked horn stays on the line of fire.
  vec2 h = p - vec2(0.17 * pace, 0.26);
  float horn = sdSegment(p, vec2(0.17 * pace, 0.0), vec2(0.0, -0.98), 0.15 + 0.06 * p.y);
  horn = smoothUnion(horn, sdSegment(q, vec2(0.0, -0.98), vec2(0.2, -1.26), 0.06), 0.08);
  result = over(result, dark, fill(horn - 0.045));
  result = over(result, vec3(1.0, 0.82, 0.25) * (0.92 - 1.1 * p.x), fill(horn));
  result = over(result, dark * (1.25 - 0.6 * h.y), fill(sdEllipse(h, vec2(0.64, 0.46))));

  vec2 eye = vec2(h.x - sign(h.x) * 0.27, h.y + 0.08);
  float open = max(smoothstep(0.0, 0.1, abs(mod(s.seconds + 1.0, 3.4) - 0.1)), max(dazed, 0.15));
  float white = fill(sdEllipse(eye, vec2(0.23, 0.26 * open)));
  vec2 gaze = eye - vec2(0.09 * pace, -0.07 * (1.0 - abs(pace)));
  float crossed = sdSegment(abs(eye), vec2(0.0), vec2(0.11), 0.04);
  result = over(result, vec3(1.0), white);
  result = over(result, vec3(0.04, 0.06, 0.13), white * fill(mix(sdCircle(gaze, 0.135), crossed, dazed)));
  result = over(result, vec3(1.0), white * (1.0 - dazed) * fill(sdCircle(gaze + 0.05, 0.045)));
  float smile = stroke(sdCircle(h - vec2(0.0, 0.14 + 0.3 * dazed), 0.18), 0.05) * step(abs(h.y - 0.3), 0.06);
  return over(result, s.accent, smile);
}
