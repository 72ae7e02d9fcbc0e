/** Pours in each step, and also paints as it moves, which works in a pause. */
import type { Sandbox } from '../sandbox.ts';
import { FALL } from '../sketch.ts';
import type { Pourable } from '../stuff.ts';
import { FULL, MOUTH, Refusal, type Spout } from '../supply.ts';
import { along, inside, type Stroke } from './stroke.ts';

/** A hand pours as much as this many taps, from a mouth of this radius in units. */
const POUR_RATE = 3;
export const POUR_MOUTH = 9;

export function pour(sandbox: Sandbox, stuff: Pourable, size: number): Stroke {
  const { unit, supply, world, grains } = sandbox;
  const mouth = POUR_MOUTH * size;
  const rate = POUR_RATE * size * size;
  const spout: Spout = { x: 0, y: 0, vx: 0, vy: FALL * unit, stuff, mouth };
  const poured = new Set<number>();
  grains.prepare();
  const release = (from: Spout, steps: number, least: number): void => {
    if (sandbox.isFull) throw new Refusal(FULL);
    const count = supply.pour(from, steps, least);
    if (count > 0 && poured.size === 0) stroke.undo.push({ remove: poured });
    for (let i = world.count - count; i < world.count; i++) poured.add(grains.serialOf(i));
  };
  const paint = along(mouth * unit, (x, y) => release({ ...spout, x, y }, 2 * rate, 1));
  const stroke: Stroke = {
    undo: [],
    move: (to) => paint(Object.assign(spout, inside(sandbox, to, MOUTH * unit))),
    step: () => release(spout, rate, 0),
  };
  return stroke;
}
