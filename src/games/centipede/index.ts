/** Centipede: one level of the arcade game, endless waves, and a swarm of thousands under the same rules. */
import type { Game } from '../game.ts';
import { MOST_POINTS } from '../points.ts';
import { BANDS } from './art.ts';
import { FIELD, SWARM_SEGMENTS, UPRIGHT_FIELD } from './plan.ts';
import { type CentipedeAction, type CentipedeEvent, CentipedeRules } from './rules.ts';
import { createCentipedeView } from './view.ts';

const LEAVE = { action: 'leave', label: 'Ordinary game', key: 'R', startsRun: true } as const;

const centipede: Game<CentipedeAction, CentipedeEvent, CentipedeRules> = {
  title: 'Centipede',
  goal: 'Shoot every segment. A near spider pays the most.',
  field: FIELD,
  uprightField: UPRIGHT_FIELD,
  background: BANDS.main,
  bindings: {
    left: ['ArrowLeft', 'KeyA', 'PadLeft'],
    right: ['ArrowRight', 'KeyD', 'PadRight'],
    up: ['ArrowUp', 'KeyW', 'PadUp'],
    down: ['ArrowDown', 'KeyS', 'PadDown'],
    fire: ['Space', 'PadA', 'PadR2'],
    swarm: ['KeyF', 'PadY'],
    endless: ['KeyE', 'PadX'],
    leave: ['KeyR', 'PadL1'],
  },
  help: [
    { keys: ['←', '↑', '↓', '→'], does: 'Move' },
    { keys: ['Space'], does: 'Fire' },
    { keys: ['F'], does: `Swarm of ${SWARM_SEGMENTS.toLocaleString('en')}` },
  ],
  touchHelp: [
    { keys: ['Pad'], does: 'Slide your thumb to fly' },
    { keys: ['Fire'], does: 'Hold to keep firing' },
  ],
  commands: [
    { action: 'swarm', label: 'Swarm', key: 'F', startsRun: true },
    { action: 'endless', label: 'Endless', key: 'E', startsRun: true, place: 'start', mode: 'endless' },
    { ...LEAVE, place: 'pause', when: (rules) => rules.level.plan.swarm && !rules.idle },
    { ...LEAVE, place: 'start', when: (rules) => rules.mode === 'endless' },
  ],
  touch: {
    pad: { up: 'up', left: 'left', down: 'down', right: 'right' },
    diagonals: true,
    buttons: [{ action: 'fire', label: 'Fire' }],
  },
  effects: {
    march: { sound: [0.45, 0, 98, 0, 0.03, 0.07, 1] },
    fire: { sound: [0.22, 0.04, 1100, 0, 0.01, 0.07, 2, 1, -28] },
    chip: { sound: [0.35, 0.1, 260, 0, 0, 0.04, 1, 1, 0, 0, 0, 0, 0, 1] },
    mushroom: { sound: [0.5, 0.1, 170, 0, 0.01, 0.09, 1, 1, -4, 0, 0, 0, 0, 0.6] },
    body: { sound: [0.7, 0.08, 340, 0, 0.02, 0.13, 3, 1, -9, 0, 0, 0, 0, 0.4] },
    head: { sound: [0.8, 0.02, 587, 0, 0.05, 0.18, 1, 1, 0, 0, 294, 0.05] },
    spider: { sound: [0.9, 0, 440, 0, 0.16, 0.25, 2, 1, 0, 0, 147, 0.04, 0.05], shake: 4 },
    scuttle: { sound: [0.4, 0, 620, 0.03, 0.25, 0.15, 1, 1, 0, 0, 0, 0, 0, 0, 14] },
    crash: { sound: [1.3, 0, 90, 0, 0.15, 0.55, 4, 1, -1, 0, 0, 0, 0, 1.2], shake: 12, flash: 0.25 },
    swarm: { sound: [1, 0, 60, 0.3, 0.9, 1, 2, 1, 0.4, 0, 0, 0, 0.09, 0.3, 0, 0, 0, 0.8, 0, 0.5], shake: 8 },
    cleared: { sound: [0.9, 0, 523, 0.01, 0.2, 0.25, 1, 1, 0, 0, 131, 0.06, 0.07] },
    wave: { sound: [0.7, 0, 131, 0.05, 0.2, 0.2, 2, 1, 1.5] },
    won: { sound: [1, 0, 392, 0.01, 0.35, 0.4, 1, 1, 0, 0, 131, 0.09, 0.1] },
    lost: { sound: [0.9, 0, 294, 0.02, 0.4, 0.5, 1, 1, 0, 0, -49, 0.15, 0.16] },
  },
  best: MOST_POINTS,
  screens: 'start',
  createRules: CentipedeRules.create,
  createView: createCentipedeView,
};

export default centipede;
