flat in vec4 v_pose, v_shape, v_form, v_color, v_outline;
in vec2 v_tone;
#ifdef IMAGES
in vec2 v_image;
#endif
out vec4 result;

// Each of these gives the depth of `p` inside the shape, and the way in which the bevel faces there.
vec3 probeBox(vec2 p, float bevelWidth) {
  vec2 q = abs(p) - v_shape.xy;
  vec2 facing = sign(p) * max(q + max(v_shape.z, bevelWidth), 0.0);
  q += v_shape.z;
  return vec3(v_shape.z - length(max(q, 0.0)) - min(max(q.x, q.y), 0.0), facing * inversesqrt(dot(facing, facing) + 1e-9));
}

#ifdef POLYGONS
vec3 probePolygon(vec2 p, float bevelWidth) {
  float depth = 1e9;
  vec3 facing = vec3(0.0, 0.0, 1e-9);
  for (int side = int(v_shape.x), end = side + int(v_shape.y); side < end; side++) {
    vec4 ends = meshTexel(side) * v_shape.z;
    vec2 along = ends.zw - ends.xy, from = p - ends.xy;
    float share = dot(from, along) / dot(along, along);
    float away = length(from - along * clamp(share, 0.0, 1.0));
    float weight = max(1.0 - away / bevelWidth, 0.0);
    facing += vec3(normalize(vec2(along.y, -along.x)), 1.0) * (weight * weight);
    depth = min(depth, away);
  }
  return vec3(v_shape.w == FRINGE ? -depth : depth, facing.xy / facing.z);
}
#endif

void main() {
  mat2 toScreen = turnTo(v_pose.zw);
  vec2 p = (gl_FragCoord.xy - v_pose.xy) * vec2(1.0, -1.0) * toScreen;
  // On a large body a bevel of the full share would look like a blur.
  float bevelWidth = min(BEVEL_WIDTH * v_form.x, 0.7 * sqrt(v_form.x));
#ifdef POLYGONS
  vec3 probe = v_shape.w >= PIECE ? probePolygon(p, bevelWidth) : probeBox(p, bevelWidth);
#else
  vec3 probe = probeBox(p, bevelWidth);
#endif
  float depth = probe.x;
  // A body that is thinner than a pixel covers only that share of one.
  float cover = clamp(depth + 0.5, 0.0, min(2.0 * v_form.x, 1.0));

  vec4 fill = v_color;
#ifdef IMAGES
  vec2 inner = v_window.xy - v_window.z;
  if (v_window.x > 0.0) fill *= readFrame(clamp(v_image, -inner, inner), 1e9);
#endif
  float rim = clamp((bevelWidth - depth) / (0.75 + 0.3 * bevelWidth), 0.0, 1.0);
  float light = v_form.z * (0.1 * v_tone.x + rim * (0.45 * dot(toScreen * probe.yz, LIGHT) - 0.1));
  // As on a ball, shadows are cool and highlights pale.
  fill.rgb = max(fill.rgb * (1.0 + min(light, 0.0) * vec3(0.9, 0.88, 0.65)), 0.0);
  fill.rgb = mix(fill.rgb, fill.aaa, clamp(light, 0.0, 1.0));

  float spoke = clamp(v_form.w + 0.5 - length(vec2(min(p.x, 0.0), p.y)), 0.0, min(2.0 * v_form.w, 1.0));
  if (v_outline.a == 0.0) fill.rgb *= 1.0 - 0.55 * spoke;
  float line = max(cover - clamp(depth + 0.5 - v_form.y, 0.0, 1.0), spoke * cover);
  result = fill * (cover - line * v_outline.a) + v_outline * line;
  result.rgb = mix(result.rgb, result.aaa, v_tone.y);
}
