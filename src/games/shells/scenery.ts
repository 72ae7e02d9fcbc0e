/**
 * The night behind the play, and the ground. The sky is a gradient, which is nearly free on a software
 * rasteriser. The only large shaded area is one strip of hills, tiled from a custom shape.
 */
import hills from '../../../shaders/games/shells/hills.glsl?raw';
import moon from '../../../shaders/games/shells/moon.glsl?raw';
import { type Batch, Random, type Style } from '../../index.ts';
import type { Arena, Land } from './arena.ts';
import { CREAM, NIGHT } from './palette.ts';

const HORIZON = 0x33265e;
const HILLS: Style = { shape: { name: 'hills', glsl: hills }, color: 0x2a2459, accent: 0x121633 };
const MOON: Style = { shape: { name: 'moon', glsl: moon, reach: 2 }, color: 0xc9cdf5 };
/** Half the side of a tile of hills, in units. Whole tiles span either field. */
const TILE = 320 / 3;
const TURF = 0x5f7bd0;
const SOIL = 0x171f3f;
const TURF_DEPTH = 4;
const TWINKLES = 70;

/** Returns what draws the sky, which has the colour `horizon` at the ground. */
export function createSky(
  shapes: Batch,
  { width, ground }: Land,
): (seconds: number, horizon?: number) => void {
  shapes.prepare([MOON, HILLS]);
  const random = new Random(7);
  const twinkles = Array.from({ length: TWINKLES }, () => ({
    x: random.range(4, width - 4),
    y: random.range(4, ground - 1.5 * TILE),
    radius: random.range(0.7, 1.7),
    pace: random.range(0.5, 2),
  }));
  const gradient = { bottom: HORIZON };
  return (seconds, horizon = HORIZON): void => {
    gradient.bottom = horizon;
    shapes.rect(0, 0, width, ground, NIGHT, gradient);
    for (let i = 0; i < TWINKLES; i++) {
      const { x, y, radius, pace } = twinkles[i];
      shapes.opacity = 0.35 + 0.2 * Math.sin(seconds * pace + x);
      shapes.disc(x, y, radius, CREAM);
    }
    shapes.opacity = 1;
    shapes.sprite(MOON, width * 0.82, ground * 0.24, 40);
    for (let x = TILE; x < width; x += 2 * TILE)
      shapes.sprite(HILLS, x, ground - TILE + 1, TILE, 0, x / TILE);
  };
}

export function drawFloor(shapes: Batch, { width, height, ground }: Land): void {
  shapes.rect(0, ground, width, 2 * TURF_DEPTH, TURF);
  shapes.rect(0, ground + TURF_DEPTH, width, height - ground - TURF_DEPTH, SOIL);
}

function drawRises(shapes: Batch, { step, bump }: Arena, inset: number, color: number): void {
  shapes.pie(bump.x, bump.y, bump.radius - inset, Math.PI, Math.PI, color);
  shapes.rect(step.x + inset, step.y + inset, step.width - 2 * inset, step.height, color);
}

/** The floor with its step and its bump, under one line of turf. */
export function drawArena(shapes: Batch, arena: Arena): void {
  drawRises(shapes, arena, 0, TURF);
  drawFloor(shapes, arena);
  drawRises(shapes, arena, TURF_DEPTH, SOIL);
}
