/** The table's layout. The field is symmetrical about `MIDDLE`, and the launch lane runs up its right side. */
import type { World } from 'shellstorm';

export const [WIDTH, HEIGHT, MIDDLE] = [440, 780, 202];
export const BUMPER_RADIUS = 25;
export const BUMPERS = [
  { x: MIDDLE - 66, y: 250 },
  { x: MIDDLE + 66, y: 250 },
  { x: MIDDLE, y: 340 },
  { x: MIDDLE - 128, y: 400 },
  { x: MIDDLE + 128, y: 400 },
];
export const LAMPS = [-46, 0, 46].map((x) => ({ x: MIDDLE + x, y: 140 }));
export const PLUNGER = { x: 423, y: 700 };
/** A flipper's hinge lies this far from the middle, at this height. */
export const [HINGE_X, HINGE_Y] = [86, 680];
/** The face of each slingshot, from top to bottom. */
export const SLINGS = [-1, 1].map((side) => ({
  x1: MIDDLE + side * 148,
  y1: 520,
  x2: MIDDLE + side * 104,
  y2: 612,
}));

/** Points round the top of the table, between two angles. Sides of a degree don't brake a ball. */
function arc(radius: number, from: number, to: number): number[] {
  const points = [];
  for (let degrees = from; degrees <= to; degrees++) {
    const angle = (degrees * Math.PI) / 180;
    points.push(WIDTH / 2 + radius * Math.cos(angle), WIDTH / 2 + radius * Math.sin(angle));
  }
  return points;
}

/** Returns the ids of the pieces that the rules listen to. */
export function buildTable(world: World): { bumpers: number[]; slings: number[]; lamps: number[] } {
  const rail = (...points: number[]): number => world.addTerrain({ shape: 'chain', points, radius: 4 });
  rail(-2, HEIGHT, ...arc(222, 180, 360), WIDTH + 2, HEIGHT);
  const lane = arc(184, 305, 360);
  rail(...lane, 404, HEIGHT);
  // A gate at the lane's mouth lets balls out, and none back in.
  const [[x1, y1], [x2, y2]] = [lane, arc(222, 305, 305)];
  world.addTerrain({ shape: 'segment', x1, y1, x2, y2, radius: 1.5, oneWay: { x: -0.82, y: -0.57 } });

  for (const side of [-1, 1]) {
    const x = (fromMiddle: number): number => MIDDLE + side * fromMiddle;
    rail(x(202), 600, x(HINGE_X + 4), HINGE_Y - 9);
    // A kicker on each wall turns a ball that runs down it into the field.
    world.addTerrain({ shape: 'polygon', points: [x(202), 230, x(178), 310, x(202), 330] });
    world.addTerrain({ shape: 'polygon', points: [x(150), 522, x(108), 612, x(156), 586] });
    for (const post of [23, 69]) rail(x(post), 122, x(post), 158);
  }
  return {
    bumpers: BUMPERS.map((place) => world.addTerrain({ shape: 'circle', ...place, radius: BUMPER_RADIUS })),
    slings: SLINGS.map((face) => world.addTerrain({ shape: 'segment', ...face, radius: 5 })),
    lamps: LAMPS.map((place) => world.addTerrain({ shape: 'circle', ...place, radius: 6, sensor: true })),
  };
}
