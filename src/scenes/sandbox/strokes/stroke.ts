/** What the strokes of all tools share. */
import type { Vector } from '../../../index.ts';
import { lengthOf } from '../../length.ts';
import { type Item, MAX_PLACE } from '../drawing.ts';
import type { Bounds } from '../outline.ts';
import type { Patch } from '../patch.ts';
import type { Sandbox } from '../sandbox.ts';

/** The most places along one move at which a brush acts. */
const MAX_DABS = 64;

/** One use of a tool, from the press to the release, in the world's coordinates. Each call may throw a `Refusal`. */
export interface Stroke {
  /** What takes back each change that it has made, in order. */
  readonly undo: Patch[];
  /** Whether it has also done what no patch can take back: torn one of the scene's own ropes or sheets. */
  hasTorn?: boolean;
  /** What `end` would add, or where it would put things. */
  drafts?: Item[];
  /** The box that it would select. */
  box?: Bounds;
  /** The first call is for the press. */
  move(to: Vector): void;
  /** Runs before each step of the scene. */
  step?(): void;
  end?(): void;
}

/** The nearest point that is within the walls by `margin`. */
export function inside({ world }: Sandbox, { x, y }: Vector, margin: number = 0): Vector {
  const { width = 0, height = 0, walls } = world;
  const top = walls.top === undefined ? -MAX_PLACE / 2 : margin;
  return { x: Math.min(Math.max(x, margin), width - margin), y: Math.min(Math.max(y, top), height - margin) };
}

/** Returns what calls `dab` at the first point, and then at least `gap` apart all along the path. */
export function along(gap: number, dab: (x: number, y: number) => void): (to: Vector) => void {
  let last: Vector | undefined;
  return ({ x, y }: Vector): void => {
    const from = last ?? { x, y };
    const dabs = last ? Math.min(Math.floor(lengthOf(x - from.x, y - from.y) / gap), MAX_DABS) : 1;
    if (dabs > 0) last = { x, y };
    for (let n = 1; n <= dabs; n++)
      dab(from.x + ((x - from.x) * n) / dabs, from.y + ((y - from.y) * n) / dabs);
  };
}
