/**
 * A program written against release 0.1.0, which uses every export of it. Never edit it: each later release must
 * compile and run it as it stands. It prints only figures that any correct physics gives.
 */
import type * as Types from 'shellstorm';
import * as library from 'shellstorm';
import {
  CollisionGrid,
  MAX_BODIES,
  MAX_PAIRS,
  MAX_TERRAIN,
  MAX_THREADS,
  STEP,
  World,
} from 'shellstorm/physics';

export type EveryType = [
  Types.Batch,
  Types.Bindings<'a'>,
  Types.BodyType,
  Types.Burst,
  Types.Camera,
  Types.Color,
  Types.Contacts,
  Types.CustomShape,
  Types.FeedName,
  Types.FigureSources,
  Types.Figures,
  Types.FitOptions,
  Types.FrameSummary,
  Types.Hits,
  Types.InputSnapshot<'a'>,
  Types.Layer,
  Types.LayerOptions,
  Types.LoopOptions,
  Types.OverlayOptions,
  Types.Pairs,
  Types.Pointer,
  Types.Press<'a'>,
  Types.RectOptions,
  Types.RendererOptions,
  Types.RenderStats,
  Types.Shape,
  Types.Side,
  Types.SparkOptions,
  Types.Style,
  Types.TerrainColors,
  Types.TerrainShape,
];

/** Compiled, and never called: it needs a browser. */
export function show(canvas: HTMLCanvasElement, world: World, signal: AbortSignal): void {
  const renderer = new library.Renderer(canvas, { feed: 'batched', maxPixels: 1e6 });
  const arrays: Types.LayerArrays = world.bodies;
  const pieces: readonly Types.TerrainPiece[] = world.terrain;
  const layer = renderer.createLayer({
    styles: [{ shape: 'star', color: library.mixColors('#fff', 0, 0.5) }],
  });
  const input = new library.Input({ fire: ['Space'] });
  library.listenToKeyboard(input, signal);
  library.listenToPointer(input, signal, canvas, (x, y) => renderer.camera.toWorld(x, y));
  library.listenToButton(input, signal, canvas, 'Space');
  const pads = new library.Gamepads(input);
  const sparks = new library.Sparks({ capacity: 10 });
  const loop = new library.Loop({
    poll: () => pads.poll(),
    step: world.step.bind(world),
    draw(alpha) {
      renderer.begin('#000');
      renderer.shapes.terrain(pieces, { fill: '#123', edge: '#456' });
      layer.draw(arrays, alpha);
      layer.draw(sparks, alpha);
      renderer.end();
    },
  });
  new library.Overlay({ loop, renderer, world: () => world });
}

const round = (value: number): number => Math.round(value) + 0;
const sum = (values: Float32Array, count: number): number =>
  values.slice(0, count).reduce((a, b) => a + b, 0);

const gravity: Types.Vector = { x: 0, y: 0 };
const options: Types.ThreadedWorldOptions = { capacity: 16, width: 400, height: 400, open: ['top'], gravity };
const world = await World.create({ ...options, restitution: 1, threads: 2, simd: true, profile: true });
const shelf: Types.TerrainOptions = { shape: 'box', x: 300, y: 0, width: 20, height: 60, restitution: 0 };
const box = world.addTerrain(shelf);
world.addTerrain({ shape: 'circle', x: 30, y: 370, radius: 5 });
world.remove(world.addTerrain({ shape: 'segment', x1: 0, y1: 300, x2: 9, y2: 300, radius: 1 }));

const state: Types.BodyState = { x: 100, y: 100, vx: 60, vy: 0, radius: 10 };
const cue = world.add({ ...state, events: true, look: library.packLook(1, 0), data: 0.5 });
const target = world.add({ ...world.get(cue), x: 150, vx: 0 });
const mine = { x: 200, y: 30, vx: 600, radius: 1, type: 'projectile', name: 'mine', hp: 3 } as const;
const shot = world.add(mine);
const paddle: Types.BodyOptions = {
  x: 50,
  y: 200,
  radius: 5,
  type: 'kinematic',
  sensor: true,
  gravityScale: 0,
};
const pad = world.add(paddle);
const filter: Types.Filter = { category: 2, mask: ~4 };
world.setFilter(pad, filter);

const seen = { began: 0, ended: 0, hitBox: false };
const loop = new library.Loop({
  step() {
    world.step();
    for (let k = 0; k < world.contacts.count; k++) seen.began += world.contacts.began[k];
    seen.ended += world.separations.count;
    seen.hitBox ||= world.hits.count > 0 && world.hits.projectile[0] === shot && world.hits.target[0] === box;
  },
  draw() {},
  now: () => 0,
});
for (let frame = 0; frame <= 60; frame++) loop.frame(frame * STEP * 1000);
const speeds = [cue, target].map((id) => round(world.get(id, { vx: 0 }).vx));

world.setPosition(cue, 100, 100);
world.setRadius(cue, 1);
world.push(cue, 0, 7 * Math.PI);
world.setVelocity(target, 0, 0);
world.setRestitution(target, 0.5);
world.setLook(target, 3);
world.setData(target, 4);
world.bodies.data[world.indexOf(target)] += 1;
world.moveTo(pad, 51, 200);
world.attract(0, 0, 1, 1);
world.setGravity(0, 9);

const bodies: Types.BodyArrays = world.bodies;
const found: number[] = [];
const ray: Types.RayHit | undefined = world.castRay(100, 50, 100, 150, -1);
const stats: Types.StepStats = world.stats;
const phases: Types.PhaseName[] = ['sort', 'contacts', 'projectiles', 'solve', 'finish'];
const engine: Types.Engine = world.engine;
const plain: Types.WorldOptions = { capacity: 1, simd: false };
console.log(
  JSON.stringify({
    speeds,
    seen,
    sumVx: round(sum(bodies.vx, bodies.count)),
    pushed: round(world.get(cue).vy),
    data: bodies.data[world.indexOf(target)],
    ray: ray && [ray.id === cue, round(ray.y), round(ray.normalY)],
    near: [world.queryCircle(100, 100, 5, found, 0xffffffff), found[0] === cue],
    pairs: new CollisionGrid(16).findPairs(bodies.x, bodies.y, bodies.radius, bodies.count),
    world: [world.count, world.capacity, world.width, world.height, { ...world.gravity }, world.has(box)],
    terrain: [world.terrain.map(({ shape }) => shape), Object.keys(world.walls)],
    figures: phases.every((phase) => stats.phaseMs[phase] >= 0) && stats.bytes > 0 && world.cellSize > 0,
    engines: [engine.simd, new World(plain).engine.simd],
    hash: /^[0-9a-f]{16}$/.test(world.hash()) && world.contactPoints(new Float32Array(2)) >= 0,
    limits: MAX_BODIES >= 2e6 && MAX_PAIRS >= 2 ** 24 && MAX_TERRAIN >= 1024 && MAX_THREADS >= 16,
    random: [new library.Random(1).int(1000), new library.FrameStats(STEP) instanceof library.FrameStats],
  }),
);
world.clear();
world.dispose();
