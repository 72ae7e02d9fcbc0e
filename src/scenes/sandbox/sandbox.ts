/** What a visitor adds to a file's scene and takes from it. Its lists are replaced, never changed, so a state can share them. */
import type { World } from '../../index.ts';
import type { Rect } from '../format.ts';
import { type Keyed, listItems, renumber } from './assembly.ts';
import { type Drawing, type Item, versionOf } from './drawing.ts';
import { Grains } from './grains.ts';
import { DRAIN_RADIUS } from './items.ts';
import { applyPatch, type Patch } from './patch.ts';
import type { Pose } from './pose.ts';
import { carryEnds } from './ropes.ts';
import type { StuffName } from './stuff.ts';
import { type Host, Supply } from './supply.ts';

/** Units along the shorter side of a scene's view. A drop's radius is one. */
const UNITS = 160;

/** A thing keeps its key through every edit, and later things have higher ones. */
export interface Placed extends Keyed {
  /** Of its terrain, its bodies or its joint. */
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
  const items = listItems(placed);
  return { version: versionOf(items), items, erased: [...erased] };
}

export class Sandbox {
  /** The length that everything is sized by, so that the tools suit a world of any scale. */
  readonly unit: number;
  readonly host: Host;
  readonly world: World;
  readonly supply: Supply;
  readonly grains: Grains;
  placed: readonly Placed[] = [];
  erased: readonly number[] = [];
  private readonly ownPieces: number;
  private nextKey = 0;
  private index = { of: this.placed, byKey: new Map<number, Placed>() };

  static unitOf({ width, height }: Pick<Rect, 'width' | 'height'>): number {
    return Math.min(width, height) / UNITS;
  }

  /** The scene's `ownPieces` come first in the world's terrain, and stay in their order. */
  constructor(host: Host, view: Rect, ownPieces: number) {
    this.host = host;
    this.world = host.world;
    this.unit = Sandbox.unitOf(view);
    this.supply = new Supply(host, this.unit);
    this.grains = new Grains(host);
    this.ownPieces = ownPieces;
  }

  get isFull(): boolean {
    return this.world.count >= this.host.maxBodies;
  }

  get hasRunningTap(): boolean {
    return this.placed.some(({ item }) => item.kind === 'tap' && item.on !== false);
  }

  /** Whether a tap stands idle because the world is full. */
  get hasStalledTap(): boolean {
    return this.isFull && this.hasRunningTap;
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
    this.nextKey = Math.max(this.nextKey, ...placed.map(({ key }) => key + 1));
  }

  toDrawing(): Drawing | undefined {
    return drawingOf(this.state);
  }

  /** Whether the body at an index of `world.bodies` is a loose one from a tool. */
  isPoured(index: number): boolean {
    const { spawner } = this.host;
    return !spawner.isLinked(index) && !spawner.isInGroup(index);
  }

  newKey(): number {
    return this.nextKey++;
  }

  has(key: number): boolean {
    return this.byKey.has(key);
  }

  find(key: number): Placed {
    const found = this.byKey.get(key);
    if (!found) throw new RangeError(`The sandbox has no thing with the key ${key}.`);
    return found;
  }

  /** Of a part or a spinner, as it stands now. */
  poseOf(key: number): Pose {
    const { x, y, angle } = this.world.get(this.find(key).ids[0]);
    return { x, y, angle };
  }

  /** The ids of the scene's own pieces that are still there, by their place. */
  ownIds(): Map<number, number> {
    const { terrain } = this.world;
    const missing = new Set(this.erased);
    const ids = new Map<number, number>();
    for (let index = 0; index < this.ownPieces; index++)
      if (!missing.has(index)) ids.set(index, terrain[ids.size].id);
    return ids;
  }

  /** Repeats a drawing in a scene that has none. */
  redraw({ items, erased }: Drawing): void {
    const own = [...new Set(erased)].filter((index) => index < this.ownPieces).sort((a, b) => a - b);
    applyPatch(this, { erased: own });
    this.place(...items);
  }

  /** Adds items that name their holders by index, and returns what takes that back. It may throw a `Refusal`. */
  place(...items: Item[]): Patch {
    const keys = items.map(() => this.newKey());
    const things = new Map(items.map((item, i) => [keys[i], { item: renumber(item, (at) => keys[at]) }]));
    return applyPatch(this, { things });
  }

  /** Runs the drains and the taps for one step. */
  step(): void {
    const { placed } = this;
    for (let i = 0; i < placed.length; i++) {
      const { item } = placed[i];
      if (item.kind === 'tap' && item.on !== false) this.supply.pour(item, item.rate ?? 1);
      else if (item.kind === 'drain')
        this.visitBodies(item.x, item.y, DRAIN_RADIUS * this.unit, this.swallow);
      else if (item.kind === 'rope') carryEnds(this, placed[i], item);
    }
  }

  /** Calls `visit` with the index of each circle that touches this one. It may remove that body. */
  visitBodies(atX: number, atY: number, reach: number, visit: (index: number) => void): void {
    const { count, x, y, radius } = this.world.bodies;
    // Backwards, as a removal moves the last body into the gap.
    for (let i = count - 1; i >= 0; i--) {
      const dx = x[i] - atX;
      const dy = y[i] - atY;
      const touch = reach + radius[i];
      if (dx * dx + dy * dy < touch * touch) visit(i);
    }
  }

  private readonly swallow = (index: number): void => {
    if (!this.host.spawner.isLinked(index)) this.world.remove(this.world.bodies.id[index]);
  };

  private get byKey(): Map<number, Placed> {
    const { placed } = this;
    if (this.index.of !== placed)
      this.index = { of: placed, byKey: new Map(placed.map((each) => [each.key, each])) };
    return this.index.byKey;
  }
}
