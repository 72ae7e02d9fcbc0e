/**
 * Adds the sandbox's bodies to a world. A kind gets its styles when it is first used, so a scene that nobody has
 * poured into is drawn exactly as its file says.
 */
import { type BodyType, MAX_FULL_CAPACITY, type Random, STEP, type World } from '../../index.ts';
import { MAX_STYLES } from '../fields.ts';
import type { SceneFile } from '../format.ts';
import type { Spawner } from '../spawner.ts';
import { type Pourable, STUFF, type StuffName } from './stuff.ts';

/** The radius of a tap's mouth, in units. */
export const MOUTH = 4;
/** Spots tried for a body. If all are taken, the mouth is blocked for that step. */
const TRIES = 10;

export const FULL = 'The world is full. Erase something, or add a drain.';

/** A tool can't do what was asked. Nothing has changed, and the message says why. */
export class Refusal extends Error {}

export interface Host {
  readonly world: World;
  readonly spawner: Spawner;
  readonly random: Random;
  /** The most that the world may hold. */
  readonly maxBodies: number;
  /** The look of the first material of parts, which follows the looks of the scene's own rigid bodies. */
  readonly firstPartLook: number;
  /** For each of the scene's own pieces of terrain, what adds it and returns its id. */
  pieceMakers(): (() => number)[];
  /** The set-up as it is now. */
  toFile(): SceneFile;
}

export interface Spout {
  x: number;
  y: number;
  vx: number;
  vy: number;
  stuff: Pourable;
  /** In units. Default: a tap's. */
  mouth?: number;
}

export class Supply {
  private used: readonly StuffName[] = [];
  private readonly host: Host;
  private readonly unit: number;
  private readonly near: number[] = [];

  constructor(host: Host, unit: number) {
    this.host = host;
    this.unit = unit;
  }

  /** The kinds that have styles, in the order of those. */
  get palette(): readonly StuffName[] {
    return this.used;
  }

  set palette(names: readonly StuffName[]) {
    if (names === this.used) return;
    this.used = names;
    this.host.spawner.setExtras(
      this.host.toFile(),
      names.map((name) => STUFF[name]),
    );
  }

  /** The first of a kind's styles. Throws a `Refusal` if this scene can't have the kind. */
  styleOf(name: StuffName): number {
    const { spawner } = this.host;
    if (!this.used.includes(name)) {
      if (name === 'water' || name === 'rope') this.checkSize(name);
      if (spawner.styles.length + STUFF[name].looks.length > MAX_STYLES)
        throw new Refusal(`This scene has too many looks to take ${name}.`);
      this.palette = [...this.used, name];
    }
    return spawner.firstStyleOf(STUFF[name]);
  }

  /** Throws a `Refusal` if the world is too large for more than plain circles. */
  checkSize(what: string): void {
    if (this.host.maxBodies > MAX_FULL_CAPACITY)
      throw new Refusal(`A world of this many bodies has no room for ${what}.`);
  }

  /** Drops that meet must be of about one size, so water follows the scene's own. */
  radiusOf(name: StuffName): number {
    const { groups, radius } = this.host.toFile();
    const own = STUFF[name].liquid && groups.find(isLiquid);
    return own ? own.size * radius : STUFF[name].size * this.unit;
  }

  /** Adds one body at rest, whatever is in its way, and returns its id. */
  put(name: StuffName, x: number, y: number, radius: number, type: BodyType): number {
    const { spawner } = this.host;
    Object.assign(spawner.body, { x, y, vx: 0, vy: 0, radius });
    return spawner.add(this.host.toFile(), this.styleOf(name), type);
  }

  /** Pours `steps` steps' worth at a tap's rate, or `least` bodies, at free spots only. Returns how many came. */
  pour(spout: Spout, steps: number, least: number = 0): number {
    const { world, spawner, random } = this.host;
    const { rate, spread, size, looks } = STUFF[spout.stuff];
    const first = this.styleOf(spout.stuff);
    const radius = this.radiusOf(spout.stuff);
    // Smaller drops come in greater numbers, to the same volume.
    const finer = (size * this.unit) / radius;
    const due = Math.max(Math.floor(rate * finer * finer * steps * STEP + random.next()), least);
    const before = world.count;
    for (let left = Math.min(due, this.host.maxBodies - before); left > 0; left--) {
      spawner.body.radius = radius * (1 - spread * random.next());
      if (!this.findRoom(spout)) break;
      spawner.add(this.host.toFile(), first + random.int(looks.length));
    }
    return world.count - before;
  }

  private findRoom(spout: Spout): boolean {
    const { world, spawner, random } = this.host;
    const { body } = spawner;
    body.vx = spout.vx;
    body.vy = spout.vy;
    for (let left = TRIES; left > 0; left--) {
      const reach = (spout.mouth ?? MOUTH) * this.unit * Math.sqrt(random.next());
      random.direction(body);
      body.x = spout.x + body.x * reach;
      body.y = spout.y + body.y * reach;
      const { x, y, radius } = body;
      if (!world.overlapsTerrain(x, y, radius) && world.queryCircle(x, y, radius, this.near) === 0)
        return true;
    }
    return false;
  }
}

function isLiquid({ liquid }: SceneFile['groups'][number]): boolean {
  return liquid === true;
}
