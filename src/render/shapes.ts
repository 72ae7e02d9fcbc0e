/**
 * The shapes that a renderer knows, each with a small id. A set of shapes is a mask of those ids, from which
 * `fragmentSource` writes a shader that holds those shapes and no others.
 */
import atlas from '../../shaders/atlas.glsl?raw';
import sdf from '../../shaders/sdf.glsl?raw';
import main from '../../shaders/shape.frag?raw';
import disc from '../../shaders/shapes/disc.glsl?raw';
import image from '../../shaders/shapes/image.glsl?raw';
import mushroom from '../../shaders/shapes/mushroom.glsl?raw';
import shell from '../../shaders/shapes/shell.glsl?raw';
import star from '../../shaders/shapes/star.glsl?raw';
import type { CustomShape, Shape } from './style.ts';

/** The batch's primitives take the first ids: a rounded rectangle (so also a disc, ring or line), an arc and a triangle. */
export const BOX = 0;
export const ARC = 1;
export const TRIANGLE = 2;
const PRIMITIVES = ['BOX', 'ARC', 'TRIANGLE'];
/** Sprites follow. Every image and text is this one shape. */
export const IMAGE = 3;
export const DISC = 4;
const BUILT_IN_SPRITES: readonly CustomShape[] = [
  { name: 'image', glsl: atlas + image },
  { name: 'disc', glsl: disc },
  { name: 'shell', glsl: shell },
  { name: 'star', glsl: star },
  { name: 'mushroom', glsl: mushroom },
];
/** A mask has 32 bits. */
const MAX_SHAPES = 32;
const MAX_CUSTOM_SHAPES = MAX_SHAPES - PRIMITIVES.length - BUILT_IN_SPRITES.length;

export class ShapeSet {
  private readonly sprites: CustomShape[] = [...BUILT_IN_SPRITES];
  /** Built-in shapes go by name, and custom ones by source, so that equal copies share an id. */
  private readonly ids = new Map(this.sprites.slice(1).map(({ name }, index) => [name, DISC + index]));
  private readonly compile: (mask: number) => void;

  /** `compile` throws if a mask's shader has a mistake. */
  constructor(compile: (mask: number) => void) {
    this.compile = compile;
    // Only a layer merges liquid. A single sprite of it is a plain drop.
    this.ids.set('liquid', DISC);
  }

  idOf(shape: Shape): number {
    return this.ids.get(typeof shape === 'string' ? shape : shape?.glsl) ?? this.register(shape);
  }

  fragmentSource(mask: number): string {
    const has = (id: number): boolean => (mask & (1 << id)) !== 0;
    const alone = (mask & (mask - 1)) === 0;
    const lines = [`#define IS(id) ${alone ? 'true' : '(shape == id)'}`, sdf];
    let calls = '';
    for (let id = 0; id < MAX_SHAPES; id++) {
      if (!has(id)) continue;
      if (id < IMAGE) {
        lines.push(`#define ${PRIMITIVES[id]} ${id}`);
        continue;
      }
      // `#line` makes the compiler count from the top of the shape's own source.
      lines.push(`#define paint paint${id}\n#line 1`, this.sprites[id - IMAGE].glsl, '#undef paint');
      calls = calls ? `shape == ${id} ? paint${id}(s) : ${calls}` : `paint${id}(s)`;
    }
    if (calls)
      lines.push(`#define SPRITES ${IMAGE}`, `vec4 paintSprite(int shape, Sprite s) { return ${calls}; }`);
    return [...lines, main].join('\n');
  }

  private register(shape: Shape): number {
    if (typeof shape === 'string' || typeof shape?.glsl !== 'string') {
      throw new TypeError(
        `shape must be disc, shell, star, mushroom, liquid or { name, glsl }, or the style needs an image or text, got ${shape}`,
      );
    }
    const id = IMAGE + this.sprites.length;
    if (id === MAX_SHAPES)
      throw new RangeError(`A renderer holds at most ${MAX_CUSTOM_SHAPES} custom shapes`);
    this.sprites.push(shape);
    try {
      this.compile(1 << id);
    } catch (cause) {
      this.sprites.pop();
      throw new Error(`Shape "${shape.name}": ${(cause as Error).message}`, { cause });
    }
    this.ids.set(shape.glsl, id);
    return id;
  }
}
