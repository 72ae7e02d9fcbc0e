flat in vec2 v_centre;
flat in vec4 v_color;
flat in float v_edge;
#ifdef SHADED
flat in float v_shade;
#endif
#ifdef GLOW
flat in vec2 v_glow;
#endif
#ifdef OUTLINE
flat in vec4 v_outline;
flat in vec2 v_inside;
#endif
out vec4 result;

void main() {
  vec2 offset = gl_FragCoord.xy - v_centre;
  float away = length(offset);
  float cover = clamp((v_edge - away) * 1.25, 0.0, 1.0);
#ifdef OUTLINE
  float line = cover - clamp((v_inside.x - away) * 1.25, 0.0, 1.0);
  result = v_color * (cover - line * v_inside.y);
#else
  result = v_color * cover;
#endif
#ifdef SHADED
  result.rgb *= 1.0 - v_shade * (0.22 * offset.x - 0.3 * offset.y + 0.15 * away);
#endif
#ifdef OUTLINE
  result += v_outline * line;
#endif
#ifdef GLOW
  float halo = max(1.0 - away * v_glow.y, 0.0);
  result.rgb += v_color.rgb * (halo * halo * v_glow.x * (1.0 - cover));
#endif
}
