import type { Machine } from './plan.ts';

const CUP = [-44, -34, -34, -34, -26, -6, 26, -6, 32, -18, 42, -18, 34, 6, -34, 6];
const PIVOT = [380, 610];
const TILT = -0.5;

/** A point so far along the arm from its pivot, and so far above it. */
function onArm(along: number, above: number = 0): [number, number] {
  const [cos, sin] = [Math.cos(TILT), Math.sin(TILT)];
  return [PIVOT[0] + along * cos + above * sin, PIVOT[1] + along * sin - above * cos];
}

export const catapult: Machine = {
  name: 'catapult',
  title: 'Catapult',
  description: 'A steel weight falls, and the ball flies at the castle. Reset, and change the ball.',
  draw(plan) {
    const stand = plan.shape(
      'wood',
      380,
      610,
      [-14, -16, 14, -16, 95, 188, 68, 188, 0, 24, -68, 188, -95, 188],
    );
    for (const x of [304, 456]) plan.join('pin', x, 784, stand);
    const arm = plan.plank('wood', ...onArm(-290), ...onArm(100), 16);
    plan.join('hinge', ...onArm(0), arm, stand);
    const cup = plan.shape('foam', ...onArm(-262, 10), CUP, TILT);
    plan.join('weld', ...onArm(-262, 7), cup, arm);
    const weight = plan.wheel('steel', ...onArm(100), 50);
    plan.join('weld', ...onArm(100), weight, arm);
    plan.wheel('rubber', ...onArm(-266, 38), 21);

    for (let floor = 0; floor < 5; floor++) {
      const bays = [3, 3, 2, 2, 1][floor];
      const [left, y] = [1170 - 40 * bays, 800 - 96 * floor];
      for (let post = 0; post <= bays; post++) plan.box('foam', left + 80 * post, y - 41, 16, 82);
      plan.box(floor % 2 ? 'wood' : 'foam', 1170, y - 89, 80 * bays + 30, 14);
    }
    plan.shape('wood', 1170, 320, [-44, 0, 44, 0, 0, -48]);
  },
};
