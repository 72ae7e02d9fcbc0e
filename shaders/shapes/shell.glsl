// A domed shell from above: one hexagonal plate in a ring of six, inside a rim. A param of 1 adds studs.
vec4 paint(Sprite s) {
  const float DOME = 0.85;
  float r = length(s.p);
  // Fold six ways, so that one plate lies along +x. The bulge stretches the middle, as on a ball.
  vec2 q = mirror(abs(s.p), vec2(-0.5, 0.866025));
  q.y = abs(q.y);
  vec2 bulged = q * (0.86 + 0.36 * r * r);
  float hexagon = bulged.x - 0.33;
  float spoke = dot(bulged, vec2(0.5, -0.866025));
  float seam = hexagon < 0.0 ? -hexagon : min(hexagon, spoke);

  // Dark lines lighten as the shell shrinks, or they would muddy its colour.
  vec3 groove = s.color * mix(vec3(0.3, 0.34, 0.42), vec3(0.62), min(pixel * 5.0, 1.0));
  vec3 plates = s.color * (0.88 + 0.2 * smoothstep(0.0, 0.16, min(seam, DOME - r)));
  plates = mix(plates, groove, stroke(seam, 0.055));
  float stud = min(sdCircle(q - vec2(0.585, 0.0), 0.125), r - 0.17);
  float studded = step(0.5, s.param);
  plates *= 1.0 - 0.3 * studded * fill(stud - 0.04);
  plates = mix(plates, s.accent * 1.12, studded * fill(stud));

  // The rim is pale round a plain shell and deep round a studded one, which tells them apart when small.
  vec3 rim = mix(mix(s.accent, s.color, 0.3), s.color * 0.92, studded) * (1.0 - 0.3 * stroke(q.y, 0.05));
  rim *= 0.88 - 0.2 * dot(s.screen, vec2(0.6, 0.8));
  vec3 color = mix(rim, groove * 0.85, fill(r - DOME - 0.02));
  color = mix(color, shadeBall(plates, s.screen / (DOME + 0.04)), fill(r - DOME + 0.025));
  return vec4(color, 1.0) * fill(r - 1.0);
}
