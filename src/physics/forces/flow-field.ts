/**
 * The way to a goal from every open tile of a map. Distances spread from the goal's tile breadth first, each by
 * the eikonal update of Sethian's fast marching, so that paths in the open are near straight and not in eight
 * directions. They spread only as far as the furthest tile that is asked about, so the work follows the region that has
 * bodies in it. The field follows from the tiles and the goal alone, so it is a cache and no part of a world's state.
 */

import type { AnyTerrainShape } from '../types.ts';

export type TileMap = Extract<AnyTerrainShape, { shape: 'tiles' }> & { rowVersions: Uint32Array };

/** Distances of the tiles that the goal hasn't reached. Both are further than any real one. */
const OPEN = 1e9;
const SOLID = 2e9;
/** A body this many tiles from the goal's has nothing in its way. It takes in the diagonal ones, at 1.71. */
const BESIDE = 1.75;

export class FlowField {
  readonly map: TileMap;
  /** For each tile, the point that its bodies head for, or NaN where that is the goal itself. */
  readonly waypointX: Float32Array;
  readonly waypointY: Float32Array;
  /** The tile that the field leads to, or -1 while it is out of date. */
  goal = -1;
  private readonly rows: number;
  /** The arrays have a solid border round the map, so every tile has all its neighbours. */
  private readonly stride: number;
  private readonly distance: Float32Array;
  /** The tiles that have been reached, up to `end`. Those from `next` on have yet to spread. */
  private readonly queue: Int32Array;
  private next = 0;
  private end = 0;
  /** The map's `rowVersions` as each row was last read. */
  private readonly versions: Uint32Array;

  constructor(map: TileMap) {
    this.map = map;
    this.rows = map.solid.length / map.columns;
    this.stride = map.columns + 2;
    const tiles = this.stride * (this.rows + 2);
    this.waypointX = new Float32Array(tiles).fill(Number.NaN);
    this.waypointY = new Float32Array(tiles);
    this.distance = new Float32Array(tiles).fill(SOLID);
    this.queue = new Int32Array(map.solid.length);
    this.versions = map.rowVersions.map((version) => version + 1);
  }

  /** The tile under a point. Outside the map it is the nearest one of the map, or with an `outset` of 1, of its border. */
  tileAt(x: number, y: number, outset: number): number {
    const { map } = this;
    const column = Math.max(1 - outset, Math.min((x - map.x) / map.size + 1, map.columns + outset));
    const row = Math.max(1 - outset, Math.min((y - map.y) / map.size + 1, this.rows + outset));
    return (row | 0) * this.stride + (column | 0);
  }

  leadTo(goal: number): void {
    if (goal === this.goal) return;
    const { distance, queue, waypointX, versions } = this;
    const { rowVersions } = this.map;
    for (let k = 0; k < this.end; k++) {
      distance[queue[k]] = OPEN;
      waypointX[queue[k]] = Number.NaN;
    }
    // The last goal may have been in a solid tile.
    if (this.end > 0) this.readRow(Math.floor(queue[0] / this.stride) - 1);
    for (let row = 0; row < this.rows; row++) if (versions[row] !== rowVersions[row]) this.readRow(row);
    this.goal = queue[0] = goal;
    distance[goal] = this.next = 0;
    this.end = 1;
  }

  /** Whether a tile has a waypoint. */
  guides(wanted: number): boolean {
    const { distance, queue, stride } = this;
    for (; distance[wanted] === OPEN && this.next < this.end; this.next++) {
      for (let side = 0; side < 4; side++) {
        const tile = queue[this.next] + (side < 2 ? 1 : stride) * (side & 1 ? 1 : -1);
        if (distance[tile] !== OPEN) continue;
        this.reach(tile);
        queue[this.end++] = tile;
      }
    }
    return !Number.isNaN(this.waypointX[wanted]);
  }

  private readRow(row: number): void {
    const { solid, columns, rowVersions } = this.map;
    for (let column = 0; column < columns; column++)
      this.distance[(row + 1) * this.stride + 1 + column] = solid[row * columns + column] ? SOLID : OPEN;
    this.versions[row] = rowVersions[row];
  }

  /** Gives a tile its distance and its waypoint, from the nearer of its neighbours along each axis. */
  private reach(tile: number): void {
    const { distance, stride, map } = this;
    const stepX = distance[tile - 1] < distance[tile + 1] ? -1 : 1;
    const stepY = distance[tile - stride] < distance[tile + stride] ? -1 : 1;
    const across = distance[tile + stepX];
    const down = distance[tile + stepY * stride];
    const skew = across - down;
    // A path between the two must not lead into the corner of a solid tile.
    const isDiagonal = Math.abs(skew) < 1 && distance[tile + stepX + stepY * stride] !== SOLID;
    const own = isDiagonal ? (across + down + Math.sqrt(2 - skew * skew)) / 2 : Math.min(across, down) + 1;
    distance[tile] = own;
    if (own < BESIDE) return;

    // Beside a wall a near waypoint keeps bodies off its corners. In the open a far one keeps them out of lanes.
    let ahead = own;
    for (let row = tile - stride; row <= tile + stride; row += stride) {
      if (Math.max(distance[row - 1], distance[row], distance[row + 1]) === SOLID) ahead = 1;
    }
    const slopeX = isDiagonal ? own - across : +(skew < 0);
    const slopeY = isDiagonal ? own - down : 1 - slopeX;
    this.waypointX[tile] = map.x + ((tile % stride) - 0.5 + stepX * slopeX * ahead) * map.size;
    this.waypointY[tile] = map.y + (Math.floor(tile / stride) - 0.5 + stepY * slopeY * ahead) * map.size;
  }
}
