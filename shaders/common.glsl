// The start of every shader.
precision highp float;
precision highp int;

const float TAU = 6.2831853;

vec2 rotate(vec2 p, float angle) {
  float c = cos(angle), s = sin(angle);
  return vec2(c * p.x - s * p.y, s * p.x + c * p.y);
}
