/** What has been drawn in a scene and rubbed out of it, as it goes into an address. See docs/sandbox.md. */
import * as v from 'valibot';
import { MAX_TERRAIN } from '../../index.ts';
import type { DocumentFormat } from '../documents.ts';
import { list, number } from '../fields.ts';
import { holdersOf, isPart } from './assembly.ts';
import { PART_MATERIALS } from './materials.ts';
import { POURABLE } from './stuff.ts';

export const MAX_ITEMS = 200;
export const MAX_WALL_POINTS = 100;
/** Pieces of the scene's own terrain that may be erased. */
export const MAX_ERASED = 5000;
/** Ten times a scene's largest length. */
export const MAX_PLACE = 1e7;
export const JOINT_TYPES = ['hinge', 'motor', 'weld', 'pin'] as const;
/** A tap's rate and a wall's thickness, in times the usual. */
export const SCALE = { min: 0.1, max: 4 };

const place = number({ min: -MAX_PLACE, max: MAX_PLACE });
const size = number({ min: 0.000001, max: MAX_PLACE });
const spin = number({ min: -100, max: 100 });
const holder = number({ min: 0, max: MAX_ITEMS - 1, whole: true });
const hold = number({ min: -MAX_PLACE, max: MAX_ITEMS - 1, whole: true });
const at = { x: place, y: place };
const part = { ...at, angle: v.optional(spin, 0), material: v.optional(v.picklist(PART_MATERIALS), 'wood') };

function points(least: number): v.GenericSchema<number[]> {
  return v.pipe(
    list(place, 2 * least, 2 * MAX_WALL_POINTS),
    v.check((numbers) => numbers.length % 2 === 0, 'must be pairs of x and y'),
  );
}

export const ITEM = v.variant('kind', [
  v.strictObject({ kind: v.literal('wall'), points: points(2), thickness: v.optional(number(SCALE)) }),
  v.strictObject({ kind: v.literal('spinner'), ...at, radius: size, spin }),
  v.strictObject({
    kind: v.literal('rope'),
    x1: place,
    y1: place,
    x2: place,
    y2: place,
    pins: v.picklist([1, 2]),
    on1: v.optional(hold),
    on2: v.optional(hold),
    length: v.optional(size),
  }),
  v.strictObject({
    kind: v.literal('tap'),
    ...at,
    vx: place,
    vy: place,
    stuff: v.picklist(POURABLE),
    rate: v.optional(number(SCALE)),
    on: v.optional(v.boolean()),
  }),
  v.strictObject({ kind: v.literal('drain'), ...at }),
  v.strictObject({ kind: v.literal('box'), ...part, width: size, height: size }),
  v.strictObject({ kind: v.literal('wheel'), ...part, radius: size }),
  v.strictObject({ kind: v.literal('shape'), ...part, points: points(3) }),
  v.strictObject({
    kind: v.literal('joint'),
    type: v.picklist(JOINT_TYPES),
    ...at,
    a: v.optional(holder),
    b: holder,
    speed: v.optional(spin),
  }),
]);

export type Item = v.InferOutput<typeof ITEM>;
export type ItemOf<Kind extends Item['kind']> = Extract<Item, { kind: Kind }>;
/** A rigid body that has been drawn. */
export type Part = ItemOf<'box' | 'wheel' | 'shape'>;

export const HOLDERS_RULE =
  'must have each joint on other items that are parts, and each rope on parts, spinners or earlier ropes';

export function areHoldersSound(items: Item[]): boolean {
  return items.every((item, index) => {
    if (item.kind === 'joint' && item.a === item.b) return false;
    return holdersOf(item).every((at) => {
      const each = items.at(at);
      if (!each || isPart(each)) return each !== undefined;
      return item.kind === 'rope' && (each.kind === 'spinner' || (each.kind === 'rope' && at < index));
    });
  });
}

export const ERASED = list(number({ min: 0, max: MAX_TERRAIN, whole: true }), 0, MAX_ERASED);

const schema = v.strictObject({
  version: v.picklist([1, 2]),
  items: v.optional(v.pipe(list(ITEM, 0, MAX_ITEMS), v.check(areHoldersSound, HOLDERS_RULE)), []),
  erased: v.optional(ERASED, []),
});

export type Drawing = v.InferOutput<typeof schema>;

/** The fields that version 2 added. Each of its new kinds has one. */
const NEWER = ['thickness', 'on1', 'on2', 'length', 'rate', 'on', 'material', 'type'];

/** The earliest that can hold these, so that a drawing opens in as many releases as it can. */
export function versionOf(items: readonly Item[]): 1 | 2 {
  return items.some((item) => NEWER.some((field) => field in item)) ? 2 : 1;
}

export const DRAWING_FORMAT: DocumentFormat<Drawing> = {
  kind: 'drawing',
  version: 2,
  maxBytes: 512 * 1024,
  schema,
};
