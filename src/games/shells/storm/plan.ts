/** Which stage comes when, what it is called and what it asks. */
import type { Random } from '../../../index.ts';

export type FieldName = 'dune' | 'tide' | 'net' | 'crates' | 'wheel';

export interface Plan {
  readonly name: string;
  /** The first sets the goal. */
  readonly fields: readonly FieldName[];
}

/** Each field by itself. The dune always opens, as holding the trigger is enough to see it work. */
const SINGLE: readonly Plan[] = [
  { name: 'The Dune', fields: ['dune'] },
  { name: 'The Tide', fields: ['tide'] },
  { name: 'The Net', fields: ['net'] },
  { name: 'The Crates', fields: ['crates'] },
  { name: 'The Wheel', fields: ['wheel'] },
];

const COMBINED: readonly Plan[] = [
  { name: 'The Trawl', fields: ['net', 'tide'] },
  { name: 'The Sawmill', fields: ['wheel', 'crates'] },
  { name: 'The Sea Cave', fields: ['dune', 'tide'] },
  { name: 'The Docks', fields: ['crates', 'tide'] },
  { name: 'The Tide Mill', fields: ['tide', 'wheel'] },
];

const MAELSTROM: Plan = { name: 'The Maelstrom', fields: ['crates', 'wheel', 'tide'] };

export const PLANS: readonly Plan[] = [...SINGLE, ...COMBINED, MAELSTROM];

/** The single fields, and then the combined ones round and round. */
export function drawRoute(random: Random): (number: number) => Plan {
  const first = [SINGLE[0], ...random.shuffle(SINGLE.slice(1))];
  const later = [...random.shuffle([...COMBINED]), MAELSTROM];
  return (number) => first[number - 1] ?? later[(number - 1 - first.length) % later.length];
}

/** The shells that make a catch in the net of a stage. */
export function catchFor(number: number): number {
  return Math.min(750 + 25 * number, 1050);
}

interface Goal {
  /** For the line to share. */
  readonly emoji: string;
  /** What the meter counts. */
  readonly counts: string;
  /** Points for each of those. */
  readonly worth: number;
  /** How to go about it. */
  readonly hint: string;
  target(number: number): number;
  describe(target: number, number: number): string;
}

export const GOALS: Readonly<Record<FieldName, Goal>> = {
  dune: {
    emoji: '🏜️',
    counts: 'Pearls',
    worth: 1000,
    hint: 'Shoot up into the nests, and pick up what falls',
    target: (number) => Math.min(7 + Math.floor(number / 3), 12),
    describe: (target) => `Dig out ${target} pearls`,
  },
  tide: {
    emoji: '🌊',
    counts: 'Shells',
    worth: 0,
    hint: 'Hold your fire until the water is up to the mark',
    target: (number) => 430 + 35 * number,
    describe: (target) => `Burst ${target} shells at high tide`,
  },
  net: {
    emoji: '🕸️',
    counts: 'Catches',
    worth: 2000,
    hint: 'Let the net fill, and shoot it before it snaps',
    target: () => 2,
    describe: (target, number) =>
      `Cut down ${target} catches of ${catchFor(number).toLocaleString('en')} shells`,
  },
  crates: {
    emoji: '📦',
    counts: 'Crates',
    worth: 500,
    hint: 'Shelter while a seesaw fills, then fire up into it',
    target: (number) => 12 + number,
    describe: (target) => `Topple ${target} crates`,
  },
  wheel: {
    emoji: '🎡',
    counts: 'Turns',
    worth: 2000,
    hint: 'Each shot at the bell opens the sluice. Mind the fall',
    target: (number) => Math.min(6 + Math.floor(number / 4), 9),
    describe: (target) => `Turn the wheel ${target} times`,
  },
};
