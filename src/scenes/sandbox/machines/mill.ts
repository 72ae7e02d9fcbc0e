import { cog, type Machine } from './plan.ts';

/** A paddle whose tip leans back, and so holds water on the way down. */
const PADDLE = [
  [105, 0],
  [152, 0],
  [190, -0.42],
  [198, -0.34],
  [158, 0.15],
  [105, 0.22],
];

export const mill: Machine = {
  name: 'mill',
  title: 'Water mill',
  description: 'Water turns the wheel, and its crank rocks a beam that lifts a weight. Turn a tap off.',
  draw(plan) {
    plan.tap('water', 370, 60, 60, 40, 1.3);
    plan.tap('water', 460, 60, 60, 60, 1.3);
    plan.tap('stars', 560, 50, 40, 60, 0.15);
    plan.wall(305, 70, 325, 140, 390, 178, 540, 196, 735, 205);
    const wheel = plan.shape('wood', 790, 430, cog(12, PADDLE));
    const hub = plan.wheel('rubber', 790, 430, 78);
    plan.join('weld', 790, 485, hub, wheel);
    plan.join('hinge', 790, 430, wheel);

    const beam = plan.plank('wood', 400, 290, 400, 490, 18);
    const jib = plan.plank('wood', 400, 290, 130, 290, 18);
    const knee = plan.wheel('foam', 400, 290, 42);
    const rod = plan.plank('ice', 735, 430, 400, 470, 14);
    plan.join('weld', 400, 318, knee, beam);
    plan.join('weld', 372, 290, knee, jib);
    plan.join('hinge', 400, 290, knee);
    plan.join('hinge', 735, 430, rod, hub);
    plan.join('hinge', 400, 470, rod, beam);
    const weight = plan.box('steel', 135, 500, 30, 30);
    plan.rope(1, [135, 290, jib], [135, 492, weight]);

    plan.wall(560, 660, 600, 735, 700, 770, 1080, 770, 1170, 745, 1215, 690);
    for (const x of [60, 490, 1270, 1360]) plan.drain(x, 780);
  },
};
