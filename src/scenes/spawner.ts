/** Adds bodies to a file's world, each with the material and one of the looks of its kind. A body's style tells its kind. */
import { type BodyType, packLook, type Random, type Style, type World } from '../index.ts';
import { type Kind, kindsOf, type MaterialName, type SceneFile } from './format.ts';
import { firstStyleOf } from './layout.ts';

/** Radians by which a shape that doesn't spin may lean, so that mushrooms stay upright but not in ranks. */
const MAX_TILT = 0.5;
const STYLE_BITS = 255;

/** Liquid takes none of the scene's material, whose friction would make it heap like sand. */
export function ownMaterial(kind: Kind, name: MaterialName): number | undefined {
  return kind[name] ?? (kind.liquid ? 0 : undefined);
}

/** A kind that the file doesn't have. */
export interface Extra extends Kind {
  /** Present if its bodies are linked, as it is for a rope or a sheet. */
  links?: { color: string };
}

/**
 * The halves make V8 store these fields as doubles. A literal wouldn't keep them so: it shares its layout with every
 * other that has as many fields and starts with the same names, whatever those hold.
 */
class NextBody {
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  radius = 0.5;
  restitution = 0.5;
  friction = 0.5;
  rollingResistance = 0.5;
  damping = 0.5;
  mass = 0.5;
  type: BodyType = 'dynamic';
  liquid = false;
  viscosity = 0.5;
  look = 0;
}

export class Spawner {
  /** The looks of all the groups, ropes, sheets and extras, one after another. */
  styles: readonly Style[] = [];
  /** Set the next body's place, velocity and radius here. It is reused, so that a stream makes no garbage. */
  readonly body = new NextBody();
  private readonly world: World;
  private readonly random: Random;
  private readonly groupStyles: number;
  private extras: readonly Extra[] = [];
  private firstExtra = 0;
  /** For each style: the index of its kind, how far its bodies may lean, and whether they are linked. */
  private kinds: number[] = [];
  private tilts: number[] = [];
  private linked: boolean[] = [];

  constructor(world: World, file: SceneFile, random: Random) {
    this.world = world;
    this.random = random;
    this.groupStyles = firstStyleOf(file, file.groups.length);
    this.setExtras(file, []);
  }

  /** Numbers the looks of these kinds after the file's own. */
  setExtras(file: SceneFile, extras: readonly Extra[]): void {
    const kinds = [...kindsOf(file), ...extras];
    this.extras = extras;
    this.firstExtra = kinds.length - extras.length;
    this.styles = kinds.flatMap((kind) => kind.looks);
    this.kinds = kinds.flatMap((kind, index) => kind.looks.map(() => index));
    this.linked = this.kinds.map((index) => 'links' in kinds[index]);
    this.tilts = this.styles.map(({ spin }) => (spin ? Math.PI : MAX_TILT));
    this.stopPaintedSpin(file);
  }

  firstStyleOf(extra: Extra): number {
    return this.kinds.indexOf(this.firstExtra + this.extras.indexOf(extra));
  }

  /** Returns the body's id. */
  add(file: SceneFile, style: number, type: BodyType = 'dynamic'): number {
    const { body } = this;
    const kind = this.kindOf(file, style);
    body.restitution = ownMaterial(kind, 'restitution') ?? file.restitution;
    body.friction = ownMaterial(kind, 'friction') ?? file.friction;
    body.rollingResistance = ownMaterial(kind, 'rollingResistance') ?? file.rollingResistance;
    body.damping = kind.damping ?? file.damping;
    body.mass = Math.PI * body.radius * body.radius * (kind.density ?? 1);
    body.type = type;
    body.liquid = kind.liquid ?? false;
    body.viscosity = kind.viscosity ?? 0;
    body.look = packLook(style, this.random.range(-this.tilts[style], this.tilts[style]));
    return this.world.add(body);
  }

  /** Whether the body at an index of `world.bodies` belongs to one of the file's groups. */
  isInGroup(index: number): boolean {
    return (this.world.bodies.look[index] & STYLE_BITS) < this.groupStyles;
  }

  /** Whether it is part of a rope or a sheet. */
  isLinked(index: number): boolean {
    return this.linked[this.world.bodies.look[index] & STYLE_BITS];
  }

  /** The kind of the body at an index of `world.bodies`. */
  kindAt(file: SceneFile, index: number): Kind {
    return this.kindOf(file, this.world.bodies.look[index] & STYLE_BITS);
  }

  /** A body that has had friction really turns, and a painted spin on top would hide that. */
  stopPaintedSpin(file: SceneFile): void {
    this.styles = this.styles.map((style, i) =>
      (this.kindOf(file, i).friction ?? file.friction) > 0 ? { ...style, spin: 0 } : style,
    );
  }

  /** As `kindsOf` would give it, without a list for each body. */
  private kindOf({ groups, ropes, sheets }: SceneFile, style: number): Kind {
    const index = this.kinds[style];
    if (index < groups.length) return groups[index];
    const net = index - groups.length;
    if (net < ropes.length) return ropes[net];
    return sheets[net - ropes.length] ?? this.extras[net - ropes.length - sheets.length];
  }
}
