/** The stroke of each tool. */
import type { Sandbox } from '../sandbox.ts';
import { Selection } from '../selection.ts';
import type { Pen } from '../sketch.ts';
import type { Pourable } from '../stuff.ts';
import { draw } from './draw.ts';
import { type Eraser, erase } from './erase.ts';
import { pour } from './pour.ts';
import { select } from './select.ts';
import type { Stroke } from './stroke.ts';
import { blast, grab } from './throw.ts';

export { POUR_MOUTH } from './pour.ts';
export { knobOf } from './select.ts';
export type { Stroke } from './stroke.ts';

/** The radius of each tool's circle, as a share of the reach that it is given. */
export const BRUSH = { grab: 0.3, erase: 0.3, blast: 1.4, select: 0.12 };

/** `size` is the brush's, in times the usual. */
export type Use = { size?: number } & (
  | Pen
  | { tool: 'pour'; variant: Pourable }
  | { tool: 'erase'; variant: Eraser }
  | { tool: 'grab' }
  | { tool: 'blast' }
  | { tool: 'select' }
);

/** `reach` sizes the tools that follow the screen's scale, and not the world's. */
export function createStroke(
  sandbox: Sandbox,
  use: Use,
  reach: number,
  selection: Selection = new Selection(sandbox),
): Stroke {
  const { size = 1 } = use;
  switch (use.tool) {
    case 'pour':
      return pour(sandbox, use.variant, size);
    case 'erase':
      return erase(sandbox, use.variant, BRUSH.erase * reach * size);
    case 'grab':
      return grab(sandbox, BRUSH.grab * reach * size);
    case 'blast':
      return blast(sandbox, BRUSH.blast * reach * size);
    case 'select':
      return select(selection, BRUSH.select * reach);
    default:
      return draw(sandbox, use, size);
  }
}
