/** A scene's first bodies, as plain arrays that any engine can load. The same file gives the same bodies. */
import { Random, type World } from '../index.ts';
import type { Area, SceneFile } from './format.ts';
import { type Circles, findPlaces, type Request } from './lattice.ts';
import { countLinked, gridsOf, placeOf, styleOf } from './nets.ts';
import { addRigids, obstaclesIn } from './rigid/build.ts';
import { countCircles } from './rigid/copies.ts';
import { terrainAlone } from './terrain.ts';

export interface Layout {
  count: number;
  x: Float32Array;
  y: Float32Array;
  vx: Float32Array;
  vy: Float32Array;
  radius: Float32Array;
  /** An index into the looks of all the groups, ropes and sheets, one after another. */
  style: Uint8Array;
}

/** How far above an open top bodies may be stacked, in the world's units. */
const SKY_HEIGHT = 1_000_000;
/** Radii from one body to the next in that stack: close, with a little room for jitter. */
const SKY_PITCH = 2.3;

/**
 * Lays out the file's circles: those of its ropes and sheets, and then the loose ones, in shuffled order and clear
 * of the terrain, of the rigid bodies and of all others.
 */
export function layOut(file: SceneFile): Layout {
  const random = new Random(file.seed);
  const layout = createLayout(countCircles(file));
  const solids = terrainAlone(file.terrain);
  if (layout.x.length > 0) addRigids(solids, file);
  const terrain = obstaclesIn(solids);
  const counts = shareOut(file);
  placeLinked(layout, file);
  const linked = layout.count;
  // Large bodies go first, while there is room for them.
  const order = [...file.groups.keys()].sort((a, b) => file.groups[b].size - file.groups[a].size || a - b);
  for (const index of order) {
    const end = layout.count + counts[index];
    const { area = wholeWorld(file), pitch } = file.groups[index];
    place(layout, end, { file, index, area, pitch, terrain, bodies: layout, random });
    place(layout, end, { file, index, ...spareRoom(file), terrain, bodies: layout, random });
    if (layout.count < end) {
      throw new RangeError(
        `There is no room for ${file.count.toLocaleString('en')} bodies of radius ${Number(file.radius.toPrecision(3))} in this scene. Lower count or radius.`,
      );
    }
  }
  return shuffled(layout, linked, random);
}

/**
 * Lays out `count` more bodies of one group, in the gaps of a running world. Those that find no gap overlap them,
 * so that how many come doesn't depend on the moment.
 */
export function layOutMore(
  file: SceneFile,
  index: number,
  count: number,
  world: World,
  random: Random,
): Layout {
  const layout = createLayout(count);
  const terrain = obstaclesIn(world);
  place(layout, count, { file, index, ...spareRoom(file), terrain, bodies: world.bodies, random });
  place(layout, count, { file, index, ...spareRoom(file), terrain, bodies: layout, random });
  return layout;
}

function placeLinked(layout: Layout, file: SceneFile): void {
  for (const grid of gridsOf(file)) {
    for (let n = 0; n < grid.count; n++) {
      const i = layout.count++;
      const { x, y } = placeOf(grid, n);
      layout.x[i] = x;
      layout.y[i] = y;
      layout.radius[i] = grid.net.radius;
      layout.style[i] = styleOf(grid, n);
    }
  }
}

function createLayout(capacity: number): Layout {
  const [x, y, vx, vy, radius] = Array.from({ length: 5 }, () => new Float32Array(capacity));
  return { count: 0, x, y, vx, vy, radius, style: new Uint8Array(capacity) };
}

/** Each group's part of the loose bodies, rounded down. What is left over goes to those with the largest shares. */
export function shareOut(file: SceneFile): number[] {
  const { groups } = file;
  const count = countCircles(file) - countLinked(file);
  const total = groups.reduce((sum, group) => sum + group.share, 0);
  const counts = groups.map((group) => Math.floor((count * group.share) / total));
  const largest = Math.max(...groups.map((group) => group.share));
  const takers = [...groups.keys()].filter((index) => groups[index].share === largest);
  const left = count - counts.reduce((sum, each) => sum + each, 0);
  for (let i = 0; i < left; i++) counts[takers[i % takers.length]]++;
  return counts;
}

/** Where a group's looks begin among those of all the groups. */
export function firstStyleOf({ groups }: SceneFile, group: number): number {
  let style = 0;
  for (let before = 0; before < group; before++) style += groups[before].looks.length;
  return style;
}

function wholeWorld({ width, height }: SceneFile): Area {
  return { shape: 'box', x: 0, y: 0, width, height };
}

/** Where bodies go when their own area is full: above an open top, or else wherever there is a gap. */
function spareRoom(file: SceneFile): { area: Area; pitch?: number } {
  if (!file.openTop) return { area: wholeWorld(file) };
  return {
    area: { shape: 'box', x: 0, y: -SKY_HEIGHT, width: file.width, height: SKY_HEIGHT },
    pitch: SKY_PITCH,
  };
}

interface Placing {
  file: SceneFile;
  /** Which group. */
  index: number;
  area: Area;
  /** In radii. */
  pitch?: number;
  terrain: Request['terrain'];
  bodies: Circles;
  random: Random;
}

/** Appends bodies to `layout` until it has `end` of them or the area is full. */
function place(
  layout: Layout,
  end: number,
  { file, index, area, pitch, terrain, bodies, random }: Placing,
): void {
  if (layout.count === end) return;
  const group = file.groups[index];
  const radius = file.radius * group.size;
  const sky = file.openTop ? SKY_HEIGHT : 0;
  const places = findPlaces({
    count: end - layout.count,
    radius,
    area,
    pitch: pitch && pitch * radius,
    limits: { x: 0, y: -sky, width: file.width, height: file.height + sky },
    terrain,
    bodies,
    random,
  });
  const firstStyle = firstStyleOf(file, index);
  const heading = { x: 0, y: 0 };
  for (let at = 0; at < places.length; at += 2) {
    const i = layout.count++;
    const speed = random.range(group.speed[0], group.speed[1]);
    random.direction(heading);
    layout.x[i] = places[at];
    layout.y[i] = places[at + 1];
    layout.vx[i] = group.vx + heading.x * speed;
    layout.vy[i] = group.vy + heading.y * speed;
    layout.radius[i] = radius * (1 - file.spread * random.next());
    layout.style[i] = firstStyle + random.int(group.looks.length);
  }
}

/** An engine that relied on bodies arriving in spatial order would look better than it is. */
function shuffled(layout: Layout, first: number, random: Random): Layout {
  const order = new Uint32Array(layout.count).map((_, i) => i);
  random.shuffle(order.subarray(first));
  const result = createLayout(layout.count);
  result.count = layout.count;
  for (const field of ['x', 'y', 'vx', 'vy', 'radius', 'style'] as const) {
    const from = layout[field];
    const to = result[field];
    for (let i = 0; i < order.length; i++) to[i] = from[order[i]];
  }
  return result;
}
