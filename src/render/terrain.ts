/** Draws pieces of terrain with the batch's primitives, each where it is between its last two poses. */
import earcut from 'earcut';
import type { Batch } from './batch.ts';
import type { Camera } from './camera.ts';
import type { Color } from './color.ts';
import type { RenderCore } from './core.ts';
import { TilePainter, type Tiles } from './tiles/painter.ts';

export interface TerrainColors {
  fill: Color;
  /** A line round the outside of the pieces, where they don't touch each other. */
  edge?: Color;
  /** In world units. Default: 2. */
  edgeWidth?: number;
  /** The colour of sensors, which have no edge and lie under the other pieces. Default: they aren't drawn. */
  sensor?: Color;
}

/** A box is given by its top left corner; a segment has round ends. */
export type TerrainPiece =
  | { shape: 'box'; x: number; y: number; width: number; height: number; angle?: number }
  | { shape: 'circle'; x: number; y: number; radius: number }
  | { shape: 'segment'; x1: number; y1: number; x2: number; y2: number; radius?: number };

type Pose = Readonly<
  Record<'pivotX' | 'pivotY' | 'x' | 'y' | 'angle' | 'previousX' | 'previousY' | 'previousAngle', number>
>;

/** Any entry of `world.terrain`. */
export type AnyTerrainPiece = (
  | TerrainPiece
  | { shape: 'polygon'; points: ArrayLike<number> }
  | { shape: 'chain'; points: ArrayLike<number>; radius?: number; loop?: boolean }
  | { shape: 'ring'; x: number; y: number; radius: number; thickness?: number }
  | Tiles
) & { pose?: Pose; sensor?: boolean };

/** The furthest that insetting moves a sharp corner, in insets. */
const MITRE_LIMIT = 3;

/** A polygon with its sides moved inward, without repeated points, and cut into triangles. */
interface Mesh {
  inset: number;
  points: number[];
  triangles: number[];
}

function meshOf(given: ArrayLike<number>, inset: number): Mesh {
  const all = Array.from({ length: given.length >> 1 }, (_, k) => [given[2 * k], given[2 * k + 1]]);
  const corners = all.filter(
    ([x, y], k) => x !== all[(k + 1) % all.length][0] || y !== all[(k + 1) % all.length][1],
  );
  const after = (k: number): number[] => corners[(k + 1) % corners.length];
  const winding = Math.sign(corners.reduce((sum, [x, y], k) => sum + x * after(k)[1] - y * after(k)[0], 0));
  const normals = corners.map(([x, y], k) => {
    const scale = winding / Math.hypot(after(k)[0] - x, after(k)[1] - y);
    return [(y - after(k)[1]) * scale, (after(k)[0] - x) * scale];
  });
  const points = normals.flatMap(([x, y], k) => {
    const [lastX, lastY] = normals.at(k - 1) as number[];
    const mitre = inset / Math.max(1 + x * lastX + y * lastY, 2 / MITRE_LIMIT ** 2);
    return [corners[k][0] + (x + lastX) * mitre, corners[k][1] + (y + lastY) * mitre];
  });
  return { inset, points, triangles: earcut(points) };
}

function largestMapOf(pieces: readonly AnyTerrainPiece[]): (Tiles & { pose?: Pose }) | undefined {
  let largest: Tiles | undefined;
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    if (piece.shape !== 'tiles' || piece.sensor) continue;
    if (!largest || piece.solid.length * piece.size ** 2 > largest.solid.length * largest.size ** 2)
      largest = piece;
  }
  return largest;
}

export class TerrainPainter {
  private readonly batch: Batch;
  private readonly camera: Camera;
  private readonly tiles: TilePainter;
  /** By a polygon's array of points, which must therefore not change: the whole polygons, and those inside an edge. */
  private readonly meshes = [new WeakMap<object, Mesh>(), new WeakMap<object, Mesh>()];
  /** The pose of the piece being drawn. NaN makes the fields doubles from the first. */
  private readonly transform = {
    x: Number.NaN,
    y: Number.NaN,
    cos: Number.NaN,
    sin: Number.NaN,
    angle: Number.NaN,
  };
  private readonly rectOptions = { angle: Number.NaN };
  private readonly corners = new Float64Array(6);

  constructor(batch: Batch, core: RenderCore) {
    this.batch = batch;
    this.camera = core.camera;
    this.tiles = new TilePainter(core, batch);
  }

  /** Paints every piece in the edge's colour, and then its inside in the fill's, so that those that overlap share one edge. */
  draw(
    pieces: readonly AnyTerrainPiece[],
    { fill, edge, edgeWidth = 2, sensor }: TerrainColors,
    alpha: number,
  ): void {
    if (sensor !== undefined) this.drawPass(pieces, true, undefined, 0, sensor, alpha);
    if (edge === undefined) {
      this.drawPass(pieces, false, undefined, 0, fill, alpha);
      return;
    }
    // One map can take both colours at once, between the passes, which spares a second visit to each of its pixels.
    const map = largestMapOf(pieces);
    this.drawPass(pieces, false, map, 0, edge, alpha);
    if (map) {
      this.setPose(map.pose, alpha);
      this.tiles.draw(map, this.transform, edgeWidth, fill, edge);
    }
    this.drawPass(pieces, false, map, edgeWidth, fill, alpha);
  }

  /** Draws either the sensors or the other pieces, but for `skipped`, each with its surface moved inward by `inset`. */
  private drawPass(
    pieces: readonly AnyTerrainPiece[],
    sensors: boolean,
    skipped: AnyTerrainPiece | undefined,
    inset: number,
    color: Color,
    alpha: number,
  ): void {
    const { batch } = this;
    // A line of no thickness is drawn two pixels wide.
    const thinnest = 1 / this.camera.scale;
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i];
      if (piece === skipped || Boolean(piece.sensor) !== sensors) continue;
      this.setPose(piece.pose, alpha);
      if (piece.shape === 'box') {
        const { x, y, width, height, angle = 0 } = piece;
        this.box(x + inset, y + inset, width - 2 * inset, height - 2 * inset, angle, color);
      } else if (piece.shape === 'circle') {
        batch.disc(this.xOf(piece.x, piece.y), this.yOf(piece.x, piece.y), piece.radius - inset, color);
      } else if (piece.shape === 'ring') {
        const { x, y, radius } = piece;
        const thickness = Math.max(piece.thickness ?? 0, 2 * thinnest);
        batch.ring(this.xOf(x, y), this.yOf(x, y), radius + thickness - inset, thickness - 2 * inset, color);
      } else if (piece.shape === 'polygon') this.polygon(piece.points, inset, color);
      else if (piece.shape === 'tiles') this.tiles.draw(piece, this.transform, inset, color);
      else {
        const width = 2 * (Math.max(piece.radius ?? 0, thinnest) - inset);
        if (piece.shape === 'segment') this.line(piece.x1, piece.y1, piece.x2, piece.y2, width, color);
        else this.chain(piece.points, piece.loop ?? false, width, color);
      }
    }
  }

  private setPose(pose: Pose | undefined, alpha: number): void {
    const { transform } = this;
    transform.angle = pose ? pose.previousAngle + (pose.angle - pose.previousAngle) * alpha : 0;
    transform.cos = pose ? Math.cos(transform.angle) : 1;
    transform.sin = pose ? Math.sin(transform.angle) : 0;
    transform.x = transform.y = 0;
    if (!pose) return;
    transform.x = pose.previousX + (pose.x - pose.previousX) * alpha - this.xOf(pose.pivotX, pose.pivotY);
    transform.y = pose.previousY + (pose.y - pose.previousY) * alpha - this.yOf(pose.pivotX, pose.pivotY);
  }

  private xOf(x: number, y: number): number {
    return this.transform.x + x * this.transform.cos - y * this.transform.sin;
  }

  private yOf(x: number, y: number): number {
    return this.transform.y + x * this.transform.sin + y * this.transform.cos;
  }

  private box(x: number, y: number, width: number, height: number, angle: number, color: Color): void {
    const centreX = x + width / 2;
    const centreY = y + height / 2;
    this.rectOptions.angle = this.transform.angle + angle;
    this.batch.rect(
      this.xOf(centreX, centreY) - width / 2,
      this.yOf(centreX, centreY) - height / 2,
      width,
      height,
      color,
      this.rectOptions,
    );
  }

  private line(x1: number, y1: number, x2: number, y2: number, width: number, color: Color): void {
    this.batch.line(this.xOf(x1, y1), this.yOf(x1, y1), this.xOf(x2, y2), this.yOf(x2, y2), width, color);
  }

  private chain(points: ArrayLike<number>, loop: boolean, width: number, color: Color): void {
    for (let at = 0; at < points.length - (loop ? 0 : 2); at += 2) {
      const next = (at + 2) % points.length;
      this.line(points[at], points[at + 1], points[next], points[next + 1], width, color);
    }
  }

  private polygon(given: ArrayLike<number>, inset: number, color: Color): void {
    const { corners } = this;
    const meshes = this.meshes[inset === 0 ? 0 : 1];
    if (meshes.get(given)?.inset !== inset) meshes.set(given, meshOf(given, inset));
    const { points, triangles } = meshes.get(given) as Mesh;
    const count = points.length / 2;
    for (let at = 0; at < triangles.length; at += 3) {
      let sharedSides = 0;
      for (let k = 0; k < 3; k++) {
        const point = triangles[at + k];
        corners[2 * k] = this.xOf(points[2 * point], points[2 * point + 1]);
        corners[2 * k + 1] = this.yOf(points[2 * point], points[2 * point + 1]);
        const apart = Math.abs(triangles[at + ((k + 1) % 3)] - point);
        if (apart !== 1 && apart !== count - 1) sharedSides |= 1 << k;
      }
      this.batch.triangle(corners, sharedSides, color);
    }
  }
}
