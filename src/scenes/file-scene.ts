/** Runs a scene file: a world with the file's terrain and bodies, and no rules but its streams and its sandbox. */
import {
  type BodyType,
  type LinkStyle,
  MAX_FULL_CAPACITY,
  Random,
  type RigidStyle,
  type Style,
  World,
} from '../index.ts';
import { applyOverrides, fitCount, largestRadius } from './fit.ts';
import { kindsOf, type MaterialName, maxCountOf, type Piece, type Rect, type SceneFile } from './format.ts';
import { type Layout, layOut, layOutMore } from './layout.ts';
import { countLinked, gridsOf, isPinned, linkStylesOf, linkUp } from './nets.ts';
import { RANGES } from './options.ts';
import { addJoints, addRigids, withLinkStyles } from './rigid/build.ts';
import { countRigids } from './rigid/copies.ts';
import { paletteOf } from './rigid/palette.ts';
import { isPart } from './sandbox/assembly.ts';
import { isTerrain } from './sandbox/items.ts';
import { partStyles } from './sandbox/materials.ts';
import { DRAWN } from './sandbox/parts.ts';
import { Sandbox } from './sandbox/sandbox.ts';
import { ROPE_COLOR } from './sandbox/stuff.ts';
import {
  countBodies,
  type Scene,
  type SceneDefinition,
  type SceneOptions,
  type SceneState,
} from './scene.ts';
import { ownMaterial, Spawner } from './spawner.ts';
import { Streams } from './streams.ts';
import { addPiece, addPieces, countCopies, expandTerrain } from './terrain.ts';

/** A wave adds this share of the first count, but never so few that it goes unnoticed. */
const WAVE_SHARE = 0.1;
const MIN_WAVE = 100;
/** Waves that a scene may be given. */
const MAX_WAVES = 10;
/** Bodies that the sandbox may add, on top of those. */
const SANDBOX_ROOM = 9000;

const SETTERS = {
  restitution: 'setRestitution',
  friction: 'setFriction',
  rollingResistance: 'setRollingResistance',
} as const;

export function defineFileScene(file: SceneFile): SceneDefinition {
  const { name, description, count } = file;
  return { name, description, count, file, create: (options) => createFileScene(file, options) };
}

async function createFileScene(original: SceneFile, options: SceneOptions = {}): Promise<Scene> {
  const file = applyOverrides(original, options);
  const layout = layOut(file);
  const maxBodies = maxBodiesOf(file, options);
  const world = await World.create({
    // Most of what may be added never is, so such a world starts small and grows.
    capacity: options.waves || options.tools ? undefined : maxBodies,
    width: file.width,
    height: file.height,
    open: file.openTop ? ['top'] : [],
    gravity: { x: 0, y: file.gravity },
    restitution: file.restitution,
    friction: file.friction,
    rollingResistance: file.rollingResistance,
    sleep: file.sleep,
    substeps: file.substeps,
    threads: options.threads,
    simd: options.simd,
    profile: options.profile,
  });
  return ready(world, file, maxBodies, (scene) => scene.fill(layout));
}

/** A new scene in a state that another was in. */
export async function resumeFileScene(state: SceneState, options: SceneOptions = {}): Promise<Scene> {
  const { threads, simd, profile } = options;
  const world = await World.create({ threads, simd, profile });
  const maxBodies = Math.max(
    maxBodiesOf(state.start, { waves: true, tools: true }),
    state.count - countRigids(state.start),
  );
  return ready(world, state.start, maxBodies, (scene) => scene.restore(state));
}

/** Of circles. */
function maxBodiesOf(start: SceneFile, { waves, tools }: SceneOptions): number {
  const own = (waves ? countAfterWaves(start) : start.count) - countRigids(start);
  // The sandbox's room must not take a world past the capacity at which it can have links and liquid.
  const limit = own > MAX_FULL_CAPACITY ? maxCountOf(start) : MAX_FULL_CAPACITY;
  return Math.min(own + (tools ? SANDBOX_ROOM : 0), limit) || 1;
}

function ready(
  world: World,
  start: SceneFile,
  maxBodies: number,
  prepare: (scene: FileScene) => void,
): Scene {
  try {
    const scene = new FileScene(start, world, maxBodies);
    prepare(scene);
    return scene;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

function waveSizeOf(start: SceneFile): number {
  return Math.max(Math.round(start.count * WAVE_SHARE), MIN_WAVE);
}

function countAfterWaves(start: SceneFile): number {
  return Math.min(start.count + MAX_WAVES * waveSizeOf(start), maxCountOf(start));
}

class FileScene implements Scene {
  readonly name: string;
  readonly world: World;
  readonly view: Rect;
  readonly warmUpSteps: number;
  readonly linked: number;
  readonly firstPartLook: number;
  readonly maxBodies: number;
  readonly random: Random;
  readonly spawner: Spawner;
  readonly sandbox: Sandbox;
  stepCount = 0;
  private readonly start: SceneFile;
  private file: SceneFile;
  private readonly streams: Streams;
  private madeRigidStyles: readonly RigidStyle[];
  /** The links' styles, and the bodies' styles that they were made for. */
  private madeLinkStyles: { styles: readonly Style[]; links: readonly LinkStyle[] } | undefined;

  constructor(file: SceneFile, world: World, maxBodies: number) {
    this.maxBodies = maxBodies;
    this.name = file.name;
    this.world = world;
    this.view = file.view ?? { x: 0, y: 0, width: file.width, height: file.height };
    this.warmUpSteps = file.warmUpSteps;
    this.linked = countLinked(file);
    this.madeRigidStyles = paletteOf(file.rigids).styles;
    this.firstPartLook = this.madeRigidStyles.length;
    this.start = file;
    this.file = file;
    this.random = new Random(-1 - file.seed);
    this.spawner = new Spawner(world, file, this.random);
    this.streams = new Streams(world, file, this.spawner, this.random);
    const pieces = file.terrain.reduce((sum, piece) => sum + countCopies(piece), 0);
    this.sandbox = new Sandbox(this, this.view, pieces);
  }

  get styles(): readonly Style[] {
    return this.spawner.styles;
  }

  get rigidStyles(): readonly RigidStyle[] {
    const { madeRigidStyles: styles, sandbox } = this;
    if (styles.length === this.firstPartLook && sandbox.placed.some(({ item }) => isPart(item)))
      this.madeRigidStyles = [...styles, ...partStyles(sandbox.unit)];
    return this.madeRigidStyles;
  }

  get linkStyles(): readonly LinkStyle[] {
    const { styles } = this;
    if (this.madeLinkStyles?.styles !== styles) {
      const own = linkStylesOf(this.start);
      const { supply } = this.sandbox;
      const rope = { color: ROPE_COLOR, width: supply.radiusOf('rope') };
      const links = supply.palette.includes('rope') ? styles.map((_, i) => own[i] ?? rope) : own;
      this.madeLinkStyles = { styles, links: withLinkStyles(links, this.start) };
    }
    return this.madeLinkStyles.links;
  }

  /** Gives an empty world the file's terrain and its first bodies. */
  fill(layout: Layout): void {
    const { world, file } = this;
    addPieces(world, file.terrain);
    addJoints(world, file, addRigids(world, file));
    for (const grid of gridsOf(file)) {
      for (let n = 0; n < grid.count; n++)
        this.add(layout, grid.first + n, isPinned(grid, n) ? 'static' : 'dynamic');
      linkUp(world, grid);
    }
    for (let i = this.linked; i < layout.count; i++) this.add(layout, i);
  }

  step(): void {
    this.streams.pour(this.file);
    this.sandbox.step();
    this.world.step();
    this.stepCount++;
  }

  snapshot(earlier?: SceneState): SceneState {
    const { world, stepCount: steps, start, file } = this;
    const parts = {
      random: this.random.snapshot(),
      streams: this.streams.state,
      sandbox: this.sandbox.state,
    };
    return { world: world.snapshot(earlier?.world), count: countBodies(world), steps, start, file, ...parts };
  }

  restore({ world, count, steps, file, random, streams, sandbox }: SceneState): void {
    this.world.restore(world);
    this.stepCount = steps;
    this.file = file;
    this.random.restore(random);
    this.streams.state = streams;
    this.sandbox.state = sandbox;
    this.spawner.stopPaintedSpin(file);
    this.checkAgreement(count);
  }

  addWave(): number {
    const { world, file, start, random } = this;
    const wanted = Math.min(
      waveSizeOf(start),
      countAfterWaves(start) - file.count,
      this.maxBodies - world.count,
    );
    if (wanted <= 0) return 0;
    const count = file.count + wanted;
    // With this fit the field stays as full, and its pile as calm, as if it had started with this many.
    const fitted = file.fit === 'radius' ? fitCount(file, count) : { ...file, count };
    // These stay as they were built.
    const { radius, ropes, sheets, rigids, joints, links } = file;
    this.file = { ...fitted, radius, ropes, sheets, rigids, joints, links };
    if (file.fit === 'radius') this.setPace(this.file);
    this.resize(fitted.radius / file.radius);
    const smallest = Math.min(...file.groups.map((group) => group.size));
    const choices = [...file.groups.keys()].filter((index) => file.groups[index].size === smallest);
    const wave = layOutMore(this.file, choices[random.int(choices.length)], wanted, world, random);
    for (let i = 0; i < wave.count; i++) this.add(wave, i);
    this.file = { ...this.file, count: file.count + wave.count };
    return wave.count;
  }

  resize(factor: number): number {
    if (!(factor > 0 && Number.isFinite(factor))) {
      throw new RangeError(`factor must be a number above 0, got ${factor}`);
    }
    const { world, file, spawner } = this;
    if (file.count === countRigids(this.start)) return 1;
    const room = largestRadius(file, this.start);
    const applied = Math.max(Math.min(factor, room / file.radius), RANGES.radius.min / file.radius);
    const { count, id, radius } = world.bodies;
    if (applied !== 1)
      for (let i = 0; i < count; i++) if (spawner.isInGroup(i)) world.setRadius(id[i], radius[i] * applied);
    const clamped = Math.min(Math.max(file.radius * applied, RANGES.radius.min), RANGES.radius.max);
    this.file = { ...file, radius: clamped };
    return applied;
  }

  setMaterial(name: MaterialName, value: number): void {
    const { world } = this;
    const file = applyOverrides(this.file, { [name]: value });
    const set = world[SETTERS[name]].bind(world);
    this.file = file;
    for (let i = 0; i < world.count; i++) {
      if (ownMaterial(this.spawner.kindAt(file, i), name) === undefined) set(world.bodies.id[i], value);
    }
    const { count, id, data } = world.rigids;
    for (let i = 0; i < count; i++)
      if (data[i] !== DRAWN && file.rigids?.[data[i]]?.[name] === undefined) set(id[i], value);
    for (const wall of Object.values(world.walls)) set(wall, value);
    const pieces = this.piecesOf(file);
    for (const [i, { id }] of world.terrain.entries()) if (pieces[i]?.[name] === undefined) set(id, value);
    this.spawner.stopPaintedSpin(file);
  }

  toFile(): SceneFile {
    return this.file;
  }

  pieceMakers(): (() => number)[] {
    const { world, file } = this;
    const { restitution, friction, rollingResistance } = file;
    return expandTerrain(file.terrain).map(
      (piece) => () => addPiece(world, { restitution, friction, rollingResistance, ...piece }),
    );
  }

  dispose(): void {
    this.world.dispose();
  }

  /** A state may come from a file, whose header says some of what its snapshot does. */
  private checkAgreement(count: number): void {
    const { world, file, sandbox } = this;
    const drawn = sandbox.placed.filter(({ item }) => isTerrain(item)).flatMap(({ ids }) => ids);
    const rigids = new Set(world.rigids.id.subarray(0, world.rigids.count));
    const joints = new Set(world.joints.id.subarray(0, world.joints.count));
    const fitted = sandbox.placed.filter(({ item }) => isPart(item) || item.kind === 'joint');
    const found = fitted.filter(({ item, ids }) => (isPart(item) ? rigids : joints).has(ids[0]));
    const pairs: [name: string, one: unknown, other: unknown][] = [
      ['streams', this.streams.state.progress.length, file.streams.length],
      ['kinds of body', kindsOf(file).length, kindsOf(this.start).length],
      ['bodies', count, countBodies(world)],
      ['width', file.width, world.width],
      ['height', file.height, world.height],
      ['substeps', file.substeps ?? world.substeps, world.substeps],
      ['pieces of terrain', sandbox.firstDrawnPiece + drawn.length, world.terrain.length],
      ['drawn pieces', drawn.length, drawn.filter((id) => world.has(id)).length],
      ['parts and joints', fitted.length, found.length],
    ];
    for (const [name, one, other] of pairs) {
      if (one === other) continue;
      throw new RangeError(
        `The saved state is damaged: its parts don't belong together. They give its ${name} as ${one} and ${other}.`,
      );
    }
  }

  /** The file's pieces that are still there, which are the first of the world's. */
  private piecesOf(file: SceneFile): Piece[] {
    const erased = new Set(this.sandbox.erased);
    return expandTerrain(file.terrain).filter((_, index) => !erased.has(index));
  }

  private setPace(file: SceneFile): void {
    const { world } = this;
    world.setGravity(0, file.gravity);
    for (let i = 0; i < world.count; i++) {
      const { damping = file.damping } = this.spawner.kindAt(file, i);
      if (damping > 0) world.setDamping(world.bodies.id[i], damping);
    }
    for (const [i, { motion }] of this.piecesOf(file).entries()) {
      if (motion)
        world.setTerrainMotion(world.terrain[i].id, { vx: motion.vx, vy: motion.vy, spin: motion.spin });
    }
  }

  private add({ x, y, vx, vy, radius, style }: Layout, i: number, type?: BodyType): void {
    const { body } = this.spawner;
    body.x = x[i];
    body.y = y[i];
    body.vx = vx[i];
    body.vy = vy[i];
    body.radius = radius[i];
    this.spawner.add(this.file, style[i], type);
  }
}
