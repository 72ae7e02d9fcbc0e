import type { Machine } from './plan.ts';

const BODY = [-88, 14, -88, -18, -58, -22, -40, -52, 20, -52, 44, -22, 84, -14, 92, 14];

export const car: Machine = {
  name: 'car',
  title: 'Car',
  description:
    'Two motors take it over a bridge of planks and through the crates. Select a motor, and speed it up.',
  draw(plan) {
    plan.wall(5, 470, 230, 470, 290, 458, 350, 470, 420, 470, 440, 560, 480, 790);
    plan.wall(780, 790, 820, 560, 840, 470, 900, 470, 1000, 510, 1100, 570, 1160, 600, 1395, 600);
    let last: number | undefined;
    const deck = (n: number): [number, number] => [436 + (388 * n) / 6, 472 + 2.2 * n * (6 - n)];
    for (let n = 0; n < 6; n++) {
      const plank = plan.plank('wood', ...deck(n), ...deck(n + 1), 14);
      plan.join('hinge', ...deck(n), plank, last);
      last = plank;
    }
    plan.join('hinge', ...deck(6), last as number);

    const body = plan.shape('ice', 110, 416, BODY);
    for (const x of [56, 166]) plan.join('motor', x, 434, plan.wheel('rubber', x, 434, 29), body, 7);
    const balloon = plan.wheel('balloon', 40, 250, 22);
    plan.rope(1, [34, 404, body], [40, 250, balloon]);

    for (let row = 0; row < 7; row++)
      for (let column = 0; column < 2; column++)
        plan.box((row + column) % 2 ? 'wood' : 'foam', 1190 + 36 * column, 576 - 34 * row, 34, 34);
    plan.tap('water', 630, 640, 0, -260, 1.5);
    plan.drain(630, 790);
  },
};
