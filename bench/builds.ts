/** Today's scenes, rules included, in a world of this build or of another. */
import { World } from '../src/index.ts';
import { findScene, SCENES, type Scene, type SceneOptions } from '../src/scenes/index.ts';
import { ourTank } from './engines/tank.ts';
import { ROUGH } from './timing.ts';

/** What is timed. A scene is one. */
type Work = Pick<Scene, 'world' | 'step' | 'warmUpSteps' | 'dispose'>;
export type Options = SceneOptions & { count: number };
const TANK_ROWS = 64;

/** The references that aren't scenes by themselves. */
const OTHER_WORK: Record<string, (options: Options) => Promise<Work>> = {
  'gas at restitution 0.8': (options) => findScene('gas').create({ ...options, restitution: 0.8 }),
  'pile with friction': (options) => findScene('pile').create({ ...options, ...ROUGH }),
  tank: async ({ count }) => ({
    ...(await ourTank(Math.ceil(count / TANK_ROWS), TANK_ROWS, 1)),
    warmUpSteps: 240,
    dispose(): void {},
  }),
};

/** The names of all the work that a build can run. A scene has joints only where it has rigid bodies. */
export function listWork(Build: typeof World): string[] {
  const scenes = SCENES.filter(({ file }) => 'addRigid' in Build.prototype || !file?.rigids?.length);
  return [...scenes.map(({ name }) => name), ...Object.keys(OTHER_WORK)];
}

export async function createIn(Build: typeof World, name: string, options: Options): Promise<Work> {
  const { create } = World;
  World.create = Build.create;
  try {
    return await (OTHER_WORK[name]?.(options) ?? findScene(name).create(options));
  } finally {
    World.create = create;
  }
}
