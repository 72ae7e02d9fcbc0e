import type { Game } from './game.ts';

/** The `best` of a game that is played for points. */
export const MOST_POINTS: Game['best'] = {
  better: 'higher',
  format: (score) => `${score.toLocaleString('en')} ${score === 1 ? 'point' : 'points'}`,
};
