vec4 paint(Sprite s) {
#ifdef OUTLINE
  // A picture has no distances, so moving its edge in takes the least opacity on a circle round the point.
  if (sdfInset > 0.0) {
    float least = 1.0;
    for (float turn = 0.0; turn < 1.0; turn += 0.0625) {
      least = min(least, readFrame(s.p + rotate(vec2(sdfInset * pixel, 0.0), turn * TAU), 1.0 / pixel).a);
    }
    return vec4(least);
  }
#endif
  return readFrame(s.p, 1.0 / pixel) * vec4(s.color, 1.0);
}
