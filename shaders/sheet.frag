uniform mediump sampler2D u_sheet;
in vec2 v_at;
out vec4 result;

void main() {
  result = textureLod(u_sheet, v_at, 0.0);
}
