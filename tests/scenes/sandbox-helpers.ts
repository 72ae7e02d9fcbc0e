import { onTestFinished } from 'vitest';
import { defineEmptyScene } from '../../src/scenes/index.ts';
import { createStroke } from '../../src/scenes/sandbox/strokes/index.ts';

export async function open(definition = defineEmptyScene(), options = {}) {
  const scene = await definition.create({ threads: 1, tools: true, waves: true, ...options });
  onTestFinished(() => scene.dispose());
  return scene;
}

export function run(scene, steps) {
  for (let step = 0; step < steps; step++) scene.step();
  return scene.world.hash();
}

export const line = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));

/** Each part's item, where it stands now. */
export function posesOf({ sandbox }) {
  return sandbox.placed.flatMap(({ key, item }) =>
    item.material ? { ...item, ...sandbox.poseOf(key) } : [],
  );
}

/** Uses a tool along a path of `[x, y]`, and holds it at each point for `steps`. */
export function use(scene, tool, variant, path, steps = 0) {
  const stroke = createStroke(scene.sandbox, { tool, variant }, 100);
  for (const [x, y] of path) {
    stroke.move({ x, y });
    for (let step = 0; step < steps; step++) {
      stroke.step?.();
      scene.step();
    }
  }
  stroke.end?.();
  return stroke;
}

/** One of everything, placed by shares of the scene's width and height. */
export function buildMachine(scene) {
  const { width, height } = scene.world;
  const at = (...shares) => shares.flatMap((x, i) => (i % 2 ? [] : [[x * width, shares[i + 1] * height]]));
  use(scene, 'wall', 'freehand', at(0.1, 0.3, 0.25, 0.4, 0.4, 0.42));
  use(scene, 'spinner', 'clockwise', at(0.45, 0.6));
  use(scene, 'rope', 'bridge', at(0.6, 0.5, 0.8, 0.5));
  use(scene, 'rope', 'swing', at(0.9, 0.1, 0.85, 0.3));
  use(scene, 'tap', 'sand', at(0.2, 0.1));
  use(scene, 'tap', 'water', at(0.5, 0.1, 0.55, 0.1));
  use(scene, 'drain', undefined, at(0.5, 1));
  for (const stuff of ['shells', 'stars', 'mushrooms'])
    use(scene, 'pour', stuff, at(0.65, 0.3, 0.75, 0.3), 8);
}

/** The bodies that are drawn with this shape, or in one of these colours. */
export function bodiesOf({ world, styles }, ...marks) {
  const { count, id, look } = world.bodies;
  return Array.from(id.subarray(0, count))
    .filter(
      (_, i) => marks.includes(styles[look[i] & 255].shape) || marks.includes(styles[look[i] & 255].color),
    )
    .map((each) => ({ id: each, ...world.get(each) }));
}
