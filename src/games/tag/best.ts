import type { Game } from '../game.ts';

export const FEWEST_MOVES: Game['best'] = { better: 'lower', format: (moves) => `${moves} moves` };
