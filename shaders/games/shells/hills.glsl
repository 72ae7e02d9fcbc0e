// One square tile of three ridges, each nearer and darker, with giant mushrooms and grass in silhouette.
// param is the x of the tile's centre, in radii, so that neighbours join up.
vec4 paint(Sprite s) {
  float x = s.p.x + s.param, y = s.p.y;
  float far = -0.55 + 0.27 * sin(x * 0.9 + 1.0) + 0.12 * sin(x * 2.3);
  vec4 result = over(vec4(0.0), s.color * (1.04 + 0.16 * (y - far)), fill(far - y));

  // One mushroom in each cell, whose size comes from the cell's number.
  float cell = floor(x / 1.45);
  float size = 0.2 + 0.26 * fract(cell * 0.618 + 0.3);
  vec2 p = vec2(x - (cell + 0.5) * 1.45, y - 0.42 + 1.7 * size) / size;
  p.x += (fract(cell * 0.37) - 0.5) * 0.4 * p.y;
  float cap = max(length(p * vec2(1.0, 1.45)) - 1.0, p.y);
  float stem = max(abs(p.x) - 0.13 - 0.04 * p.y, -p.y - 0.1);
  float middle = min(0.22 + 0.15 * sin(x * 1.3 + 4.0) - y, min(cap, stem) * size);
  result = over(result, mix(s.color, s.accent, 0.42), fill(middle));

  float blades = abs(fract(x * 11.0) - 0.5) * (0.16 + 0.1 * sin(x * 17.0));
  float near = 0.74 + 0.07 * sin(x * 1.9) - blades;
  return over(result, mix(s.color, s.accent, 0.8), fill((near - y) * 0.5));
}
