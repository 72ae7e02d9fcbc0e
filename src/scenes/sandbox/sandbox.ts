/** What a visitor adds to a file's scene and takes from it. Its lists are replaced, never changed, so a state can share them. */
import type { TerrainEntry, World } from '../../index.ts';
import type { Rect } from '../format.ts';
import { lengthOf } from '../length.ts';
import { distanceToPiece } from './distance.ts';
import { type Drawing, type Item, MAX_ERASED, MAX_ITEMS } from './drawing.ts';
import { buildItem, DRAIN_RADIUS } from './items.ts';
import type { StuffName } from './stuff.ts';
import { type Host, MOUTH, Refusal, Supply } from './supply.ts';

/** Units along the shorter side of a scene's view. A drop's radius is one. */
const UNITS = 160;
/** The speed that a blast gives at its centre, in its radii a second. */
const BLAST_SPEED = 6;
/** The share of that which it adds against gravity, so that a heap on the floor leaps and doesn't just slide. */
const BLAST_LIFT = 0.8;

export interface Placed {
  readonly item: Item;
  /** Of its terrain, or of its bodies. */
  readonly ids: readonly number[];
}

export interface SandboxState {
  readonly placed: readonly Placed[];
  /** Pieces of the scene's own terrain, by their place in it with every repeat written out. */
  readonly erased: readonly number[];
  readonly palette: readonly StuffName[];
}

/** Undefined if nothing has been drawn or erased. */
export function drawingOf({ placed, erased }: SandboxState): Drawing | undefined {
  if (placed.length + erased.length === 0) return undefined;
  return { version: 1, items: placed.map(({ item }) => item), erased: [...erased] };
}

export class Sandbox {
  /** The length that everything is sized by, so that the tools suit a world of any scale. */
  readonly unit: number;
  readonly world: World;
  readonly supply: Supply;
  placed: readonly Placed[] = [];
  erased: readonly number[] = [];
  private readonly host: Host;
  private readonly ownPieces: number;

  /** The scene's `ownPieces` come first in the world's terrain, and stay in their order. */
  constructor(host: Host, view: Rect, ownPieces: number) {
    this.host = host;
    this.world = host.world;
    this.unit = Math.min(view.width, view.height) / UNITS;
    this.supply = new Supply(host, this.unit);
    this.ownPieces = ownPieces;
  }

  get isFull(): boolean {
    return this.world.count >= this.host.maxBodies;
  }

  /** Whether a tap stands idle because the world is full. */
  get hasStalledTap(): boolean {
    return this.isFull && this.placed.some(({ item }) => item.kind === 'tap');
  }

  /** Where the drawn pieces begin in the world's terrain. */
  get firstDrawnPiece(): number {
    return this.ownPieces - this.erased.length;
  }

  get state(): SandboxState {
    return { placed: this.placed, erased: this.erased, palette: this.supply.palette };
  }

  set state({ placed, erased, palette }: SandboxState) {
    this.placed = placed;
    this.erased = erased;
    this.supply.palette = palette;
  }

  toDrawing(): Drawing | undefined {
    return drawingOf(this.state);
  }

  /** Repeats a drawing in a scene that has none. */
  redraw({ items, erased }: Drawing): void {
    const { terrain } = this.world;
    this.erased = [...new Set(erased)].filter((index) => index < this.ownPieces).sort((a, b) => a - b);
    for (const index of this.erased) this.world.remove(terrain[index].id);
    for (const item of items) this.place(item);
  }

  /** Throws a `Refusal` if there is no room for it. */
  place(item: Item): void {
    if (this.placed.length >= MAX_ITEMS)
      throw new Refusal(`A sandbox holds at most ${MAX_ITEMS} things. Erase one first.`);
    this.placed = [...this.placed, { item, ids: buildItem(item, this.host, this.supply, this.unit) }];
  }

  /** Runs the drains and the taps for one step. */
  step(): void {
    const { placed } = this;
    for (let i = 0; i < placed.length; i++) {
      const { item } = placed[i];
      if (item.kind === 'tap') this.supply.pour(item, 1);
      else if (item.kind === 'drain') this.eraseBodies(item.x, item.y, DRAIN_RADIUS * this.unit);
    }
  }

  /** Throws the bodies within `reach` of a point away from it. Returns how many. */
  blast(atX: number, atY: number, reach: number): number {
    const { world } = this;
    const lift = BLAST_LIFT * Math.sign(world.gravity.y);
    let thrown = 0;
    for (const { count, id, x, y, vx, vy } of [world.bodies, world.rigids]) {
      for (let i = 0; i < count; i++) {
        const distance = lengthOf(x[i] - atX, y[i] - atY);
        if (distance >= reach || distance === 0) continue;
        const gain = (BLAST_SPEED * (reach - distance)) / distance;
        world.setVelocity(id[i], vx[i] + (x[i] - atX) * gain, vy[i] + (y[i] - atY - lift * distance) * gain);
        thrown++;
      }
    }
    return thrown;
  }

  /** Removes the loose bodies that touch a circle, and with `linked` those of ropes and sheets. Returns how many. */
  eraseBodies(atX: number, atY: number, reach: number, linked: boolean = false): number {
    const { world, spawner } = this.host;
    const { count, id, x, y, radius } = world.bodies;
    // Backwards, as a removal moves the last body into the gap.
    for (let i = count - 1; i >= 0; i--) {
      const dx = x[i] - atX;
      const dy = y[i] - atY;
      const touch = reach + radius[i];
      if (dx * dx + dy * dy < touch * touch && (linked || !spawner.isLinked(i))) world.remove(id[i]);
    }
    return count - world.count;
  }

  /** Removes, whole, each drawn thing and each piece of the scene's terrain that touches a circle. Returns how many. */
  eraseThings(x: number, y: number, reach: number): number {
    const { world } = this;
    const terrain: readonly TerrainEntry[] = world.terrain;
    const touched = new Set<number>();
    if (world.overlapsTerrain(x, y, reach))
      for (const piece of terrain) if (distanceToPiece(piece, x, y) < reach) touched.add(piece.id);
    const near: number[] = [];
    const found = world.queryCircle(x, y, reach, near);
    for (let i = 0; i < found; i++) touched.add(near[i]);
    const isTouched = ({ item, ids }: Placed): boolean => {
      if (item.kind !== 'tap' && item.kind !== 'drain') return ids.some((id) => touched.has(id));
      return (
        lengthOf(item.x - x, item.y - y) < reach + (item.kind === 'tap' ? MOUTH : DRAIN_RADIUS) * this.unit
      );
    };
    const gone = this.placed.filter(isTouched);
    for (const id of gone.flatMap(({ ids }) => ids)) world.remove(id);
    if (gone.length > 0) this.placed = this.placed.filter((each) => !gone.includes(each));
    return gone.length + this.eraseOwn(terrain, touched);
  }

  private eraseOwn(terrain: readonly TerrainEntry[], touched: Set<number>): number {
    const { erased } = this;
    const more: number[] = [];
    for (let index = 0, skipped = 0; index < this.ownPieces; index++) {
      if (erased[skipped] === index) skipped++;
      else if (touched.has(terrain[index - skipped].id) && erased.length + more.length < MAX_ERASED) {
        this.world.remove(terrain[index - skipped].id);
        more.push(index);
      }
    }
    if (more.length > 0) this.erased = [...erased, ...more].sort((a, b) => a - b);
    return more.length;
  }
}
