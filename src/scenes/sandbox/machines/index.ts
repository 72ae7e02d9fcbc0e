/** The ready machines. Each is an ordinary drawing, and so can be taken apart. */
import type { Drawing } from '../drawing.ts';
import { car } from './car.ts';
import { catapult } from './catapult.ts';
import { dominoes } from './dominoes.ts';
import { fountain } from './fountain.ts';
import { marbles } from './marbles.ts';
import { mill } from './mill.ts';
import { type Machine, Plan } from './plan.ts';

export { MACHINE_WIDTH, type Machine } from './plan.ts';

export const MACHINES: readonly Machine[] = [mill, marbles, catapult, car, dominoes, fountain];

export function drawMachine(machine: Machine): Drawing {
  const plan = new Plan();
  machine.draw(plan);
  return { version: 2, items: plan.items, erased: [] };
}
