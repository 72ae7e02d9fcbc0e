/** The built-in scenes, in the order that menus list them. */
import bridge from '../../assets/scenes/bridge.json' with { type: 'json' };
import cloth from '../../assets/scenes/cloth.json' with { type: 'json' };
import crates from '../../assets/scenes/crates.json' with { type: 'json' };
import dam from '../../assets/scenes/dam.json' with { type: 'json' };
import drum from '../../assets/scenes/drum.json' with { type: 'json' };
import empty from '../../assets/scenes/empty.json' with { type: 'json' };
import flood from '../../assets/scenes/flood.json' with { type: 'json' };
import galton from '../../assets/scenes/galton.json' with { type: 'json' };
import gas from '../../assets/scenes/gas.json' with { type: 'json' };
import harbour from '../../assets/scenes/harbour.json' with { type: 'json' };
import hourglass from '../../assets/scenes/hourglass.json' with { type: 'json' };
import mill from '../../assets/scenes/mill.json' with { type: 'json' };
import mixed from '../../assets/scenes/mixed.json' with { type: 'json' };
import pile from '../../assets/scenes/pile.json' with { type: 'json' };
import pyramid from '../../assets/scenes/pyramid.json' with { type: 'json' };
import sand from '../../assets/scenes/sand.json' with { type: 'json' };
import sparse from '../../assets/scenes/sparse.json' with { type: 'json' };
import { swarm } from '../games/centipede/scene.ts';
import { chain } from '../games/shells/scene.ts';
import { defineFileScene } from './file-scene.ts';
import { checkSceneFile, type SceneFile } from './format.ts';
import { parseChoice } from './options.ts';
import type { SceneDefinition } from './scene.ts';

/** A file is checked when it is first used, as the check builds its terrain and rigid bodies in a world. */
function fromFile(data: Pick<SceneFile, 'name' | 'description' | 'count'>): SceneDefinition {
  const { name, description, count } = data;
  let checked: SceneFile | undefined;
  const file = (): SceneFile => (checked ??= checkSceneFile(data));
  return {
    name,
    description,
    count,
    get file(): SceneFile {
      return file();
    },
    create: (options) => defineFileScene(file()).create(options),
  };
}

export const SCENES: readonly SceneDefinition[] = [
  fromFile(flood),
  fromFile(gas),
  fromFile(pile),
  chain,
  swarm,
  fromFile(mixed),
  fromFile(sand),
  fromFile(hourglass),
  fromFile(drum),
  fromFile(dam),
  fromFile(crates),
  fromFile(mill),
  fromFile(harbour),
  fromFile(pyramid),
  fromFile(bridge),
  fromFile(cloth),
  fromFile(galton),
  fromFile(sparse),
];

/** The scene to build in, at any width. It has nothing to measure, and so isn't one of `SCENES`. */
export function defineEmptyScene(width: number = empty.width): SceneDefinition {
  return defineFileScene(checkSceneFile({ ...empty, width }));
}

/** Finds a scene by its name, in any letter case. The error names `option` and lists the scenes. */
export function findScene(name: string, option = 'scene'): SceneDefinition {
  const names = SCENES.map((scene) => scene.name);
  return SCENES[names.indexOf(parseChoice(option, name, names))];
}
