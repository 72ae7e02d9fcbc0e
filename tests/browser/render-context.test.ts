import { expect, test } from 'vitest';
import { useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();
const FEEDS = ['attributes', 'batched'];

test('a software rasteriser is named, and gets the batched feed', async () => {
  const stats = await inPage(() => new Renderer(addCanvas()).stats);
  expect(stats).toMatchObject({
    name: expect.stringMatching(/SwiftShader/),
    software: true,
    feed: 'batched',
  });
});

test.each(FEEDS)('the picture returns after two lost contexts (%s)', async (feed) => {
  const distances = await inPage(async (feed) => {
    const canvas = addCanvas();
    const renderer = new Renderer(canvas, { feed });
    const draw = sampler(renderer, 50, 12);
    const first = frame(renderer, draw);
    const switcher = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    // The timeout lets the event finish, since only then may the context be restored.
    const next = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
    const drawBlind = () => {
      renderer.begin(0);
      draw(renderer.shapes);
      sampler(renderer, 5, 2)(renderer.shapes);
      renderer.end();
    };
    const distances = [];
    for (let round = 0; round < 2; round++) {
      switcher.loseContext();
      drawBlind();
      await next('webglcontextlost');
      drawBlind();
      switcher.restoreContext();
      await next('webglcontextrestored');
      distances.push(frame(renderer, draw).distanceTo(first));
    }
    return distances;
  }, feed);
  expect(distances).toEqual([0, 0]);
});

test('50 renderers on one canvas, and many layers on one renderer, leave nothing behind', async () => {
  const result = await inPage((feeds) => {
    const canvas = addCanvas();
    const gl = canvas.getContext('webgl2');
    const live = new Set();
    for (const kind of ['Buffer', 'Texture', 'Program', 'Shader', 'VertexArray', 'Query']) {
      const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
      gl[`create${kind}`] = (...args) => {
        const object = create(...args);
        live.add(object);
        return object;
      };
      gl[`delete${kind}`] = (object) => {
        live.delete(object);
        remove(object);
      };
    }
    const areas = new Set();
    for (let round = 0; round < 50; round++) {
      const renderer = new Renderer(canvas, { feed: feeds[round % 2] });
      const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0xff0000 }] });
      areas.add(Math.round(frame(renderer, () => layer.draw(bodies([[99, 99, 20]]))).area / 100));
      messageOf(() => renderer.registerShape({ name: 'bad', glsl: 'nonsense' }));
      renderer.dispose();
    }
    const left = live.size;
    // A listener that was left over would ask for the context back.
    const listening = !canvas.dispatchEvent(new Event('webglcontextlost', { cancelable: true }));
    const renderer = new Renderer(canvas);
    const sizes = new Set();
    for (let round = 0; round < 20; round++) {
      frame(renderer, sampler(renderer, 20, 10));
      sizes.add(live.size);
    }
    return { areas: [...areas], left, listening, sizes: sizes.size };
  }, FEEDS);
  expect(result).toEqual({ areas: [12], left: 0, listening: false, sizes: 1 });
});

test('a hidden, unstyled or 8K canvas has a stable, capped size', async () => {
  const sizes = await inPage(
    () =>
      ['display: none', '', 'width: 7680px; height: 4320px', 'width: 100px; height: 50px'].map((css) => {
        const renderer = new Renderer(addCanvas(css));
        const seen = new Set();
        for (let i = 0; i < 3; i++) {
          renderer.begin(0);
          renderer.end();
          seen.add(`${renderer.canvas.width}x${renderer.canvas.height}`);
        }
        return [...seen].join();
      }),
    undefined,
    { deviceScaleFactor: 2 },
  );
  expect(sizes).toEqual(['300x150', '600x300', '3840x2160', '200x100']);
});

test.each([1, 1.25, 3])(
  'at pixel ratio %s, a point maps to what is drawn there',
  async (deviceScaleFactor) => {
    const result = await inPage(
      () => {
        const canvas = addCanvas('width: 100px; height: 100px; margin: 20px 40px');
        const renderer = new Renderer(canvas);
        renderer.camera.fit(0, 0, 640, 360);
        canvas.style.width = '400px';
        canvas.style.height = '180px';
        const { centreX } = frame(renderer, (shapes) => shapes.disc(100, 200, 30, 0xff0000));
        const clientX = 40 + centreX / devicePixelRatio;
        return { width: canvas.width, clientX, ...renderer.camera.toWorld(clientX, 120) };
      },
      undefined,
      { deviceScaleFactor },
    );
    const near = (value) => expect.closeTo(value, 0);
    expect(result).toEqual({
      width: 400 * deviceScaleFactor,
      clientX: near(130),
      x: near(100),
      y: near(200),
    });
  },
);

test('no WebGL2, and a shader that fails, give the cause', async () => {
  const result = await inPage(() => {
    const taken = addCanvas();
    taken.getContext('2d');
    const broken = addCanvas();
    const gl = broken.getContext('webgl2');
    const shaderSource = gl.shaderSource.bind(gl);
    gl.shaderSource = (shader, source) => shaderSource(shader, `${source}\nfloat a = missing;`);
    const renderer = new Renderer(addCanvas());
    const glsl = 'vec4 paint(Sprite s) {\n  return typo;\n}';
    const messages = [
      () => new Renderer(taken),
      () => new Renderer(broken),
      () => renderer.registerShape({ name: 'crab', glsl }),
    ].map(messageOf);
    const shape = { name: 'crab', glsl: glsl.replace('typo', 'vec4(1.0)') };
    const mended = frame(renderer, (shapes) => shapes.sprite({ shape, color: 0 }, 100, 100, 20));
    return [...messages, mended.at(100, 100)];
  });
  expect(result).toEqual([
    expect.stringMatching(/^WebGL2 is not available: .*context/),
    expect.stringMatching(/^A shader failed to compile: .*'missing'/),
    expect.stringMatching(/^Shape "crab": .*0:2: 'typo'/),
    [255, 255, 255],
  ]);
});

test('GPU time is a number with the timer extension, and undefined without it', async () => {
  const [timed, untimed] = await inPage(async () => {
    const bare = addCanvas();
    const gl = bare.getContext('webgl2');
    const getExtension = gl.getExtension.bind(gl);
    gl.getExtension = (name) => (name.includes('timer') ? null : getExtension(name));
    const renderers = [new Renderer(addCanvas()), new Renderer(bare)];
    while (renderers[0].stats.gpuMs === undefined) {
      for (const renderer of renderers) frame(renderer, (shapes) => shapes.disc(50, 50, 40, 0xff0000));
      await new Promise(requestAnimationFrame);
    }
    return renderers.map(({ stats }) => stats.gpuMs);
  });
  expect(timed).toBeGreaterThan(0);
  expect(untimed).toBeUndefined();
});
