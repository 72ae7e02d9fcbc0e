// A centipede's head from above: feelers that wave, jaws that snap, and two glaring eyes.
vec4 paint(Sprite s) {
  vec2 q = vec2(s.p.x, abs(s.p.y));
  float beat = sin(s.seconds * 13.0);
  vec2 tip = vec2(1.0 + 0.2 * beat * sign(s.p.y), 1.3);
  float feeler = min(sdSegment(q, vec2(0.2, 0.7), tip, 0.055), sdCircle(q - tip, 0.13));
  vec4 result = over(vec4(0.0), s.color, fill(feeler));
  // A jaw is the crescent between two circles.
  vec2 jaw = q - vec2(0.95, 0.14 + 0.09 * beat);
  result = over(result, s.accent, fill(max(sdCircle(jaw, 0.52), -sdCircle(jaw - vec2(0.14, -0.24), 0.48))));

  float skull = length(s.p * vec2(0.92, 1.0)) - 0.94;
  vec3 color = mix(s.color, s.color * vec3(0.85, 0.55, 0.3), stroke(q.x + q.y * q.y * 0.3 + 0.42, 0.12));
  color = mix(s.color * 0.3, shadeBall(color, s.screen * 0.9), fill(skull + 0.08));
  // The brow cuts each eye on a slant.
  float eye = max(sdCircle(q - vec2(0.34, 0.4), 0.34), 0.2 - q.x - (q.y - 0.2) * 0.45);
  color = mix(color, vec3(0.16, 0.07, 0.1), fill(eye - 0.07));
  color = mix(color, vec3(1.0), fill(eye));
  color = mix(color, vec3(0.1, 0.03, 0.1), fill(sdCircle(q - vec2(0.44, 0.36), 0.18)));
  return over(result, color, fill(skull));
}
