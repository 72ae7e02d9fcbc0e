import { expect, test } from 'vitest';
import { DEFAULT_PATHS, PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();
const RED = 0xff0000;
const { PI } = Math;

/** A call, its area by formula, a pixel inside it and a pixel outside. */
const PRIMITIVES = [
  [['disc', 100, 100, 40, RED], PI * 1600, [100, 100], [135, 135]],
  [['ring', 100, 100, 40, 10, RED], PI * 700, [135, 100], [100, 100]],
  [['arc', 100, 100, 40, 10, 0, PI / 2, RED], PI * 175, [125, 125], [125, 75]],
  [['arc', 100, 100, 40, 10, 0, -PI / 2, RED], PI * 175, [125, 75], [125, 125]],
  [['pie', 100, 100, 40, -PI / 2, PI, RED], PI * 800, [120, 100], [80, 100]],
  [['pie', 100, 100, 40, -PI / 2, 1.5 * PI, RED], PI * 1200, [80, 120], [80, 80]],
  [['pie', 100, 100, 40, 0, 7, RED], PI * 1600, [100, 100], [135, 135]],
  [['rect', 10.5, 20, 60, 30.25, RED], 1815, [12, 21], [8, 21]],
  [['rect', -50, 20, 210, 150, RED], 24_000, [159, 20], [159, 170]],
  [['rect', 10, 20, 60, 30, RED, { radius: 10 }], 1400 + PI * 100, [40, 21], [11, 21]],
  [['rect', 10, 20, 60, 30, RED, { outline: 5 }], 800, [12, 22], [40, 35]],
  [['rect', 50, 95, 100, 10, RED, { angle: PI / 4 }], 1000, [130, 130], [130, 70]],
  [['rect', 10, 20.4, 100, 0.25, RED], 25, [50, 20], [50, 23]],
  [['line', 20, 20, 80, 100, 8, RED], 800 + PI * 16, [50, 60], [60, 50]],
  [['terrain', [{ shape: 'circle', x: 50, y: 60, radius: 20 }], { fill: RED }], PI * 400, [50, 60], [50, 85]],
  [
    [
      'terrain',
      [{ shape: 'box', x: 10, y: 20, width: 60, height: 30 }],
      { fill: 0, edge: RED, edgeWidth: 5 },
    ],
    800,
    [12, 22],
    [40, 35],
  ],
  [
    ['terrain', [{ shape: 'segment', x1: 20, y1: 20, x2: 80, y2: 100, radius: 4 }], { fill: RED }],
    800 + PI * 16,
    [50, 60],
    [60, 50],
  ],
  ...[
    [{ shape: 'box', x: 20, y: 90, width: 160, height: 20, angle: PI / 2 }, 3200, [100, 30], [30, 100]],
    [
      { shape: 'polygon', points: [20, 20, 180, 20, 100, 70, 180, 120, 20, 120] },
      12_000,
      [60, 70],
      [150, 70],
    ],
    [
      { shape: 'polygon', points: [20, 120, 180, 120, 100, 70, 180, 20, 20, 20, 20, 120] },
      12_000,
      [160, 25],
      [150, 70],
    ],
    [{ shape: 'chain', points: [20, 20, 120, 20, 120, 120], radius: 4 }, 1584 + PI * 20, [120, 70], [70, 70]],
    [{ shape: 'ring', x: 100, y: 100, radius: 60, thickness: 10 }, PI * 1300, [165, 100], [155, 100]],
    [
      { shape: 'tiles', x: -29.7, y: 10.4, size: 30, columns: 3, solid: [0, 1, 1, 0, 1, 0] },
      2700,
      [15, 40],
      [45, 55],
    ],
  ].map(([piece, ...rest]) => [['terrain', [piece], { fill: RED }], ...rest]),
  // Only the edge shows, and none runs between the tiles or the triangles.
  ...[
    { shape: 'tiles', x: 20, y: 20, size: 40, columns: 2, solid: [1, 1, 1, 0] },
    { shape: 'polygon', points: [20, 20, 100, 20, 100, 60, 60, 60, 60, 100, 20, 100] },
  ].map((piece) => [['terrain', [piece], { fill: 0, edge: RED, edgeWidth: 5 }], 1500, [57, 57], [40, 59]]),
  // Half of the way through a move and a half turn.
  ...[
    { shape: 'box', x: 0, y: -10, width: 60, height: 20 },
    { shape: 'polygon', points: [0, -10, 60, -10, 60, 10, 0, 10] },
    { shape: 'tiles', x: 0, y: -10, size: 20, columns: 3, solid: [1, 1, 1] },
  ].map((piece) => {
    const pose = {
      pivotX: 0,
      pivotY: 0,
      x: 160,
      y: 50,
      angle: PI,
      previousX: 40,
      previousY: 50,
      previousAngle: 0,
    };
    return [['terrain', [{ ...piece, pose }], { fill: RED }, 0.5], 1200, [100, 105], [100, 45]];
  }),
];

test.each(PATHS)('primitives have their area and place on the %s path', async (path) => {
  const results = await inPage(
    ([path, primitives]) => {
      const renderer = rendererOn(path);
      return primitives.map(([[name, ...args], , inside, outside]) => {
        const image = frame(renderer, (shapes) => shapes[name](...args));
        return [image.area, image.at(...inside)[0] > 0, image.at(...outside)[0] > 0];
      });
    },
    [path, PRIMITIVES],
  );
  for (const [index, [area, inside, outside]] of results.entries()) {
    const call = JSON.stringify(PRIMITIVES[index][0]);
    expect(Math.abs(area / PRIMITIVES[index][1] - 1), call).toBeLessThan(0.015);
    expect([inside, outside], call).toEqual([true, false]);
  }
});

test('empty primitives draw nothing', async () => {
  const area = await inPage(() => {
    const draw = (shapes) => {
      shapes.pie(100, 100, 40, 0, 0, 0xff0000);
      shapes.ring(100, 100, 40, 0, 0xff0000);
      shapes.rect(10, 10, 0, 40, 0xff0000);
      shapes.disc(Number.NaN, 10, 40, 0xff0000);
      shapes.sprite({ shape: 'star', color: 0xff0000 }, 100, 100, 0);
    };
    return frame(new Renderer(addCanvas()), draw).area;
  });
  expect(area).toBe(0);
});

test.each(DEFAULT_PATHS)(
  'a gradient is linear, as a backdrop and as a small primitive (%s)',
  async (path) => {
    const errors = await inPage((path) => {
      const renderer = rendererOn(path);
      return [200, 20].map((width) => {
        const image = frame(renderer, (shapes) =>
          shapes.rect(0, 0, width, 200, 0x100000, { bottom: 0x500000 }),
        );
        return Math.max(
          ...Array.from({ length: 200 }, (_, y) => Math.abs(image.at(5, y)[0] - 16 - y * 0.32)),
        );
      });
    }, path);
    for (const error of errors) expect(error).toBeLessThan(1.5);
  },
);

test.each(DEFAULT_PATHS)(
  'primitives and layers are painted in order, with opacity, inside the clip (%s)',
  async (path) => {
    const pixels = await inPage((path) => {
      const renderer = rendererOn(path);
      renderer.camera.fit(0, 0, 200, 160, { clip: true });
      const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0x00ff00 }] });
      const draw = (shapes) => {
        shapes.disc(10, 80, 9, 0xffffff);
        shapes.rect(-50, -50, 200, 300, 0xff0000);
        shapes.disc(100, 80, 50, 0xffff00);
        layer.draw(bodies([[100, 80, 30]]));
        shapes.disc(100, 0, 30, 0xffffff);
        shapes.opacity = 0.2;
        shapes.disc(100, 80, 10, 0x0000ff);
      };
      const image = frame(renderer, draw, 0x111111, 0x222222);
      return [...[10, 60, 80, 100, 190].map((x) => image.at(x, 100)), image.at(100, 19)];
    }, path);
    expect(pixels).toEqual([
      [255, 0, 0],
      [255, 255, 0],
      [0, 255, 0],
      [0, 204, 51],
      [17, 17, 17],
      [34, 34, 34],
    ]);
  },
);

test.each(DEFAULT_PATHS)('40,000 primitives take a few draws, and none is lost (%s)', async (path) => {
  const result = await inPage((path) => {
    const renderer = rendererOn(path);
    const { area } = frame(renderer, (shapes) => {
      for (let i = 0; i < 40_000; i++) shapes.rect(i % 200, Math.floor(i / 200), 1, 1, 0xff0000);
    });
    return [area, renderer.stats.drawCalls];
  }, path);
  expect(result).toEqual([40_000, 3]);
});

test.each(DEFAULT_PATHS)(
  'a custom shape looks the same in a layer and as a sprite, out to its reach (%s)',
  async (path) => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      const glsl = `vec4 paint(Sprite s) {
      return over(vec4(0.0), s.color, fill(sdEllipse(s.p, vec2(s.seconds, 0.5))));
    }`;
      const style = { shape: { name: 'oval', glsl, reach: 2 }, color: 0xff0000 };
      const layer = renderer.createLayer({ styles: [style] });
      const inLayer = frame(renderer, () =>
        layer.draw(bodies([[100, 100, 40, packLook(0, Math.PI / 4)]]), 1, 2),
      );
      const single = frame(renderer, (shapes) => {
        shapes.seconds = 2;
        shapes.sprite(style, 100, 100, 40, Math.PI / 4);
      });
      return { area: inLayer.area, distance: inLayer.distanceTo(single) };
    }, path);
    expect(result.area / (PI * 1600)).toBeCloseTo(1, 2);
    expect(result.distance).toBeLessThan(16);
  },
);
