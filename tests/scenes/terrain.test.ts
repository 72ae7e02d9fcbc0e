import { describe, expect, it } from 'vitest';
import { applyOverrides, defineFileScene, parseSceneFile } from '../../src/scenes/index.ts';
import { createScene, distanceTo, rows, run } from '../physics/helpers.ts';

const TERRAIN = [
  { shape: 'box', x: 20, y: 20, width: 80, height: 20, angle: 0.5 },
  { shape: 'polygon', points: [150, 20, 250, 30, 200, 50, 240, 110], repeat: { columns: 2, dx: 120 } },
  { shape: 'chain', points: [20, 150, 80, 200, 140, 150], radius: 3, loop: true },
  {
    shape: 'ring',
    x: 300,
    y: 220,
    radius: 60,
    thickness: 8,
    motion: { vx: 6, spin: 1, pivotX: 300, pivotY: 230 },
  },
  { shape: 'tiles', x: 0, y: 320, size: 40, columns: 4, solid: [1, 0, 0, 1, 1, 1, 0, 1] },
];
const parse = (fields) =>
  parseSceneFile(
    JSON.stringify({
      version: 1,
      count: 3000,
      radius: 2,
      width: 400,
      height: 400,
      terrain: TERRAIN,
      ...fields,
    }),
  );

describe("a scene file's terrain", () => {
  it('may have every shape, and bodies start clear of them all', async () => {
    const { world } = await defineFileScene(parse({ substeps: 6 })).create({ threads: 1 });
    expect(world.terrain.map(({ shape }) => shape)).toEqual([
      'box',
      'polygon',
      'polygon',
      'chain',
      'ring',
      'tiles',
    ]);
    expect([world.substeps, world.terrain[2].points[0]]).toEqual([6, 270]);
    const gaps = rows(world.bodies, 'x', 'y').flatMap(({ x, y }) =>
      world.terrain.map((piece) => distanceTo(piece, x, y)),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(1.999);
    run(world, 60);
    expect(world.terrain[4].pose).toMatchObject({
      x: expect.closeTo(306, 6),
      y: 230,
      angle: expect.closeTo(1, 6),
    });
  });

  it('grows with the area, and slows with the radius', () => {
    const [, polygon, , ring, tiles] = applyOverrides(parse({ fit: 'area' }), { count: 12_000 }).terrain;
    expect([polygon.points[7], polygon.repeat.dx, ring.thickness, ring.motion.pivotY, tiles.size]).toEqual([
      220, 240, 16, 460, 80,
    ]);
    expect(applyOverrides(parse({ gravity: 9 }), { count: 12_000 }).terrain[3].motion).toMatchObject({
      vx: 3,
      spin: 0.5,
      pivotY: 230,
    });
  });

  it.each([
    [/terrain\[1\] .*crosses itself/, { shape: 'polygon', points: [0, 0, 9, 9, 9, 0, 0, 9] }],
    [
      /terrain\[1\] .*solid.length must be a multiple of the 2 columns/,
      { ...TERRAIN[4], columns: 2, solid: [1] },
    ],
    [/terrain\[1\] .*pivotY must be/, { ...TERRAIN[0], motion: { pivotX: 1 } }],
  ])('is refused as %s', (cause, piece) => {
    expect(() => parse({ terrain: [TERRAIN[0], piece] })).toThrow(cause);
  });
});

it('the drum lifts shells to its top, and keeps them and a wave inside', async () => {
  const scene = await createScene('drum', { count: 3000, waves: true });
  run(scene, 200);
  scene.addWave();
  run(scene, 400);
  const bodies = rows(scene.world.bodies, 'x', 'y');
  expect(bodies.filter(({ x, y }) => Math.hypot(x - 700, y - 700) > 680)).toEqual([]);
  expect(bodies.filter(({ y }) => y < 400).length).toBeGreaterThan(50);
});
