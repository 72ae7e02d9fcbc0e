/** Builds the course: hills, two fords, two dunes, a plank bridge and a stack of crates past the flag. */
import { packLook, Random, type Vector, type World } from 'shellstorm';

export const FINISH = 8300;
/** Styles, by their places in the layer of circles and in that of rigid bodies. */
export const [WATER, SAND, MELON] = [0, 1, 2];
export const [TRUCK, WHEEL, CRATE, PLANK] = [0, 1, 2, 3];
/** Categories. All else is in the first. */
export const [GROUND, CARGO, LOOSE] = [2, 4, 8];

/** The ground's tops and bottoms, as x and y. It eases from each to the next. */
// biome-ignore format: a stretch of the course to a line
const KNOTS = [
  [-900, -500], [-250, 0], [250, 0], [540, -45],
  [760, -30], [1030, 50], [1230, 50], [1540, -40],
  [2000, -180], [2300, -150], [2950, -110],
  [3480, -310], [3560, -310], [3680, -150], [3780, -150], [3900, -310], [4080, -310],
  [4550, -150], [4950, -230], [5200, -230],
  [5560, -120], [5860, -120], [6200, -220],
  [6350, -230], [7080, -170],
  [7480, -290], [7620, -280], [8150, -460], [8800, -460], [9300, -1000],
];
export const FORDS = [
  { from: 760, to: 1540, level: -8 },
  { from: 5200, to: 6200, level: -176 },
];
export const DUNES = [
  { x: 2540, width: 360, height: 66 },
  { x: 6680, width: 420, height: 80 },
];
const BRIDGE = { from: 3560, to: 3900, planks: 10 };
const [DROP, GRAIN] = [3.5, 2.8];

export function groundAt(x: number): number {
  const next = KNOTS.findIndex(([knotX]) => knotX > x);
  if (next <= 0) return (KNOTS.at(next) as number[])[1];
  const [[x1, y1], [x2, y2]] = [KNOTS[next - 1], KNOTS[next]];
  const share = (x - x1) / (x2 - x1);
  return y1 + (y2 - y1) * share * share * (3 - 2 * share);
}

export function buildCourse(world: World): void {
  const points = [9300, 1600, -900, 1600];
  for (let x = -900; x <= 9300; x += 20) points.push(x, groundAt(x));
  world.addTerrain({ shape: 'polygon', points, friction: 1, category: GROUND });

  for (const { from, to, level } of FORDS) {
    for (let x = from; x < to; x += 2 * DROP) {
      for (let y = groundAt(x) - DROP; y > level; y -= 2 * DROP)
        world.add({ x, y, radius: DROP, liquid: true, category: LOOSE, look: WATER });
    }
  }

  const random = new Random(1);
  const sand = { friction: 0.5, rollingResistance: 0.3, category: LOOSE };
  for (const { x: middle, width, height } of DUNES) {
    for (let up = GRAIN; up < height; up += 1.8 * GRAIN) {
      const half = (width / 2) * (1 - up / height);
      for (let x = middle - half; x < middle + half; x += 2 * GRAIN) {
        const look = packLook(SAND, 0, random.next());
        world.add({ x, y: groundAt(x) - up, radius: GRAIN * random.range(0.8, 1), ...sand, look });
      }
    }
  }

  // The bridge is a chain of hinges, whose first and last hold it to the world, which is 0.
  const { from, to, planks } = BRIDGE;
  const pin = (k: number): Vector => ({
    x: from + ((to - from) * k) / planks,
    y: groundAt(from) + 24 * Math.sin((Math.PI * k) / planks),
  });
  let last = 0;
  for (let k = 0; k < planks; k++) {
    const [a, b] = [pin(k), pin(k + 1)];
    const place = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, angle: Math.atan2(b.y - a.y, b.x - a.x) };
    const plank = world.addRigid({
      shape: 'capsule',
      ...place,
      length: 27,
      radius: 4,
      density: 4,
      mask: 0xffff & ~GROUND,
      look: PLANK,
    });
    world.join(last, plank, { type: 'hinge', ...a });
    last = plank;
  }
  world.join(0, last, { type: 'hinge', ...pin(planks) });

  for (let row = 0; row < 4; row++) {
    for (let k = row; k < 4; k++) {
      const x = FINISH + 110 + 27 * (k - row / 2);
      world.addRigid({
        shape: 'box',
        x,
        y: groundAt(x) - 12 - 24 * row,
        width: 24,
        height: 24,
        density: 0.3,
        friction: 0.3,
        look: CRATE,
      });
    }
  }
}
