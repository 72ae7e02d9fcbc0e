/** Tag: chase a dodging target over a grid, in as few moves as you can. */
import type { Game } from '../game.ts';
import { FEWEST_MOVES } from './best.ts';
import { FIELD } from './layout.ts';
import { type TagAction, type TagEvent, TagRules } from './rules.ts';
import { createTagView } from './view.ts';

const tag: Game<TagAction, TagEvent, TagRules> = {
  title: 'Tag',
  goal: 'Catch the star in as few moves as you can.',
  field: FIELD,
  background: 0xffffff,
  bindings: {
    up: ['KeyW', 'PadUp'],
    left: ['KeyA', 'PadLeft'],
    down: ['KeyS', 'PadDown'],
    right: ['KeyD', 'PadRight'],
    confirm: ['Enter', 'NumpadEnter', 'PadA'],
    yes: ['y', 'Y'],
    no: ['n', 'N', 'PadB'],
  },
  help: [{ keys: ['W', 'A', 'S', 'D'], does: 'Move one cell' }],
  touchHelp: [{ keys: ['Pad'], does: 'Tap an arrow to move' }],
  touch: { pad: { up: 'up', left: 'left', down: 'down', right: 'right' } },
  effects: {
    begin: { sound: [0.8, 0, 392, 0.01, 0.08, 0.15, 1, 1, 0, 0, 196, 0.07] },
    move: { sound: [0.6, 0.02, 330, 0, 0.01, 0.05, 1] },
    bump: { sound: [1, 0, 110, 0, 0.02, 0.09, 1, 1, -2], shake: 4 },
    catch: { sound: [1, 0, 523, 0.01, 0.25, 0.3, 1, 1, 0, 0, 131, 0.07, 0.08] },
    goodbye: { sound: [0.8, 0, 392, 0.02, 0.2, 0.4, 0, 1, 0, 0, -98, 0.18] },
  },
  best: FEWEST_MOVES,
  screens: 'own',
  createRules: (setup) => new TagRules(setup),
  createView: createTagView,
};

export default tag;
