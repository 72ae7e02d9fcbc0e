/** LiquidFun's water, and a tank of it, in the SIMD build of liquidfun-wasm, with its default settings. */
/// <reference types="liquidfun-wasm" />
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { STEP, type Vector } from '../../src/index.ts';

/** Lengths are in the distance between two particles at rest, and heights are from the floor. */
export interface Tank {
  step(): void;
  heights(): number[];
  speeds(): number[];
}

/** LiquidFun packs its particles this share of their diameter apart. */
const STRIDE = 0.75;
const BUILD = 'liquidfun-wasm/dist/umd/Box2D.simd';

type LiquidFun = typeof Box2D & EmscriptenModule;

export function loadLiquidFun(): Promise<LiquidFun> {
  const require = createRequire(import.meta.url);
  const load: EmscriptenModuleFactory<LiquidFun> = require(`${BUILD}.js`);
  return load({ wasmBinary: new Uint8Array(readFileSync(require.resolve(`${BUILD}.wasm`))).buffer });
}

/** Adds particles that rest one unit apart, at a density of 1. Returns a function that reads them. */
export function createWater(
  b2: LiquidFun,
  world: Box2D.b2World,
  points: Vector[],
): () => (Vector & { vx: number; vy: number })[] {
  const systemDef = new b2.b2ParticleSystemDef();
  systemDef.radius = 0.5 / STRIDE;
  const system = world.CreateParticleSystem(systemDef);
  const particle = new b2.b2ParticleDef();
  for (const { x, y } of points) {
    particle.position.Set(x, y);
    system.CreateParticle(particle);
  }
  return () => {
    const [at, velocity] = [system.GetPositionBuffer(), system.GetVelocityBuffer()].map((buffer) =>
      b2.HEAPF32.subarray(b2.getPointer(buffer) >> 2),
    );
    return points.map((_, k) => ({
      x: at[2 * k],
      y: at[2 * k + 1],
      vx: velocity[2 * k],
      vy: velocity[2 * k + 1],
    }));
  };
}

export async function liquidFunTank(
  columns: number,
  rows: number,
  gravity: number,
  iterations: number,
): Promise<Tank> {
  const b2 = await loadLiquidFun();
  const world = new b2.b2World(new b2.b2Vec2(0, -gravity));
  const ground = world.CreateBody(new b2.b2BodyDef());
  for (const [x, y, halfWidth, halfHeight] of [
    [columns / 2, -4, columns / 2 + 8, 4],
    [-4, rows, 4, rows],
    [columns + 4, rows, 4, rows],
  ]) {
    const box = new b2.b2PolygonShape();
    box.SetAsBox(halfWidth, halfHeight, new b2.b2Vec2(x, y), 0);
    ground.CreateFixture(box, 0);
  }
  const lattice = Array.from({ length: columns * rows }, (_, k) => ({
    x: (k % columns) + 0.5,
    y: Math.floor(k / columns) + 0.5,
  }));
  const read = createWater(b2, world, lattice);
  return {
    step: () => world.Step(STEP, 1, 1, iterations),
    heights: () => read().map(({ y }) => y),
    speeds: () => read().map(({ vx, vy }) => Math.hypot(vx, vy)),
  };
}
