import { expect, test } from 'vitest';
import { matrix } from '../matrix.ts';
import { DEFAULT_PATHS, PATHS, useRenderPage } from './render-page/open.ts';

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

test('a GPU gets attributes, the first provoking vertex, and buffers of few sizes', async () => {
  const result = await inPage(() => {
    // SwiftShader lacks this extension, so the test stands in for it.
    const conventions = [];
    const provoking = {
      FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
      provokingVertexWEBGL: (it) => conventions.push(it),
    };
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === 'WEBGL_provoking_vertex' ? provoking : getExtension.call(this, name);
    };
    const renderer = rendererOn('gpu');
    const gl = renderer.canvas.getContext('webgl2');
    const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0 }] });
    const arrays = bodies([], 4000);
    const sizes = new Set();
    for (let count = 1; count < 4000; count += 97) {
      layer.draw({ ...arrays, count });
      sizes.add(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE));
    }
    return { ...renderer.stats, conventions, sizes: [...sizes] };
  });
  expect(result).toMatchObject({
    software: false,
    feed: 'attributes',
    conventions: [0x8e4d],
    sizes: [4096, 8192, 16_384],
  });
});

test('on a GPU nothing is linked in play, whatever a layer is given, even after a lost context', async () => {
  const links = await inPage(async () => {
    const renderer = rendererOn('gpu');
    const glsl = 'vec4 paint(Sprite s) { return vec4(fill(length(s.p) - 1.0)); }';
    const styles = [
      { shape: 'star', color: 0, glow: 1 },
      { shape: { name: 'own', glsl }, color: 0, outline: 0 },
      { text: 'a' },
    ];
    const water = { shape: 'liquid', color: 0 };
    const ropes = renderer.createLinkLayer({ styles: [{ color: 0 }] });
    const layers = [styles.slice(0, 2), styles, [water, ...styles]].map((styles) =>
      renderer.createLayer({ styles }),
    );
    renderer.shapes.prepare(styles);
    const gl = renderer.canvas.getContext('webgl2');
    const linkProgram = gl.linkProgram.bind(gl);
    let links = 0;
    gl.linkProgram = (program) => {
      links++;
      linkProgram(program);
    };
    const play = () => {
      links = 0;
      frame(renderer, (shapes) => {
        for (const [k, radius] of [1, 20, 1, 20].entries()) {
          const { x, look, ...rest } = bodies([[9, 9, radius]]);
          const more = {
            look,
            color: look,
            previousX: x,
            previousY: x,
            vx: x,
            vy: x,
            turning: true,
            angle: x,
            previousAngle: x,
          };
          for (const layer of layers) {
            layer.colorBySpeed = k;
            layer.draw({ x, ...rest, ...(k > 1 && more) }, 0.5);
          }
          const ends = new Float32Array(4);
          ropes.draw({ count: 1, ends, ...(k > 1 && { previousEnds: ends, strain: x, look }) }, 0.5);
          shapes.sprite(styles[k % 3], 50, 50, 9);
          if (k === 3) shapes.pie(50, 50, 9, 0, 1, 0);
          if (k === 2) shapes.disc(50, 50, 9, 0, { outline: 0 });
          if (k === 1) shapes.text('a', 50, 50, 9, 0);
        }
      });
      return links;
    };
    const before = play();
    await whileLost(renderer.canvas, () => {});
    return [before, play()];
  });
  expect(links).toEqual([0, 0]);
});

test.each(PATHS)('the picture returns after two lost contexts (%s)', async (path) => {
  const distances = await inPage(async (path) => {
    const renderer = rendererOn(path);
    const draw = sampler(renderer, 50, 12);
    const first = frame(renderer, draw);
    const drawBlind = () => {
      renderer.begin(0);
      draw(renderer.shapes);
      sampler(renderer, 5, 2)(renderer.shapes);
      renderer.end();
    };
    const distances = [];
    for (let round = 0; round < 2; round++) {
      await whileLost(renderer.canvas, drawBlind);
      distances.push(frame(renderer, draw).distanceTo(first));
    }
    return distances;
  }, path);
  expect(distances).toEqual([0, 0]);
});

test.each(DEFAULT_PATHS)('the page shows through a transparent canvas, with no fringe (%s)', async (path) => {
  const result = await inPage((path) => {
    const white = { shape: 'star', color: 0xffffff, accent: 0xffffff };
    const image = paintImage(16, 16, (x, y) => (x > y ? [255, 255, 255] : [0, 0, 0, 0]));
    const onPage = (transparent, background, page) => {
      const renderer = rendererOn(path, { transparent });
      const layer = renderer.createLayer({ styles: [white, { image }, { text: 'S' }] });
      frame(
        renderer,
        (shapes) => {
          layer.draw(bodies([0, 1, 2].map((look) => [40.3 + look * 60, 50.6, 23, look])));
          shapes.disc(100.2, 150.7, 30, 0xffffff);
        },
        background,
      );
      const pen = new OffscreenCanvas(200, 200).getContext('2d');
      pen.fillStyle = page;
      pen.fillRect(0, 0, 200, 200);
      pen.drawImage(renderer.canvas, 0, 0);
      return pen.getImageData(0, 0, 200, 200).data;
    };
    return {
      darkest: onPage(true, '#0000', 'white').reduce((a, b) => Math.min(a, b)),
      veiled: onPage(true, '#ff000033', 'blue').slice(0, 3).join(),
      opaque: onPage(false, '#0000', 'white').slice(0, 3).join(),
    };
  }, path);
  expect(result).toEqual({ darkest: 255, veiled: '51,0,204', opaque: '0,0,0' });
});

test('a renderer and a loop run in a worker, at the size that they are given', async () => {
  const report = await inPage(async () => {
    const canvas = addCanvas().transferControlToOffscreen();
    const image = await createImageBitmap(paintImage(4, 4, () => [255, 0, 0]));
    const worker = startWorker();
    worker.postMessage({ canvas, image }, [canvas, image]);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve(message);
    });
  });
  expect(report).toEqual({
    sizes: [
      [300, 150],
      [400, 200],
    ],
    pixels: ['255,0,0,255', '255,0,0,255', '0,0,255,255', '0,255,0,255', '255,255,0,255'],
    point: { x: expect.closeTo(5), y: expect.closeTo(2) },
  });
});

test('a given size is capped, kept while hidden, and checked', async () => {
  const result = await inPage(() => {
    const renderer = new Renderer(new OffscreenCanvas(10, 10), { maxPixels: 5000 });
    const sizeAfter = (...size) => {
      renderer.resize(...size);
      renderer.begin(0);
      return `${renderer.canvas.width}x${renderer.canvas.height}`;
    };
    return [
      sizeAfter(30, 20),
      sizeAfter(400, 200, 3),
      sizeAfter(0, 0),
      messageOf(() => renderer.resize(10)),
      messageOf(() => new Renderer(null)),
    ];
  });
  const refusals = [/^resize .* got 10, undefined/, /needs a canvas.* got null/];
  expect(result).toEqual(['30x20', '100x50', '100x50', ...refusals.map((it) => expect.stringMatching(it))]);
});

test('many renderers on one canvas, and many layers on one renderer, leave nothing behind', async () => {
  const result = await inPage(
    ([feeds, renderers, layers]) => {
      const canvas = addCanvas();
      const gl = canvas.getContext('webgl2');
      const live = new Set();
      for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Program', 'Shader', 'VertexArray', 'Query']) {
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
      const water = { shape: 'liquid', color: 0 };
      const areas = new Set();
      for (let round = 0; round < renderers; round++) {
        const renderer = new Renderer(canvas, { feed: feeds[round % 2] });
        const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0xff0000 }] });
        areas.add(Math.round(frame(renderer, () => layer.draw(bodies([[99, 99, 20]]))).area / 100));
        renderer.createLayer({ styles: [{ text: 'a' }] });
        if (round < 2) renderer.createLayer({ styles: [water] }).draw(bodies([[9, 9, 2]]));
        messageOf(() => renderer.registerShape({ name: 'bad', glsl: 'nonsense' }));
        renderer.dispose();
      }
      const left = live.size;
      // A listener that was left over would ask for the context back.
      const listening = !canvas.dispatchEvent(new Event('webglcontextlost', { cancelable: true }));
      const renderer = new Renderer(canvas);
      const sizes = new Set();
      for (let round = 0; round < layers; round++) {
        frame(renderer, sampler(renderer, 20, 10));
        const pictured = renderer.createLayer({ styles: [{ text: 'a' }] });
        pictured.setStyles([{ text: 'b' }, water]);
        pictured.draw(bodies([[9, 9, 2, 1]]));
        pictured.dispose();
        const crateStyles = [{ image: paintImage(1, 1, () => [9, 9, 9]) }];
        const crates = renderer.createRigidLayer({ styles: crateStyles });
        crates.setStyles(crateStyles);
        crates.draw(rigids([[9, 9, 0, 0, { box: [0, 0, 2, 2] }]]));
        crates.dispose();
        sizes.add(live.size);
      }
      return { areas: [...areas], left, listening, sizes: sizes.size };
    },
    [FEEDS, ...matrix([6, 4], [50, 20])],
  );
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

test('a lower resolution draws the same picture with fewer pixels, and pointers map as before', async () => {
  const { seen, refusals } = await inPage(() => {
    const renderer = rendererOn('batched');
    const seen = [1, 0.5].map((resolution) => {
      renderer.resolution = resolution;
      const { centreX, area } = frame(renderer, (shapes) => shapes.disc(120, 60, 30, 0xff0000));
      const { left, top } = renderer.canvas.getBoundingClientRect();
      const { x, y } = renderer.camera.toWorld(left + 120, top + 60);
      const radius = Math.sqrt(area / Math.PI);
      return [renderer.stats.resolution, ...[renderer.canvas.width, centreX, radius, x, y].map(Math.round)];
    });
    const refusals = [0, 2, Number.NaN, '1'].map((bad) => messageOf(() => (renderer.resolution = bad)));
    return { seen, refusals };
  });
  expect(seen).toEqual([
    [1, 200, 120, 30, 120, 60],
    [0.5, 100, 60, 15, 120, 60],
  ]);
  expect(refusals).toEqual(Array(4).fill(expect.stringMatching(/^resolution must be a number above 0/)));
});
