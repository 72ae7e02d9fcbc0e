/** Writes, once each, the shader variants that draws ask for. */
import atlas from '../../shaders/atlas.glsl?raw';
import batchVertex from '../../shaders/batch.vert?raw';
import body from '../../shaders/body.glsl?raw';
import dotFragment from '../../shaders/dot.frag?raw';
import dotVertex from '../../shaders/dot.vert?raw';
import frame from '../../shaders/frame.glsl?raw';
import linkFragment from '../../shaders/link.frag?raw';
import linkVertex from '../../shaders/link.vert?raw';
import splatFragment from '../../shaders/liquid/splat.frag?raw';
import splatVertex from '../../shaders/liquid/splat.vert?raw';
import surfaceFragment from '../../shaders/liquid/surface.frag?raw';
import surfaceVertex from '../../shaders/liquid/surface.vert?raw';
import pictureFragment from '../../shaders/picture.frag?raw';
import pictureVertex from '../../shaders/picture.vert?raw';
import rigidFragment from '../../shaders/rigid.frag?raw';
import rigid from '../../shaders/rigid.glsl?raw';
import rigidVertex from '../../shaders/rigid.vert?raw';
import row from '../../shaders/row.glsl?raw';
import spriteVertex from '../../shaders/sprite.vert?raw';
import type { Variant } from './device.ts';
import type { Column } from './feed.ts';
import { BEVEL_WIDTH, MESH_ROW } from './rigid-mesh.ts';
import type { LayerColumn } from './rows.ts';
import { IMAGE, type ShapeSet } from './shapes.ts';

/** The optional columns of a layer's draw. */
export const PREVIOUS = 1;
export const LOOK = 2;
export const VELOCITY = 4;
export const ANGLE = 8;
export const PREVIOUS_ANGLE = 16;
export const STRAIN = 32;
export const EVERY_COLUMN = 63;
/** The optional parts of the lean shaders. */
export const SHADED = 64;
export const GLOW = 128;
export const POINTS = 256;
/** The optional parts of the rigid bodies' shaders. */
export const IMAGES = 512;
export const POLYGONS = 1024;

/** How far a liquid body's spot extends, in radii. Wider ones give a smoother surface, and cost more. */
export const SPLAT_REACH = 4;

export const BODY_COLUMNS: readonly LayerColumn[] = [
  { name: 'x', type: 'float' },
  { name: 'y', type: 'float' },
  { name: 'radius', type: 'float' },
  { name: 'previousX', type: 'float', feature: PREVIOUS },
  { name: 'previousY', type: 'float', feature: PREVIOUS },
  { name: 'look', type: 'uint', feature: LOOK },
  { name: 'vx', type: 'float', feature: VELOCITY },
  { name: 'vy', type: 'float', feature: VELOCITY },
  { name: 'angle', type: 'float', feature: ANGLE },
  { name: 'previousAngle', type: 'float', feature: PREVIOUS_ANGLE },
];

export const LINK_COLUMNS: readonly LayerColumn[] = [
  { name: 'ends', type: 'vec4' },
  { name: 'previousEnds', type: 'vec4', feature: PREVIOUS },
  { name: 'look', type: 'uint', feature: LOOK },
  { name: 'strain', type: 'float', feature: STRAIN },
];

const RIGID_COLUMNS: readonly Column[] = [
  { name: 'place', type: 'vec4' },
  { name: 'turn', type: 'vec4' },
  { name: 'look', type: 'uint' },
];

/** Turns a liquid's field into its surface. */
export const SURFACE: Variant = {
  columns: [{ name: 'box', type: 'vec4' }],
  vertex: surfaceVertex,
  fragment: surfaceFragment,
};

/** Only draws with images have the last. */
const BATCH_COLUMNS: readonly Column[] = [
  { name: 'place', type: 'vec4' },
  { name: 'pose', type: 'vec4' },
  { name: 'form', type: 'vec4' },
  { name: 'inks', type: 'vec4' },
  { name: 'frame', type: 'vec4' },
];

const framing = (mask: number): string => (mask & (1 << IMAGE) ? `#define IMAGE ${IMAGE}\n${frame}` : '');

export function isPlainPictures(features: number, mask: number): boolean {
  return mask === 1 << IMAGE && !(features & GLOW);
}

/** A layer's program, with the columns and the parts that `features` asks for. */
function layerVariant(
  known: readonly LayerColumn[],
  features: number,
  vertex: string,
  fragment: string,
): Variant {
  const columns = known.filter(({ feature }) => !feature || features & feature);
  const names = columns.map(({ name }) => `HAS_${name}`);
  if (features & SHADED) names.push('SHADED');
  if (features & GLOW) names.push('GLOW');
  if (features & POINTS) names.push('POINTS');
  if (features & IMAGES) names.push('IMAGES');
  if (features & POLYGONS) names.push('POLYGONS');
  const defines = names.map((name) => `#define ${name}\n`).join('');
  return {
    columns,
    points: (features & POINTS) !== 0,
    vertex: defines + row + vertex,
    fragment: defines + fragment,
  };
}

function rigidVariant(features: number): Variant {
  const head = `#define MESH_SHIFT ${Math.log2(MESH_ROW)}\n#define BEVEL_WIDTH ${BEVEL_WIDTH}\n${rigid}`;
  const [framer, reader] = features & IMAGES ? [frame, atlas] : ['', ''];
  return layerVariant(RIGID_COLUMNS, features, head + framer + rigidVertex, head + reader + rigidFragment);
}

export class Variants {
  private readonly shapes: ShapeSet;
  private readonly batches = new Map<number, Variant>();
  /** By features, then by mask of shapes. A mask of 0 is the dot shader. */
  private readonly layers: Map<number, Variant>[] = [];
  /** By features. */
  private readonly linkVariants: Variant[] = [];
  private readonly rigidVariants: Variant[] = [];
  private readonly splatVariants: Variant[] = [];

  constructor(shapes: ShapeSet) {
    this.shapes = shapes;
  }

  batch(mask: number): Variant {
    let variant = this.batches.get(mask);
    if (!variant) {
      const columns = BATCH_COLUMNS.slice(0, framing(mask) ? 5 : 4);
      variant = { columns, vertex: framing(mask) + batchVertex, fragment: this.shapes.fragmentSource(mask) };
      this.batches.set(mask, variant);
    }
    return variant;
  }

  /** Drops the variant of a shape that didn't compile, whose id will be used again. */
  forgetBatch(mask: number): void {
    this.batches.delete(mask);
  }

  dots(features: number): Variant {
    return this.layer(features & ~(ANGLE | PREVIOUS_ANGLE), 0);
  }

  sprites(features: number, mask: number): Variant {
    // The general shader always has the halo, and is the same program with or without it.
    const lean = isPlainPictures(features, mask);
    return this.layer(lean ? features : (features & EVERY_COLUMN) | GLOW, mask);
  }

  links(features: number): Variant {
    this.linkVariants[features] ??= layerVariant(LINK_COLUMNS, features, linkVertex, linkFragment);
    return this.linkVariants[features];
  }

  rigids(features: number): Variant {
    this.rigidVariants[features] ??= rigidVariant(features);
    return this.rigidVariants[features];
  }

  splats(features: number): Variant {
    const used = features & ~(ANGLE | PREVIOUS_ANGLE);
    this.splatVariants[used] ??= layerVariant(
      BODY_COLUMNS,
      used,
      `#define SPLAT_REACH ${SPLAT_REACH}.0\n${body}${splatVertex}`,
      splatFragment,
    );
    return this.splatVariants[used];
  }

  private layer(features: number, mask: number): Variant {
    this.layers[features] ??= new Map();
    return this.layers[features].get(mask) ?? this.writeLayer(features, mask);
  }

  private writeLayer(features: number, mask: number): Variant {
    const [vertex, fragment] = this.mainsOf(features, mask);
    const head = `#define SHAPES ${mask >>> 0}u\n${framing(mask)}${body}`;
    const variant = layerVariant(BODY_COLUMNS, features, head + vertex, fragment);
    this.layers[features].set(mask, variant);
    return variant;
  }

  /** The leanest pair of shaders that will do. */
  private mainsOf(features: number, mask: number): [vertex: string, fragment: string] {
    if (mask === 0) return [dotVertex, dotFragment];
    if (isPlainPictures(features, mask)) return [pictureVertex, atlas + pictureFragment];
    return [spriteVertex, this.shapes.fragmentSource(mask)];
  }
}
