/** The scene file: a world, its terrain, and groups of bodies that share out any count. See docs/scenes.md. */
import * as v from 'valibot';
import { MAX_BODIES, MAX_FULL_CAPACITY, MAX_PARTS, MAX_TERRAIN, MAX_TILES } from '../index.ts';
import { checkDocument, parseDocument } from './documents.ts';
import {
  color,
  coordinate,
  damping,
  density,
  length,
  linkFields,
  list,
  MAX_LENGTH,
  MAX_LIST,
  MAX_STYLES,
  material,
  number,
  text,
  turn,
} from './fields.ts';
import { RANGES } from './options.ts';
import { findBadName, RIGID_FIELDS } from './rigid/format.ts';
import { paletteOf } from './rigid/palette.ts';
import { respell } from './spelling.ts';
import { countCopies, countParts, countTiles, faultOf } from './terrain.ts';

const MAX_GROUPS = 32;
const MAX_LOOKS = 8;
const MAX_STREAMS = 32;
const MAX_NETS = 32;
/** The bodies along a rope, or along a side of a sheet. */
export const LINE = { ...RANGES.count, min: 2 };
/** The four walls count as terrain. */
const MAX_PIECES = MAX_TERRAIN - 4;
const UNTITLED = 'untitled';
const speed = number({ min: 0, max: MAX_LENGTH });
const copies = v.optional(number({ min: 1, max: MAX_PIECES, whole: true }), 1);

const thickness = v.optional(number({ min: 0, max: MAX_LENGTH }), 0);

const rect = { x: coordinate, y: coordinate, width: length, height: length };
const box = { shape: v.literal('box'), ...rect };
const circle = { shape: v.literal('circle'), x: coordinate, y: coordinate, radius: length };
const segment = {
  shape: v.literal('segment'),
  x1: coordinate,
  y1: coordinate,
  x2: coordinate,
  y2: coordinate,
  radius: thickness,
};

const points = list(coordinate, 4, MAX_LIST);
const common = {
  motion: v.optional(
    v.strictObject({
      vx: v.optional(coordinate, 0),
      vy: v.optional(coordinate, 0),
      spin: v.optional(turn, 0),
      pivotX: v.optional(coordinate),
      pivotY: v.optional(coordinate),
    }),
  ),
  ...material,
  repeat: v.optional(
    v.strictObject({
      columns: copies,
      rows: copies,
      dx: v.optional(coordinate, 0),
      dy: v.optional(coordinate, 0),
    }),
  ),
};

const shapes = v.variant('shape', [
  v.strictObject({ ...box, angle: v.optional(turn), ...common }),
  v.strictObject({ ...circle, ...common }),
  v.strictObject({ ...segment, ...common }),
  v.strictObject({ shape: v.literal('polygon'), points, ...common }),
  v.strictObject({
    shape: v.literal('chain'),
    points,
    radius: thickness,
    loop: v.optional(v.boolean(), false),
    ...common,
  }),
  v.strictObject({ ...circle, shape: v.literal('ring'), thickness, ...common }),
  v.strictObject({
    shape: v.literal('tiles'),
    x: coordinate,
    y: coordinate,
    size: length,
    columns: number({ min: 1, max: MAX_LIST, whole: true }),
    solid: list(number({ min: 0, max: 255, whole: true }), 1, MAX_LIST),
    ...common,
  }),
]);

const piece = v.pipe(
  shapes,
  v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed || dataset.issues) return;
    const { value } = dataset;
    const fault = faultOf(value, 0);
    if (fault) addIssue({ message: `must be a piece that a world takes, but ${fault}` });
    // The last copy lies furthest out, and differs in nothing else.
    else if (value.repeat && faultOf(value, countCopies(value) - 1)) {
      addIssue({ message: 'must not repeat past a coordinate of 1,000,000,000' });
    }
  }),
);

type Pieces = v.InferOutput<typeof piece>[];

/** Counts before any copy is made, so that a short file which asks for too much is refused at once. */
function atMostInAll(
  count: (each: Pieces[number]) => number,
  limit: number,
  what: string,
): v.CheckAction<Pieces, string> {
  return v.check(
    (pieces) => pieces.reduce((sum, each) => sum + countCopies(each) * count(each), 0) <= limit,
    `must have at most ${limit.toLocaleString('en')} ${what}, repeats included`,
  );
}

const look = v.strictObject({
  shape: v.picklist(['shell', 'star', 'mushroom', 'disc', 'liquid']),
  color,
  accent: v.optional(color),
  spin: v.optional(number({ min: 0, max: 100 })),
  glow: v.optional(number({ min: 0, max: 2 })),
});

const area = v.variant('shape', [v.strictObject(box), v.strictObject(circle)]);

const SHELL = { shape: 'shell', color: '#3ddc84' } as const;
const WATER = { shape: 'liquid', color: '#2196f3' } as const;
const TWINE = { shape: 'disc', color: '#d9b382' } as const;

/** What groups, ropes and sheets all say of their bodies. */
const bodyFields = {
  ...material,
  damping: v.optional(damping),
  density: v.optional(density),
};
const looks = list(look, 1, MAX_LOOKS);

const groupFields = v.strictObject({
  share: v.optional(number({ min: 0.000001, max: 1_000_000 }), 1),
  area: v.optional(area),
  pitch: v.optional(number({ min: 2, max: 1000 })),
  size: v.optional(number({ min: 0.01, max: 1000 }), 1),
  vx: v.optional(coordinate, 0),
  vy: v.optional(coordinate, 0),
  speed: v.optional(list(speed, 2, 2), [0, 0]),
  ...bodyFields,
  liquid: v.optional(v.boolean()),
  viscosity: v.optional(number({ min: 0, max: 1 })),
  looks: v.optional(looks),
});

const group = v.pipe(
  groupFields,
  v.check(
    ({ liquid, viscosity }) => liquid === true || viscosity === undefined,
    'must be liquid to have a viscosity',
  ),
  v.transform((fields) => ({ ...fields, looks: fields.looks ?? [fields.liquid ? WATER : SHELL] })),
);

const net = {
  radius: number(RANGES.radius),
  pins: v.optional(number({ ...RANGES.count, min: 0 }), 2),
  ...bodyFields,
  looks: v.optional(looks, [TWINE]),
  links: v.optional(
    v.strictObject({
      ...linkFields,
      width: v.optional(number({ min: 0, max: 100 }), 1),
    }),
    {},
  ),
};

const rope = v.strictObject({
  x1: coordinate,
  y1: coordinate,
  x2: coordinate,
  y2: coordinate,
  sag: v.optional(coordinate, 0),
  count: number(LINE),
  ...net,
});

const sheet = v.strictObject({
  ...rect,
  columns: number(LINE),
  rows: number(LINE),
  braced: v.optional(v.boolean(), false),
  ...net,
});

const seconds = number({ min: 0.001, max: 1e9 });

const stream = v.strictObject({
  area,
  rate: number({ min: 0, max: 1e12 }),
  vx: v.optional(coordinate, 0),
  vy: v.optional(coordinate, 0),
  groups: v.optional(list(number({ min: 0, max: MAX_GROUPS - 1, whole: true }), 1, MAX_LIST)),
  seconds: v.optional(seconds, 5),
  sweep: v.optional(
    v.strictObject({ dx: v.optional(coordinate, 0), dy: v.optional(coordinate, 0), seconds }),
  ),
});

const fields = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.picklist([1, 2]),
  name: v.optional(
    v.pipe(
      text(60),
      v.transform((name) => (name.trim() ? name : UNTITLED)),
    ),
    UNTITLED,
  ),
  description: v.optional(text(300), ''),
  count: number({ ...RANGES.count, min: 0 }),
  radius: number(RANGES.radius),
  spread: v.optional(number(RANGES.spread), 0),
  gravity: v.optional(number(RANGES.gravity), 0),
  restitution: v.optional(number(RANGES.restitution), 0.8),
  friction: v.optional(number(RANGES.friction), 0),
  rollingResistance: v.optional(number(RANGES.rollingResistance), 0),
  damping: v.optional(damping, 0),
  sleep: v.optional(v.boolean(), false),
  substeps: v.optional(number({ min: 1, max: 64, whole: true })),
  seed: v.optional(number(RANGES.seed), 1),
  warmUpSteps: v.optional(number({ min: 0, max: 100_000, whole: true }), 60),
  fit: v.optional(v.picklist(['radius', 'area', 'width']), 'radius'),
  maxRadius: v.optional(number(RANGES.radius)),
  maxGravity: v.optional(number({ min: 0, max: RANGES.gravity.max })),
  width: length,
  height: length,
  openTop: v.optional(v.boolean(), false),
  view: v.optional(v.strictObject(rect)),
  terrain: v.optional(
    v.pipe(
      list(piece, 0, MAX_PIECES),
      atMostInAll(() => 1, MAX_PIECES, 'pieces'),
      atMostInAll(countParts, MAX_PARTS, 'segments and triangles'),
      atMostInAll(countTiles, MAX_TILES, 'tiles'),
    ),
    [],
  ),
  groups: v.optional(list(group, 1, MAX_GROUPS), [{}]),
  streams: v.optional(list(stream, 0, MAX_STREAMS), []),
  ropes: v.optional(list(rope, 0, MAX_NETS), []),
  sheets: v.optional(list(sheet, 0, MAX_NETS), []),
  ...RIGID_FIELDS,
});

type Fields = v.InferOutput<typeof fields>;

/** All that describe bodies, in the order in which their looks are numbered. */
export function kindsOf({ groups, ropes, sheets }: Fields): Kind[] {
  return [...groups, ...ropes, ...sheets];
}

/** The most bodies that the file's world can hold. */
export function maxCountOf({ groups, ropes, sheets, rigids = [] }: Fields): number {
  const plain = ropes.length + sheets.length + rigids.length === 0 && !groups.some((each) => each.liquid);
  return plain ? MAX_BODIES : MAX_FULL_CAPACITY;
}

/** `$schema` is a path for the author's editor, and no part of the scene. */
const schema = v.pipe(
  fields,
  v.forward(
    v.check(
      ({ version, rigids, joints, links }) => version > 1 || !(rigids || joints || links),
      'must be 2 in a scene with rigids, joints or links',
    ),
    ['version'],
  ),
  v.rawCheck(({ dataset, addIssue }) => {
    const issue = dataset.typed && findBadName(dataset.value);
    if (issue) addIssue(issue);
  }),
  v.forward(
    v.check(
      ({ groups, streams }) =>
        streams.every((each) => (each.groups ?? []).every((index) => index < groups.length)),
      'must name only groups that the file has, counting from 0',
    ),
    ['streams'],
  ),
  v.forward(
    v.check(
      (file) => file.count <= maxCountOf(file),
      `must be at most ${MAX_FULL_CAPACITY.toLocaleString('en')} in a scene with ropes, sheets, liquid or rigid bodies`,
    ),
    ['count'],
  ),
  v.check(
    (file) =>
      kindsOf(file).flatMap((kind) => kind.looks).length + paletteOf(file.links).styles.length <= MAX_STYLES,
    `must have at most ${MAX_STYLES} looks in its groups, ropes, sheets and links together`,
  ),
  v.transform(({ $schema, ...scene }) => scene),
);

export type SceneFile = v.InferOutput<typeof schema>;
export type Group = SceneFile['groups'][number];
export type Rope = v.InferOutput<typeof rope>;
export type Sheet = v.InferOutput<typeof sheet>;
export type Net = Rope | Sheet;
export type Kind = Pick<
  v.InferOutput<typeof group>,
  keyof typeof bodyFields | 'liquid' | 'viscosity' | 'looks'
>;
export type Stream = SceneFile['streams'][number];
export type Piece = v.InferOutput<typeof shapes>;
export type Area = NonNullable<Group['area']>;
export type Rect = NonNullable<SceneFile['view']>;

export const MATERIAL_NAMES = ['restitution', 'friction', 'rollingResistance'] as const;
export type MaterialName = (typeof MATERIAL_NAMES)[number];

/** The fields of a file that the lab, a URL and the command may replace. */
export const OVERRIDE_NAMES = [
  'count',
  'radius',
  'spread',
  'gravity',
  ...MATERIAL_NAMES,
  'sleep',
  'seed',
] as const;
export type Overrides = Partial<Pick<SceneFile, (typeof OVERRIDE_NAMES)[number]>>;

export const SCENE_FORMAT = { kind: 'scene file', version: 2, maxBytes: 256 * 1024, schema, respell };

/** Reads a scene file's text. The error for a bad one names the field. */
export function parseSceneFile(json: string): SceneFile {
  return parseDocument(SCENE_FORMAT, json);
}

/** Checks an object as a scene file, and fills in the defaults. */
export function checkSceneFile(data: unknown): SceneFile {
  return checkDocument(SCENE_FORMAT, data);
}

export function formatSceneFile(file: SceneFile): string {
  return `${JSON.stringify(file, null, 2)}\n`;
}
