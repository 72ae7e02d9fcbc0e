#ifdef POINTS
flat in vec2 v_centre;
#else
in vec2 v_offset;
#endif
flat in vec4 v_color;
flat in float v_edge;
#ifdef SHADED
flat in float v_shade;
#endif
#ifdef GLOW
flat in vec2 v_glow;
#endif
out vec4 result;

void main() {
#ifdef POINTS
  vec2 v_offset = vec2(gl_FragCoord.x - v_centre.x, v_centre.y - gl_FragCoord.y);
#endif
  float away = length(v_offset);
  float cover = clamp((v_edge - away) * 1.25, 0.0, 1.0);
  result = v_color * cover;
#ifdef SHADED
  result.rgb *= 1.0 - v_shade * (0.22 * v_offset.x + 0.3 * v_offset.y + 0.15 * away);
#endif
#ifdef GLOW
  float halo = max(1.0 - away * v_glow.y, 0.0);
  result.rgb += v_color.rgb * (halo * halo * v_glow.x * (1.0 - cover));
#endif
}
