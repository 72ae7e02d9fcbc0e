/** Draws rigid bodies in one call. Their shapes stay on the GPU, and a frame sends a pose and a look for each quad. */
import type { Batch } from './batch.ts';
import type { RenderCore } from './core.ts';
import { powerOfTwoFrom } from './power-of-two.ts';
import { type RigidLayerParts, RigidMesh } from './rigid-mesh.ts';
import { type RigidStyle, type RigidStyleTable, rigidTableOf } from './rigid-style.ts';
import { type LayerColumn, type Rows, takeRows } from './rows.ts';
import { COLOR, IMAGES, LOOK, POLYGONS, PREVIOUS } from './variants.ts';

/** Rigid bodies at indices 0 to `count - 1`. `world.rigids` fits. */
export interface RigidLayerArrays {
  readonly count: number;
  /** The origin of each body's own frame, and its angle in radians, clockwise. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly angle: Float32Array;
  /** The same a step ago, for drawing between steps. Give all three or none. */
  readonly previousX?: Float32Array;
  readonly previousY?: Float32Array;
  readonly previousAngle?: Float32Array;
  /** The style, flash and fade of `packLook`. Without it, every body has the first style. */
  readonly look?: Uint32Array;
  /** Each body's own fill, in place of its style's: `0xRRGGBB`, or see `packColor`. */
  readonly color?: Uint32Array;
  readonly parts: RigidLayerParts;
}

export interface RigidLayerOptions {
  /** Default: one style with no options. */
  styles?: readonly RigidStyle[];
}

const GIVEN_COLUMNS: readonly LayerColumn[] = [
  { name: 'x', type: 'float' },
  { name: 'y', type: 'float' },
  { name: 'angle', type: 'float' },
  { name: 'previousX', type: 'float', feature: PREVIOUS },
  { name: 'previousY', type: 'float', feature: PREVIOUS },
  { name: 'previousAngle', type: 'float', feature: PREVIOUS },
  { name: 'look', type: 'uint', feature: LOOK },
  { name: 'color', type: 'uint', feature: COLOR },
];

type QuadColumns = { place: Float32Array; turn: Float32Array; look: Uint32Array; color?: Uint32Array };

function columnsFor(count: number): QuadColumns {
  return {
    place: new Float32Array(4 * count),
    turn: new Float32Array(4 * count),
    look: new Uint32Array(count),
  };
}

/** Gives each quad its body's pose and look. A GPU's sine is too rough for the far end of a long body. */
function gather(out: QuadColumns, { quads, quadCount }: RigidMesh, given: Rows, alpha: number): void {
  const {
    x,
    y,
    angle,
    previousX = x,
    previousY = y,
    previousAngle = angle,
    look,
  } = given.columns as unknown as RigidLayerArrays;
  const { place, turn } = out;
  for (let quad = 0, at = 0; quad < quadCount; quad++, at += 4) {
    const body = quads[2 * quad];
    const blended = previousAngle[body] + (angle[body] - previousAngle[body]) * alpha;
    place[at] = x[body];
    place[at + 1] = y[body];
    place[at + 2] = previousX[body];
    place[at + 3] = previousY[body];
    turn[at] = Math.cos(blended);
    turn[at + 1] = Math.sin(blended);
    turn[at + 2] = quads[2 * quad + 1];
    out.look[quad] = look ? look[body] : 0;
  }
}

/** Gives each quad its body's colour, or leaves the column out. */
function gatherColors(out: QuadColumns, { quads, quadCount }: RigidMesh, { columns }: Rows): void {
  const { color } = columns;
  out.color = color && (out.color ?? new Uint32Array(out.look.length));
  if (!(color && out.color)) return;
  for (let quad = 0; quad < quadCount; quad++) out.color[quad] = color[quads[2 * quad]];
}

export class RigidLayer {
  private readonly core: RenderCore;
  private readonly batch: Batch;
  /** Undefined once disposed. */
  private state: { table: RigidStyleTable; mesh: RigidMesh; given: Rows; columns: QuadColumns } | undefined;

  constructor(core: RenderCore, batch: Batch, { styles = [{}] }: RigidLayerOptions = {}) {
    this.core = core;
    this.batch = batch;
    this.state = {
      table: this.tableOf(styles),
      mesh: new RigidMesh(core.maxAtlasSide),
      given: { columns: {}, count: 0, features: 0 },
      columns: columnsFor(0),
    };
  }

  /** Replaces all the styles, and copies their images afresh. */
  setStyles(styles: readonly RigidStyle[]): void {
    const { state } = this;
    if (!state) return;
    const table = this.tableOf(styles);
    this.core.device?.release(state.table.atlas);
    state.table = table;
  }

  /** @param alpha From 0 (the previous poses) to 1 (the current ones). */
  draw(arrays: RigidLayerArrays, alpha = 1): void {
    const { state } = this;
    const { device, variants, strategy, camera } = this.core;
    if (!state) throw new Error('This layer has been disposed');
    const { table, mesh, given } = state;
    given.features =
      (alpha !== 1 && arrays.previousX ? PREVIOUS : 0) |
      (arrays.look ? LOOK : 0) |
      (arrays.color ? COLOR : 0);
    takeRows(given, GIVEN_COLUMNS, arrays);
    mesh.update(arrays.parts, table.outlineWidth);
    if (mesh.bodyCount > given.count) {
      throw new RangeError(
        `parts.body must be less than count, which is ${given.count}, got ${mesh.bodyCount - 1}`,
      );
    }
    if (!device || mesh.quadCount === 0) return;
    if (state.columns.look.length < mesh.quadCount)
      state.columns = columnsFor(powerOfTwoFrom(mesh.quadCount));
    gather(state.columns, mesh, given, alpha);
    gatherColors(state.columns, mesh, given);
    this.batch.flush();
    device.setView(camera);
    device.setStyles(table.data);
    device.useAtlas(table.atlas);
    device.useMesh(mesh);
    device.uniforms.u_rewind[0] = 1 - alpha;
    device.uniforms.u_hasColor[0] = given.features & COLOR ? 1 : 0;
    const features =
      ((given.features | strategy.fixedColumns) & COLOR) |
      (table.atlas ? IMAGES : 0) |
      (mesh.hasPolygons || strategy.fixedColumns ? POLYGONS : 0);
    device.draw(variants.rigids(features), state.columns, mesh.quadCount);
  }

  /** Frees its textures, and lets go of the last arrays that it drew. */
  dispose(): void {
    this.core.device?.release(this.state?.table.atlas);
    this.core.device?.release(this.state?.mesh);
    this.state = undefined;
  }

  /** Does now what would otherwise hold up the first draw. */
  private tableOf(styles: readonly RigidStyle[]): RigidStyleTable {
    const { core } = this;
    const table = rigidTableOf(styles, core.maxAtlasSide);
    if (core.strategy.fixedColumns)
      core.link(core.variants.rigids((table.atlas ? IMAGES : 0) | POLYGONS | COLOR));
    core.device?.useAtlas(table.atlas);
    return table;
  }
}
