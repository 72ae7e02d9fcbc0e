import { describe, expect, test } from 'vitest';
import { DEFAULT_PATHS, PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();

test('both feeds give the same pixels, for sprites and for dots', async () => {
  const results = await inPage(() =>
    [
      [60, 14],
      [700, 6],
      [9001, 0.9],
      [300, 4],
    ].map(([count, radius]) => {
      const [a, b] = ['attributes', 'batched'].map((path) => {
        const renderer = rendererOn(path);
        return frame(renderer, sampler(renderer, count, radius));
      });
      return { area: a.area, distance: a.distanceTo(b) };
    }),
  );
  for (const { area, distance } of results) {
    expect(area).toBeGreaterThan(5000);
    expect(distance).toBeLessThanOrEqual(2);
  }
});

describe.each(PATHS)('on the %s path', (path) => {
  test('uploads and draws only the live bodies, from shared memory too', async () => {
    const results = await inPage((path) => {
      const renderer = rendererOn(path);
      const uploads = countUploads(renderer);
      const column = (value) => new Float32Array(new SharedArrayBuffer(400_000)).map((_, i) => value(i));
      const x = column((i) => (i < 500 ? 50 : 150));
      const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0xff0000 }] });
      return [
        [0, 5],
        [500, 5],
        [500, 20],
      ].map(([count, radius]) => {
        uploads.values = 0;
        const image = frame(renderer, () => layer.draw({ count, x, y: x, radius: column(() => radius) }));
        return [uploads.values, renderer.stats.drawCalls, image.at(50, 50)[0], image.at(150, 150)[0]];
      });
    }, path);
    expect(results).toEqual([
      [0, 0, 0, 0],
      [1500, 1, 255, 0],
      [1500, 1, 255, 0],
    ]);
  });

  test('turns a body by its own angle, between steps, on top of its look and its style', async () => {
    const headings = await inPage((path) => {
      const renderer = rendererOn(path);
      const glsl =
        'vec4 paint(Sprite s) { return vec4(s.color, 1.0) * fill(length(s.p - vec2(0.8, 0.0)) - 0.1); }';
      const nose = { shape: { name: 'nose', glsl }, color: 0xff0000 };
      const styles = [nose, { ...nose, spin: 1 }, { ...nose, upright: true }, { shape: 'disc', color: 0 }];
      const layer = renderer.createLayer({ styles });
      const heading = (look, alpha, more = {}, dots = 0) => {
        const arrays = bodies([...Array(dots).fill([5, 5, 1, 3]), [100, 100, 80, look]]);
        const [angle, previousAngle] = [-3, -4].map((value) => arrays.x.map((x) => (x === 100 ? value : 0)));
        const all = { ...arrays, turning: true, angle, previousAngle, ...more };
        const { centreX, centreY } = frame(renderer, () => layer.draw(all, alpha, 0.5));
        return Math.atan2(centreY - 100, centreX - 100);
      };
      return [
        heading(0, 1),
        heading(0, 0.25),
        heading(0, 0.25, {}, 5000),
        heading(0, 0.25, { previousAngle: undefined }),
        heading(packLook(0, Math.PI / 2), 1),
        heading(1, 1),
        heading(packLook(2, Math.PI / 2), 0.25),
        heading(0, 1, { turning: false }),
        heading(0, 1, { turning: undefined }),
      ];
    }, path);
    const between = 2 * Math.PI - 3.75;
    const expected = [-3, between, between, -3, Math.PI / 2 - 3, -2.5, Math.PI / 2, 0, 0];
    expect(headings).toEqual(expected.map((angle) => expect.closeTo(angle, 2)));
  });

  test("a world's body turns evenly through the step in which it loses its whole turns", async () => {
    const { errors, angles } = await inPage((path) => {
      const renderer = rendererOn(path);
      const glsl = 'vec4 paint(Sprite s) { return vec4(fill(length(s.p - vec2(0.8, 0.0)) - 0.1)); }';
      const layer = renderer.createLayer({ styles: [{ shape: { name: 'nose', glsl }, color: 0 }] });
      const world = new World({ capacity: 1 });
      // Over half a turn a step, so that blending the short way round would be wrong too.
      const [start, stride] = [64 * 2 * Math.PI - 6, 4];
      world.add({ x: 100, y: 100, radius: 80, angle: start, spin: 60 * stride });
      const angles = [];
      const errors = [0, 1, 2, 3].map((step) => {
        world.step();
        angles.push(world.bodies.angle[0]);
        const { centreX, centreY } = frame(renderer, () => layer.draw(world.bodies, 0.25));
        const expected = start + (step + 0.25) * stride;
        return Math.hypot(centreX - 100 - 64 * Math.cos(expected), centreY - 100 - 64 * Math.sin(expected));
      });
      return { errors, angles };
    }, path);
    expect(angles[0]).toBeGreaterThan(390);
    expect(angles[3]).toBeLessThan(20);
    expect(Math.max(...errors)).toBeLessThan(0.2);
  });

  test('uploads angles only where they show', async () => {
    const columns = await inPage((path) => {
      const renderer = rendererOn(path);
      const uploads = countUploads(renderer);
      const star = { shape: 'star', color: 0 };
      return [
        [star, 20, true],
        [star, 20, false],
        [star, 2, true],
        [{ ...star, upright: true }, 20, true],
        [{ ...star, shape: 'disc' }, 20, true],
      ].map(([style, radius, turning]) => {
        const one = bodies([[9, 9, radius]]);
        const layer = renderer.createLayer({ styles: [style] });
        uploads.values = 0;
        frame(renderer, () => layer.draw({ ...one, turning, angle: one.x, previousAngle: one.y }, 0.5));
        return uploads.values;
      });
    }, path);
    expect(columns).toEqual([6, 4, 4, 4, 4]);
  });

  test('draws each of many bodies exactly once', async () => {
    const [least, most] = await inPage((path) => {
      const renderer = rendererOn(path, {}, addCanvas('width: 1100px; height: 1100px'));
      const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0x400000, additive: true }] });
      const rows = Array.from({ length: 16_999 }, (_, i) => [
        (i % 131) * 8 + 4,
        Math.floor(i / 131) * 8 + 4,
        3,
      ]);
      // One large disc, out of sight, keeps the batched feed to quads.
      const image = frame(renderer, () => layer.draw(bodies([[-99, 0, 50], ...rows, [-99, 0, 1]].reverse())));
      const reds = rows.map(([x, y]) => image.at(x, y)[0]);
      return [Math.min(...reds), Math.max(...reds)];
    }, path);
    expect([least, most]).toEqual([64, 64]);
  });

  test('draws mixed shapes in array order, in one call', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      const styles = [
        { shape: 'star', color: 0xff0000, accent: 0xff0000 },
        { shape: 'disc', color: 0x0000ff },
      ];
      const layer = renderer.createLayer({ styles });
      const top = (...looks) =>
        frame(renderer, () => layer.draw(bodies(looks.map((look) => [100, 100, 40, look])))).at(100, 100);
      return [top(0, 1), top(1, 0), renderer.stats.drawCalls];
    }, path);
    expect(result).toEqual([[0, 0, 255], [255, 0, 0], 1]);
  });

  test('white on white leaves no darker pixel, and the canvas stays opaque', async () => {
    const darkest = await inPage((path) => {
      const renderer = rendererOn(path);
      const white = { shape: 'disc', color: 0xffffff };
      const discs = renderer.createLayer({ styles: [white] });
      const mixed = renderer.createLayer({ styles: [white, { shape: 'star', color: 0 }] });
      const draw = (shapes) => {
        for (const radius of [0.3, 3.3, 30.3]) {
          discs.draw(bodies([[50.2, 50.7, radius]]));
          mixed.draw(bodies([[150.2, 50.7, radius]]));
          shapes.disc(50.2, 150.7, radius, 0xffffff);
          shapes.sprite(white, 150.2, 150.7, radius);
        }
      };
      return frame(renderer, draw, 0xffffff).data.reduce((a, b) => Math.min(a, b));
    }, path);
    expect(darkest).toBe(255);
  });

  test('a disc has its area and place: between steps, far away and over an edge', async () => {
    const [between, far, edge] = await inPage((path) => {
      const renderer = rendererOn(path);
      const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0xff0000 }] });
      const measure = (arrays, alpha) => {
        const { area, centreX } = frame(renderer, () => layer.draw(arrays, alpha));
        return { area, centreX };
      };
      const moving = bodies([[120, 100, 10]]);
      const results = [measure({ ...moving, previousX: Float32Array.of(21), previousY: moving.y }, 0.25)];
      renderer.camera.fit(1e6 - 0.503, 1e6 - 0.5, 1, 1);
      results.push(measure(bodies([[1e6, 1e6, 0.25]])));
      renderer.camera.fit(0, 0, 200, 200);
      return [...results, measure(bodies([[-5, 100, 10]]))];
    }, path);
    expect(between.area / (Math.PI * 100)).toBeCloseTo(1, 1);
    expect(between.centreX).toBeCloseTo(45.75, 1);
    expect(far.area / (Math.PI * 2500)).toBeCloseTo(1, 1);
    expect(far.centreX).toBeCloseTo(100.6, 1);
    expect(edge.area / (100 * (Math.PI / 3 - Math.sqrt(3) / 4))).toBeCloseTo(1, 1);
  });
});

test.each(DEFAULT_PATHS)(
  'the same body stays on top while two pass through each other in a world (%s)',
  async (path) => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      const layer = renderer.createLayer({
        styles: [0xff0000, 0x0000ff].map((color) => ({ shape: 'disc', color })),
      });
      const world = new World({ capacity: 10 });
      const red = world.add({ x: 85, y: 85, vx: 90, vy: 90, radius: 30, mask: 0, look: 0 });
      world.add({ x: 115, y: 115, vx: -90, vy: -90, radius: 30, mask: 0, look: 1 });
      const seen = new Set();
      for (let step = 0; step < 20; step++) {
        world.step();
        const image = frame(renderer, () => layer.draw(world.bodies, 0.5));
        seen.add(image.at(100, 100).join());
      }
      return { seen: [...seen], redX: Math.round(world.get(red).x) };
    }, path);
    expect(result).toEqual({ seen: ['0,0,255'], redX: 115 });
  },
);

test.each(DEFAULT_PATHS)('looks and styles hide, flash, fade, turn and colour bodies (%s)', async (path) => {
  const result = await inPage((path) => {
    const renderer = rendererOn(path);
    const nose = {
      name: 'nose',
      glsl: 'vec4 paint(Sprite s) { return vec4(s.color, 1.0) * fill(s.param - s.p.x); }',
    };
    const red = { shape: nose, color: 0xff0000 };
    const layer = renderer.createLayer({ styles: [red, { ...red, scale: 0 }, { ...red, spin: 1 }] });
    const show = (look, seconds = 0, more = {}) =>
      frame(renderer, () => layer.draw({ ...bodies([[100, 100, 50, look]]), ...more }, 1, seconds));
    const seen = {
      ahead: [show(0).at(120, 100)[0], show(0).at(80, 100)[0]],
      turned: [show(packLook(0, Math.PI / 2)).at(80, 120)[0], show(packLook(0, Math.PI / 2)).at(120, 80)[0]],
      param: [show(packLook(0, 0, 0.5)).at(130, 100)[0], show(packLook(0, 0, 0.5)).at(120, 100)[0]],
      spun: show(2, Math.PI).at(80, 100)[0],
      hidden: [show(1).area, show(99).area],
      flashed: show(packLook(0, 0, 0, 1)).at(120, 100),
      faded: show(packLook(0, 0, 0, 0, 0.8)).at(120, 100),
    };
    layer.setStyles([{ shape: 'disc', color: 0x00ff00 }]);
    seen.restyled = show(0).at(80, 100);
    layer.colorBySpeed = 50;
    const moving = (vx, vy) => show(0, 0, { vx: Float32Array.of(vx), vy: Float32Array.of(vy) }).at(100, 100);
    seen.strongest = [moving(0, 0), moving(30, -40)].map((rgb) => 'rgb'[rgb.indexOf(Math.max(...rgb))]);
    return seen;
  }, path);
  expect(result).toEqual({
    ahead: [255, 0],
    turned: [255, 0],
    param: [255, 0],
    spun: 255,
    hidden: [0, 0],
    flashed: [255, 255, 255],
    faded: [51, 0, 0],
    restyled: [0, 255, 0],
    strongest: ['b', 'r'],
  });
});

test.each(DEFAULT_PATHS)(
  'a large body keeps its detail in a crowd of dots, and crowds take few draws (%s)',
  async (path) => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      const layer = renderer.createLayer({ styles: [{ shape: 'star', color: 0xff0000 }] });
      const star = [100, 100, 60];
      const alone = frame(renderer, () => layer.draw(bodies([star])));
      const dots = Array.from({ length: 2500 }, () => [5, 5, 2]);
      const crowded = frame(renderer, () => layer.draw(bodies([...dots, star, ...dots])));
      const draws = [renderer.stats.drawCalls];
      for (const radius of [2, 8]) {
        frame(renderer, sampler(renderer, 5000, radius));
        draws.push(renderer.stats.drawCalls);
      }
      return { extra: crowded.area - alone.area, draws };
    }, path);
    expect(result.extra).toBeGreaterThan(10);
    expect(result.extra).toBeLessThan(25);
    // A GPU draws the sampler's backdrop as a quad, and never splits a layer by shape.
    expect(result.draws).toEqual(path === 'gpu' ? [2, 3, 3] : [2, 2, 4]);
  },
);

test.each(DEFAULT_PATHS)(
  'the two shell patterns differ in one colour, and wear takes a mushroom from below (%s)',
  async (path) => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      const show = (shape, param) =>
        frame(renderer, (shapes) => shapes.sprite({ shape, color: 0x808080, param }, 100, 100, 80));
      const worn = show('mushroom', 0.5);
      return {
        contrast: show('shell', 1).at(100, 100)[0] - show('shell', 0).at(100, 100)[0],
        present: [show('mushroom', 0).at(100, 160), worn.at(100, 160), worn.at(100, 60)].map(
          ([red]) => red > 0,
        ),
      };
    }, path);
    expect(result.contrast).toBeGreaterThan(80);
    expect(result.present).toEqual([true, false, true]);
  },
);

test('a GPU gives the pixels of a software rasteriser, through either feed', async () => {
  const distances = await inPage(() => {
    const renderers = [rendererOn('batched'), rendererOn('gpu'), rendererOn('gpu', { feed: 'batched' })];
    return [
      [60, 14],
      [9001, 0.9],
    ].flatMap(([count, radius]) => {
      const [software, ...others] = renderers.map((each) => frame(each, sampler(each, count, radius)));
      return others.map((image) => image.distanceTo(software));
    });
  });
  for (const distance of distances) expect(distance).toBeLessThanOrEqual(2);
});

test.each(DEFAULT_PATHS)('a small body is drawn out to its reach, alone or in a crowd (%s)', async (path) => {
  const areas = await inPage((path) => {
    const renderer = rendererOn(path);
    const glsl = 'vec4 paint(Sprite s) { return vec4(s.color, 1.0) * stroke(length(s.p) - 9.0, 2.0); }';
    const layer = renderer.createLayer({
      styles: [
        { shape: { name: 'halo', glsl, reach: 10 }, color: 0xff0000 },
        { shape: 'disc', color: 0 },
      ],
    });
    return [0, 5000].map((dots) => {
      const arrays = bodies([[100, 100, 3], ...Array(dots).fill([5, 5, 1, 1])]);
      return frame(renderer, () => layer.draw(arrays)).area;
    });
  }, path);
  for (const area of areas) expect(area / (Math.PI * (30 ** 2 - 24 ** 2))).toBeCloseTo(1, 2);
});

test.each(DEFAULT_PATHS)('in strict order the last body is on top, at any count (%s)', async (path) => {
  const tops = await inPage((path) => {
    const renderer = rendererOn(path);
    const styles = [
      { shape: 'mushroom', color: 0xff0000 },
      { shape: 'star', color: 0xff0000 },
      { shape: 'disc', color: 0x0000ff },
    ];
    const layer = renderer.createLayer({ styles, strictOrder: true });
    return [511, 512, 4095, 4096, 32_768, 32_769].map((count) => {
      const pile = [40, 30, 3].map((radius, look) => [100, 100, radius, look]);
      const arrays = bodies([...Array(count - 3).fill([-50, 0, 1, 2]), ...pile]);
      return `${frame(renderer, () => layer.draw(arrays)).at(100, 100)} in ${renderer.stats.drawCalls}`;
    });
  }, path);
  expect(tops).toEqual(Array(6).fill('0,0,255 in 1'));
});

test('a tiny shape that reaches only twice its radius is still a dot', async () => {
  const area = await inPage(() => {
    const renderer = rendererOn('batched');
    const shape = { name: 'square', glsl: 'vec4 paint(Sprite s) { return vec4(1.0); }', reach: 2 };
    const layer = renderer.createLayer({ styles: [{ shape, color: 0xff0000 }] });
    return frame(renderer, () => layer.draw(bodies([[100, 100, 4]]))).area;
  });
  expect(area).toBeGreaterThan(0.75 * Math.PI * 16);
  expect(area).toBeLessThan(Math.PI * 16);
});

test('a renderer holds 24 custom shapes, and draws the last with the first', async () => {
  const result = await inPage(() => {
    const renderer = rendererOn('gpu');
    const styleOf = (_, k) => ({
      shape: { name: `${k}`, glsl: `vec4 paint(Sprite s) { return vec4(${k + 1}.0 / 255.0, 0, 0, 1); }` },
      color: 0,
    });
    const styles = Array.from({ length: 24 }, styleOf);
    const layer = renderer.createLayer({ styles });
    const image = frame(renderer, (shapes) => {
      layer.draw(bodies([0, 23].map((look) => [20 + look * 5, 50, 10, look])));
      for (const look of [0, 23]) shapes.sprite(styles[look], 20 + look * 5, 150, 10);
    });
    const reds = [50, 150].flatMap((y) => [20, 135].map((x) => image.at(x, y)[0]));
    return [reds, messageOf(() => renderer.registerShape(styleOf(0, 24).shape))];
  });
  expect(result).toEqual([[1, 24, 1, 24], expect.stringMatching(/at most 24 custom shapes/)]);
});

test('bad arrays and styles are refused by name', async () => {
  const messages = await inPage(() => {
    const renderer = new Renderer(addCanvas());
    const style = { shape: 'disc', color: 0 };
    const layer = renderer.createLayer({ styles: [style] });
    const one = bodies([[1, 1, 1]]);
    return [
      () => layer.draw({ ...one, count: -1 }),
      () => layer.draw({ ...one, count: 2 }),
      () => layer.draw({ ...one, radius: [1] }),
      () => layer.setStyles([]),
      () => layer.setStyles([{ ...style, shape: 'cube' }]),
      () => layer.setStyles([{ ...style, spin: Number.NaN }]),
      () => new Renderer(addCanvas(), { feed: 'fast' }),
    ].map(messageOf);
  });
  const expected = [
    /^count/,
    /^x .* 2 values/,
    /^radius .*Float32Array/,
    /256 styles/,
    /cube/,
    /\[0\].spin/,
    /^feed/,
  ];
  expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test('at a lowered resolution a software rasteriser paints a crowd of dots itself, as the shaders would', async () => {
  const results = await inPage(() => {
    const spread = (i, step) => (i * step) % 1;
    const rows = Array.from({ length: 5000 }, (_, i) => [
      -10 + 420 * spread(i, 0.7548777),
      -10 + 320 * spread(i, 0.5698403),
      i % 1000 === 1 ? 20 : 0.3 + 4 * spread(i, 0.618034) ** 4,
      packLook(i % 6, 0, 0, i % 7 ? 0 : 0.6, i % 5 ? 0 : 0.4),
    ]);
    const still = bodies(rows);
    const crowd = { ...still, previousX: still.x.map((x) => x + 3), previousY: still.y.map((y) => y - 5) };
    const color = Uint32Array.from(rows, (_, i) => packColor((i * 7919) & 0xffffff, i % 2 ? 1 : 0.5));
    const styles = [
      { shape: 'disc', color: '#5ab4ff' },
      { shape: 'shell', color: '#35d873' },
      { shape: 'star', color: '#804000', additive: true },
      { shape: 'mushroom', color: '#a779ff80', scale: 1.5 },
      { shape: 'disc', color: 'white', scale: 0 },
    ];
    return [crowd, { ...crowd, color }].map((arrays) => {
      const [painted, shaded] = ['batched', 'attributes'].map((path) => {
        const renderer = rendererOn(path, {}, addCanvas('width: 500px; height: 300px'));
        renderer.resolution = 0.5;
        renderer.camera.fit(0, 0, 400, 300, { clip: true });
        const layer = renderer.createLayer({ styles });
        const gl = renderer.canvas.getContext('webgl2');
        let points = 0;
        gl.drawArrays = (_mode, _first, count) => (points += count);
        const show = () => frame(renderer, () => layer.draw(arrays, 0.3), 0x102030);
        show();
        return { ...show(), points };
      });
      return { distance: painted.distanceTo(shaded), points: painted.points, area: shaded.area };
    });
  });
  for (const { distance, points, area } of results) {
    expect(distance).toBeLessThanOrEqual(4);
    expect(points).toBe(0);
    expect(area).toBeGreaterThan(3500);
  }
});

test('a shape that has detail at full resolution keeps it at a lower one', async () => {
  const areas = await inPage(() =>
    [1, 0.5].map((resolution) => {
      const renderer = rendererOn('batched');
      renderer.resolution = resolution;
      const layer = renderer.createLayer({ styles: [{ shape: 'star', color: 0xff0000 }] });
      return frame(renderer, () => layer.draw(bodies([[100, 100, 8]]))).area / resolution ** 2;
    }),
  );
  expect(areas[1] / areas[0]).toBeCloseTo(1, 0);
  for (const area of areas) expect(area).toBeLessThan(0.8 * Math.PI * 8 ** 2);
});
