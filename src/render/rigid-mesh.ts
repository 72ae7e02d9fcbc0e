/**
 * Turns the parts of rigid bodies into quads, each with a record of texels that shaders/rigid.vert reads.
 *
 * A box or a capsule is one quad. A polygon's pieces are drawn at their very corners, so the rasteriser gives each pixel
 * to just one of them. Each lists the polygon's sides that are near it, so its outline knows nothing of the seams.
 * A fringe along each side holds the outer half of the smooth edge.
 *
 *   every record   the body's bounding box: centre, half size │ kind, thickness, and then
 *   box, capsule   … half size │ centre, axis
 *   piece          … number of sides │ two corners │ two corners │ a side │ a side │ …
 *   fringe         … 1 │ its side
 */

/** The convex parts of the bodies. A body's parts follow each other. */
export interface RigidLayerParts {
  readonly count: number;
  /** The parts are read again only when this, `count` or one of the arrays is another. */
  readonly version: number;
  /** The body's index, or -1 for a gap. */
  readonly body: Int32Array;
  /** 0 for a box, 1 for a capsule or a circle, and 2 for a piece of a polygon. */
  readonly kind: Uint8Array;
  /** Four corners a part, clockwise on screen. A triangle repeats its last. A capsule has the centres of its caps. */
  readonly points: Float32Array;
  /** A capsule's. */
  readonly radius: Float32Array;
  /** Bit k is set if the edge from corner k to the next lies inside its polygon. */
  readonly seams: Uint8Array;
}

const BOX = 0;
const CAPSULE = 1;
const PIECE = 2;
const FRINGE = 3;
/** Texels in a row of the texture. */
export const MESH_ROW = 2048;
/** A bevel's greatest width, as a share of its shape's thickness, which is the depth of a box's or a circle's middle. */
export const BEVEL_WIDTH = 0.25;

const ARRAYS = [
  ['body', Int32Array, 1],
  ['kind', Uint8Array, 1],
  ['points', Float32Array, 8],
  ['radius', Float32Array, 1],
  ['seams', Uint8Array, 1],
] as const;

/** Corners are numbered through all the parts, and an edge goes by the corner at which it starts. */
const next = (corner: number): number => (corner & ~3) | ((corner + 1) & 3);

function coincide(points: Float32Array, a: number, b: number): boolean {
  return points[2 * a] === points[2 * b] && points[2 * a + 1] === points[2 * b + 1];
}

/** Whether `count` corners from `first` all lie further than `reach` from the line that runs from a to b, on its left. */
function areBeyond(
  points: Float32Array,
  a: number,
  b: number,
  first: number,
  count: number,
  reach: number,
): boolean {
  const dx = points[2 * b] - points[2 * a];
  const dy = points[2 * b + 1] - points[2 * a + 1];
  for (let corner = first; count > 0; count--, corner = next(corner)) {
    const cross =
      (points[2 * corner] - points[2 * a]) * dy - (points[2 * corner + 1] - points[2 * a + 1]) * dx;
    if (cross <= 0 || cross * cross <= reach * reach * (dx * dx + dy * dy)) return false;
  }
  return true;
}

/** False only if a separating axis shows that the side is further than `reach` from the part. */
function isNear(points: Float32Array, part: number, side: number, reach: number): boolean {
  for (let edge = 4 * part; edge < 4 * part + 4; edge++) {
    if (areBeyond(points, edge, next(edge), side, 2, reach)) return false;
  }
  return !areBeyond(points, next(side), side, 4 * part, 4, reach);
}

function checkParts(parts: RigidLayerParts): void {
  if (!(Number.isInteger(parts?.count) && parts.count >= 0)) {
    throw new RangeError(`parts.count must be a whole number of at least 0, got ${parts?.count}`);
  }
  for (const [name, kind, width] of ARRAYS) {
    if (!(parts[name] instanceof kind) || parts[name].length < width * parts.count) {
      throw new TypeError(`parts.${name} must be a ${kind.name} of at least ${width * parts.count} values`);
    }
  }
}

export class RigidMesh {
  /** Whole rows of them. */
  texels = new Float32Array(0);
  texelCount = 0;
  /** Two for each quad: its body, and the first texel of its record. */
  readonly quads: number[] = [];
  quadCount = 0;
  /** One more than the highest index of a body. */
  bodyCount = 0;
  hasPolygons = false;
  /** It counts the changes to the texels. */
  revision = 0;
  private readonly maxRows: number;
  private source: (RigidLayerParts & { outlineWidth: number }) | undefined;
  /** Of the body that is being added: left, top, right and bottom. */
  private readonly bounds = new Float64Array(4);

  constructor(maxRows: number) {
    this.maxRows = maxRows;
  }

  /** Makes the quads again if need be. `outlineWidth` is the widest that they may be drawn with. */
  update(parts: RigidLayerParts, outlineWidth: number): void {
    if (this.isMadeFrom(parts) && this.source?.outlineWidth === outlineWidth) return;
    checkParts(parts);
    const { count, version, body, kind, points, radius, seams } = parts;
    this.source = undefined;
    this.texelCount = this.quadCount = this.bodyCount = 0;
    this.hasPolygons = false;
    for (let part = 0; part < count; ) {
      const end = this.measureBody(parts, part);
      if (body[part] < 0) part = end;
      while (part < end) {
        part =
          kind[part] === PIECE ? this.addPolygon(parts, part, end, outlineWidth) : this.addBox(parts, part);
      }
    }
    this.source = { count, version, body, kind, points, radius, seams, outlineWidth };
    this.revision++;
  }

  private isMadeFrom(parts: RigidLayerParts): boolean {
    const { source } = this;
    if (!source || source.version !== parts?.version || source.count !== parts.count) return false;
    for (let k = 0; k < ARRAYS.length; k++) if (source[ARRAYS[k][0]] !== parts[ARRAYS[k][0]]) return false;
    return true;
  }

  /** Finds the bounds of the body that starts at this part, and returns the part after its last. */
  private measureBody({ count, body, points, radius }: RigidLayerParts, first: number): number {
    const { bounds } = this;
    bounds[0] = bounds[1] = Number.POSITIVE_INFINITY;
    bounds[2] = bounds[3] = Number.NEGATIVE_INFINITY;
    let part = first;
    for (; part < count && body[part] === body[first]; part++) {
      for (let at = 8 * part; at < 8 * part + 8; at++) {
        const axis = at & 1;
        bounds[axis] = Math.min(bounds[axis], points[at] - radius[part]);
        bounds[axis + 2] = Math.max(bounds[axis + 2], points[at] + radius[part]);
      }
    }
    this.bodyCount = Math.max(this.bodyCount, body[first] + 1);
    return part;
  }

  /** A capsule is a box with fully rounded corners. Returns the next part. */
  private addBox({ body, kind, points, radius }: RigidLayerParts, part: number): number {
    const at = 8 * part;
    const dx = points[at + 2] - points[at];
    const dy = points[at + 3] - points[at + 1];
    const length = Math.sqrt(dx * dx + dy * dy);
    const axisX = length > 0 ? dx / length : 1;
    const axisY = length > 0 ? dy / length : 0;
    const height = (points[at + 5] - points[at + 3]) * axisX - (points[at + 4] - points[at + 2]) * axisY;
    const halfWidth = length / 2 + radius[part];
    const halfHeight = height / 2 + radius[part];
    this.addQuad(body[part]);
    this.add(kind[part] === BOX ? BOX : CAPSULE, Math.min(halfWidth, halfHeight), halfWidth, halfHeight);
    this.add((points[at] + points[at + 4]) / 2, (points[at + 1] + points[at + 5]) / 2, axisX, axisY);
    return part + 1;
  }

  /** Adds the polygon that starts at this part, and returns the part after it. It ends where every seam has its twin. */
  private addPolygon(parts: RigidLayerParts, first: number, bodyEnd: number, outlineWidth: number): number {
    const { body, kind, points, seams } = parts;
    const sides: number[] = [];
    const open: number[] = [];
    let doubleArea = 0;
    let perimeter = 0;
    let end = first;
    do {
      for (let edge = 4 * end; edge < 4 * end + 4; edge++) {
        const to = next(edge);
        if (coincide(points, edge, to)) continue;
        if (seams[end] & (1 << (edge & 3))) {
          const twin = open.findIndex(
            (seam) => coincide(points, seam, to) && coincide(points, next(seam), edge),
          );
          if (twin < 0) open.push(edge);
          else open.splice(twin, 1);
          continue;
        }
        const dx = points[2 * to] - points[2 * edge];
        const dy = points[2 * to + 1] - points[2 * edge + 1];
        doubleArea += points[2 * edge] * dy - points[2 * edge + 1] * dx;
        perimeter += Math.sqrt(dx * dx + dy * dy);
        sides.push(edge);
      }
    } while (++end < bodyEnd && kind[end] === PIECE && open.length > 0);

    const thickness = doubleArea / perimeter;
    const reach = outlineWidth + BEVEL_WIDTH * thickness;
    for (let part = first; part < end; part++) {
      this.addQuad(body[part]);
      const header = this.texelCount;
      this.add(PIECE, thickness, 0, 0);
      this.addEdge(points, 4 * part);
      this.addEdge(points, 4 * part + 2);
      for (const side of sides) if (isNear(points, part, side, reach)) this.addEdge(points, side);
      this.texels[4 * header + 2] = this.texelCount - header - 3;
    }
    for (const side of sides) {
      this.addQuad(body[first]);
      this.add(FRINGE, thickness, 1, 0);
      this.addEdge(points, side);
    }
    this.hasPolygons = true;
    return end;
  }

  private addQuad(body: number): void {
    const { bounds, quads } = this;
    quads[2 * this.quadCount] = body;
    quads[2 * this.quadCount++ + 1] = this.texelCount;
    const halfWidth = (bounds[2] - bounds[0]) / 2;
    const halfHeight = (bounds[3] - bounds[1]) / 2;
    this.add(bounds[0] + halfWidth, bounds[1] + halfHeight, halfWidth, halfHeight);
  }

  private addEdge(points: Float32Array, edge: number): void {
    const to = next(edge);
    this.add(points[2 * edge], points[2 * edge + 1], points[2 * to], points[2 * to + 1]);
  }

  private add(x: number, y: number, z: number, w: number): void {
    const at = 4 * this.texelCount++;
    if (at === this.texels.length) this.grow();
    const { texels } = this;
    texels[at] = x;
    texels[at + 1] = y;
    texels[at + 2] = z;
    texels[at + 3] = w;
  }

  private grow(): void {
    const { texels, maxRows } = this;
    const rows = 2 * (texels.length / (4 * MESH_ROW)) || 1;
    if (rows > maxRows) {
      throw new RangeError(
        `These parts have too many sides for a texture of ${MESH_ROW}×${maxRows} texels. Use more layers`,
      );
    }
    this.texels = new Float32Array(4 * MESH_ROW * rows);
    this.texels.set(texels);
  }
}
