import { cog, type Machine } from './plan.ts';

const VANE = [
  [16, -0.3],
  [74, -0.05],
  [74, 0.05],
  [16, 0.3],
];

export const marbles: Machine = {
  name: 'marbles',
  title: 'Marble run',
  description: 'Down the ramps, over a jump, through a paddle wheel and the pegs. Move a ramp.',
  draw(plan) {
    plan.tap('shells', 70, 50, 120, 0, 0.7);
    plan.wall(20, 90, 200, 125, 480, 160);
    plan.wall(640, 130, 635, 190, 600, 225, 540, 242, 190, 290);
    plan.wall(40, 250, 45, 330, 80, 400, 150, 460, 250, 500, 360, 515, 450, 512, 500, 502);
    const vanes = plan.shape('foam', 715, 570, cog(5, VANE));
    plan.join('hinge', 715, 570, vanes);
    plan.wall(480, 640, 600, 705, 760, 730, 900, 790);

    plan.tap('stars', 1330, 50, -110, 0, 0.5);
    plan.wall(1385, 95, 1250, 130, 1130, 145);
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 5 - (row % 2); column++) {
        const [x, y] = [900 + 84 * column + 42 * (row % 2), 240 + 70 * row];
        plan.join('pin', x, y, plan.wheel('rubber', x, y, 17));
      }
    }
    plan.wall(830, 400, 880, 460, 1010, 510);
    plan.wall(1330, 390, 1270, 460, 1130, 510);
    const sweeper = plan.shape('ice', 1070, 630, cog(3, VANE));
    plan.join('motor', 1070, 630, sweeper, undefined, -2.5);
    plan.wall(1390, 690, 1200, 755, 1060, 790);
    for (const x of [60, 945, 1015]) plan.drain(x, 775);
  },
};
