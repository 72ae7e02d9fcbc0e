import { describe, expect, test } from 'vitest';
import { DEFAULT_PATHS, PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();
const between = (least, most) => expect.toSatisfy((value) => value >= least && value <= most);

describe.each(DEFAULT_PATHS)('on the %s path', (path) => {
  test('a pool is one translucent surface, with a bright rim, that darkens with depth', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path, { transparent: true });
      const layer = renderer.createLayer({ styles: [{ shape: 'liquid', color: 0x2080e0 }] });
      const image = frame(renderer, () => layer.draw(bodies(pool(20, 40, 160, 140, 2))), '#0000');
      const span = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
      const inside = span(20, 180).flatMap((x) => span(40, 180).map((y) => image.alphaAt(x, y)));
      const outside = span(0, 200).flatMap((k) => [
        ...[16, 183].map((x) => image.alphaAt(x, k)),
        ...[36, 183].map((y) => image.alphaAt(k, y)),
      ]);
      const greens = span(60, 140).map((x) => image.at(x, 150)[1]);
      return {
        thinnest: inside.sort((a, b) => a - b)[20],
        middle: image.alphaAt(100, 100),
        outside: Math.max(...outside),
        grain: Math.max(...greens.slice(1).map((green, i) => Math.abs(green - greens[i]))),
        darkening: image.at(100, 50)[1] - image.at(100, 150)[1],
        rim: Math.max(...span(36, 42).map((y) => image.at(100, y)[0])) - image.at(100, 50)[0],
        overAlpha: image.data.some((value, i) => value > image.data[i | 3]),
      };
    }, path);
    expect(result).toEqual({
      thinnest: between(200, 255),
      middle: between(200, 245),
      outside: 0,
      grain: between(0, 4),
      darkening: between(40, 255),
      rim: between(60, 255),
      overAlpha: false,
    });
  });

  test('a lone body is a round drop of its radius: at any zoom, far away and between steps', async () => {
    const drops = await inPage((path) => {
      const renderer = rendererOn(path, { transparent: true });
      const layer = renderer.createLayer({ styles: [{ shape: 'liquid', color: 0xffffff, scale: 2 }] });
      const drop = { ...bodies([[1e5 + 1, 1e5, 0.5]]), previousX: Float32Array.of(1e5 - 1) };
      return [4, 11, 40].map((scale) => {
        renderer.camera.fit(1e5 - 100 / scale, 1e5 - 90 / scale, 200 / scale, 200 / scale);
        const image = frame(renderer, () => layer.draw({ ...drop, previousY: drop.y }, 0.75), '#0000');
        const covered = [];
        for (let y = 0; y < 200; y++) {
          for (let x = 0; x < 200; x++) if (image.alphaAt(x, y) > 110) covered.push([x + 0.5, y + 0.5]);
        }
        const furthest = Math.max(...covered.map(([x, y]) => Math.hypot(x - 100 - scale / 2, y - 90)));
        return [Math.sqrt(covered.length / Math.PI) / scale, furthest / scale];
      });
    }, path);
    expect(drops).toEqual(Array(3).fill([between(0.85, 1.15), between(0.85, 1.2)]));
  });

  test('only pixels near the liquid are shaded, and the picture is that of shading its whole box', async () => {
    const results = await inPage((path) => {
      const renderer = rendererOn(path, { transparent: true }, addCanvas('width: 401px; height: 299px'));
      const styles = [
        { shape: 'liquid', color: 0x2080e0 },
        { shape: 'disc', color: '#fff2' },
      ];
      const layer = renderer.createLayer({ styles });
      const crowd = bodies([
        ...pool(0, 240, 120, 60, 2),
        ...Array.from({ length: 12 }, (_, i) => [-3 + 37 * i, (i * 53) % 200, 2, 0]),
        // A heap reaches furthest, and a solid body draws liquid into its hole.
        ...Array(200).fill([300.5, 250.5, 2.5, 0]),
        [60, 236, 14, 1],
        [132, 270, 12, 1],
      ]);
      const moving = { ...crowd, previousX: crowd.x.map((x) => x - 30), previousY: crowd.y };
      const { end } = LiquidCover.prototype;
      let shaded = 0;
      const show = (whole) => {
        LiquidCover.prototype.end = function () {
          if (whole) this.columns.box.set(this.area);
          const count = whole ? 1 : end.call(this);
          const { box } = this.columns;
          shaded = 0;
          for (let at = 0; at < 4 * count; at += 4)
            shaded += (box[at + 2] - box[at]) * (box[at + 3] - box[at + 1]);
          return count;
        };
        return frame(renderer, () => layer.draw(moving, 0.6), '#0000');
      };
      return [1, 0.3, 2.7].map((zoom) => {
        renderer.camera.fit(0, 300 - 300 / zoom, 400 / zoom, 300 / zoom);
        const [near, nearArea, whole] = [show(false), shaded, show(true)];
        return { distance: near.distanceTo(whole), share: nearArea / shaded, area: whole.area };
      });
    }, path);
    expect(results).toMatchObject(Array(3).fill({ distance: between(0, 2), area: between(50, 1e5) }));
    expect(results[0].share).toBeLessThan(0.3);
  });

  test('colours blend where they meet, and keep their hue however dense the heap', async () => {
    const { row, heap } = await inPage((path) => {
      const renderer = rendererOn(path);
      const layer = renderer.createLayer({
        styles: [0xff0000, 0x0000ff, 0x804000].map((color) => ({ shape: 'liquid', color })),
      });
      const show = (rows) => frame(renderer, () => layer.draw(bodies(rows)));
      const image = show([...pool(0, 0, 100, 200, 5, 0), ...pool(100, 0, 100, 200, 5, 1)]);
      const row = Array.from({ length: 60 }, (_, i) => image.at(70 + i, 100));
      return { row, heap: show(Array(300).fill([100, 100, 10, 2])).at(100, 100) };
    }, path);
    const shares = row.map(([red, , blue]) => blue / (red + blue));
    expect([shares[0], shares[59]]).toEqual([0, 1]);
    expect(shares.filter((share) => share > 0.1 && share < 0.9).length).toBeGreaterThan(1.5 * 5);
    expect(shares.every((share, i) => i === 0 || share > shares[i - 1] - 0.02)).toBe(true);
    expect([heap[1] / heap[0], heap[2]]).toEqual([between(0.35, 0.65), 0]);
  });

  test('foam, opacity, scale, flash, fade and speed colours apply', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path, { transparent: true });
      const blue = { shape: 'liquid', color: 0x0000ff };
      const layer = renderer.createLayer({
        styles: [
          blue,
          { ...blue, param: 1 },
          { ...blue, color: '#0000ff80' },
          { ...blue, scale: 0 },
          { ...blue, scale: -1 },
          { ...blue, glow: 2, additive: true, spin: 3, accent: 0xff0000 },
        ],
      });
      const show = (look, radiiAStep) => {
        const arrays = bodies(pool(40, 80, 120, 40, 4, look));
        const previousX = radiiAStep === undefined ? undefined : arrays.x.map((x) => x - 4 * radiiAStep);
        const all = { ...arrays, previousX, previousY: arrays.y, vx: arrays.x, vy: arrays.x };
        return frame(renderer, () => layer.draw(all, 1, 1), '#0000');
      };
      const red = (...args) => show(...args).at(100, 100)[0];
      const opacity = (look) => show(look).alphaAt(100, 100) / show(0).alphaAt(100, 100);
      const seen = {
        calm: Math.max(red(0), red(0, 0.25), red(1, 2), red(packLook(0, 0, 1), 2)),
        foaming: red(0, 2),
        opacities: [2, packLook(0, 0, 0, 0, 0.8), 3, 4].map(opacity),
        flashed: red(packLook(0, 0, 0, 1)),
        ignored: show(5).distanceTo(show(0)),
      };
      layer.colorBySpeed = 1;
      return { ...seen, hot: red(0) };
    }, path);
    expect(result).toEqual({
      calm: between(0, 5),
      foaming: between(100, 255),
      opacities: [expect.closeTo(0.5, 1), expect.closeTo(0.2, 1), 0, 0],
      flashed: between(180, 255),
      ignored: 0,
      hot: between(180, 255),
    });
  });

  test('other bodies lie on top with liquid behind them, inside the clip and in the order of the calls', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      renderer.camera.fit(0, 20, 200, 160, { clip: true });
      const water = { shape: 'liquid', color: 0x0000ff };
      const glsl = 'vec4 paint(Sprite s) { return vec4(s.color, 1.0) * fill(length(s.p) - 0.2); }';
      const styles = [water, { shape: { name: 'pip', glsl }, color: 0xff0000 }];
      const layer = renderer.createLayer({ styles, strictOrder: true });
      const clear = ([x, y]) => [60, 140].every((middle) => Math.hypot(x - middle, y - 100) > 21);
      const arrays = bodies([[60, 100, 18, 1], ...pool(0, 0, 198, 198, 3).filter(clear)]);
      const image = frame(renderer, (shapes) => {
        shapes.disc(100, 50, 9, 0x00ff00);
        layer.draw(arrays);
        shapes.disc(100, 175, 20, 0x00ff00);
        shapes.sprite(water, 30, 150, 9);
      });
      const at = (x, y) => image.at(x, y).join();
      return {
        tops: [at(60, 100), at(100, 175), at(30, 150)],
        behind: image.at(66, 100)[2],
        bubble: at(140, 100),
        submerged: image.at(100, 50)[1],
        clipped: [at(100, 19), at(100, 180)],
      };
    }, path);
    expect(result).toEqual({
      tops: ['255,0,0', '0,255,0', '0,0,255'],
      behind: between(120, 255),
      bubble: '0,0,0',
      submerged: between(10, 60),
      clipped: ['0,0,0', '0,0,0'],
    });
  });

  test('the field is 8-bit, follows the radius, is capped, and exists only for liquid in view', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path, {}, addCanvas('width: 1024px; height: 1024px'));
      const gl = renderer.canvas.getContext('webgl2');
      const made = [];
      const texImage2D = gl.texImage2D.bind(gl);
      gl.texImage2D = (...args) => {
        made.push(`${args[2] === gl.RGBA8 && `${args[3]}x${args[4]}`}`);
        texImage2D(...args);
      };
      const disc = { shape: 'disc', color: 0xff0000 };
      const dry = renderer.createLayer({ styles: [disc] });
      const wet = renderer.createLayer({ styles: [disc, { shape: 'liquid', color: 0xff0000 }] });
      const costOf = (layer, ...rows) => {
        renderer.begin(0);
        layer.draw(bodies(rows));
        renderer.end();
        return [renderer.stats.drawCalls, ...new Set(made.splice(0))].join(' ');
      };
      const costs = [
        costOf(dry, [50, 50, 16]),
        costOf(wet, [50, 50, 16]),
        costOf(wet, [-500, 50, 16, 1]),
        costOf(wet, [50, 50, 16, 1]),
        costOf(wet, [50, 50, 22, 1], [50, 50, 300], [Number.NaN, 0, 22, 1]),
        costOf(wet, [50, 50, 64, 1]),
        costOf(wet, [50, 50, 0.01, 1]),
      ];
      const specks = [50, 50.5, 51].map((at) => [20 + 10 * at, at, 0.01, 1]);
      const image = frame(renderer, () => wet.draw(bodies(specks)));
      return { costs, specks: specks.map(([x, y]) => image.at(x, Math.floor(y))[0]) };
    }, path);
    expect(result).toEqual({
      costs: ['1', '1', '0', '2 128x128', '3', '2 32x32', '2 512x512'],
      specks: Array(3).fill(between(100, 255)),
    });
  });
});

test('every path gives the same liquid, and gives it again after a lost context', async () => {
  const distances = await inPage(async (paths) => {
    let first = null;
    const distances = [];
    for (const path of paths) {
      const renderer = rendererOn(path);
      const layer = renderer.createLayer({
        styles: [{ shape: 'liquid', color: 0x2080e0 }, { text: 'S' }],
      });
      const arrays = bodies([...pool(-20, 80, 240, 132, 3), [100, 80, 20, 1], [40, 30, 3]]);
      const draw = () => layer.draw({ ...arrays, previousX: arrays.y, previousY: arrays.x }, 0.99);
      first ??= frame(renderer, draw);
      distances.push(frame(renderer, draw).distanceTo(first));
      await whileLost(renderer.canvas, draw);
      distances.push(frame(renderer, draw).distanceTo(first));
    }
    return first.area > 1000 && distances;
  }, PATHS);
  expect(distances).toEqual(Array(6).fill(between(0, 2)));
});
