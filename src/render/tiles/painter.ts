/** Shades a tile map in one quad for each of its pages in view. Most maps have one page. */
import fragment from '../../../shaders/tiles.frag?raw';
import vertex from '../../../shaders/tiles.vert?raw';
import type { Batch } from '../batch.ts';
import { type Color, writeColor } from '../color.ts';
import type { RenderCore } from '../core.ts';
import type { Device, Variant } from '../device.ts';
import { powerOfTwoFrom } from '../power-of-two.ts';
import { BLOCK } from './field.ts';
import { type PageLayout, type TileMap, TOP_LEVEL } from './page.ts';
import { CORNER_COLUMNS, TileQuads } from './quads.ts';

export interface Tiles extends TileMap {
  shape: 'tiles';
  x: number;
  y: number;
  size: number;
}

/** From a piece's own frame to the world. */
export type Transform = Readonly<Record<'x' | 'y' | 'cos' | 'sin', number>>;

/** A page's greatest side, in texels. It then takes 62 MB, with its mipmaps and its copy of the tiles. */
const MAX_PAGE_SIDE = 4096;
/** The widest edge, in tiles. Shading a block takes time as the square of this. */
const MAX_INSET = 15;
/** The least range of a page's distances, in tiles. Ranges are powers of two, so that few edge widths need a new page. */
const MIN_RANGE = 4;
/** From this many pixels a tile, a square tile's corners can be seen. */
const SQUARE_PIXELS = 2;

const PARTS = ['pose', 'form', 'page', 'fill', 'edge'] as const;

export class TilePainter {
  private readonly core: RenderCore;
  private readonly batch: Batch;
  private readonly filtered: Variant = { columns: CORNER_COLUMNS, vertex, fragment };
  private readonly square: Variant = { ...this.filtered, fragment: `#define SQUARE\n${fragment}` };
  /** The shaders' `u_map`, and its parts, whose meaning they give. */
  private readonly uniform = new Float32Array(4 * PARTS.length);
  private readonly data = Object.fromEntries(
    PARTS.map((name, k) => [name, this.uniform.subarray(4 * k, 4 * k + 4)]),
  );
  private readonly quads = new TileQuads();
  /** The left, top, right and bottom of what is to be shaded, in tiles. */
  private readonly view = new Int32Array(4);
  /** The same, of one page. */
  private readonly area = new Int32Array(4);
  private readonly layout: PageLayout = { left: 0, top: 0, width: 0, height: 0, range: 0 };

  constructor(core: RenderCore, batch: Batch) {
    this.core = core;
    this.batch = batch;
  }

  /** Paints all of the map in `edge`, if there is one, and over that what lies deeper than `inset` in `fill`. */
  draw(map: Tiles, transform: Transform, inset: number, fill: Color, edge?: Color): void {
    const { data, layout, view, core } = this;
    const { columns, size } = map;
    if (!(Number.isInteger(columns) && columns > 0 && size > 0)) {
      throw new RangeError(
        `A tile map needs a whole number of columns and a size, both above 0, got ${columns} and ${size}`,
      );
    }
    writeColor(fill, data.fill, 0);
    writeColor(edge ?? fill, data.edge, 0);
    data.fill[3] *= this.batch.opacity;
    data.edge[3] *= edge === undefined ? 0 : this.batch.opacity;
    const rows = Math.ceil(map.solid.length / columns);
    if (!(core.device && this.frame(map, transform, rows))) return;
    const depth = Math.min(Math.max(inset / size, 0), MAX_INSET) || 0;
    layout.range = powerOfTwoFrom(Math.max(Math.ceil(depth) + 1, MIN_RANGE));
    data.form[1] = depth;
    data.form[2] = layout.range;
    this.batch.flush();

    const side = Math.min(core.maxAtlasSide, MAX_PAGE_SIDE) - 2 * BLOCK;
    const firstColumn = Math.min(Math.max(view[0], 0), columns - 1);
    const firstRow = Math.min(Math.max(view[1], 0), rows - 1);
    const endColumn = Math.min(Math.max(view[2], 1), columns);
    const endRow = Math.min(Math.max(view[3], 1), rows);
    for (layout.top = firstRow - (firstRow % side); layout.top < endRow; layout.top += side) {
      for (layout.left = firstColumn - (firstColumn % side); layout.left < endColumn; layout.left += side) {
        layout.width = Math.min(side, columns - layout.left);
        layout.height = Math.min(side, rows - layout.top);
        this.drawPage(core.device, map, rows);
      }
    }
  }

  /** Sets the grid, the view and the mipmap level, and says whether any of the map is in view. */
  private frame({ x, y, size, columns }: Tiles, transform: Transform, rows: number): boolean {
    const { view } = this;
    const { grid } = this.quads;
    const { matrix, bounds } = this.core.camera;
    const { cos, sin } = transform;
    const pixels = size * matrix[0];
    grid.x = (transform.x + x * cos - y * sin) * matrix[0] + matrix[4];
    grid.y = (transform.y + x * sin + y * cos) * matrix[0] + matrix[5];
    grid.cos = cos * pixels;
    grid.sin = sin * pixels;
    // Up to half a level more than a texel a pixel, since box-filtered mipmaps alone leave thin walls flickering.
    const exact = Math.max(-Math.log2(pixels), 0);
    const level = Math.min(exact + Math.min(exact, 0.5), TOP_LEVEL);
    this.data.form[0] = pixels;
    this.data.form[3] = level;
    // How far filtering reaches.
    const fringe = Math.min(2 << Math.ceil(level), BLOCK);

    const toX = (bounds[0] + bounds[2]) / 2 - grid.x;
    const toY = (bounds[1] + bounds[3]) / 2 - grid.y;
    for (let axis = 0; axis < 2; axis++) {
      const middle = (axis ? toY * cos - toX * sin : toX * cos + toY * sin) / pixels;
      const along = (bounds[2 + axis] - bounds[axis]) * Math.abs(cos);
      const half = (along + (bounds[3 - axis] - bounds[1 - axis]) * Math.abs(sin)) / 2 / pixels + fringe;
      const first = Math.max(Math.floor(middle - half), -fringe);
      const end = Math.min(Math.ceil(middle + half), (axis ? rows : columns) + fringe);
      if (!(first < end)) return false;
      view[axis] = first;
      view[axis + 2] = end;
    }
    return rows > 0;
  }

  private drawPage(device: Device, map: Tiles, rows: number): void {
    const { quads, view, area, layout, data, core } = this;
    const { grid } = quads;
    const { left, top, width, height } = layout;
    const page = device.tiles.pageOf(map, layout);
    page.bind(core.strategy.blendsMipmaps);
    page.update(map, view);

    area[0] = left > 0 ? Math.max(view[0], left) : view[0];
    area[1] = top > 0 ? Math.max(view[1], top) : view[1];
    area[2] = left + width < map.columns ? Math.min(view[2], left + width) : view[2];
    area[3] = top + height < rows ? Math.min(view[3], top + height) : view[3];
    quads.count = 0;
    if (!core.strategy.coverTiles?.(map, area, quads)) {
      quads.box.set(area);
      quads.addBox();
    }

    const square = grid.cos ** 2 + grid.sin ** 2;
    data.pose[0] = BLOCK - left - (grid.x * grid.cos + grid.y * grid.sin) / square;
    data.pose[1] = BLOCK - top - (grid.y * grid.cos - grid.x * grid.sin) / square;
    data.pose[2] = grid.cos / square;
    data.pose[3] = grid.sin / square;
    data.page[0] = 1 / page.width;
    data.page[1] = 1 / page.height;
    // On a GPU, zooming shouldn't have to wait for the other program.
    if (core.strategy.fixedColumns && !map.smooth) {
      core.link(this.filtered);
      core.link(this.square);
    }
    device.uniforms.u_map.set(this.uniform);
    device.draw(
      map.smooth || data.form[0] < SQUARE_PIXELS ? this.filtered : this.square,
      quads.columns,
      quads.count,
    );
  }
}
