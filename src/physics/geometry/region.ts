/**
 * A path or a box, and a margin round it. Searches take one in place of numbers, which a call that isn't inlined would
 * box on the heap. The fields start as NaN, so that V8 stores them as doubles from the first.
 */
export class Region {
  /** The ends of the path, or opposite corners of the box. */
  x1 = Number.NaN;
  y1 = Number.NaN;
  x2 = Number.NaN;
  y2 = Number.NaN;
  isPath = false;
  margin = Number.NaN;
  /** A circle is near if its centre is within `margin + radii × its radius`. */
  radii = 1;

  /** Takes on all of another but its `radii`. */
  copy({ x1, y1, x2, y2, isPath, margin }: Region): void {
    this.x1 = x1;
    this.y1 = y1;
    this.x2 = x2;
    this.y2 = y2;
    this.isPath = isPath;
    this.margin = margin;
  }
}
