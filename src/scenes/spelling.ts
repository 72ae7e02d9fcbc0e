/** A scene file's values as people type them: `"Box"`, `"tomato"`, `"50k"`. They are respelt before any check. */
import COLORS from 'color-name';
import { readNumber } from './options.ts';

export const COLOR_NAMES = Object.keys(COLORS);

/** Fields whose text is the author's own. */
const FREE_TEXT = ['$schema', 'name', 'description', 'a', 'b'];
const CHOICE_FIELDS = ['shape', 'fit', 'type'];
const COLOR_FIELDS = ['color', 'accent', 'strainColor', 'outline'];

/** The plain form of the text in `field`. Text that has none is returned for the checks to refuse. */
export function respell(field: string, text: string): unknown {
  if (FREE_TEXT.includes(field)) return text;
  const word = text.trim().toLowerCase();
  if (CHOICE_FIELDS.includes(field)) return word;
  if (COLOR_FIELDS.includes(field)) return COLOR_NAMES.includes(word) ? hexOf(word) : text.trim();
  if (word === 'true' || word === 'false') return word === 'true';
  // A field's range isn't known here, so "50.000" is left to be refused, as it is for a count.
  const number = readNumber(word, true);
  return Number.isNaN(number) ? text : number;
}

function hexOf(name: string): string {
  const levels = COLORS[name as keyof typeof COLORS];
  return `#${levels.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
}
