/** Adds a file's rigid bodies, joints and links to a world. */
import { type LinkStyle, Random, type World } from '../../index.ts';
import { MAX_STYLES } from '../fields.ts';
import type { SceneFile } from '../format.ts';
import { cellsOf, readName } from './copies.ts';
import { paletteOf } from './palette.ts';

/** The ids of each named body's copies. */
type Names = Map<string, number[]>;

/** A circle's category, which it shares with the terrain. */
const CIRCLES = 1;

/** As many as the count allows. A body's `data` is the index of its entry. */
export function addRigids(world: World, file: SceneFile): Names {
  const { rigids = [] } = file;
  const { indices } = paletteOf(rigids);
  const random = new Random(file.seed);
  const names: Names = new Map();
  for (const [data, rigid] of rigids.entries()) {
    const { name, looks, repeat, damping = file.damping, ...options } = rigid;
    const { rows = 1, dx = 0, dy = 0, mix = false } = repeat ?? {};
    const ids: number[] = [];
    if (name !== undefined) names.set(name, ids);
    for (const [column, row] of cellsOf(rigid)) {
      if (world.rigids.count === file.count) return names;
      const look = indices[data][mix ? random.int(looks.length) : Math.floor((row * looks.length) / rows)];
      ids.push(
        world.addRigid({ ...options, x: rigid.x + column * dx, y: rigid.y + row * dy, damping, look, data }),
      );
    }
  }
  return names;
}

/** Leaves out those whose bodies the count has left out. */
export function addJoints(world: World, { joints = [], links = [] }: SceneFile, names: Names): void {
  const find = (text: string | undefined, later: number): number | undefined => {
    if (text === undefined) return 0;
    const { name, copy = 0 } = readName(text, later);
    return names.get(name)?.[copy];
  };
  for (const { a, b, repeat, ...options } of joints) {
    const { columns = 1, dx = 0, dy = 0 } = repeat ?? {};
    for (let n = 0; n < columns; n++) {
      const [first, second] = [find(a, n), find(b, n)];
      if (first === undefined || second === undefined) break;
      world.join(first, second, { ...options, x: options.x + n * dx, y: options.y + n * dy });
    }
  }
  const { indices } = paletteOf(links);
  for (const [i, { a, b, color, strainColor, width, ...options }] of links.entries()) {
    const [first, second] = [find(a, 0), find(b, 0)];
    if (first && second) world.link(first, second, { ...options, look: MAX_STYLES - 1 - indices[i][0] });
  }
}

/** The links' styles count down from the last, as those of ropes follow their bodies', which tools add to. */
export function withLinkStyles(ropes: readonly LinkStyle[], { links }: SceneFile): readonly LinkStyle[] {
  const { styles } = paletteOf(links);
  if (styles.length === 0) return ropes;
  return Array.from({ length: MAX_STYLES }, (_, i) => styles[MAX_STYLES - 1 - i] ?? ropes[i] ?? styles[0]);
}

/** Takes the rigid bodies that circles meet for terrain, so that none is put inside one. */
export function obstaclesIn(world: World): Pick<World, 'overlapsTerrain'> {
  if (world.rigids.count === 0) return world;
  const near: number[] = [];
  const isSolid = (id: number): boolean =>
    world.indexOf(id) < 0 && (world.getFilter(id).mask & CIRCLES) !== 0;
  return {
    overlapsTerrain(x, y, radius) {
      near.length = world.queryCircle(x, y, radius, near);
      return near.some(isSolid) || world.overlapsTerrain(x, y, radius);
    },
  };
}
