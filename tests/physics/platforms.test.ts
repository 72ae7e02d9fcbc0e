import binaryen from 'assemblyscript/binaryen';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { World } from '../../src/index.ts';
import { run, scatter } from './helpers.ts';

afterEach(() => vi.unstubAllGlobals());

async function hashOfCrowd(threads, check = () => {}) {
  const world = await World.create({ capacity: 5000, width: 700, height: 700, threads });
  scatter(world, 5000, (random) => ({ radius: 3, vx: random.range(-90, 90) }));
  run(world, 10);
  check(world.engine);
  world.dispose();
  return world.hash();
}

/** WebAssembly as it is, but for the classes given. */
const changeWebAssembly = (classes) =>
  vi.stubGlobal('WebAssembly', Object.assign(Object.create(WebAssembly), classes));

function refuseMemory(isRefused) {
  class Memory extends WebAssembly.Memory {
    constructor(descriptor) {
      if (isRefused(descriptor)) throw new RangeError('Out of memory');
      super(descriptor);
    }
  }
  changeWebAssembly({ Memory });
}

// It comes first, as a kernel is compiled only once.
it('uses no instruction that Safari before 17.2 gets wrong', async () => {
  const texts = [];
  class Module extends WebAssembly.Module {
    constructor(bytes) {
      super(bytes);
      texts.push(binaryen.readBinary(bytes).emitText());
    }
  }
  changeWebAssembly({ Module });
  await hashOfCrowd(2);
  expect(texts.length).toBeGreaterThan(0);
  for (const text of texts)
    expect([text.includes('f32x4.mul'), text.includes('any_true')]).toEqual([true, false]);
});

describe('a world gives the usual result, and says what it lacks', () => {
  it.each([
    [
      'where there is no SharedArrayBuffer',
      () => vi.stubGlobal('SharedArrayBuffer', undefined),
      { simd: true, threads: 1, note: 'This browser has no shared memory, so it runs on one thread.' },
    ],
    [
      'where shared memory is refused',
      () => refuseMemory(({ shared }) => shared),
      { simd: true, threads: 1, note: 'Shared memory was refused, so it runs on one thread: Out of memory.' },
    ],
    [
      'where WebAssembly has no memory left',
      () => refuseMemory(() => true),
      { simd: false, threads: 2, note: expect.stringMatching(/^No WebAssembly memory is left/) },
    ],
  ])('%s', async (_, restrict, expected) => {
    const usual = await hashOfCrowd(1);
    restrict();
    expect(await hashOfCrowd(2, (engine) => expect(engine).toEqual(expected))).toBe(usual);
  });
});
