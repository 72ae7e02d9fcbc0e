import { mapPoints } from '../pose.ts';
import { cog, type Machine, type Plan } from './plan.ts';

/** Round its hinge. It leans over its long lip as it fills, and a steel keel rights it when it is empty. */
const BUCKET = [-62, -70, -52, -70, -32, 20, 26, 20, 96, -70, 108, -70, 32, 30, -40, 30];
/** The keel leans the empty bucket back against a peg. A heavier bucket needs it further out. */
const KEELS = { foam: [-27, 27], wood: [-32, 30], ice: [-36, 32] };
const KEEL_RADIUS = 11;
const VANE = [
  [24, -0.25],
  [100, -0.04],
  [100, 0.04],
  [24, 0.25],
];

/** `way` is 1 if it tips to the right, and -1 for the left. */
function bucket(
  plan: Plan,
  material: keyof typeof KEELS,
  x: number,
  y: number,
  size: number,
  way: number,
): void {
  const outline = mapPoints(BUCKET, (across, down) => ({ x: across * size * way, y: down * size }));
  const cup = plan.shape(material, x, y, outline);
  const [keelX, keelY] = [x + KEELS[material][0] * size * way, y + KEELS[material][1] * size];
  plan.join('weld', keelX, keelY, plan.wheel('steel', keelX, keelY, KEEL_RADIUS * size), cup);
  plan.join('hinge', x, y, cup);
  const pegX = x - (60 * size + 7) * way;
  plan.wall(pegX, y - 58 * size, pegX - 2 * way, y - 58 * size);
  // This one catches it as it tips.
  plan.wall(x + 38 * size * way, y + 66 * size + 7, x + 38 * size * way, y + 66 * size + 9);
}

export const fountain: Machine = {
  name: 'fountain',
  title: 'Bucket fountain',
  description: 'Each bucket fills, tips over and rights itself. Delete a keel, or turn up a tap.',
  draw(plan) {
    for (const way of [1, -1]) {
      const at = (across: number): number => 700 - way * across;
      plan.tap('water', at(545), 40, 0, 120, 0.55);
      bucket(plan, 'ice', at(540), 175, 1, way);
      bucket(plan, 'foam', at(375), 400, 1.25, way);
      plan.wall(at(695), 660, at(420), 745, at(100), 795);
      plan.drain(at(42), 790);
    }
    plan.tap('water', 690, 40, 0, 120, 0.8);
    bucket(plan, 'wood', 690, 250, 1.5, 1);
    plan.join('hinge', 770, 600, plan.shape('rubber', 770, 600, cog(8, VANE)));
  },
};
