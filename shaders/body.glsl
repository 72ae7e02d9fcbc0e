// Turns one row of a layer's columns into a place on screen and a style. See look.ts for the bits.
struct Style {
  vec4 color;  // rgb, opacity
  vec4 size;   // scale, glow, additive, shading of the tiny look
  vec4 accent; // rgb, shape
  vec4 motion; // spin, param, reach, 0 if upright
};
// An image's frame takes the places of the accent's rgb and the param, and its ink's reach that of the shading.
// A liquid's scale is negative, which hides it from every shader but its own.
layout(std140) uniform Styles { Style styles[256]; };

#ifdef HAS_previousX
#define PREVIOUS vec2(previousX, previousY)
#else
#define PREVIOUS vec2(x, y)
#endif

vec2 bodyCentre() {
  return toPixel(vec2(x, y), PREVIOUS);
}

float ownAngle() {
#if defined(HAS_previousAngle)
  return angle + (previousAngle - angle) * u_rewind.y;
#elif defined(HAS_angle)
  return angle;
#else
  return 0.0;
#endif
}

float bodyHeading() {
  vec4 motion = STYLE.motion;
  float turn = float(int(look >> 8 & 1023u));
  // The look's angle also picks a direction and a pace, so that a crowd doesn't spin in step.
  float pace = fract(turn * 0.618034 + 0.75) * 2.0 - 1.0;
  float turns = turn / 1024.0 + (u_frame.y * motion.x * (pace + 0.5 * sign(pace)) + ownAngle() * motion.w) / TAU;
  // Angles run on for many turns, and a GPU's sine need only be accurate near 0.
  return (turns - round(turns)) * TAU;
}

vec4 bodyColor() {
  vec4 color = vec4(ownColor(STYLE.color.rgb), STYLE.color.a * bodyOpacity());
#ifdef HAS_vx
  float heat = length(vec2(vx, vy)) * u_frame.z * 3.0;
  vec3 ramp = mix(vec3(0.16, 0.3, 0.85), vec3(0.15, 0.85, 0.6), min(heat, 1.0));
  ramp = mix(ramp, vec3(1.0, 0.82, 0.25), clamp(heat - 1.0, 0.0, 1.0));
  if (u_frame.z > 0.0) color.rgb = mix(ramp, vec3(1.0, 0.3, 0.3), clamp(heat - 2.0, 0.0, 1.0));
#endif
  return color;
}

#ifdef OUTLINE
layout(std140) uniform Outlines { vec4 outlines[256]; }; // 0xRRGGBB, opacity, width

// Premultiplied.
vec4 outlineColor() {
  vec4 line = outlines[look & 255u];
  return vec4(unpackRgb(int(line.x)), 1.0) * (line.y * bodyOpacity());
}

// Both are in pixels.
float outlineWidth(float r) {
  return outlinePixels(outlines[look & 255u].z * u_frame.x, r);
}
#endif

#ifdef POINTS
// Drivers drop a point whose centre is off the canvas. Moved inside, it still covers all that shows.
void placePoint(vec2 centre, float reach) {
  vec2 inside = clamp(centre, vec2(0.125), abs(2.0 / u_pixelToClip) - 0.125);
  gl_PointSize = max(2.0 * reach, 1.0);
  gl_Position = all(lessThan(abs(centre - inside), vec2(reach))) ? toClip(inside) : vec4(2.0, 2.0, 2.0, 1.0);
}
#endif
