/** A press selects a thing and a drag moves it. A drag of the knob turns it, and a drag from nothing selects a box. */
import type { Vector } from '../../../index.ts';
import { lengthOf } from '../../length.ts';
import { isJoint } from '../assembly.ts';
import { type Bounds, boundsOf, itemNow, outlineNow, thingsAt } from '../outline.ts';
import { applyPatch } from '../patch.ts';
import { type Move, moveItem, type Selection } from '../selection.ts';
import { inside, type Stroke } from './stroke.ts';

/** A turn goes by whole steps of this many radians, so that a thing can be set level again. */
const TURN_STEP = Math.PI / 36;

/** `reach` is how far a press may miss. */
export function knobOf({ left, top, right }: Bounds, reach: number): Vector {
  return { x: (left + right) / 2, y: top - 2.5 * reach };
}

export function select(selection: Selection, reach: number): Stroke {
  const { sandbox } = selection;
  let drag: ((to: Vector) => void) | undefined;
  let move: Move | undefined;

  const carry = (from: Vector, isTurn: boolean): typeof drag => {
    const pivot = selection.middle;
    const bearing = ({ x, y }: Vector): number => Math.atan2(y - pivot.y, x - pivot.x);
    return (pointer) => {
      if (!move && lengthOf(pointer.x - from.x, pointer.y - from.y) < reach / 2) return;
      const to = inside(sandbox, pointer);
      const turn = TURN_STEP * Math.round((bearing(pointer) - bearing(from)) / TURN_STEP);
      // The middle stays within the walls, so that nothing is dragged out of reach.
      const middle = inside(sandbox, { x: pivot.x + to.x - from.x, y: pivot.y + to.y - from.y });
      const next = isTurn
        ? { pivot, dx: 0, dy: 0, turn }
        : { pivot, dx: middle.x - pivot.x, dy: middle.y - pivot.y, turn: 0 };
      move = next;
      stroke.drafts = selection.group
        .filter(({ item }) => !isJoint(item))
        .map((each) => moveItem(itemNow(sandbox, each), next, sandbox.unit));
    };
  };
  const enclose = (from: Vector): typeof drag => {
    selection.keys = [];
    return (to) => {
      const box = boundsOf([{ points: [from.x, from.y, to.x, to.y], radius: 0 }]);
      stroke.box = box;
      const held = sandbox.placed.filter((each) => {
        const { left, top, right, bottom } = boundsOf([outlineNow(sandbox, each)]);
        return left >= box.left && right <= box.right && top >= box.top && bottom <= box.bottom;
      });
      selection.keys = held.map(({ key }) => key);
    };
  };
  const press = (at: Vector): typeof drag => {
    const knob = knobOf(selection.bounds, reach);
    if (lengthOf(at.x - knob.x, at.y - knob.y) < 1.5 * reach) return carry(at, true);
    const [hit] = thingsAt(sandbox, at, reach);
    if (!hit) return enclose(at);
    if (!selection.keys.includes(hit.key)) selection.keys = [hit.key];
    return carry(at, false);
  };
  const stroke: Stroke = {
    undo: [],
    move({ x, y }) {
      if (drag) drag({ x, y });
      else drag = press({ x, y });
    },
    end() {
      if (move) stroke.undo.push(applyPatch(sandbox, { things: selection.moved(move) }));
    },
  };
  return stroke;
}
