/** What more threads than this machine has would gain, by a model of the schedule, and how that model fares on two real ones. */
import { Random, World } from '../../src/index.ts';
import { median } from '../../src/measure/index.ts';
import { EVENTS, IMPACTS } from '../../src/physics/contacts/constants.ts';
import { findScene } from '../../src/scenes/index.ts';
import { measureCosts } from '../barriers.ts';
import { type Costs, type Modelled, modelStep, systemsOf } from '../schedule.ts';
import { atLeast, figure, percent, progress, type Suite, type Target, times, whole } from '../suite.ts';
import { alternate, repeat } from '../timing.ts';

const SCENES = ['flood', 'sand', 'dam'];
/** In the crowd's own radii. */
const LARGE_RADIUS = 30;
const CRATE_RADIUS = 6;
const CRATES = 200;

interface Size {
  count: number;
  /** Left out, the scene's own. */
  warmUpSteps?: number;
  /** Steps after the additions, and the times that the modelled step is taken. */
  settling: number;
  repeats: number;
  /** By the number of threads. */
  goals: Record<number, number>;
  /** Of real steps on one thread and on two. */
  rounds: number;
}

const SIZES: Size[] = [
  { count: 50_000, settling: 30, repeats: 5, goals: { 8: 5.5 }, rounds: 10 },
  { count: 500_000, warmUpSteps: 40, settling: 2, repeats: 3, goals: { 8: 7, 16: 12 }, rounds: 0 },
];
const QUICK: Size[] = [
  { count: 4200, warmUpSteps: 2, settling: 1, repeats: 1, goals: { 8: 5.5 }, rounds: 1 },
];

/** Puts so many things in the places of bodies that are picked at random, and takes out the bodies that are in their way. */
function insert(
  world: World,
  count: number,
  radii: number,
  add: (x: number, y: number, radius: number) => void,
): void {
  const random = new Random(1);
  const radius = radii * median([...world.bodies.radius.subarray(0, world.count)]);
  const places: { x: number; y: number }[] = [];
  const found: number[] = [];
  for (let tries = 0; places.length < count && tries < 100 * count; tries++) {
    const index = random.int(world.count);
    const [x, y] = [world.bodies.x[index], world.bodies.y[index]];
    const isClear = [0, 1, 2, 3, 4, 5, 6, 7].every((k) => {
      const [dx, dy] = [Math.cos, Math.sin].map((part) => 1.2 * radius * part((k * Math.PI) / 4));
      return world.queryCircle(x + dx, y + dy, 0.15 * radius, found) > 0;
    });
    if (isClear && places.every((place) => Math.hypot(place.x - x, place.y - y) > 2.5 * radius))
      places.push({ x, y });
  }
  for (const { x, y } of places) {
    for (const id of found.slice(0, world.queryCircle(x, y, radius, found))) world.remove(id);
    add(x, y, radius);
  }
}

export const VARIANTS: Record<string, (world: World) => void> = {
  plain: () => {},
  'large bodies': (world) => insert(world, 4, LARGE_RADIUS, (x, y, radius) => world.add({ x, y, radius })),
  crates: (world) =>
    insert(world, CRATES, CRATE_RADIUS, (x, y, radius) =>
      world.addRigid({ shape: 'box', x, y, width: radius * Math.SQRT2, height: radius * Math.SQRT2 }),
    ),
  // No call turns events on for a body that is already there.
  events: (world) => {
    const { bodies, store } = systemsOf(world);
    bodies.enable(IMPACTS);
    for (let index = 0; index < world.count; index++) {
      store.bodies.flags[index] |= EVENTS;
      bodies.retag(index);
    }
  },
};

async function warmedUp(name: string, { count, warmUpSteps }: Size): Promise<Uint8Array> {
  progress(`${name}, ${whole(count)} bodies`);
  const scene = await findScene(name).create({ count });
  repeat(warmUpSteps ?? scene.warmUpSteps, () => scene.step());
  const snapshot = scene.world.snapshot();
  scene.dispose();
  return snapshot;
}

async function realGain(world: World, rounds: number): Promise<number> {
  const twin = await World.createFrom(world.snapshot(), { threads: 2 });
  const steps = [world, twin].map((each) => () => each.step());
  // The new worker's code has yet to be compiled.
  for (const step of steps) repeat(3 * rounds, step);
  const [one, two] = alternate(steps, { rounds, calls: 3 });
  if (world.hash() !== twin.hash()) throw new Error('Two threads gave other bits than one.');
  twin.dispose();
  return one.medianMs / two.medianMs;
}

const MODELLED = [2, 4, 8, 16];

interface Case {
  variant: string;
  name: string;
  real?: number;
  modelled: Modelled;
}

async function runCases(size: Size, costs: Costs): Promise<Case[]> {
  const cases: Case[] = [];
  for (const name of SCENES) {
    const snapshot = await warmedUp(name, size);
    for (const [variant, furnish] of Object.entries(VARIANTS)) {
      const world = World.from(snapshot);
      furnish(world);
      repeat(size.settling, () => world.step());
      const real = size.rounds > 0 ? await realGain(world, size.rounds) : undefined;
      const modelled = modelStep(world, MODELLED, size.repeats, costs);
      cases.push({ variant, name, real, modelled });
      world.dispose();
    }
  }
  return cases;
}

/** Each variant is judged by the worst of its scenes. */
function judge({ count, goals, rounds }: Size, cases: Case[]): Target[] {
  return Object.keys(VARIANTS).flatMap((variant) => {
    const worst = (gainOf: (each: Case) => number | undefined): number =>
      Math.min(...cases.filter((each) => each.variant === variant).map((each) => gainOf(each) ?? 0));
    const work = `worst of flood, sand and dam, ${whole(count)}, ${variant}`;
    const real = atLeast(
      `Two real threads, ${work}`,
      worst((each) => each.real),
      1.7,
    );
    const modelled = Object.entries(goals).map(([threads, goal]) =>
      atLeast(
        `${threads} threads, modelled, ${work}`,
        worst((each) => each.modelled.gains.get(+threads)),
        goal,
      ),
    );
    return rounds > 0 ? [real, ...modelled] : modelled;
  });
}

function toRow(count: number, { name, variant, real, modelled }: Case): string[] {
  const { serialShare, barriers } = modelled;
  const gains = [real, ...MODELLED.map((threads) => modelled.gains.get(threads))];
  const cells = gains.map((gain) => (gain === undefined ? '' : times(gain)));
  return [`${name}, ${variant}`, whole(count), percent(serialShare), whole(barriers), ...cells];
}

export default {
  order: 41,
  async run({ quick }) {
    const costs = await measureCosts();
    const targets: Target[] = [];
    const rows: string[][] = [];
    for (const size of quick ? QUICK : SIZES) {
      const cases = await runCases(size, costs);
      targets.push(...judge(size, cases));
      rows.push(...cases.map((each) => toRow(size.count, each)));
    }
    const columns = [
      'Scene',
      'Bodies',
      'Serial share',
      'Barriers',
      '2 real',
      ...MODELLED.map((threads) => `${threads} modelled`),
    ];
    const costRows = [
      ['A barrier', figure(1000 * costs.barrier)],
      ['A task of the flow', figure(1000 * costs.task)],
    ];
    return {
      targets,
      tables: [
        { title: 'Gain over one thread', columns, rows },
        { title: 'Overheads on two real threads', columns: ['Cost of', 'Microseconds'], rows: costRows },
      ],
    };
  },
} satisfies Suite;
