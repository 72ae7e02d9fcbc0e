// The detailed path for a layer's bodies. It feeds the same fragment shader as the batch.
out vec4 v_point;
flat out vec4 v_color, v_accent, v_form, v_light;
#ifdef OUTLINE
flat out vec4 v_outline;
#endif

void main() {
  vec2 corner = fetch();
  vec4 size = STYLE.size, motion = STYLE.motion;
  float r = radius * size.x * u_frame.x;
  float heading = bodyHeading();
  int shape = int(STYLE.accent.w);
  bool drawn = r > 0.0 && (SHAPES >> shape & 1u) == 1u;
  float halo = size.y > 0.0 ? GLOW_REACH : 0.0;
  vec2 point = corner * (max(motion.z, halo) + 1.0 / r);
#ifdef IMAGE
  vec2 halfSize = showFrame(vec4(STYLE.accent.rgb, motion.y), r);
  if (shape == IMAGE) point = rotate(corner * (max(halfSize, halo) + 0.5 / r), heading);
#endif
  if (!drawn) point = vec2(0.0);
  v_point = vec4(rotate(point, -heading), point);
  v_color = bodyColor();
  v_accent = STYLE.accent;
  v_form = vec4(1.0 / r, motion.y + lookField(18, 63u), u_frame.y, 0.0);
  v_light = vec4(lookField(24, 15u), size.yz, 0.0);
#ifdef OUTLINE
  v_outline = outlineColor();
  v_light.w = outlineWidth(r);
#endif
  gl_Position = toClip(bodyCentre() + v_point.zw * r);
}
