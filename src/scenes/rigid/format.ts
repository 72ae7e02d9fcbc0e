/** What version 2 adds to a scene file: rigid bodies, and the joints and links between them. */
import * as v from 'valibot';
import { MAX_JOINTS, MAX_PARTS, MAX_RIGIDS, World } from '../../index.ts';
import {
  BREAK_FORCE,
  color,
  coordinate,
  damping,
  density,
  HERTZ,
  length,
  linkFields,
  list,
  MAX_LENGTH,
  MAX_STYLES,
  material,
  number,
  text,
  turn,
} from '../fields.ts';
import { countCopies, readName } from './copies.ts';
import { paletteOf } from './palette.ts';

/** Entries in each list, before repeats. */
const MAX_ENTRIES = 10_000;
const MAX_LOOKS = 32;
/** A world's limit on one body's parts, and on the points of its polygons. */
const MAX_POINTS = 1000;
const CRATE = { color: '#e8a552' };

const size = number({ min: 0, max: MAX_LENGTH });
const copies = v.optional(number({ min: 1, max: MAX_RIGIDS, whole: true }), 1);
const offset = v.optional(coordinate, 0);
const bits = v.optional(number({ min: 0, max: 0xffff, whole: true }));
const flag = v.optional(v.boolean());

const box = { shape: v.literal('box'), width: length, height: length };
const capsule = { shape: v.literal('capsule'), length: size, radius: length };
const circle = { shape: v.literal('circle'), radius: length };
const polygon = { shape: v.literal('polygon'), points: list(coordinate, 6, 2 * MAX_POINTS) };
const placed = { x: offset, y: offset, angle: v.optional(turn), density: v.optional(density) };

const part = v.variant('shape', [
  v.strictObject({ ...box, ...placed }),
  v.strictObject({ ...capsule, ...placed }),
  v.strictObject({ ...circle, ...placed }),
  v.strictObject({ ...polygon, ...placed }),
]);

const look = v.strictObject({
  color,
  outline: v.optional(color),
  outlineWidth: v.optional(size),
  cornerRadius: v.optional(size),
  bevel: v.optional(number({ min: 0, max: 10 })),
  spoke: flag,
});

const body = {
  name: v.optional(v.pipe(text(60), v.regex(/^[^[\]]+$/, 'must be text without square brackets'))),
  ...placed,
  x: coordinate,
  y: coordinate,
  type: v.optional(v.picklist(['dynamic', 'static', 'kinematic'])),
  vx: offset,
  vy: offset,
  spin: v.optional(turn, 0),
  ...material,
  damping: v.optional(damping),
  category: bits,
  mask: bits,
  looks: v.optional(list(look, 1, MAX_LOOKS), [CRATE]),
  repeat: v.optional(
    v.strictObject({
      columns: copies,
      rows: copies,
      dx: offset,
      dy: offset,
      taper: flag,
      mix: flag,
      refine: flag,
    }),
  ),
};

const shapes = v.variant('shape', [
  v.strictObject({ ...box, ...body }),
  v.strictObject({ ...capsule, ...body }),
  v.strictObject({ ...circle, ...body }),
  v.strictObject({ ...polygon, ...body }),
  v.strictObject({ shape: v.literal('compound'), parts: list(part, 1, MAX_POINTS), ...body }),
]);

const side = text(80);
const weld = {
  a: v.optional(side),
  b: side,
  x: coordinate,
  y: coordinate,
  breakForce: v.optional(number(BREAK_FORCE)),
  repeat: v.optional(v.strictObject({ columns: copies, dx: offset, dy: offset })),
};
const drive = {
  ...weld,
  min: v.optional(coordinate),
  max: v.optional(coordinate),
  motorSpeed: v.optional(coordinate),
  motorForce: v.optional(number({ ...BREAK_FORCE, min: 0 })),
  hertz: v.optional(number(HERTZ)),
  dampingRatio: v.optional(number({ min: 0, max: 100 })),
  target: v.optional(coordinate),
};
const travel = { ...drive, axisX: offset, axisY: offset };

const types = v.variant('type', [
  v.strictObject({ type: v.literal('hinge'), ...drive }),
  v.strictObject({ type: v.literal('slider'), ...travel }),
  v.strictObject({ type: v.literal('wheel'), ...travel }),
  v.strictObject({ type: v.literal('weld'), ...weld }),
]);

const anchor = v.optional(v.strictObject({ x: offset, y: offset }));
const link = v.strictObject({
  a: side,
  b: side,
  anchorA: anchor,
  anchorB: anchor,
  length: v.optional(size),
  ...linkFields,
  width: v.optional(size, 2),
});

export type Rigid = v.InferOutput<typeof shapes>;
export type Joint = v.InferOutput<typeof types>;
export type Link = v.InferOutput<typeof link>;

export interface Rigids {
  rigids?: Rigid[];
  joints?: Joint[];
  links?: Link[];
}

/** A world that bodies and joints are tried in, and that is left empty. */
let scratch: World | undefined;

/** Passes on why a world would refuse it, such as for a polygon that crosses itself. */
function takenByWorld<Item>(what: string, add: (world: World, item: Item) => void): v.RawCheckAction<Item> {
  return v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed || dataset.issues) return;
    scratch ??= new World({ capacity: 1, simd: false });
    try {
      add(scratch, dataset.value);
    } catch (error) {
      addIssue({ message: `must be a ${what} that a world takes, but ${(error as Error).message}` });
    } finally {
      scratch.clear();
    }
  });
}

/** At most, as a polygon's triangles may pair up. */
function countParts(shape: Rigid | v.InferOutput<typeof part>): number {
  if (shape.shape === 'compound') return shape.parts.reduce((sum, each) => sum + countParts(each), 0);
  return shape.shape === 'polygon' ? shape.points.length / 2 - 2 : 1;
}

function atMostInAll<Item>(
  count: (item: Item) => number,
  limit: number,
  what: string,
): v.CheckAction<Item[], string> {
  return v.check(
    (items) => items.reduce((sum, item) => sum + count(item), 0) <= limit,
    `must have at most ${limit.toLocaleString('en')} ${what}, repeats included`,
  );
}

const rigid = v.pipe(
  shapes,
  v.check(({ name, repeat }) => !(name && repeat?.refine), 'must not have both a name and repeat.refine'),
  v.check(
    ({ repeat }) => !repeat?.taper || repeat.rows <= repeat.columns,
    'must not taper with more rows than columns',
  ),
  takenByWorld<Rigid>('body', (world, { name, looks, repeat, ...options }) => {
    const { columns = 1, rows = 1, dx = 0, dy = 0 } = repeat ?? {};
    // The last copy lies furthest out.
    world.addRigid({ ...options, x: options.x + (columns - 1) * dx, y: options.y + (rows - 1) * dy });
  }),
);

const joint = v.pipe(
  types,
  takenByWorld<Joint>('joint', (world, { a, b, repeat, ...options }) => {
    const { columns = 1, dx = 0, dy = 0 } = repeat ?? {};
    const last = { x: options.x + (columns - 1) * dx, y: options.y + (columns - 1) * dy };
    world.join(0, world.addRigid({ shape: 'circle', x: 0, y: 0, radius: 1 }), { ...options, ...last });
  }),
);

/** They have no defaults, so that a file of version 1 is saved as one. */
export const RIGID_FIELDS = {
  rigids: v.optional(
    v.pipe(
      list(rigid, 0, MAX_ENTRIES),
      atMostInAll<Rigid>(countCopies, MAX_RIGIDS, 'bodies'),
      atMostInAll((each: Rigid) => countCopies(each) * countParts(each), MAX_PARTS, 'shapes and triangles'),
      v.check(
        (all) => paletteOf(all).styles.length <= MAX_STYLES,
        `must have at most ${MAX_STYLES} different looks`,
      ),
    ),
  ),
  joints: v.optional(
    v.pipe(
      list(joint, 0, MAX_ENTRIES),
      // A world counts a link to a rigid body as a joint.
      atMostInAll((each: Joint) => each.repeat?.columns ?? 1, MAX_JOINTS - MAX_ENTRIES, 'joints'),
    ),
  ),
  links: v.optional(list(link, 0, MAX_ENTRIES)),
};

interface Issue {
  message: string;
  input: unknown;
  path: [v.IssuePathItem, ...v.IssuePathItem[]];
}

function issueAt(keys: (string | number)[], input: unknown, message: string): Issue {
  const path = keys.map((key) => ({ type: 'unknown', origin: 'value', input, key, value: input }));
  return { message, input, path: path as Issue['path'] };
}

/** The first name that is given twice, or that a joint or a link can't use. */
export function findBadName({ rigids = [], joints = [], links = [] }: Rigids): Issue | undefined {
  const copiesOf = new Map<string, number>();
  for (const [i, each] of rigids.entries()) {
    if (each.name === undefined) continue;
    if (copiesOf.has(each.name))
      return issueAt(['rigids', i, 'name'], each.name, 'must be unlike the other names');
    copiesOf.set(each.name, countCopies(each));
  }
  for (const [field, entries] of Object.entries<(Joint | Link)[]>({ joints, links })) {
    for (const [i, entry] of entries.entries()) {
      const last = 'repeat' in entry && entry.repeat ? entry.repeat.columns - 1 : 0;
      for (const key of ['a', 'b'] as const) {
        const given = entry[key];
        if (given === undefined) continue;
        const { name, copy } = readName(given, last);
        const count = copiesOf.get(name);
        const refuse = (rule: string): Issue => issueAt([field, i, key], given, rule);
        if (count === undefined) return refuse("must be a rigid body's name");
        if (copy === undefined && count > 1) return refuse(`must say which copy, as in "${name}[0]"`);
        if ((copy ?? 0) >= count) return refuse(`must stay within "${name}[${count - 1}]", repeats included`);
      }
      const [a, b] = [entry.a ?? '', entry.b].map((given) => readName(given, 0));
      if (a.name === b.name && (a.copy ?? 0) === (b.copy ?? 0))
        return issueAt([field, i, 'b'], entry.b, 'must be another body than a');
    }
  }
  return undefined;
}
