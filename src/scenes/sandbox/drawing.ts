/** What has been drawn in a scene and rubbed out of it, as it goes into an address. See docs/sandbox.md. */
import * as v from 'valibot';
import { MAX_TERRAIN } from '../../index.ts';
import type { DocumentFormat } from '../documents.ts';
import { list, number } from '../fields.ts';
import { POURABLE } from './stuff.ts';

export const MAX_ITEMS = 200;
export const MAX_WALL_POINTS = 100;
/** Pieces of the scene's own terrain that may be erased. */
export const MAX_ERASED = 5000;
/** Ten times a scene's largest length. */
export const MAX_PLACE = 1e7;

const place = number({ min: -MAX_PLACE, max: MAX_PLACE });
const at = { x: place, y: place };

export const ITEM = v.variant('kind', [
  v.strictObject({
    kind: v.literal('wall'),
    points: v.pipe(
      list(place, 4, 2 * MAX_WALL_POINTS),
      v.check((points) => points.length % 2 === 0, 'must be pairs of x and y'),
    ),
  }),
  v.strictObject({
    kind: v.literal('spinner'),
    ...at,
    radius: number({ min: 0.000001, max: MAX_PLACE }),
    spin: number({ min: -100, max: 100 }),
  }),
  v.strictObject({
    kind: v.literal('rope'),
    x1: place,
    y1: place,
    x2: place,
    y2: place,
    pins: v.picklist([1, 2]),
  }),
  v.strictObject({ kind: v.literal('tap'), ...at, vx: place, vy: place, stuff: v.picklist(POURABLE) }),
  v.strictObject({ kind: v.literal('drain'), ...at }),
]);

export const ERASED = list(number({ min: 0, max: MAX_TERRAIN, whole: true }), 0, MAX_ERASED);

const schema = v.strictObject({
  version: v.literal(1),
  items: v.optional(list(ITEM, 0, MAX_ITEMS), []),
  erased: v.optional(ERASED, []),
});

export type Item = v.InferOutput<typeof ITEM>;
export type ItemOf<Kind extends Item['kind']> = Extract<Item, { kind: Kind }>;
export type Drawing = v.InferOutput<typeof schema>;

export const DRAWING_FORMAT: DocumentFormat<Drawing> = {
  kind: 'drawing',
  version: 1,
  maxBytes: 512 * 1024,
  schema,
};
