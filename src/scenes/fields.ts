/** The checks and limits that the parts of a scene file share. */
import * as v from 'valibot';
import { describeRange, RANGES, type Range } from './options.ts';

/** What the low 8 bits of a `look` can tell apart. */
export const MAX_STYLES = 256;
export const HERTZ = { min: 0, max: 1000 };
export const BREAK_FORCE = { min: 0.001, max: 1e30 };
/** Past this, 32-bit coordinates are too coarse for bodies a few units wide. */
export const MAX_LENGTH = 1_000_000;
/** More than a file has room for. The world has the real limits. */
export const MAX_LIST = 131_072;
/** A body with this much loses all its speed within a step. */
export const MAX_DAMPING = 10_000;
export const HEX_COLOR = /^#([\da-fA-F]{3}){1,2}$/;

export function number(range: Range): v.GenericSchema<number> {
  const rule = `must be ${describeRange(range)}`;
  const inRange = v.pipe(v.number(rule), v.minValue(range.min, rule), v.maxValue(range.max, rule));
  return range.whole ? v.pipe(inRange, v.integer(rule)) : inRange;
}

export function list<Item extends v.GenericSchema>(
  item: Item,
  min: number,
  max: number,
): v.GenericSchema<v.InferInput<Item>[], v.InferOutput<Item>[]> {
  const rule = `must be a list of ${min === max ? min : `${min} to ${max}`} entries`;
  return v.pipe(v.array(item, rule), v.minLength(min, rule), v.maxLength(max, rule));
}

export function text(max: number): v.GenericSchema<string> {
  const rule = `must be text of at most ${max} characters`;
  return v.pipe(v.string(rule), v.maxLength(max, rule));
}

export const coordinate = number({ min: -MAX_LENGTH, max: MAX_LENGTH });
export const length = number({ min: 0.001, max: MAX_LENGTH });
export const turn = number({ min: -1000, max: 1000 });

/** A piece's or a group's own, in place of the scene's. */
export const material = {
  restitution: v.optional(number(RANGES.restitution)),
  friction: v.optional(number(RANGES.friction)),
  rollingResistance: v.optional(number(RANGES.rollingResistance)),
};
export const damping = number({ min: 0, max: MAX_DAMPING });

export const color = v.pipe(v.string(), v.regex(HEX_COLOR, 'must be a colour such as "#3ddc84" or "tomato"'));

export const density = number({ min: 0.001, max: 1000 });

/** How a link behaves and looks, but for its width. */
export const linkFields = {
  hertz: v.optional(number(HERTZ), 0),
  dampingRatio: v.optional(number({ min: 0, max: 100 }), 0),
  rope: v.optional(v.boolean(), false),
  breakForce: v.optional(number(BREAK_FORCE)),
  color: v.optional(color),
  strainColor: v.optional(color),
};
