/** The page of a game: `?play=NAME`. */
import { parseChoice } from '../../scenes/options.ts';
import { GAME_NAMES, loadGame } from '../games.ts';
import type { PageContext } from '../page.ts';
import { Session } from './session.ts';
import './arcade.css';

export default async function openGame(context: PageContext): Promise<void> {
  const name = parseChoice('play', context.query.get('play') ?? '', GAME_NAMES);
  const game = await loadGame(name);
  if (context.signal.aborted) return;
  document.title = `${game.title} · Shellstorm`;
  context.root.classList.add('arcade');
  await new Session(context, name, game).open();
}
