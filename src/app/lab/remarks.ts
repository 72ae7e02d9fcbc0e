/** What the lab says over its picture, so that nothing in a scene changes or goes missing unexplained. */
import type { World } from '../../index.ts';
import { countBodies, type Rect, type SceneFile } from '../../scenes/index.ts';
import { round } from './setup.ts';

/** A wave of `added` bodies, and what gave way to keep the scene as full and as calm. */
export function describeWave(added: number, before?: SceneFile, after?: SceneFile): string {
  if (added === 0) return 'No room for another wave.';
  const changes = (['radius', 'gravity'] as const).flatMap((name) => {
    const [was, now] = [before, after].map((file) => round(file?.[name] ?? 0, 3));
    // Spaces that don't break keep a change on one line.
    return was === now ? [] : [name, was, '→', now].join('\u00a0');
  });
  return [`+${added.toLocaleString('en')} bodies`, ...changes].join(' · ');
}

/** Why a picture of `visible` shows none of the world's bodies, or an empty string if it shows one or there are none. */
export function explainEmptyPicture(world: World, visible: Rect): string {
  const { bodies, rigids, walls, gravity } = world;
  const [right, bottom] = [visible.x + visible.width, visible.y + visible.height];
  let areAllAbove = true;
  for (const list of [bodies, rigids]) {
    const { count, id, x, y } = list;
    for (let i = 0; i < count; i++) {
      const reach = list === bodies ? bodies.radius[i] : world.get(id[i]).radius;
      if (
        x[i] + reach > visible.x &&
        x[i] - reach < right &&
        y[i] + reach > visible.y &&
        y[i] - reach < bottom
      )
        return '';
      areAllAbove &&= y[i] < 0;
    }
  }
  if (countBodies(world) === 0) return '';
  if (!areAllAbove || walls.top !== undefined) return 'No body is in view';
  return gravity.y < 0
    ? 'Gravity points up, so every body has left by the open top'
    : 'Every body is above the open top';
}
