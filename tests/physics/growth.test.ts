import { afterEach, describe, expect, it, vi } from 'vitest';
import { MAX_BODIES, MAX_FULL_CAPACITY, Random, World } from '../../src/index.ts';
import { bytesFor } from '../../src/physics/core/columns.ts';
import { MAX_THREADS } from '../../src/physics/core/limits.ts';
import { worldTables } from '../../src/physics/tables.ts';
import { matrix } from '../matrix.ts';
import { everyFeature } from './every-feature.ts';
import { describeWorld, run } from './helpers.ts';
import { shareEveryStep } from './sharing.ts';

afterEach(() => vi.unstubAllGlobals());

const same = (a, b) => Buffer.compare(a, b) === 0;

/** Adds bodies on a lattice until there are so many. */
function fill(world, count, body = {}) {
  while (world.count < count)
    world.add({ x: 3 * (world.count % 1000), y: -3 * Math.floor(world.count / 1000), radius: 1, ...body });
}

describe('a world without a capacity', () => {
  shareEveryStep();

  it.each([
    [matrix(40_000, 300_000), true],
    [matrix(9000, 70_000), false],
  ])(
    'takes %d bodies on two threads with simd %s, and has the states and ids of one that had room',
    async (count, simd) => {
      const options = { width: 2200, height: 2200, gravity: { x: 0, y: 50 }, restitution: 0.3 };
      const worlds = [
        await World.create({ ...options, threads: 2, simd }),
        new World({ ...options, capacity: count }),
      ];
      const logs = worlds.map((world) => {
        const random = new Random(1);
        const [ids, hashes] = [[], []];
        while (world.count < count) {
          for (let k = 0; k < count / 15 && world.count < count; k++)
            ids.push(
              world.add({ x: random.range(0, 2200), y: random.range(0, 2200), radius: 1, data: ids.length }),
            );
          world.remove(ids[random.int(ids.length)]);
          world.add({ x: 5, y: 5, radius: 1, data: -1 });
          world.step();
          hashes.push(world.hash());
        }
        const live = ids.map((id, k) => [world.indexOf(id), k]).filter(([index]) => index >= 0);
        expect(live.length).toBeGreaterThan(count - 20);
        expect(live.every(([index, k]) => world.bodies.data[index] === k)).toBe(true);
        return { hashes, ids: ids.join() };
      });
      expect(worlds[0].engine).toEqual({ simd, threads: 2, note: '' });
      expect(logs[0].hashes).toEqual(logs[1].hashes);
      expect(logs[0].ids === logs[1].ids).toBe(true);
      worlds[0].dispose();
    },
  );

  it('starts small, doubles, and keeps world.bodies as one object', () => {
    const world = new World();
    const { bodies } = world;
    expect(world.stats.bytes).toBeLessThan(2 ** 20);
    const capacities = [1024, 1025, 2048, 2049].map((count) => {
      fill(world, count);
      return world.capacity;
    });
    expect(capacities).toEqual([1024, 2048, 2048, 4096]);
    expect([world.bodies === bodies, bodies.x.length, bodies.x[2048]]).toEqual([true, 4096, 3 * 48]);
  });

  it('keeps all that every feature has', () => {
    const bytes = everyFeature().snapshot();
    const worlds = [new World(), new World({ capacity: 3000 })];
    for (const world of worlds) {
      world.restore(bytes);
      world.nearest(0, 0);
      fill(world, 2500, { type: 'static', mask: 0 });
      run(world, 30);
    }
    const [grown, fixed] = worlds.map((world) => ({ ...describeWorld(world), options: undefined }));
    expect(grown).toEqual(fixed);
  });

  it('grows for links too', () => {
    const world = new World();
    fill(world, 100);
    const { id } = world.bodies;
    const links = Array.from({ length: 5000 }, (_, k) =>
      world.link(id[k % 50], id[50 + Math.floor(k / 100)]),
    );
    expect([world.capacity, world.links.count, world.getLink(links[4999]).b]).toEqual([2048, 5000, id[99]]);
  });

  it('stops at a million on the way up, and says so if links or liquid keep it there', () => {
    const world = new World();
    fill(world, 524_289);
    expect(world.capacity).toBe(MAX_FULL_CAPACITY);
    const plain = world.snapshot();
    world.add({ x: 0, y: 9, radius: 1, liquid: true });
    expect(() => fill(world, MAX_FULL_CAPACITY + 1)).toThrow(
      'with links or liquid has a capacity of at most 1000000',
    );
    expect([world.count, world.capacity]).toEqual([MAX_FULL_CAPACITY, MAX_FULL_CAPACITY]);
    world.restore(plain);
    fill(world, MAX_FULL_CAPACITY + 1);
    expect(world.capacity).toBe(MAX_BODIES);
  });

  it('throws and is unchanged where memory runs out, and goes on when there is some again', () => {
    const world = new World({ width: 3000, height: 9 });
    fill(world, 1024);
    const before = world.snapshot();
    const refuse = () => {
      throw new RangeError('Out of memory');
    };
    vi.stubGlobal('WebAssembly', Object.assign(Object.create(WebAssembly), { Memory: refuse }));
    vi.stubGlobal('ArrayBuffer', refuse);
    let message;
    try {
      world.add({ x: 0, y: 0, radius: 1, friction: 1 });
    } catch (error) {
      ({ message } = error);
    }
    vi.unstubAllGlobals();
    expect(message).toMatch(/^out of memory: room for 2048 bodies takes \d+ MiB/);
    expect([same(world.snapshot(), before), world.engine]).toEqual([
      true,
      { simd: true, threads: 1, note: '' },
    ]);
    fill(world, 1025);
    expect(world.capacity).toBe(2048);
  });

  it('goes on with one thread if shared memory is refused on the way up', async () => {
    const worlds = [
      await World.create({ threads: 2, width: 3000, height: 9 }),
      new World({ width: 3000, height: 9 }),
    ];
    class Memory extends WebAssembly.Memory {
      constructor(descriptor) {
        if (descriptor.shared) throw new RangeError('Out of memory');
        super(descriptor);
      }
    }
    vi.stubGlobal('WebAssembly', Object.assign(Object.create(WebAssembly), { Memory }));
    for (const world of worlds) {
      fill(world, 5000);
      run(world, 3);
    }
    expect(worlds[0].engine).toMatchObject({
      simd: true,
      threads: 1,
      note: expect.stringContaining('refused'),
    });
    expect(worlds[0].hash()).toBe(worlds[1].hash());
  });
});

describe('a snapshot of another capacity', () => {
  const source = (options) => {
    const world = new World(options);
    fill(world, 1500);
    return world;
  };

  it.each([
    [{ capacity: 2000 }, {}, 2048],
    [{ capacity: 2000 }, { capacity: 2000 }, 2000],
    [{ capacity: 2000 }, { capacity: 9000 }, 9000],
    [{ capacity: 900_000 }, {}, 2048],
    [{}, { capacity: 1500 }, 1500],
    [{}, {}, 2048],
  ])('from %o is restored in %o, which keeps its way', (from, to, capacity) => {
    const [world, original] = [new World(to), source(from)];
    world.restore(original.snapshot());
    expect([world.capacity, world.hash()]).toEqual([capacity, original.hash()]);
    const overfill = () => fill(world, capacity + 1);
    if (to.capacity) expect(overfill).toThrow('the world is full');
    else expect(overfill).not.toThrow();
  });

  it.each([
    [{ capacity: 2000 }, 1999, 2000],
    [{}, 1499, 1500],
  ])('from %o is refused by a world of %d, which is unchanged', (from, capacity, needed) => {
    const world = new World({ capacity });
    const before = world.snapshot();
    expect(() => world.restore(source(from).snapshot())).toThrow(
      `needs a capacity of ${needed}, and this world's is ${capacity}`,
    );
    expect(same(world.snapshot(), before)).toBe(true);
  });

  it('gives World.from its own way', () => {
    const [fixed, growing] = [{ capacity: 2000 }, {}].map((options) =>
      World.from(source(options).snapshot()),
    );
    fill(growing, 2049);
    expect(() => fill(fixed, 2001)).toThrow('the world is full');
  });
});

it.each([MAX_FULL_CAPACITY, MAX_BODIES])("a world of %d fits the kernel's signed addresses", (capacity) => {
  expect(bytesFor(worldTables(capacity), MAX_THREADS)).toBeLessThan(2 ** 31);
});

it('no id is given twice, however long a few bodies stay while others come and go', () => {
  const world = new World({ capacity: 8 });
  const stayers = [0, 1, 2].map((data) => world.add({ x: 0, y: 0, radius: 1, data }));
  const gone = Array.from({ length: 500 }, () => {
    const id = world.add({ x: 0, y: 0, radius: 1 });
    world.remove(id);
    return id;
  });
  world.add({ x: 0, y: 0, radius: 1 });
  expect(new Set([...stayers, ...gone]).size).toBe(503);
  expect(gone.filter((id) => world.has(id))).toEqual([]);
  expect(stayers.map((id) => world.bodies.data[world.indexOf(id)])).toEqual([0, 1, 2]);
});

it('each feature takes the memory that the manual says', () => {
  const capacity = 500_000;
  const bytesEach = (options, body = {}, isLinked = false) => {
    const world = new World({ capacity, restitution: 0, ...options });
    const ids = [0, 9].map((x) => world.add({ x, y: 0, radius: 1, ...body }));
    if (isLinked) world.link(...ids);
    return world.stats.bytes / capacity;
  };
  const plain = bytesEach();
  const more = [
    bytesEach({ friction: 1 }),
    bytesEach({ sleep: true }),
    bytesEach({}, { liquid: true }),
    bytesEach({}, { events: true }),
    bytesEach({}, {}, true),
  ];
  const tens = [plain, ...more.map((bytes) => bytes - plain)].map((bytes) => 10 * Math.round(bytes / 10));
  expect(tens).toEqual([540, 220, 120, 390, 40, 700]);
});
