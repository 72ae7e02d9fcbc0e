/** The ground: a floor, a rectangular step and a circular bump, placed to suit the field's width. */
import type { TerrainShape } from '../../index.ts';
import type { Size } from '../game.ts';

export const FIELD: Size = { width: 1280, height: 720 };
export const UPRIGHT_FIELD: Size = { width: 640, height: 1040 };

/** Lengths in field units. The soil is deep enough to hold the meters. */
const SOIL = 64;
const STEP_HEIGHT = 48;

type Piece<Shape> = Extract<TerrainShape, { shape: Shape }>;

/** What the beetle, the well and the sky need to know of any ground. */
export interface Land extends Size {
  /** The y of the level ground. */
  readonly ground: number;
  /** The y of the centre of a ball that rides on the ground at `x`. */
  rideAt(x: number, radius: number): number;
}

/** The floor alone. */
export function flatLand({ width, height }: Size): Land {
  const ground = height - SOIL;
  return { width, height, ground, rideAt: (_x, radius) => ground - radius };
}

export class Arena implements Land {
  readonly width: number;
  readonly height: number;
  readonly ground: number;
  readonly floor: Piece<'box'>;
  readonly step: Piece<'box'>;
  readonly bump: Piece<'circle'>;

  constructor({ width, height }: Size) {
    const ground = height - SOIL;
    const radius = 60 + width / 20;
    this.width = width;
    this.height = height;
    this.ground = ground;
    this.floor = { shape: 'box', x: 0, y: ground, width, height: SOIL };
    this.step = { shape: 'box', x: width * 0.14, y: ground - STEP_HEIGHT, width: width * 0.15, height: SOIL };
    this.bump = { shape: 'circle', x: width * 0.77, y: ground + radius / 2, radius };
  }

  /**
   * The y of the centre of a ball that rides on the ground at `x`. Beside the step it follows the narrowest
   * parabola that clears the corner, so the ride has no jump in it.
   */
  rideAt(x: number, radius: number): number {
    const { step, bump } = this;
    const beside = Math.max(step.x - x, x - step.x - step.width, 0);
    const overStep = step.y - radius + (beside * beside) / (2 * radius);
    const reach = bump.radius + radius;
    const overBump = bump.y - Math.sqrt(Math.max(reach * reach - (x - bump.x) * (x - bump.x), 0));
    return Math.min(this.ground - radius, overStep, overBump);
  }
}
