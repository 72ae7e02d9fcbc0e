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
import sheetFragment from '../../shaders/sheet.frag?raw';
import sheetVertex from '../../shaders/sheet.vert?raw';
import spriteVertex from '../../shaders/sprite.vert?raw';
import type { Variant } from './device.ts';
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
export const COLOR = 64;
export const EVERY_COLUMN = 127;
/** The optional parts of a layer's shaders. */
export const SHADED = 128;
export const GLOW = 256;
export const POINTS = 512;
export const OUTLINE = 1024;
/** The optional parts of the rigid bodies' shaders. */
export const IMAGES = 2048;
export const POLYGONS = 4096;

/** How far a liquid body's spot extends, in radii. Wider ones give a smoother surface, and cost more. */
export const SPLAT_REACH = 4;
/** In the liquid's radii: the size from which a solid body leaves a hole in it, and how far round it that is filled. */
export const HOLE = { from: 1.5, margin: 2.5 };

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
  { name: 'color', type: 'uint', feature: COLOR },
];

export const LINK_COLUMNS: readonly LayerColumn[] = [
  { name: 'ends', type: 'vec4' },
  { name: 'previousEnds', type: 'vec4', feature: PREVIOUS },
  { name: 'look', type: 'uint', feature: LOOK },
  { name: 'strain', type: 'float', feature: STRAIN },
];

const RIGID_COLUMNS: readonly LayerColumn[] = [
  { name: 'place', type: 'vec4' },
  { name: 'turn', type: 'vec4' },
  { name: 'look', type: 'uint' },
  { name: 'color', type: 'uint', feature: COLOR },
];

const BOX_COLUMNS: readonly LayerColumn[] = [{ name: 'box', type: 'vec4' }];

/** Turns a liquid's field into its surface. */
export const SURFACE: Variant = { columns: BOX_COLUMNS, vertex: surfaceVertex, fragment: surfaceFragment };
/** Copies the device's sheet to the canvas. */
export const SHEET: Variant = { columns: BOX_COLUMNS, vertex: sheetVertex, fragment: sheetFragment };

const BATCH_COLUMNS: readonly LayerColumn[] = [
  { name: 'place', type: 'vec4' },
  { name: 'pose', type: 'vec4' },
  { name: 'form', type: 'vec4' },
  { name: 'inks', type: 'vec4' },
  { name: 'frame', type: 'vec4', feature: IMAGES },
  { name: 'outline', type: 'vec4', feature: OUTLINE },
];

const framing = (mask: number): string => (mask & (1 << IMAGE) ? `#define IMAGE ${IMAGE}\n${frame}` : '');

export function isPlainPictures(features: number, mask: number): boolean {
  return mask === 1 << IMAGE && !(features & (GLOW | OUTLINE));
}

function columnsOf(known: readonly LayerColumn[], features: number): LayerColumn[] {
  return known.filter(({ feature }) => !feature || features & feature);
}

/** A layer's program, with the columns and the parts that `features` asks for. */
function layerVariant(
  known: readonly LayerColumn[],
  features: number,
  vertex: string,
  fragment: string,
): Variant {
  const columns = columnsOf(known, features);
  const names = columns.map(({ name }) => `HAS_${name}`);
  if (features & SHADED) names.push('SHADED');
  if (features & GLOW) names.push('GLOW');
  if (features & POINTS) names.push('POINTS');
  if (features & OUTLINE) names.push('OUTLINE');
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
  /** By mask of shapes: without outlines, and with them. */
  private readonly batches = [new Map<number, Variant>(), new Map<number, Variant>()];
  /** By features, then by mask of shapes. A mask of 0 is the dot shader. */
  private readonly layers: Map<number, Variant>[] = [];
  /** By features. */
  private readonly linkVariants: Variant[] = [];
  private readonly rigidVariants: Variant[] = [];
  private readonly splatVariants: Variant[] = [];

  constructor(shapes: ShapeSet) {
    this.shapes = shapes;
  }

  batch(mask: number, outlined = false): Variant {
    const known = this.batches[outlined ? 1 : 0];
    let variant = known.get(mask);
    if (!variant) {
      const head = outlined ? '#define OUTLINE\n' : '';
      variant = {
        columns: columnsOf(BATCH_COLUMNS, (framing(mask) ? IMAGES : 0) | (outlined ? OUTLINE : 0)),
        vertex: head + framing(mask) + batchVertex,
        fragment: head + this.shapes.fragmentSource(mask),
      };
      known.set(mask, variant);
    }
    return variant;
  }

  /** Drops the variant of a shape that didn't compile, whose id will be used again. */
  forgetBatch(mask: number): void {
    this.batches[0].delete(mask);
  }

  dots(features: number): Variant {
    return this.layer(features & ~(ANGLE | PREVIOUS_ANGLE), 0);
  }

  sprites(features: number, mask: number): Variant {
    // The general shader always has the halo, and is the same program with or without it.
    const lean = isPlainPictures(features, mask);
    return this.layer(lean ? features : (features & (EVERY_COLUMN | OUTLINE)) | GLOW, mask);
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
      `#define SPLAT_REACH ${SPLAT_REACH}.0\n#define HOLE_FROM ${HOLE.from}\n#define HOLE_MARGIN ${HOLE.margin}\n${body}${splatVertex}`,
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
