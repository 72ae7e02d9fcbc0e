/** Changes the tiles of a map between steps. The caller has checked the arguments. */

import { cosine, sine } from '../geometry/trigonometry.ts';
import type { PartWriter } from './part-writer.ts';
import type { TileMap } from './piece.ts';
import { writeTile } from './tiles.ts';

export class TileEdits {
  /** The columns and rows that the last edit changed: left, top, right and bottom, each included. */
  readonly box = [0, 0, 0, 0];
  private count = 0;
  private readonly writer: PartWriter;

  constructor(writer: PartWriter) {
    this.writer = writer;
  }

  /** Each edit returns how many tiles it has changed. */
  set(map: TileMap, column: number, row: number, isSolid: boolean): number {
    this.count = 0;
    this.write(map, column, row, +isSolid);
    return this.finish(map);
  }

  /** Takes those whose centres lie within a circle of the world. */
  carve(map: TileMap, centreX: number, centreY: number, radius: number, isSolid: boolean): number {
    const { pose, entry, solid } = map;
    const { size, columns } = entry;
    const [cos, sin] = [cosine(pose?.angle ?? 0), sine(pose?.angle ?? 0)];
    const [fromX, fromY] = [centreX - (pose?.x ?? 0), centreY - (pose?.y ?? 0)];
    const x = (fromX * cos + fromY * sin + (pose?.pivotX ?? 0) - entry.x) / size - 0.5;
    const y = (fromY * cos - fromX * sin + (pose?.pivotY ?? 0) - entry.y) / size - 0.5;
    const reach = radius / size;
    const lastRow = Math.min(y + reach, solid.length / columns - 1);
    this.count = 0;
    for (let row = Math.max(Math.ceil(y - reach), 0); row <= lastRow; row++) {
      const half = Math.sqrt(Math.max(0, reach * reach - (row - y) * (row - y)));
      const last = Math.min(x + half, columns - 1);
      for (let column = Math.max(Math.ceil(x - half), 0); column <= last; column++)
        if ((solid[row * columns + column] !== 0) !== isSolid) this.write(map, column, row, +isSolid);
    }
    return this.finish(map);
  }

  /** Gives a map all these tiles. */
  copy(map: TileMap, tiles: Uint8Array): number {
    const { solid, entry } = map;
    this.count = 0;
    for (let tile = 0; tile < solid.length; tile++)
      if (solid[tile] !== tiles[tile])
        this.write(map, tile % entry.columns, Math.floor(tile / entry.columns), tiles[tile]);
    return this.finish(map);
  }

  private write({ solid, entry, firstTile }: TileMap, column: number, row: number, value: number): void {
    const { box } = this;
    const tile = row * entry.columns + column;
    if (solid[tile] === value) return;
    solid[tile] = value;
    entry.rowVersions[row]++;
    writeTile(this.writer.store, firstTile + tile, value !== 0);
    const isFirst = this.count++ === 0;
    box[0] = isFirst ? column : Math.min(box[0], column);
    box[1] = isFirst ? row : Math.min(box[1], row);
    box[2] = isFirst ? column : Math.max(box[2], column);
    box[3] = isFirst ? row : Math.max(box[3], row);
  }

  private finish(map: TileMap): number {
    if (this.count > 0) this.writer.stamp(map, this.box);
    return this.count;
  }
}
