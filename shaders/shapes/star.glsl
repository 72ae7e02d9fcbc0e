// A five-pointed star with soft tips, a deeper edge and a bright heart. At angle 0 it points up.
vec4 paint(Sprite s) {
  // Fold ten ways, so that half of one arm lies along +x.
  vec2 q = mirror(vec2(-s.p.y, abs(s.p.x)), vec2(-0.951057, -0.309017));
  q = mirror(q, vec2(-0.587785, 0.809017));
  q.y = abs(q.y);
  const vec2 TIP = vec2(0.9, 0.0), NOTCH = vec2(0.348, 0.253);
  float side = sign(dot(q - TIP, vec2(NOTCH.y, TIP.x - NOTCH.x)));
  float d = side * sdSegment(q, TIP, NOTCH, 0.0) - 0.1;

  float heart = max(1.0 - dot(s.p, s.p) * 1.8, 0.0);
  vec3 edge = s.color * mix(vec3(1.0), s.color, 0.3 + 0.3 * dot(s.screen, vec2(0.6, 0.8)));
  vec3 face = mix(s.color, s.accent, 0.15 + 0.85 * heart * heart);
  return vec4(mix(edge, face, fill(d + 0.1)), 1.0) * fill(d);
}
