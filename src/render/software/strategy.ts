/**
 * The tricks for software rasterisers, where a draw call is cheap, and each vertex, each pixel and each
 * branch of a shader is dear. So a program holds only what its draw needs, and is linked when that comes.
 */
import type { Color } from '../color.ts';
import type { RenderCore } from '../core.ts';
import type { FeedName } from '../feed.ts';
import type { QuadQueue } from '../quad-queue.ts';
import { DISC } from '../shapes.ts';
import { Standouts } from '../standouts.ts';
import type { Crowd, Strategy } from '../strategy.ts';
import { GLOW, isPlainPictures, OUTLINE, POINTS, VELOCITY } from '../variants.ts';
import { paintBackdrop } from './backdrop.ts';
import { Specks } from './specks.ts';
import { coverRuns } from './tile-runs.ts';

export const SOFTWARE_NAMES = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** The pixels that devices allow a point sprite, and the radius up to which a disc with a halo or a turned picture fits them. */
const MAX_POINT_SIDE = 63;
const POINT_RADIUS = 14;
/**
 * Every shape of a shader runs for every pixel. Between these counts it pays to give shapes draws of their
 * own: below, there are few pixels, and above, the repeated vertices cost more.
 */
const MIN_SPLIT = 512;
const MAX_SPLIT = 32_768;
const MAX_SPLIT_DRAWS = 3;
/** Dots are painted in JavaScript if the view has no more pixels than this for each, and their radius is no more than this. */
const SPECKS = { pixelsEach: 40, radius: 4.25 };

export class SoftwareStrategy implements Strategy {
  /** That many pixels cost about as much as one more draw. */
  readonly maxMixedArea = 8000;
  readonly fixedColumns = 0;
  readonly blendsMipmaps = false;
  readonly coverTiles = coverRuns;
  private readonly core: RenderCore;
  private readonly specks: Specks;
  private readonly points: boolean;
  private readonly overPoints = new Standouts(0);

  constructor(core: RenderCore, feed: FeedName) {
    this.core = core;
    this.specks = new Specks(core);
    this.points = feed === 'batched';
  }

  prepare(): void {}

  drawDots(crowd: Crowd): void {
    const { table, columns, count, features } = crowd;
    const { device, variants } = this.core;
    if (device && this.suitsSpecks(crowd)) {
      this.specks.draw(device, crowd);
      return;
    }
    // Only a layer of plain discs has dots that aren't tiny.
    const points = this.points && (table.detailed || this.fitsPoints(crowd));
    device?.draw(variants.dots(features | table.features | (points ? POINTS : 0)), columns, count);
  }

  drawSprites(crowd: Crowd, strictOrder: boolean): void {
    const { table, columns, count } = crowd;
    const { device, variants } = this.core;
    const features = crowd.features | table.features;
    const split = !strictOrder && count >= MIN_SPLIT && count <= MAX_SPLIT;
    let rest = table.mask;
    for (let draws = split ? MAX_SPLIT_DRAWS : 1; rest !== 0; draws--) {
      // The lowest shape that is left. A disc costs next to nothing, and goes along with it.
      const detailed = rest & ~(1 << DISC);
      const mask = draws === 1 ? rest : (detailed & -detailed) | (rest ^ detailed);
      const points = this.points && isPlainPictures(features, mask) && this.fitsPoints(crowd);
      device?.draw(variants.sprites(features | (points ? POINTS : 0), mask), columns, count);
      rest ^= mask;
    }
  }

  hasPointsOf(radius: number): boolean {
    return this.points && 2 * radius <= MAX_POINT_SIDE;
  }

  paintRect(queue: QuadQueue, top: Color, bottom: Color): boolean {
    return paintBackdrop(this.core, queue, top, bottom);
  }

  /** They move work to the calling thread, so they wait for a lowered resolution to say that drawing is what is dear. */
  private suitsSpecks(crowd: Crowd): boolean {
    const { bounds, scale } = this.core.camera;
    const { table, count, features } = crowd;
    if (!this.points || this.core.stats.resolution === 1) return false;
    if ((features | table.features) & (GLOW | OUTLINE | VELOCITY)) return false;
    if (count * SPECKS.pixelsEach < (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])) return false;
    this.overPoints.limit[0] = SPECKS.radius / scale;
    return table.detailed || this.overPoints.find(crowd, table.scales) === 0;
  }

  private fitsPoints(crowd: Crowd): boolean {
    this.overPoints.limit[0] = POINT_RADIUS / this.core.camera.scale;
    return this.overPoints.find(crowd, crowd.table.scales) === 0;
  }
}
