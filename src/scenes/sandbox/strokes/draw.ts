/** Shows a draft while the pointer moves, and adds it on the release. */
import { fasten } from '../fasten.ts';
import { applyPatch } from '../patch.ts';
import type { Sandbox } from '../sandbox.ts';
import { type Pen, sketch } from '../sketch.ts';
import { MOUTH } from '../supply.ts';
import { inside, type Stroke } from './stroke.ts';

/** The most points of a path. */
const MAX_PATH = 4000;

export function draw(sandbox: Sandbox, pen: Pen, size: number): Stroke {
  const path: number[] = [];
  const margin = pen.tool === 'rope' || pen.tool === 'tap' ? MOUTH * sandbox.unit : 0;
  const stroke: Stroke = {
    undo: [],
    move(to) {
      const { x, y } = inside(sandbox, to, margin);
      path.length = Math.min(path.length, 2 * MAX_PATH);
      path.push(x, y);
      const draft = sketch(pen, path, sandbox.unit, size);
      if (draft.kind === 'rope') {
        // A press gives a rope of the usual length, which may reach past a wall.
        ({ x: draft.x1, y: draft.y1 } = inside(sandbox, { x: draft.x1, y: draft.y1 }, margin));
        ({ x: draft.x2, y: draft.y2 } = inside(sandbox, { x: draft.x2, y: draft.y2 }, margin));
      }
      stroke.drafts = [draft];
    },
    end() {
      for (const draft of stroke.drafts ?? [])
        stroke.undo.push(applyPatch(sandbox, { things: fasten(sandbox, draft) }));
    },
  };
  return stroke;
}
