/** Viewfinder: press the centre of a falling target, which falls faster with each success. */
import type { Game } from '../game.ts';
import { SHORTEST_TIME } from './best.ts';
import { FIELD } from './layout.ts';
import { type ViewfinderAction, type ViewfinderEvent, ViewfinderRules } from './rules.ts';
import { SKY } from './scenery.ts';
import { createViewfinderView } from './view.ts';

const viewfinder: Game<ViewfinderAction, ViewfinderEvent, ViewfinderRules> = {
  title: 'Viewfinder',
  goal: "Hit the target's grey centre 12 times to fill the pie. A miss inside the ring takes one back.",
  field: FIELD,
  background: SKY,
  bindings: { shoot: ['Pointer'] },
  help: [{ keys: ['Click'], does: 'Shoot' }],
  touchHelp: [{ keys: ['Tap'], does: 'Shoot' }],
  effects: {
    success: { sound: [0.8, 0, 440, 0, 0.04, 0.16, 1, 1, 0, 0, 220, 0.04] },
    miss: { sound: [0.8, 0, 165, 0, 0.06, 0.16, 2, 1, -2] },
    irrelevant: { sound: [0.35, 0.05, 700, 0, 0, 0.025, 1, 1, 0, 0, 0, 0, 0, 2] },
    won: { sound: [1, 0, 523, 0.01, 0.4, 0.45, 1, 1, 0, 0, 131, 0.08, 0.09] },
  },
  best: SHORTEST_TIME,
  createRules: (setup) => new ViewfinderRules(setup),
  createView: createViewfinderView,
};

export default viewfinder;
