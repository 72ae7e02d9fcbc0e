/** The games: every folder of src/games that has an index.ts. Each is a chunk of its own. */
import type { Game } from '../games/game.ts';
import { failToLoad } from './load-error.ts';

const MODULES = import.meta.glob<Game>('../games/*/index.ts', { import: 'default' });

export const GAME_NAMES = Object.keys(MODULES).map((path) => path.split('/')[2]);

export function loadGame(name: string): Promise<Game> {
  return MODULES[`../games/${name}/index.ts`]().catch(failToLoad);
}
