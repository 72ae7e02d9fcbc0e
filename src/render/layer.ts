/**
 * Draws bodies straight from their arrays, which are uploaded as they are. The only work for each body on
 * the CPU is one read of the radii, to choose the cheapest shader that will do, and a liquid's whereabouts.
 */
import type { Batch } from './batch.ts';
import type { RenderCore } from './core.ts';
import { Liquid } from './liquid.ts';
import { takeRows } from './rows.ts';
import { Standouts } from './standouts.ts';
import type { Crowd } from './strategy.ts';
import type { AnyStyle } from './style.ts';
import { StyleTable } from './style-table.ts';
import { ANGLE, BODY_COLUMNS, COLOR, LOOK, PREVIOUS, PREVIOUS_ANGLE, VELOCITY } from './variants.ts';

/** Bodies at indices 0 to `count - 1`. `world.bodies` fits. */
export interface LayerArrays {
  readonly count: number;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly radius: Float32Array;
  /** Positions a step ago, for drawing between steps. */
  readonly previousX?: Float32Array;
  readonly previousY?: Float32Array;
  /** True turns each body by its `angle`. Otherwise the angles aren't read. */
  readonly turning?: boolean;
  /** Radians, clockwise, of any number of turns. */
  readonly angle?: Float32Array;
  /** The angle a step ago. It is blended linearly, so take whole turns off both or neither. */
  readonly previousAngle?: Float32Array;
  /** See `packLook`. Without it, every body has the first style. */
  readonly look?: Uint32Array;
  /** Each body's own colour, in place of its style's: `0xRRGGBB`, or see `packColor`. */
  readonly color?: Uint32Array;
  /** Read only for `colorBySpeed`. */
  readonly vx?: Float32Array;
  readonly vy?: Float32Array;
}

export interface LayerOptions {
  styles: readonly AnyStyle[];
  colorBySpeed?: number;
  strictOrder?: boolean;
}

/** Up to this radius, in canvas pixels, a shape has no room for detail and is drawn as a shaded dot. */
const TINY_RADIUS = 4.25;
/** From this many bodies, it pays to draw the tiny ones and the large ones apart. */
const CROWD = 4096;
/** The most large bodies that are taken out of a crowd. */
const MAX_STANDOUTS = 1024;

export class Layer {
  /** Above 0, colours bodies from blue at rest to red at this speed. It needs `vx` and `vy`. */
  colorBySpeed: number;
  /** True always paints in array order, and forgoes the short cuts that would change who is on top. */
  strictOrder: boolean;
  private readonly core: RenderCore;
  private readonly batch: Batch;
  private readonly standouts = new Standouts(MAX_STANDOUTS);
  private readonly liquid: Liquid;
  /** Undefined once disposed. */
  private crowd: Crowd | undefined;

  constructor(core: RenderCore, batch: Batch, options: LayerOptions) {
    this.core = core;
    this.batch = batch;
    this.liquid = new Liquid(core);
    this.colorBySpeed = options.colorBySpeed ?? 0;
    this.strictOrder = options.strictOrder ?? false;
    this.crowd = { table: this.tableOf(options.styles), columns: {}, count: 0, features: 0 };
  }

  /** Replaces all the styles, and copies their images afresh. */
  setStyles(styles: readonly AnyStyle[]): void {
    const { crowd } = this;
    if (!crowd) return;
    const table = this.tableOf(styles);
    this.core.device?.release(crowd.table.atlas);
    crowd.table = table;
  }

  /**
   * @param alpha From 0 (the previous positions) to 1 (the current ones).
   * @param seconds The clock that turns spinning styles and animates custom shapes.
   */
  draw(arrays: LayerArrays, alpha = 1, seconds = 0): void {
    const { crowd, standouts, strictOrder } = this;
    const { device, strategy, camera, stats } = this.core;
    if (!crowd) throw new Error('This layer has been disposed');
    crowd.features = this.featuresOf(arrays, crowd.table, alpha !== 1);
    takeRows(crowd, BODY_COLUMNS, arrays);
    if (!device || crowd.count === 0) return;
    this.batch.flush();
    device.setView(camera);
    device.setStyles(crowd.table.data, crowd.table.outlines);
    device.useAtlas(crowd.table.atlas);
    const { u_frame: frame, u_rewind: rewind, u_hasColor: hasColor } = device.uniforms;
    hasColor[0] = crowd.features & COLOR ? 1 : 0;
    frame[1] = seconds;
    frame[2] = crowd.features & VELOCITY ? 1 / this.colorBySpeed : 0;
    rewind[0] = crowd.features & PREVIOUS ? 1 - alpha : 0;
    rewind[1] = crowd.features & PREVIOUS_ANGLE ? 1 - alpha : 0;

    const solids = crowd.count - (crowd.table.liquidScales ? this.liquid.draw(device, crowd) : 0);
    if (solids === 0) return;
    // The same bodies are dots at any resolution, so that a change of it swaps no shapes.
    standouts.limit[0] = (TINY_RADIUS * stats.resolution) / camera.scale;
    const large = crowd.table.detailed ? standouts.find(crowd, crowd.table.extents) : 0;
    frame[3] = large === 0 ? Number.POSITIVE_INFINITY : standouts.limit[0];
    if (large === 0) {
      strategy.drawDots(crowd);
    } else if (!strictOrder && crowd.count >= CROWD && large <= MAX_STANDOUTS) {
      if (large < solids) strategy.drawDots(crowd);
      standouts.gather(crowd);
      strategy.drawSprites(crowd, true);
    } else {
      strategy.drawSprites(crowd, strictOrder);
    }
  }

  /** Frees its textures, and lets go of the last arrays that it drew. */
  dispose(): void {
    this.core.device?.release(this.crowd?.table.atlas);
    this.core.device?.releaseField(this.liquid);
    this.crowd = undefined;
  }

  /** Does now what would otherwise hold up the first draw. */
  private tableOf(styles: readonly AnyStyle[]): StyleTable {
    const table = new StyleTable(styles, this.core);
    this.core.strategy.prepare(table);
    this.core.device?.useAtlas(table.atlas);
    return table;
  }

  /** The optional columns that are worth uploading. */
  private featuresOf(arrays: LayerArrays, table: StyleTable, between: boolean): number {
    const turns = arrays.turning && table.turns;
    // A liquid foams by how far it has come in the step.
    const moves = between || table.liquidScales;
    return (
      (moves && arrays.previousX ? PREVIOUS : 0) |
      (arrays.look ? LOOK : 0) |
      (arrays.color ? COLOR : 0) |
      (arrays.vx && this.colorBySpeed > 0 ? VELOCITY : 0) |
      (turns ? ANGLE : 0) |
      (turns && between && arrays.previousAngle ? PREVIOUS_ANGLE : 0)
    );
  }
}
