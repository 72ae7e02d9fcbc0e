// Draws primitives and sprites. A program holds only the shapes that its draw uses, because software
// rasterisers run every branch. paintSprite() is put together from those shapes' paint functions.
in vec4 v_point;
flat in vec4 v_color, v_accent, v_form, v_light;
out vec4 result;

float band(float d, float width) { return clamp(0.5 - d, 0.0, 1.0) - clamp(0.5 - d - width, 0.0, 1.0); }

#ifdef OUTLINE
flat in vec4 v_outline; // premultiplied. Its width, in pixels, is v_light.w.

// `cover` is the shape's, and `inner` is that of the shape with its edges moved in by the outline's width.
void paintOutline(float cover, float inner) {
  float line = clamp(cover - inner, 0.0, cover);
  result = result * (1.0 - v_outline.a * line / max(cover, 1e-4)) + v_outline * line;
}

float innerBand(float d, float width) { return max(band(d + v_light.w, width - 2.0 * v_light.w), 0.0); }
#endif

void main() {
  int shape = int(v_accent.w);
  vec2 p = v_point.xy;
  result = vec4(0.0);
#ifdef BOX
  // v_form: half width, half height, corner radius, border width. v_light: -, bottom opacity, 1 / height.
  if (IS(BOX)) {
    vec4 top = vec4(v_color.rgb, 1.0) * v_color.a, bottom = vec4(v_accent.rgb, 1.0) * v_light.y;
    float d = sdBox(p, v_form.xy, v_form.z);
    result = mix(top, bottom, clamp(p.y * v_light.z + 0.5, 0.0, 1.0)) * band(d, v_form.w);
#ifdef OUTLINE
    paintOutline(band(d, v_form.w), innerBand(d, v_form.w));
#endif
  }
#endif
#ifdef ARC
  // v_form: cosine and sine of half the sweep, outer radius, width. The arc is centred on +x.
  if (IS(ARC)) {
    float rim = length(p) - v_form.z;
    vec2 q = vec2(p.x, abs(p.y));
    float across = q.y * v_form.x - q.x * v_form.y;
    float side = dot(q, v_form.xy) > 0.0 ? across : sign(across) * length(q);
    float cover = band(rim, v_form.w) * clamp(0.5 - side, 0.0, 1.0);
    result = vec4(v_color.rgb, 1.0) * (v_color.a * cover);
#ifdef OUTLINE
    paintOutline(cover, innerBand(rim, v_form.w) * clamp(0.5 - side - v_light.w, 0.0, 1.0));
#endif
  }
#endif
#ifdef TRIANGLE
  // v_form: half the base, half the signed height, the apex's x, and a bit for each side that a neighbour shares.
  if (IS(TRIANGLE)) {
    vec2 q = vec2(p.x, p.y * sign(v_form.y)), apex = vec2(v_form.z, abs(v_form.y));
    vec2 right = normalize(vec2(2.0 * apex.y, v_form.x - apex.x)), left = normalize(vec2(-2.0 * apex.y, v_form.x + apex.x));
    vec3 d = vec3(-apex.y - q.y, dot(q - apex, right), dot(q - apex, left));
    vec3 isShared = vec3(ivec3(int(v_form.w)) >> ivec3(0, 1, 2) & 1);
    // Shared sides overlap by more than a rasteriser moves a corner, which may be a sixteenth of a pixel.
    vec3 cover = mix(clamp(0.5 - d, 0.0, 1.0), step(d, vec3(0.1)), isShared);
    result = vec4(v_color.rgb, 1.0) * (v_color.a * min(cover.x, min(cover.y, cover.z)));
  }
#endif
#ifdef SPRITES
  // v_form: pixel, param, seconds. v_light: flash, glow, additive.
  if (shape >= SPRITES) {
    pixel = v_form.x;
    Sprite sprite = Sprite(p, v_point.zw, v_color.rgb, v_accent.rgb, v_form.y, v_form.z);
    result = paintSprite(shape, sprite);
    float cover = result.a;
    result *= v_color.a;
#ifdef OUTLINE
    sdfInset = v_light.w;
    if (v_outline.a > 0.0) paintOutline(cover, paintSprite(shape, sprite).a);
#endif
    result.rgb = mix(result.rgb, result.aaa, v_light.x);
    float halo = max(1.0 - length(p) / GLOW_REACH, 0.0);
    result.rgb += v_color.rgb * (halo * halo * v_light.y * (1.0 - cover) * v_color.a);
    result.a *= 1.0 - v_light.z;
  }
#endif
}
