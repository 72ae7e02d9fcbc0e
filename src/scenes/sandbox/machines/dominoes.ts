import type { Machine } from './plan.ts';

export const dominoes: Machine = {
  name: 'dominoes',
  title: 'Dominoes',
  description: 'A weight on a rope starts the top row, and a ball starts the bottom one. Copy a domino.',
  draw(plan) {
    plan.rope(1, [250, 50], [60, 110, plan.wheel('rubber', 60, 110, 24)]);
    plan.wall(260, 340, 1090, 340, 1180, 352);
    for (let n = 0; n < 13; n++) plan.box('wood', 320 + 56 * n, 278, 15, 110);
    plan.wheel('ice', 1078, 303, 30);
    plan.arc(1130, 430, 235, -25, 90);
    plan.wall(1130, 665, 1040, 665);
    plan.wall(1040, 665, 1030, 720, 200, 720);
    for (let n = 0; n < 11; n++) {
      const height = 130 + 9 * n;
      plan.box('foam', 960 - 62 * n, 713 - height / 2, 17, height);
    }
    for (const [x, y] of [
      [50, 560],
      [115, 520],
    ])
      plan.rope(1, [x + 10, 780], [x, y, plan.wheel('balloon', x, y, 30)]);
  },
};
