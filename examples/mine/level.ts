/** The level: a hill with a lake on top, caves below, and a shaft for the lift. */
import type { Vector, World } from 'shellstorm';

export const [WIDTH, HEIGHT, TILE] = [1440, 880, 4];
export const COLUMNS = WIDTH / TILE;
/** Categories. */
export const [ROCK, PLATFORM, WATER, PLAYER, BOMB] = [1, 2, 4, 8, 16];
export const START = { x: 110, y: 380 };
/** Each ledge's left end. They are solid only from above. */
export const LEDGES = [
  { x: 250, y: 335 },
  { x: 310, y: 265 },
  { x: 250, y: 195 },
  { x: 130, y: 125 },
];
const [LEDGE_WIDTH, DROP] = [90, 3];
export const LIFT = { x: 1190, width: 84, top: 170, bottom: 790 };
export const LAKE = { x: 700, y: 232, width: 205, height: 138, level: 256 };
export const GEMS = [
  { x: 175, y: 95 },
  { x: 150, y: 560 },
  { x: 700, y: 345 },
  { x: 620, y: 590 },
  { x: 900, y: 780 },
  { x: 1350, y: 130 },
];

/** Ovals, by their middles and half sizes. */
type Oval = Record<'x' | 'y' | 'width' | 'height', number>;
const CAVES: Oval[] = [
  LAKE,
  { x: 640, y: 545, width: 190, height: 68 },
  { x: 430, y: 600, width: 110, height: 52 },
  { x: 1070, y: 750, width: 200, height: 62 },
];
const ISLAND: Oval = { x: 1345, y: 190, width: 85, height: 34 };

/** The edge wobbles, to look like rock. */
function isInside(oval: Oval, x: number, y: number): boolean {
  const wobble = 0.05 * Math.sin(x / 23) + 0.04 * Math.sin(y / 31 + x / 41);
  return Math.hypot((x - oval.x) / oval.width, (y - oval.y) / oval.height) < 1 + wobble;
}

export function surfaceAt(x: number): number {
  const hill = 1 / (1 + ((x - LAKE.x) / 300) ** 12);
  return 405 - 165 * hill + 5 * Math.sin(x / 47);
}

export function isRock(x: number, y: number): boolean {
  if (isInside(ISLAND, x, y)) return true;
  const isShaft = Math.abs(x - LIFT.x) < LIFT.width / 2 + 4 && y < LIFT.bottom + 20;
  return y > surfaceAt(x) && !isShaft && !CAVES.some((cave) => isInside(cave, x, y));
}

/** Returns the ids of the pieces that the rules work with. Each gem is a sensor. */
export function buildLevel(world: World): { rock: number; lift: number; gems: Map<number, Vector> } {
  const solid = new Uint8Array((COLUMNS * HEIGHT) / TILE).map(
    (_, k) => +isRock(((k % COLUMNS) + 0.5) * TILE, (Math.floor(k / COLUMNS) + 0.5) * TILE),
  );
  const map = { x: 0, y: 0, size: TILE, columns: COLUMNS, solid };
  const rock = world.addTerrain({ shape: 'tiles', ...map, smooth: true, category: ROCK });

  const platform = { height: 10, oneWay: { x: 0, y: -1 }, category: PLATFORM, mask: PLAYER };
  const addPlatform = (x: number, y: number, width: number): number =>
    world.addTerrain({ shape: 'box', x, y, width, ...platform });
  for (const { x, y } of LEDGES) addPlatform(x, y, LEDGE_WIDTH);
  const lift = addPlatform(LIFT.x - LIFT.width / 2, LIFT.bottom - 5, LIFT.width);

  for (let y = LAKE.level; y < LAKE.y + LAKE.height + 10; y += 2 * DROP) {
    for (let x = LAKE.x - LAKE.width - 20; x < LAKE.x + LAKE.width + 20; x += 2 * DROP) {
      if (world.overlapsTerrain(x, y, DROP - 1)) continue;
      world.add({ x, y, radius: DROP, liquid: true, category: WATER });
    }
  }

  const sensor = { shape: 'circle', radius: 13, sensor: true, mask: PLAYER } as const;
  return { rock, lift, gems: new Map(GEMS.map((gem) => [world.addTerrain({ ...sensor, ...gem }), gem])) };
}
