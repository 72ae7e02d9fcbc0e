// A spotted cap on a stem. As param goes from 0 to 1 it is eaten away from below, and dulls.
vec4 paint(Sprite s) {
  vec2 p = s.p;
  float stem = sdBox(p - vec2(0.0, 0.5), vec2(0.27 + 0.18 * p.y, 0.46), 0.27);
  vec3 stemColor = s.accent * (0.9 - 0.45 * p.x) * (0.5 + 0.5 * smoothstep(0.2, 0.62, p.y));
  vec4 result = over(vec4(0.0), stemColor, fill(stem));
  float gills = length((p - vec2(0.0, 0.17)) * vec2(0.23, 1.0)) - 0.2;
  result = over(result, s.accent * vec3(0.66, 0.52, 0.5), fill(gills * 1.3));

  float cap = -smoothUnion(1.0 - length(p - vec2(0.0, 0.02)), 0.24 - 0.08 * p.x * p.x - p.y, 0.25);
  vec2 paired = vec2(abs(p.x + 0.03), p.y);
  float spots = min(sdCircle(p - vec2(-0.06, -0.42), 0.25), sdCircle((paired - vec2(0.66, -0.16)) * vec2(1.2, 1.0), 0.19));
  spots = min(spots, min(sdCircle(p - vec2(0.44, -0.68), 0.12), sdCircle(p - vec2(0.24, 0.0), 0.085)));
  vec3 capColor = mix(s.color, s.accent, fill(spots)) * (1.0 - 0.25 * s.param);
  result = over(result, shadeBall(capColor, p * 0.95 + vec2(0.0, 0.1)), fill(cap));

  // The bitten edge is a row of scallops that rises with the wear.
  float tooth = fract(p.x * 2.3 + 0.2) - 0.5;
  float bite = p.y + 0.6 * (0.25 - tooth * tooth) + 0.1 * p.x - 1.25 + s.param * (2.9 - 1.3 * s.param);
  result.rgb *= 0.55 + 0.45 * fill(bite + 0.07);
  return result * fill(bite * 0.8);
}
