/** Shells: a beetle shoots at a rain of shells, and each burst can set off the next. */
import type { Game } from '../game.ts';
import { MOST_POINTS } from '../points.ts';
import { FIELD, UPRIGHT_FIELD } from './arena.ts';
import { type Flood, MAX_FLOOD } from './flood.ts';
import { createHud } from './hud.ts';
import type { ShellsEvent } from './news.ts';
import { NIGHT } from './palette.ts';
import { Picture } from './picture.ts';
import { createShellsRules, type ShellsAction, ShellsRules } from './rules.ts';
import { type StormAction, StormRules } from './storm/rules.ts';
import { createStormView } from './storm/view.ts';

type Action = ShellsAction | StormAction;
type AnyRules = ShellsRules | StormRules;

const isClassic = (rules: AnyRules): rules is ShellsRules => rules instanceof ShellsRules;
const floodOf = (rules: AnyRules): Flood | undefined => (isClassic(rules) ? rules.flood : undefined);
const isFlooding = (rules: AnyRules): boolean => floodOf(rules) !== undefined && !rules.idle;

const STORM_GOAL =
  'Weather a storm of shells, stage by stage. Meet each goal in 45 seconds, and pick an upgrade.';

const shells: Game<Action, ShellsEvent, AnyRules> = {
  title: 'Shells',
  goal: "Burst shells into stars, and let the stars burst more. Each link doubles the points. Don't get hit.",
  field: FIELD,
  uprightField: UPRIGHT_FIELD,
  background: NIGHT,
  bindings: {
    left: ['ArrowLeft', 'KeyA', 'PadLeft'],
    right: ['ArrowRight', 'KeyD', 'PadRight'],
    fire: ['Space', 'PadA', 'PadR2'],
    well: ['ArrowUp', 'KeyW', 'PadX', 'PadL2'],
    flood: ['KeyF', 'PadY'],
    smaller: ['BracketLeft', '[', 'PadL1'],
    larger: ['BracketRight', ']', 'PadR1'],
    quit: ['KeyR', 'PadB'],
    first: ['Digit1', 'Numpad1'],
    second: ['Digit2', 'Numpad2'],
    third: ['Digit3', 'Numpad3'],
  },
  help: [
    { keys: ['←', '→'], does: 'Move (or A, D)' },
    { keys: ['Space'], does: 'Fire' },
    { keys: ['↑'], does: 'Gravity well (or W)' },
    { keys: ['F'], does: 'Flood the field', variant: 'classic' },
    { keys: ['[', ']'], does: 'Resize a flood', variant: 'classic' },
  ],
  touchHelp: [
    { keys: ['←', '→'], does: 'Hold or slide to move' },
    { keys: ['Fire'], does: 'Hold to keep firing' },
    { keys: ['Well'], does: 'Gather the shells' },
  ],
  commands: [
    {
      action: 'flood',
      label: 'Flood',
      key: 'F',
      startsRun: true,
      addsToRun: isFlooding,
      when: isClassic,
      can: (rules) => isClassic(rules) && rules.shells.count < MAX_FLOOD,
    },
    {
      action: 'smaller',
      label: 'Smaller',
      key: '[',
      when: isFlooding,
      can: (rules) => floodOf(rules)?.canShrink === true,
    },
    {
      action: 'larger',
      label: 'Larger',
      key: ']',
      when: isFlooding,
      can: (rules) => floodOf(rules)?.canGrow === true,
    },
    { action: 'quit', label: 'End', key: 'R', when: isFlooding },
  ],
  variants: [
    { name: 'classic', label: 'Classic', key: 'C', codes: ['KeyC', 'PadX'] },
    { name: 'storm', label: 'Storm', key: 'S', codes: ['KeyS', 'PadL1'], mode: 'storm', goal: STORM_GOAL },
    {
      name: 'today',
      label: "Today's storm",
      key: 'T',
      codes: ['KeyT', 'PadR1'],
      mode: 'storm',
      goal: STORM_GOAL,
    },
  ],
  touch: {
    pad: { left: 'left', right: 'right' },
    buttons: [
      { action: 'fire', label: 'Fire' },
      { action: 'well', label: 'Well', charge: (rules) => rules.well.charge },
    ],
  },
  effects: {
    fire: { sound: [0.25, 0.05, 620, 0, 0.01, 0.06, 1, 1, -14] },
    flip: { sound: [0.6, 0.03, 220, 0, 0.02, 0.1, 1, 1.5, 9] },
    burst: { sound: [0.8, 0, 392, 0, 0.03, 0.24, 0, 1.6, 0, 0, 0, 0, 0, 0.1], shake: 1.2 },
    rumble: { sound: [0.35, 0.1, 70, 0.01, 0.06, 0.3, 4, 1, 0, 0, 0, 0, 0, 0.6], shake: 1.3 },
    bounce: { sound: [0.18, 0.1, 120, 0, 0.01, 0.06, 0, 1, -2] },
    charged: { sound: [0.7, 0, 523, 0.01, 0.16, 0.25, 1, 1, 0, 0, 262, 0.06, 0.07] },
    well: {
      sound: [0.9, 0, 70, 0.15, 0.7, 0.9, 0, 1.5, 0.4, 0, 0, 0, 0.12, 0, 6, 0, 0, 0.8, 0, 0.3],
      shake: 5,
    },
    spore: { sound: [0.35, 0, 1175, 0.01, 0.04, 0.2, 0, 1, -1] },
    sprout: { sound: [0.6, 0.02, 160, 0.02, 0.1, 0.12, 0, 1, 6] },
    spring: { sound: [0.6, 0.05, 140, 0, 0.07, 0.16, 0, 1, 12, 0, 0, 0, 0, 0, 14] },
    pop: { sound: [0.7, 0, 700, 0, 0.02, 0.12, 0, 1, -18, 0, 0, 0, 0, 0.3] },
    chip: { sound: [0.4, 0.1, 180, 0, 0.01, 0.07, 4] },
    flood: { sound: [0.7, 0.05, 90, 0.12, 0.35, 0.7, 4, 1, 0, 0, 0, 0, 0, 2], shake: 5 },
    crash: { sound: [1.1, 0, 260, 0.01, 0.2, 0.6, 2, 1.5, -1.5, 0, 0, 0, 0, 0.5], shake: 12, flash: 0.4 },
    stage: { sound: [0.7, 0, 131, 0.05, 0.2, 0.3, 1, 1, 0, 0, 65, 0.12] },
    goal: { sound: [0.9, 0, 523, 0.01, 0.25, 0.3, 1, 1, 0, 0, 131, 0.07, 0.08] },
    missed: { sound: [0.8, 0, 294, 0.02, 0.3, 0.4, 1, 1, 0, 0, -49, 0.15, 0.16], shake: 6 },
    upgrade: { sound: [0.7, 0, 392, 0.01, 0.1, 0.2, 0, 1, 4] },
    sting: { sound: [0.5, 0.1, 330, 0, 0.01, 0.08, 2, 1, -8], shake: 3 },
    hurt: { sound: [1, 0, 200, 0, 0.08, 0.3, 2, 1.5, -3, 0, 0, 0, 0, 0.4], shake: 9, flash: 0.2 },
    thud: { sound: [0.5, 0.1, 80, 0, 0.03, 0.18, 4, 1, -1], shake: 2 },
    dig: { sound: [0.25, 0.2, 140, 0, 0.02, 0.08, 4, 1, 0, 0, 0, 0, 0, 2] },
    pearl: { sound: [0.7, 0, 784, 0, 0.05, 0.22, 0, 1, 0, 0, 392, 0.05] },
    ready: { sound: [0.7, 0, 659, 0.01, 0.12, 0.2, 0, 1, 0, 0, 220, 0.08] },
    snap: { sound: [1, 0, 420, 0, 0.03, 0.35, 2, 2, -9, 0, 0, 0, 0, 0.3], shake: 7 },
    smash: { sound: [0.6, 0.2, 150, 0, 0.03, 0.16, 4, 2, 0, 0, 0, 0, 0, 0.8], shake: 3 },
    bell: { sound: [0.7, 0, 1047, 0, 0.03, 0.7, 0, 1.4] },
  },
  best: MOST_POINTS,
  createRules(setup) {
    if (setup.variant === 'storm') return new StormRules(setup);
    // By UTC, so that the whole world has one storm at a time.
    if (setup.variant === 'today') return new StormRules(setup, new Date().toISOString().slice(0, 10));
    return createShellsRules(setup);
  },
  createView(rules, context) {
    if (!isClassic(rules)) return createStormView(rules, context);
    const picture = new Picture(rules, context.renderer);
    const updateHud = createHud(rules, context);
    return {
      draw(alpha: number, seconds: number): void {
        picture.draw(alpha, seconds, context.reducedMotion);
        updateHud(seconds);
      },
      dispose: () => picture.dispose(),
    };
  },
};

export default shells;
