/** Builds what has been drawn in the world, and changes it there. */
import type { AnyTerrainShape } from '../../index.ts';
import { isPart } from './assembly.ts';
import type { Item } from './drawing.ts';
import { buildJoint, buildPart, refinishPart } from './parts.ts';
import type { Pose } from './pose.ts';
import { buildRope } from './ropes.ts';
import type { Placed, Sandbox } from './sandbox.ts';

/** In units: half the thickness of a wall or of a spinner's arm, and the radius of a drain. */
export const WALL_RADIUS = 1.3;
export const DRAIN_RADIUS = 8;

export function isTerrain({ kind }: Item): boolean {
  return kind === 'wall' || kind === 'spinner';
}

/** Returns the ids of all that the item adds to the world. Its holders must be there. `pose` is a part's. */
export function buildItem(sandbox: Sandbox, item: Item, pose?: Pose): number[] {
  const { world, unit, host } = sandbox;
  const { restitution, friction, rollingResistance } = host.toFile();
  const add = (shape: AnyTerrainShape): number =>
    world.addTerrain({ ...shape, restitution, friction, rollingResistance });
  const radius = WALL_RADIUS * unit;
  switch (item.kind) {
    case 'wall':
      return [add({ shape: 'chain', points: item.points, radius: radius * (item.thickness ?? 1) })];
    case 'spinner': {
      const { x, y, spin } = item;
      const arms = [
        [item.radius, 0],
        [0, item.radius],
      ];
      return arms.map(([dx, dy]) => {
        const id = add({ shape: 'segment', x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy, radius });
        world.setTerrainMotion(id, { spin, pivotX: x, pivotY: y });
        if (pose) world.setAngle(id, pose.angle);
        return id;
      });
    }
    case 'rope':
      return buildRope(sandbox, item);
    case 'joint':
      return [buildJoint(sandbox, item)];
    case 'tap':
    case 'drain':
      return [];
    default:
      return [buildPart(sandbox, item, pose ?? item)];
  }
}

/** Makes a built thing agree with `next` without disturbing it. Returns false if it must be built again. */
export function tuneItem(sandbox: Sandbox, { item, ids }: Placed, next: Item): boolean {
  const { world } = sandbox;
  if (isPart(item) && isPart(next)) refinishPart(sandbox, ids[0], item.material, next.material);
  else if (item.kind === 'spinner' && next.kind === 'spinner' && item.x === next.x && item.y === next.y)
    for (const id of ids) world.setTerrainMotion(id, { spin: next.spin });
  else return false;
  return true;
}
