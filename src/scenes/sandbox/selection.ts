/** The things that are selected, and the edits of them. Parts that are joined move, turn and are copied as one. */
import type { Vector } from '../../index.ts';
import { assemblyOf, holdersOf, isJoint, isPart, renumber } from './assembly.ts';
import type { Item } from './drawing.ts';
import { rehome } from './fasten.ts';
import { type Bounds, boundsOf, itemNow, outlineNow } from './outline.ts';
import type { Things } from './patch.ts';
import { mapPoints, tidy, tidyPose, toWorld } from './pose.ts';
import type { Placed, Sandbox } from './sandbox.ts';

/** How far a copy lies from its original, in units. */
const COPY_GAP = 3;

/** A turn about `pivot`, and then a shift. */
export interface Move {
  pivot: Vector;
  dx: number;
  dy: number;
  turn: number;
}

/** The coordinates that an item has in a holder's frame stay as they are. */
export function moveItem(item: Item, { pivot, dx, dy, turn }: Move, unit: number): Item {
  const frame = { x: pivot.x + dx, y: pivot.y + dy, angle: turn };
  const exact = (x: number, y: number): Vector => toWorld(frame, x - pivot.x, y - pivot.y);
  const short = ({ x, y }: Vector): Vector => ({ x: tidy(x, unit / 10), y: tidy(y, unit / 10) });
  const to = (x: number, y: number): Vector => short(exact(x, y));
  if (isPart(item))
    return { ...item, ...tidyPose({ ...exact(item.x, item.y), angle: item.angle + turn }, unit) };
  switch (item.kind) {
    case 'wall':
      return { ...item, points: mapPoints(item.points, to) };
    case 'rope': {
      const { x1, y1, x2, y2, on1, on2 } = item;
      const from = on1 === undefined ? to(x1, y1) : { x: x1, y: y1 };
      const end = on2 === undefined ? to(x2, y2) : { x: x2, y: y2 };
      return { ...item, x1: from.x, y1: from.y, x2: end.x, y2: end.y };
    }
    case 'tap': {
      const aim = short(toWorld({ x: 0, y: 0, angle: turn }, item.vx, item.vy));
      return { ...item, ...to(item.x, item.y), vx: aim.x, vy: aim.y };
    }
    case 'joint':
      return item;
    default:
      return { ...item, ...to(item.x, item.y) };
  }
}

export class Selection {
  /** Some may be of things that undo or rewinding has taken away. */
  keys: readonly number[] = [];
  readonly sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  get things(): Placed[] {
    const { sandbox } = this;
    return this.keys.filter((key) => sandbox.has(key)).map((key) => sandbox.find(key));
  }

  /** With the rest of their assemblies. */
  get group(): Placed[] {
    const { placed } = this.sandbox;
    const start = this.things.flatMap(({ key, item }) => (isJoint(item) ? holdersOf(item) : key));
    const keys = assemblyOf(placed, start, isJoint);
    const isWithin = (item: Item): boolean =>
      holdersOf(item).length > (isJoint(item) ? 0 : 1) && holdersOf(item).every((key) => keys.has(key));
    return placed.filter(({ key, item }) => keys.has(key) || isWithin(item));
  }

  /** Of the group. */
  get bounds(): Bounds {
    return boundsOf(this.group.map((each) => outlineNow(this.sandbox, each)));
  }

  get middle(): Vector {
    const { left, top, right, bottom } = this.bounds;
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** Selects the thing that was drawn after the selected one. */
  next(): void {
    const { placed } = this.sandbox;
    const after = placed.find(({ key }) => key > (this.keys.at(-1) ?? -1)) ?? placed.at(0);
    this.keys = after ? [after.key] : [];
  }

  moved(move: Move): Things {
    const { sandbox, group } = this;
    const things = rehome(
      sandbox,
      group.flatMap(({ key, item }) => [key, ...holdersOf(item)]),
    );
    for (const each of group) {
      const item = moveItem(isPart(each.item) ? itemNow(sandbox, each) : each.item, move, sandbox.unit);
      things.set(each.key, {
        item,
        pose: isPart(item) ? { x: item.x, y: item.y, angle: item.angle } : undefined,
      });
    }
    return things;
  }

  /** The copy lies on whichever side has room for it, or else above. */
  copied(): Things {
    const { sandbox, group } = this;
    const { unit, world } = sandbox;
    const { left, top, right, bottom } = this.bounds;
    const stride = right - left + COPY_GAP * unit;
    const dx = right + stride <= (world.width ?? 0) ? stride : left >= stride ? -stride : 0;
    const rise = bottom - top + COPY_GAP * unit;
    const move = {
      pivot: this.middle,
      dx,
      dy: dx === 0 ? (top >= rise ? -rise : COPY_GAP * unit) : 0,
      turn: 0,
    };
    const keys = new Map(group.map(({ key }) => [key, sandbox.newKey()]));
    const copyOf = (each: Placed): Item => {
      const keepsHold = !isPart(each.item) && holdersOf(each.item).every((key) => keys.has(key));
      const item = keepsHold ? renumber(each.item, (key) => keys.get(key) ?? key) : itemNow(sandbox, each);
      return moveItem(item, move, unit);
    };
    return new Map(group.map((each) => [keys.get(each.key) as number, { item: copyOf(each) }]));
  }

  deleted(): Things {
    return new Map(this.things.map(({ key }) => [key, undefined]));
  }
}
