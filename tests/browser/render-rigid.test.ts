import { describe, expect, test } from 'vitest';
import { matrix } from '../matrix.ts';
import { DEFAULT_PATHS, PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();

const star = (corners, outer, inner) =>
  Array.from({ length: corners }, (_, k) => {
    const [angle, radius] = [(2 * Math.PI * k) / corners, k % 2 ? inner : outer];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  }).flat();
const CUP = [-80, -50, -50, -50, -40, 20, 40, 20, 50, -50, 80, -50, 60, 50, -60, 50];

describe.each(matrix(DEFAULT_PATHS, PATHS))('on the %s path', (path) => {
  test('translucent fills and outlines match the true distances, with no seams, at any pose and zoom', async () => {
    const shapes = [
      [{ box: [-70, -20, 120, 55] }],
      [{ capsule: [-40, -20, 45, 10, 25] }],
      [{ capsule: [10, 5, 10, 5, 60] }],
      [{ polygon: CUP }],
      [{ polygon: star(14, 85, 50) }],
      // It is cut into slivers, which are thinner than its outline.
      [{ polygon: star(48, 80, 80) }],
      [
        { polygon: [-70, -40, 10, -40, -10, 0, 10, 40, -70, 40] },
        { polygon: [-30, -70, 60, -10, -30, 20] },
        { box: [20, 30, 40, 30] },
      ],
    ];
    const errors = await inPage(
      ([path, shapes]) => {
        const renderer = rendererOn(path);
        const [CORNER, OUTLINE] = [12, 5];
        const layer = renderer.createRigidLayer({
          styles: [
            {
              color: '#ff000080',
              outline: '#00ff0080',
              outlineWidth: OUTLINE,
              cornerRadius: CORNER,
              bevel: 0,
            },
          ],
        });
        const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
        const toSegment = (x, y, ax, ay, bx, by) => {
          const [dx, dy] = [bx - ax, by - ay];
          const along = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0);
          return Math.sqrt((x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2);
        };
        const depthIn = ({ box, capsule, polygon }, x, y) => {
          if (capsule) return capsule[4] - toSegment(x, y, ...capsule);
          if (box) {
            const [left, top, width, height] = box;
            const nearX = clamp(x, left + CORNER, left + width - CORNER);
            return CORNER - Math.hypot(x - nearX, y - clamp(y, top + CORNER, top + height - CORNER));
          }
          let [nearest, sign] = [Infinity, -1];
          for (let a = polygon.length - 2, b = 0; b < polygon.length; a = b, b += 2) {
            const [ax, ay, bx, by] = [polygon[a], polygon[a + 1], polygon[b], polygon[b + 1]];
            nearest = Math.min(nearest, toSegment(x, y, ax, ay, bx, by));
            if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) sign = -sign;
          }
          return sign * nearest;
        };
        /** The worst pixel, but for those that touch a polygon's corner. The view's middle is at `from` from the body. */
        const errorOf = (parts, angle, scale, from = [0, 0], far = 0, alpha = 1) => {
          const arrays = rigids([[far + 30, far - 15, angle + 0.75, 0, ...parts]]);
          arrays.previousX = Float32Array.of(far - 10);
          arrays.previousY = Float32Array.of(far + 5);
          arrays.previousAngle = Float32Array.of(angle - 0.25);
          const [atX, atY] = [far - 10 + 40 * alpha, far + 5 - 20 * alpha];
          const side = 200 / scale;
          renderer.camera.fit(atX + from[0] - side / 2, atY + from[1] - side / 2, side, side);
          const { data } = frame(renderer, () => layer.draw(arrays, alpha));
          const [cos, sin] = [Math.cos(angle - 0.25 + alpha), Math.sin(angle - 0.25 + alpha)];
          const corners = parts.flatMap(({ polygon = [] }) => polygon);
          let [worst, edges] = [0, 0];
          for (let i = 0; i < 200 * 200; i++) {
            const [dx, dy] = [
              from[0] + ((i % 200) - 99.5) / scale,
              from[1] + (99.5 - Math.floor(i / 200)) / scale,
            ];
            const [x, y] = [dx * cos + dy * sin, dy * cos - dx * sin];
            let [red, green] = [0, 0];
            for (const part of parts) {
              const depth = depthIn(part, x, y) * scale;
              const [cover, inner] = [clamp(depth + 0.5), clamp(depth + 0.5 - OUTLINE * scale)];
              const line = cover - inner;
              const through = 1 - 0.5 * inner - 0.75 * line;
              red = red * through + 0.5 * inner + 0.25 * line;
              green = green * through + 0.5 * line;
              if (cover % 1) edges++;
            }
            const error = Math.max(
              Math.abs(data[4 * i] / 255 - red),
              Math.abs(data[4 * i + 1] / 255 - green),
            );
            const isCorner = (at, k) => k % 2 === 0 && Math.hypot(x - at, y - corners[k + 1]) * scale < 0.75;
            if (error > worst && !corners.some(isCorner)) worst = error;
          }
          return edges > 50 ? worst : 'no edge in view';
        };
        return [
          ...shapes.map((parts, k) => errorOf(parts, 0.5 + k, 1)),
          // Upright, with seams through the middles of pixels.
          errorOf(shapes[3], -0.75, 1, [0.25, 0.25]),
          errorOf(shapes[4], 2, 0.25),
          errorOf(shapes[3], -0.75 + 1 / 128, 25, [40, 20]),
          errorOf([{ box: [-4000, -20, 8000, 40] }], -0.75 + 1 / 256, 4, [3990, 0]),
          errorOf(shapes[6], 600, 1, [0, 0], 1e6, 0.25),
        ];
      },
      [path, shapes],
    );
    for (const error of errors) expect(error).toBeLessThan(0.05);
  });
});

describe.each(DEFAULT_PATHS)('on the %s path', (path) => {
  test('styles and looks give the light, spokes, thin lines, flash and fade', async () => {
    const seen = await inPage((path) => {
      const renderer = rendererOn(path, { transparent: true });
      const layer = renderer.createRigidLayer();
      const box = { box: [-50, -50, 100, 100] };
      const show = (look, shape = box, angle = 0) =>
        frame(renderer, () => layer.draw(rigids([[100, 100, angle, look, shape]])), '#0000');
      const lit = [box, { polygon: [-50, -50, 50, -50, 50, 50, -50, 50] }].flatMap((shape) =>
        [0, Math.PI].map((angle) => {
          const image = show(0, shape, angle);
          const [top, middle, bottom] = [51, 100, 148].map((y) => image.at(100, y)[1]);
          return top > middle + 10 && middle > bottom + 10;
        }),
      );
      layer.setStyles([
        { color: 0xff0000, bevel: 0 },
        { color: 0xff0000, bevel: 0, spoke: true },
        { color: 0x0000ff, bevel: 0, spoke: true, outline: 0xff0000 },
        { color: '#0000', outline: 0xff0000, outlineWidth: 0.01 },
        { color: '#0000', outline: 0xff0000, outlineWidth: 0 },
      ]);
      const wheel = { capsule: [0, 0, 0, 0, 50] };
      const spokes = [0, 1, 2].map((look) => show(look, wheel, Math.PI / 2));
      return {
        lit,
        spokes: spokes.map((image) => [image.at(100, 130)[0], image.at(130, 100)[0], image.at(100, 70)[0]]),
        unspoked: show(1, { capsule: [-20, 0, 20, 0, 40] }).at(130, 100),
        areas: [0, 3, 4, 99].map((look) => show(look).area),
        hair: Math.round(show(0, { box: [-50, 0.375, 100, 0.25] }).area),
        flashed: show(packLook(0, 1, 0, 1)).at(51, 51),
        faded: show(packLook(0, 0, 0, 0, 0.6)).alphaAt(100, 100),
      };
    }, path);
    expect(seen).toEqual({
      lit: [true, true, true, true],
      spokes: [
        [255, 255, 255],
        [115, 255, 255],
        [255, 0, 0],
      ],
      unspoked: [255, 0, 0],
      areas: [10_000, 396, 0, 0],
      hair: 25,
      flashed: [255, 255, 255],
      faded: 102,
    });
  });

  test('an image spans its body, turns with it and is cut to it, and all returns after a lost context', async () => {
    const seen = await inPage(async (path) => {
      const renderer = rendererOn(path);
      const QUARTERS = [
        [255, 0, 0],
        [0, 255, 0],
        [0, 0, 255],
        [255, 255, 255],
      ];
      const image = paintImage(4, 2, (x, y) => (x < 2 ? [9, 9, 9] : QUARTERS[x - 2 + 2 * y]));
      const pictured = { image, frame: [2, 0, 2, 2], pixelated: true };
      const layer = renderer.createRigidLayer({
        styles: [pictured, { ...pictured, color: 0x808080 }, { color: 0x123456, bevel: 0 }],
      });
      // Together they span x from -20 to 80, and y from -10 to 30.
      const parts = [
        { box: [-20, -10, 20, 40] },
        { polygon: [0, -10, 60, -10, 60, 30] },
        { capsule: [70, 0, 70, 20, 10] },
      ];
      const arrays = rigids([
        [30, 20, 0, 0, ...parts],
        [180, 90, Math.PI / 2, 1, ...parts],
        [30, 150, 0, 2, ...parts],
      ]);
      const draw = () => layer.draw(arrays);
      const first = frame(renderer, draw);
      const spots = [-10, 0, 27, -5, 33, -5, -10, 20, 70, 20, 10, 25];
      const colorsAt = (place) =>
        Array.from({ length: 6 }, (_, k) => first.at(...place(spots[2 * k], spots[2 * k + 1])).join());
      await whileLost(renderer.canvas, draw);
      return {
        upright: colorsAt((x, y) => [30 + x, 20 + y]),
        turned: colorsAt((x, y) => [180 - y, 90 + x]),
        plain: first.at(20, 150),
        draws: renderer.stats.drawCalls,
        change: frame(renderer, draw).distanceTo(first),
      };
    }, path);
    const upright = ['255,0,0', '255,0,0', '0,255,0', '0,0,255', '255,255,255', '0,0,0'];
    const turned = upright.map((color) => color.replaceAll('255', '128'));
    expect(seen).toEqual({ upright, turned, plain: [0x12, 0x34, 0x56], draws: 1, change: 0 });
  });

  test('many boxes take one draw in the order of their parts, which are uploaded only when they change', async () => {
    // A software rasteriser is slow at the many instances of a GPU's path.
    const last = path === 'gpu' ? matrix(499, 49_999) : 49_999;
    const seen = await inPage(
      ([path, last]) => {
        const renderer = rendererOn(path);
        const gl = renderer.canvas.getContext('webgl2');
        const calls = { linkProgram: 0, texImage2D: 0 };
        for (const name of Object.keys(calls)) {
          const original = gl[name];
          gl[name] = (...args) => ++calls[name] && original.apply(gl, args);
        }
        const layer = renderer.createRigidLayer({
          styles: [0xff0000, 0x0000ff].map((color) => ({ color, bevel: 0 })),
        });
        const early = calls.linkProgram;
        const show = (arrays) => {
          const image = frame(renderer, () => layer.draw(arrays));
          return [image.at(100, 100).join(), renderer.stats.drawCalls, calls.texImage2D];
        };
        const frames = [show(rigids([]))];
        const box = { box: [-5, -5, 10, 10] };
        const arrays = rigids([
          [100, 100, 0, 0, box],
          ...Array(last - 1).fill([-20, -20, 0, 0, box]),
          [100, 100, 0, 1, box],
        ]);
        const { parts } = arrays;
        frames.push(show(arrays));
        arrays.x[last] = 50;
        frames.push(show(arrays));
        arrays.x[last] = 100;
        [parts.body[0], parts.body[last]] = [last, 0];
        parts.version++;
        frames.push(show(arrays));
        frames.push(show({ ...arrays, parts: { ...parts, body: parts.body.with(last, -1) } }));
        return { frames, early, links: calls.linkProgram };
      },
      [path, last],
    );
    expect(seen).toEqual({
      frames: [
        ['0,0,0', 0, 0],
        ['0,0,255', 1, 1],
        ['255,0,0', 1, 1],
        ['255,0,0', 1, 2],
        ['0,0,255', 1, 3],
      ],
      early: path === 'gpu' ? 1 : 0,
      links: 1,
    });
  });
});

test('bad rigid arrays and styles are refused by name', async () => {
  const messages = await inPage(() => {
    const renderer = new Renderer(addCanvas());
    const layer = renderer.createRigidLayer({ styles: [{}] });
    const one = rigids([[1, 1, 0, 0, { box: [0, 0, 1, 1] }]]);
    return [
      () => renderer.createRigidLayer({ styles: [] }),
      () => layer.setStyles([{}, { cornerRadius: -1 }]),
      () => layer.setStyles([{ outline: 'reed' }]),
      () => layer.setStyles([{ image: 'crate.png' }]),
      () => layer.draw({ ...one, count: 2 }),
      () => layer.draw({ ...one, count: 0 }),
      () => layer.draw({ ...one, previousX: one.x, previousY: one.y }, 0.5),
      () => layer.draw({ ...one, parts: undefined }),
      () => layer.draw({ ...one, parts: { ...one.parts, points: one.x } }),
      () => layer.dispose() ?? layer.draw(one),
    ].map(messageOf);
  });
  const expected = [
    /256 styles/,
    /\[1\].cornerRadius .* -1/,
    /colour .* reed/,
    /\[0\].image must be/,
    /^x .* 2 values/,
    /^parts.body .* count/,
    /^previousAngle must/,
    /^parts.count/,
    /^parts.points .* 8 values/,
    /disposed/,
  ];
  expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
