/** Options as people type them, in a URL or on the command line: `50000`, `50,000`, `50k`, `1.5M`, `Gas`. */
import { MAX_BODIES, MAX_THREADS } from '../index.ts';
import { shorten } from './documents.ts';

export interface Range {
  min: number;
  max: number;
  whole?: boolean;
}

/** The range of each numeric option. Scene files and the lab's controls keep to the same ones. */
export const RANGES = {
  count: { min: 1, max: MAX_BODIES, whole: true },
  radius: { min: 0.01, max: 1000 },
  spread: { min: 0, max: 0.9 },
  gravity: { min: -100_000, max: 100_000 },
  restitution: { min: 0, max: 1 },
  friction: { min: 0, max: 1000 },
  rollingResistance: { min: 0, max: 1000 },
  seed: { min: 0, max: Number.MAX_SAFE_INTEGER, whole: true },
  threads: { min: 1, max: MAX_THREADS, whole: true },
} as const satisfies Record<string, Range>;

export type NumericOptions = Partial<Record<keyof typeof RANGES, number>>;

const EXPONENTS: Record<string, string> = { k: 'e3', m: 'e6' };
const PLAIN = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:(e[+-]?\d+)|\s*([km]))?$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}(?:[,_'\s]\d{3})+(?:\.\d+)?$/;
/** Fifty thousand in much of the world, and fifty in the rest. */
const DOTTED_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

const OFF = ['0', 'false', 'off', 'no'];
const ON = ['1', 'true', 'on', 'yes'];

/** The range as the end of a sentence that starts "count must be". */
export function describeRange({ min, max, whole }: Range): string {
  return `a ${whole ? 'whole ' : ''}number from ${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
}

export function clamp(value: number, { min, max }: Range): number {
  return Math.min(Math.max(value, min), max);
}

function isInRange(value: number, { min, max, whole }: Range): boolean {
  return value >= min && value <= max && (!whole || Number.isInteger(value));
}

/** NaN for text that isn't a number, or that could be either of two if a `whole` one is wanted. */
export function readNumber(text: string, whole = false): number {
  let digits = text.trim().toLowerCase();
  if (GROUPED.test(digits)) digits = digits.replace(/[,_'\s]/g, '');
  const match = whole && DOTTED_THOUSANDS.test(digits) ? null : PLAIN.exec(digits);
  // The suffix goes in as an exponent, because 1.1 * 1000 is not a whole number.
  return match ? Number(match[1] + (match[2] ?? EXPONENTS[match[3]] ?? '')) : Number.NaN;
}

/** Reads one number. The error names `option` and its range. */
export function parseNumber(option: string, text: string, range: Range): number {
  const value = readNumber(text, range.whole);
  if (isInRange(value, range)) return value;
  throw new RangeError(`${option} must be ${describeRange(range)}, got "${shorten(text)}".`);
}

/** Reads one of `choices`, in any letter case. The error names `option` and lists them. */
export function parseChoice<Choice extends string>(
  option: string,
  text: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === text.trim().toLowerCase());
  if (choice !== undefined) return choice;
  throw new RangeError(`${option} must be one of ${choices.join(', ')}, got "${shorten(text)}".`);
}

/** Reads a switch. A name with no value, as in `?sleep`, turns it on. */
export function parseSwitch(option: string, text: string): boolean {
  const choices = OFF.flatMap((off, i) => [off, ON[i]]);
  return ON.includes(parseChoice(option, text || ON[0], choices));
}

/**
 * Reads whichever of the options in `RANGES` are present, as in `parseOptions((name) => query.get(name))`.
 * `prefix` goes before an option's name in an error.
 */
export function parseOptions(read: (name: string) => string | null | undefined, prefix = ''): NumericOptions {
  const options: Record<string, number> = {};
  for (const [name, range] of Object.entries(RANGES)) {
    const text = read(name);
    if (typeof text === 'string') options[name] = parseNumber(prefix + name, text, range);
  }
  return options;
}
