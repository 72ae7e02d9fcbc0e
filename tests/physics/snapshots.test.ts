import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import xxhash from 'xxhash-wasm';
import { Random, World } from '../../src/index.ts';
import { decode } from '../../src/physics/core/snapshot-format.ts';
import { everyFeature, PEGS, ROLE } from './every-feature.ts';
import { createScene, describeWorld, rows, run, scatter } from './helpers.ts';

const { h32Raw } = await xxhash();

/** A settled pile with terrain, sensors, events and freed ids, large enough for threads. */
function settledPile() {
  const world = new World({
    capacity: 5000,
    width: 600,
    height: 700,
    gravity: { x: 0, y: 300 },
    restitution: 0.2,
  });
  world.addTerrain({ shape: 'circle', x: 300, y: 700, radius: 90 });
  world.remove(world.addTerrain({ shape: 'box', x: 0, y: 0, width: 5, height: 5 }));
  world.addTerrain({ shape: 'segment', x1: 20, y1: 500, x2: 150, y2: 560, radius: 3, restitution: 0.7 });
  const paddle = world.addTerrain({ shape: 'polygon', points: [400, 640, 520, 650, 400, 660, 430, 650] });
  world.setTerrainMotion(paddle, { spin: 2, vx: -5 });
  world.addTerrain({ shape: 'tiles', x: 0, y: 660, size: 20, columns: 3, solid: [1, 0, 0, 1, 1, 0] });
  scatter(world, 4500, (random, i) => ({
    radius: random.range(2.5, 4),
    events: i % 9 === 0,
    sensor: i % 700 === 0,
    data: i,
  }));
  play(world, new Random(1), 150);
  return world;
}

/** Steps with adds, removals and shots. Returns all that a program could see in each step. */
function play(world, random, steps) {
  return Array.from({ length: steps }, () => {
    for (let k = 0; k < world.hits.count; k++) world.remove(world.hits.projectile[k]);
    const added = [world.add({ x: random.range(9, 590), y: 300, vy: 900, radius: 1, type: 'projectile' })];
    for (let k = 0; k < 12; k++) {
      world.remove(world.bodies.id[random.int(world.count)]);
      added.push(world.add({ x: random.range(9, 590), y: 350, radius: 3, events: k === 0 }));
    }
    world.step();
    return JSON.stringify([
      world.hash(),
      added,
      rows(world.hits, 'projectile', 'target', 'vy'),
      rows(world.contacts, 'a', 'b', 'began', 'normalX', 'speed'),
      rows(world.separations, 'a', 'b'),
    ]);
  });
}

const same = (a, b) => Buffer.compare(a, b) === 0;
const pile = settledPile();
const saved = pile.snapshot();
const future = play(pile, new Random(2), 25);
const end = pile.snapshot();

describe('a restored world', () => {
  it.each([
    ['the same world', () => pile],
    [
      'a world that was otherwise',
      () => new World({ capacity: 5000, substeps: 2, stepSeconds: 0.1, width: 5, height: 5 }),
    ],
    ['a world without SIMD', () => new World({ capacity: 5000, simd: false })],
    ['a world on three threads', () => World.create({ capacity: 5000, threads: 3 })],
  ])('has the same hashes, ids and events at every step, in %s', async (_, create) => {
    const world = await create();
    while (world.count < world.capacity)
      world.add({ x: world.count % 70, y: world.count / 70, radius: 1, restitution: 0 });
    run(world, 2);
    world.restore(saved);
    expect(same(world.snapshot(), saved)).toBe(true);
    expect(play(world, new Random(2), 25)).toEqual(future);
    expect(same(world.snapshot(), end)).toBe(true);
  });

  it('comes from World.from and World.createFrom, with the engine that is asked for', async () => {
    const plain = World.from(saved, { simd: false });
    const threaded = await World.createFrom(saved.buffer, { threads: 2 });
    expect([plain.engine.simd, threaded.engine.threads]).toEqual([false, 2]);
    for (const world of [plain, threaded]) expect(play(world, new Random(2), 25)).toEqual(future);
    threaded.dispose();
  });

  it('keeps its arrays, and answers queries from the restored state', () => {
    const world = new World({ capacity: 3 });
    const { bodies } = world;
    const { x } = bodies;
    const id = world.add({ x: 5, y: 0, radius: 1 });
    const bytes = world.snapshot();
    world.setPosition(id, 50, 0);
    const later = world.add({ x: 0, y: 9, radius: 1 });
    const near = () => Array.from({ length: 20 }, () => world.queryCircle(5, 0, 1, []));
    expect(near()).not.toContain(1);
    world.restore(bytes);
    expect([bodies.count, x[0], world.has(later), world.bodies.x === x]).toEqual([1, 5, false, true]);
    expect(near()).not.toContain(0);
  });

  it('has the same bytes as its source after the same edits, whatever that one held before', () => {
    const world = new World({ capacity: 9, friction: 0.5, sleep: true });
    const [a, b, c] = [0, 1, 2].map((k) =>
      world.add({ x: 9 * k, y: 0, radius: 1, liquid: k === 2, viscosity: 1 }),
    );
    world.link(a, b);
    world.remove(world.link(b, c));
    world.step();
    world.remove(c);
    const worlds = [world, World.from(world.snapshot())];
    for (const each of worlds) each.add({ x: 5, y: 5, radius: 1 });
    expect(same(...worlds.map((each) => each.snapshot()))).toBe(true);
  });

  it('takes back poses, motions and tiles without building unchanged pieces again', () => {
    const world = everyFeature();
    const bytes = world.snapshot();
    const { terrain } = world;
    const [mover, map] = ['polygon', 'tiles'].map(
      (shape) => terrain.find((piece) => piece.shape === shape).id,
    );
    world.setTerrainMotion(mover, { vx: -50, pivotX: 0, pivotY: 0 });
    world.setTile(map, 0, 0, false);
    run(world, 9);
    world.restore(bytes);
    expect([world.terrain === terrain, world.overlapsTerrain(825, 165, 1)]).toEqual([true, true]);
    const worlds = [world, World.from(bytes)];
    for (const each of worlds) run(each, 20);
    expect(same(...worlds.map((each) => each.snapshot()))).toBe(true);
  });

  it('differs in its snapshot where the hash sees no difference', () => {
    const [a, b] = [0, 1].map(() => {
      const world = new World({
        capacity: 2,
        width: 20,
        height: 40,
        gravity: { x: 0, y: 400 },
        restitution: 0,
      });
      for (const y of [35, 25]) world.add({ x: 10, y, radius: 5 });
      run(world, 120);
      return world;
    });
    expect(same(a.snapshot(), b.snapshot())).toBe(true);
    b.setPosition(b.bodies.id[0], b.bodies.x[0], b.bodies.y[0]);
    expect([a.hash() === b.hash(), same(a.snapshot(), b.snapshot())]).toEqual([true, false]);
  });
});

describe('a snapshot', () => {
  it('takes under 200 bytes a body in a pile, whatever the capacity', async () => {
    const { world } = await createScene('pile', { count: 3000, waves: true });
    run(world, 200);
    expect(world.snapshot().length / world.count).toBeLessThan(200);
  });

  it("reuses an earlier one's memory, and nothing beyond an array of the caller's", () => {
    const world = new World({ capacity: 900, width: 99, height: 99 });
    scatter(world, 500, () => ({ radius: 1 }));
    let bytes = world.snapshot();
    const buffers = new Set();
    for (let round = 0; round < 50; round++) {
      if (round % 3 === 0) world.remove(world.bodies.id[0]);
      else world.add({ x: 1, y: 1, radius: 1 });
      bytes = world.snapshot(bytes);
      buffers.add(bytes.buffer);
      expect(same(bytes, world.snapshot())).toBe(true);
    }
    expect(buffers.size).toBeLessThanOrEqual(2);

    const theirs = new Uint8Array(1_000_000).fill(7);
    expect(world.snapshot(theirs.subarray(0, 64)).buffer).not.toBe(theirs.buffer);
    expect(theirs.every((byte) => byte === 7)).toBe(true);
    expect(same(world.snapshot(theirs), bytes)).toBe(true);
  });

  it('opens from any place in a larger buffer', () => {
    const shifted = Buffer.concat([Buffer.of(0), saved]).subarray(1);
    expect(same(World.from(shifted).snapshot(), saved)).toBe(true);
  });

  it("leaves out a piece's fields of the caller's own", () => {
    const world = new World({ capacity: 1 });
    const piece = { shape: 'circle', x: 1, y: 2, radius: 3 };
    const id = world.addTerrain({ ...piece, owner: world, big: 1n });
    expect(World.from(world.snapshot()).terrain).toEqual([{ ...piece, id }]);
  });

  it('grows by what the manual says for each feature', () => {
    const bytesEach = (options, body = {}, isLinked = false) => {
      const world = new World({
        capacity: 2000,
        restitution: 0,
        gravity: { x: 0, y: 1 },
        width: 2e4,
        height: 2,
        ...options,
      });
      const ids = Array.from({ length: 2000 }, (_, k) =>
        world.add({ x: 5 + 9 * k, y: 1, radius: 1, ...body }),
      );
      if (isLinked) for (const [k, id] of ids.entries()) world.link(id, ids.at(k - 1));
      world.step();
      return world.snapshot().length / 2000;
    };
    const sizes = [
      bytesEach({ friction: 1 }),
      bytesEach({ sleep: true }),
      bytesEach({}, { liquid: true }),
      bytesEach({}, {}, true),
    ];
    expect(sizes.map((size) => Math.round(size - bytesEach({})))).toEqual([88, 52, 24, 104]);
  });
});

/** These files stand for those that people have saved, so none is ever written again. A new version gets a new one. */
describe('a stored snapshot', () => {
  const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
  const full = read('snapshot-3.bin');

  it.each(['snapshot-2', 'snapshot-2-full', 'snapshot-3'])('opens whole: %s', (name) => {
    const description = describeWorld(World.from(read(`${name}.bin`)));
    const expected = JSON.parse(read(`${name}.json`).toString());
    // The later ones' descriptions leave out their many pegs.
    if (name !== 'snapshot-2')
      description.bodies = description.bodies.filter(({ data }) => data !== ROLE.peg);
    expect(description).toMatchObject(expected);
  });

  it("of today's version has something in every column that a world can save", () => {
    const [stored, fresh] = [full, everyFeature().snapshot()].map(decode);
    const used = ({ columns }) =>
      new Set([...columns.keys()].filter((name) => columns.get(name).some(Boolean)));
    expect([stored.version, used(stored)]).toEqual([fresh.version, new Set(fresh.columns.keys())]);
    expect(used(fresh)).toEqual(used(stored));
  });

  it("of today's version is saved again with nothing lost", () => {
    expect(decode(World.from(full).snapshot())).toEqual(decode(full));
  });

  it('of version 2 keeps the state that no call reads', () => {
    const bytes = read('snapshot-2-full.bin');
    const [before, after] = [bytes, World.from(bytes).snapshot()].map((each) => decode(each).columns);
    const moved = {
      surface: 'rotation.material',
      rest: 'sleep.rest',
      viscosity: 'liquid.viscosity',
      memory: 'liquid.memory',
    };
    for (const [old, name] of Object.entries(moved))
      expect(after.get(name)).toEqual(before.get(`bodies.${old}`));
    const kept = [...before.keys()].filter(
      (name) => /^(links|events|tiles)\./.test(name) && name !== 'links.impulse',
    );
    for (const name of kept) expect(after.get(name)).toEqual(before.get(name));
  });

  it('of version 2 gives out no id that its world had used', () => {
    const bytes = read('snapshot-2-full.bin');
    const world = World.from(bytes);
    const used = [
      ...decode(bytes).columns.get('ids.current'),
      ...world.links.id,
      ...world.terrain.map(({ id }) => id),
    ];
    const bodies = rows(world.bodies, 'id').map(({ id }) => id);
    while (world.count < world.capacity)
      expect(world.add({ x: 0, y: 0, radius: 1 })).toBeGreaterThan(Math.max(...used));
    expect(bodies.map((id) => world.indexOf(id))).toEqual([...bodies.keys()]);
  });

  it('of version 2 still bears its loads: a rough heap on a slope, half asleep, and a weight on a chain', () => {
    const [kept, forgotten] = [false, true].map((forgets) => {
      const world = World.from(read('snapshot-2-loaded.bin'));
      expect([world.count, world.stats.awake]).toEqual([109, 59]);
      for (const { id, x, y } of rows(world.bodies, 'id', 'x', 'y')) {
        if (forgets) world.setPosition(id, x, y);
        else if (world.isAsleep(id)) world.wake(id);
      }
      // The chain draws up what it had stretched by, so it is judged apart from the heap.
      const chain = new Set(world.links.body.slice(0, 2 * world.links.count));
      const before = rows(world.bodies, 'x', 'y');
      run(world, 5);
      const moves = rows(world.bodies, 'x', 'y').map(({ x, y }, k) => [x - before[k].x, y - before[k].y]);
      for (const k of chain) expect(moves[k][1]).toBeLessThanOrEqual(0);
      return Math.max(...moves.map((move, k) => (chain.has(k) ? 0 : Math.hypot(...move))));
    });
    expect(kept).toBeLessThan(forgotten / 3);
  });

  it.each([
    ['snapshot-2-full', true],
    ['snapshot-3', true],
    ['snapshot-3', false],
  ])('with every feature goes on as it was going: %s, with simd %s', (name, simd) => {
    const world = World.from(read(`${name}.bin`), { simd });
    const idsOf = (role) =>
      rows(world.bodies, 'id', 'data').flatMap(({ id, data }) => (data === role ? id : []));
    const [[sleeper], [bob], [piercer], [pierced]] = [ROLE.sleeper, ROLE.bob, ROLE.piercer, ROLE.pierced].map(
      idsOf,
    );
    const pegs = idsOf(ROLE.peg);
    const { x, y } = world.get(pegs[50]);
    const perched = world.add({ x, y: y - 5, radius: 4 });
    const [slept, { pose }] = [world.get(sleeper), world.terrain.find(({ shape }) => shape === 'polygon')];
    const { angle } = pose;
    const targets = [];
    for (let step = 0; step < 30; step++) {
      world.step();
      targets.push(...rows(world.hits, 'target').map(({ target }) => target));
    }

    expect([world.isAsleep(sleeper), world.get(sleeper)]).toEqual([true, slept]);
    expect([pegs.length, world.get(perched).y]).toEqual([
      name === 'snapshot-3' ? PEGS : 110,
      expect.closeTo(y - 5, 1),
    ]);
    expect(pose.angle - angle).toBeCloseTo(0.5, 6);
    // The projectile was saved inside a body that it had hit, and doesn't hit that again.
    expect(targets).not.toContain(pierced);
    expect(world.get(piercer).x).toBeGreaterThan(world.get(pierced).x + 20);
    expect(Math.hypot(world.get(bob).x - 300, world.get(bob).y - 20)).toBeLessThan(30.1);
    expect(idsOf(ROLE.drop).map((id) => world.isLiquid(id) && Math.abs(world.get(id).x - 708) < 10)).toEqual(
      Array(4).fill(true),
    );
  });
});

/** A copy of `saved` with its header changed, and a right checksum, as docs/snapshots.md lays it out. */
function forge(change) {
  const length = new DataView(saved.buffer).getUint32(16, true);
  const header = JSON.parse(Buffer.from(saved.subarray(20, 20 + length)).toString());
  change(header);
  const text = Buffer.from(JSON.stringify(header));
  const padding = Buffer.alloc(-(20 + text.length) & 15);
  const bytes = Buffer.concat([
    saved.subarray(0, 20),
    text,
    padding,
    saved.subarray((20 + length + 15) & ~15),
  ]);
  bytes.writeUint32LE(bytes.length, 8);
  bytes.writeUint32LE(text.length, 16);
  bytes.writeUint32LE(h32Raw(bytes.subarray(16)), 12);
  return bytes;
}

function withWord(at, value) {
  const bytes = Buffer.from(saved);
  bytes.writeUint32LE(value, at);
  return bytes;
}

describe('a bad snapshot', () => {
  const column = (header, name) => header.columns.find(([each]) => each === name);

  it('is forged rightly by these tests', () => {
    expect(
      same(
        forge(() => {}),
        saved,
      ),
    ).toBe(true);
  });

  it.each([
    ['cut short', saved.subarray(0, saved.length - 1)],
    ['cut short', saved.subarray(0, 11)],
    ['cut short', new Uint8Array(0)],
    ['cut short: it claims 4294967280 bytes', withWord(8, 0xffff_fff0)],
    ['damaged: it claims', Buffer.concat([saved, Buffer.alloc(16)])],
    ["aren't a Shellstorm snapshot", Buffer.from('{ "bodies": [], "name": "a scene" }')],
    ['version 99, and this release opens up to version', withWord(4, 99)],
    ['no release wrote version 1', withWord(4, 1)],
    ['capacity must be', forge((header) => Object.assign(header.config, { capacity: 1e12 }))],
    ['World.from', forge((header) => Object.assign(header.config, { capacity: 6000 }))],
    [
      'bodies.x claims 1000000000000 values',
      forge((header) => column(header, 'bodies.x').splice(2, 1, 1e12)),
    ],
    ['no column bodies.solid', forge((header) => column(header, 'bodies.solid').splice(0, 1, 'other'))],
    [
      'no column bodies.solid',
      forge((header) => column(header, 'bodies.solid').splice(1, 1, 'Float32Array')),
    ],
    ["header can't be read", forge((header) => Object.assign(header, { columns: 5 }))],
  ])('is refused as %s, and the world is unchanged', (cause, bytes) => {
    const world = World.from(end);
    expect(() => world.restore(bytes)).toThrow(cause);
    expect(same(world.snapshot(), end)).toBe(true);
  });

  it('is refused whichever byte is changed', () => {
    const world = new World({ capacity: 2, width: 9, height: 9 });
    world.add({ x: 1, y: 1, radius: 1 });
    const bytes = world.snapshot();
    for (let at = 0; at < bytes.length; at++) {
      expect(() => world.restore(bytes.with(at, bytes[at] ^ (1 << (at % 8))))).toThrow(/snapshot/);
    }
  });
});

it('Random goes on from a saved state', () => {
  const [random, other] = [new Random(5), new Random(6)];
  random.next();
  other.restore(JSON.parse(JSON.stringify(random.snapshot())));
  expect([other.next(), other.int(1e9)]).toEqual([random.next(), random.int(1e9)]);
  expect(() => other.restore(0.5)).toThrow('state must be');
});
