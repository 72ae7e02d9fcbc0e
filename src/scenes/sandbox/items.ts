/** Builds what has been drawn: the terrain of walls and spinners, and the bodies and links of ropes. */
import type { AnyTerrainShape, Vector } from '../../index.ts';
import { lengthOf } from '../length.ts';
import type { Item, ItemOf } from './drawing.ts';
import { FULL, type Host, Refusal, type Supply } from './supply.ts';

/** In units: half the thickness of a wall or of a spinner's arm, and the radius of a drain. */
export const WALL_RADIUS = 1.3;
export const DRAIN_RADIUS = 8;
/** How far the middle of a rope with two pins starts below the straight line, as a share of its span. */
const SAG = 0.1;
/** Radii from one bead of a rope to the next. They overlap, so that grains don't slip between them. */
const BEAD_PITCH = 1.6;
/** A longer rope gets larger beads, as a chain of more links would stretch. */
const MAX_BEADS = 120;
/** The radius of the weight on a free end, in beads' radii. */
const WEIGHT = 2.6;

/** Returns the ids of all that the item adds to the world. */
export function buildItem(item: Item, host: Host, supply: Supply, unit: number): number[] {
  const { world } = host;
  const { restitution, friction, rollingResistance } = host.toFile();
  const add = (shape: AnyTerrainShape): number =>
    world.addTerrain({ ...shape, restitution, friction, rollingResistance });
  const radius = WALL_RADIUS * unit;
  switch (item.kind) {
    case 'wall':
      return [add({ shape: 'chain', points: item.points, radius })];
    case 'spinner': {
      const { x, y, spin } = item;
      const arms = [
        [item.radius, 0],
        [0, item.radius],
      ];
      return arms.map(([dx, dy]) => {
        const id = add({ shape: 'segment', x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy, radius });
        world.setTerrainMotion(id, { spin, pivotX: x, pivotY: y });
        return id;
      });
    }
    case 'rope':
      return buildRope(item, host, supply);
    case 'tap':
      supply.styleOf(item.stuff);
      return [];
    case 'drain':
      return [];
  }
}

/** Where a rope starts out, a share of the way along it. */
export function pointOnRope({ x1, y1, x2, y2, pins }: ItemOf<'rope'>, along: number): Vector {
  const sag = pins === 2 ? SAG * Math.abs(x2 - x1) : 0;
  return { x: x1 + (x2 - x1) * along, y: y1 + (y2 - y1) * along + 4 * sag * along * (1 - along) };
}

function buildRope(rope: ItemOf<'rope'>, { world, maxBodies }: Host, supply: Supply): number[] {
  const { x1, y1, x2, y2, pins } = rope;
  const span = lengthOf(x2 - x1, y2 - y1);
  const radius = Math.max(supply.radiusOf('rope'), span / (MAX_BEADS * BEAD_PITCH));
  const links = Math.max(Math.ceil(span / (radius * BEAD_PITCH)), 2);
  if (world.count + links >= maxBodies) throw new Refusal(FULL);
  const look = supply.styleOf('rope');
  const beads: number[] = [];
  for (let n = 0; n <= links; n++) {
    const { x, y } = pointOnRope(rope, n / links);
    const isPinned = n === 0 || (n === links && pins === 2);
    const size = n === links && !isPinned ? WEIGHT : 1;
    beads.push(supply.put('rope', x, y, radius * size, isPinned ? 'static' : 'dynamic'));
    if (n > 0) world.link(beads[n - 1], beads[n], { look });
  }
  // The weight covers the beads before it, and a link of their present length stops it from shoving them.
  if (pins === 1 && links > 2) world.link(beads[links - 2], beads[links], { look });
  return beads;
}
