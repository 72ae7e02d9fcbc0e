/**
 * The choices that depend on what does the drawing. This is the plain way, for GPUs: one instanced draw for
 * each request, with few programs, all linked early. software/strategy.ts has the other.
 */
import type { Color } from './color.ts';
import type { RenderCore } from './core.ts';
import type { FeedName } from './feed.ts';
import type { QuadQueue } from './quad-queue.ts';
import type { Rows } from './rows.ts';
import type { StyleTable } from './style-table.ts';
import type { TileMap } from './tiles/page.ts';
import type { TileQuads } from './tiles/quads.ts';
import { EVERY_COLUMN, SURFACE } from './variants.ts';

/** The bodies that a layer is about to draw. */
export interface Crowd extends Rows {
  table: StyleTable;
}

export interface Strategy {
  /** The batch's different shapes share a draw only while they cover fewer pixels than this. */
  readonly maxMixedArea: number;
  /** The optional columns that every program has. With any, one program serves all draws, and can be linked early. */
  readonly fixedColumns: number;
  /** False reads a tile map from the nearest of its mipmaps, and not from two. */
  readonly blendsMipmaps: boolean;
  /** Links the programs that a layer with these styles will use, if they can be known. */
  prepare(table: StyleTable): void;
  /** Draws every body as a dot, but for those larger than `u_frame` allows. */
  drawDots(crowd: Crowd): void;
  /** Draws every body in detail. */
  drawSprites(crowd: Crowd, strictOrder: boolean): void;
  /** Says whether spots of this radius, in whole pixels, are best drawn as point sprites. */
  hasPointsOf?(radius: number): boolean;
  /** Paints the upright rectangle in `queue.next` some cheaper way than as a quad, and says if it did. */
  paintRect?(queue: QuadQueue, top: Color, bottom: Color): boolean;
  /** Adds quads that cover what shows of this area of a map more cheaply than one does, and says if it did. */
  coverTiles?(map: TileMap, area: Int32Array, quads: TileQuads): boolean;
}

export class GpuStrategy implements Strategy {
  readonly maxMixedArea = Number.POSITIVE_INFINITY;
  readonly blendsMipmaps = true;
  /** An attribute with no array is a constant, so a program can have more columns than a draw brings. */
  readonly fixedColumns: number;
  private readonly core: RenderCore;

  constructor(core: RenderCore, feed: FeedName) {
    this.core = core;
    this.fixedColumns = feed === 'attributes' ? EVERY_COLUMN : 0;
  }

  prepare(table: StyleTable): void {
    const { core, fixedColumns } = this;
    if (!fixedColumns) return;
    core.link(core.variants.dots(fixedColumns | table.features));
    if (table.detailed) core.link(core.variants.sprites(fixedColumns | table.features, table.mask));
    if (!table.liquidScales) return;
    core.link(core.variants.splats(fixedColumns));
    core.link(SURFACE);
  }

  drawDots({ table, columns, count, features }: Crowd): void {
    const { device, variants } = this.core;
    device?.draw(variants.dots(features | this.fixedColumns | table.features), columns, count);
  }

  drawSprites({ table, columns, count, features }: Crowd): void {
    const { device, variants } = this.core;
    device?.draw(variants.sprites(features | this.fixedColumns | table.features, table.mask), columns, count);
  }
}
