// Spots are painted over each other, not added, so 8 bits never overflow. The field's alpha then rises toward 1
// with the density, and a colour, an opacity or foam, divided by it, is an average of the bodies nearby.
flat in vec4 v_place;
flat in vec4 v_color;
flat in vec2 v_kind;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 traits; // opacity, foam, a solid body's presence

void main() {
  vec2 point = (gl_FragCoord.xy - v_place.xy) * v_place.zw;
  float fall = max(1.0 - dot(point, point), 0.0), weight = 0.5 * fall * fall * fall * (1.0 - v_kind.y);
  color = vec4(v_color.rgb, 1.0) * weight;
  traits = vec4(v_color.a * weight, v_kind.x * weight, 2.0 * fall * v_kind.y, weight);
}
