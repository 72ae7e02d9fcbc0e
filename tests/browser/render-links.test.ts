import { describe, expect, test } from 'vitest';
import { PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();

describe.each(PATHS)('on the %s path', (path) => {
  test('a link is a smooth capsule: slanted, of no length, between steps and far away', async () => {
    const errors = await inPage((path) => {
      const renderer = rendererOn(path);
      const layer = renderer.createLinkLayer({ styles: [{ color: 0xff0000, width: 12 }] });
      /** The worst pixel, against the share of 64 points in it that lie within `r` of the segment. */
      const errorOf = (arrays, alpha, [ax, ay, bx, by], r = 6) => {
        const image = frame(renderer, () => layer.draw(arrays, alpha));
        const [dx, dy] = [bx - ax, by - ay];
        const away = (x, y) => {
          const along = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
          return Math.hypot(x - ax - along * dx, y - ay - along * dy);
        };
        let worst = 0;
        for (let y = 0; y < 200; y++) {
          for (let x = 0; x < 200; x++) {
            let inside = 0;
            for (let k = 0; k < 64 && away(x, y) < r + 2; k++) {
              if (away(x + ((k & 7) + 0.5) / 8, y + ((k >> 3) + 0.5) / 8) < r) inside++;
            }
            worst = Math.max(worst, Math.abs(image.at(x, y)[0] / 255 - inside / 64));
          }
        }
        return worst;
      };
      const slanted = [30.3, 150.6, 170.1, 41.2];
      const point = [99.5, 80.2, 99.5, 80.2];
      const moving = { ...links([[100, 20, 180, 100]]), previousEnds: Float32Array.of(20, 60, 20, 180) };
      const errors = [
        errorOf({ count: 1, ends: Float32Array.from(slanted) }, 0.5, slanted),
        errorOf(links([point]), 1, point),
        errorOf(moving, 0.25, [40, 50, 60, 160]),
        errorOf(moving, 1, [100, 20, 180, 100]),
      ];
      renderer.camera.fit(1e6, 1e6, 100, 100);
      return [...errors, errorOf(links([[20, 30, 80, 65].map((at) => 1e6 + at)]), 1, [40, 60, 160, 130], 12)];
    }, path);
    for (const error of errors) expect(error).toBeLessThan(0.12);
  });

  test('styles give widths and colours, strain turns them, and none is thinner than a pixel', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path, { transparent: true });
      const layer = renderer.createLinkLayer({
        styles: [
          { color: 0xff0000 },
          { color: 0xff0000, width: 0.01 },
          { color: 0xff0000, width: 0 },
          { color: 0x0000ff, strainColor: 0xff0000, width: 9 },
          { color: '#00ff0080', width: 9 },
        ],
      });
      const show = (look, strain, y = 100.5) =>
        frame(renderer, () => layer.draw(links([[-50, y, 250, y, look, strain]])), '#0000');
      const widthOf = (look, y) => Math.round(show(look, 0, y).area / 20) / 10;
      const seen = {
        widths: [0, packLook(0, 2), 2, 99].map((look) => widthOf(look)),
        hairs: [100, 100.25, 100.5].map((y) => widthOf(1, y)),
        strained: [0, 0.5, 1, 7].map((strain) => show(3, strain).at(100, 100).join()),
        veiled: [show(4, 1).at(100, 100).join(), show(4).alphaAt(100, 100)],
      };
      layer.setStyles([{ color: 0xff0000, width: 5 }]);
      return { ...seen, restyled: widthOf(0) };
    }, path);
    expect(result).toEqual({
      widths: [2, 2, 0, 0],
      hairs: [1, 1, 1],
      strained: ['0,0,255', '64,0,191', '255,0,0', '255,0,0'],
      veiled: ['0,128,0', 128],
      restyled: 5,
    });
  });

  test('20,000 links take one draw, in order, and return after a lost context', async () => {
    const result = await inPage(async (path) => {
      const renderer = rendererOn(path);
      const layer = renderer.createLinkLayer({
        styles: [0xff0000, 0x0000ff].map((color) => ({ color, width: 4 })),
      });
      const across = (look) => [50, 100, 150, 100, look];
      const rows = [across(0), ...Array(19_998).fill([-9, -9, -5, -5]), across(1), across(0)];
      const arrays = { ...links(rows), count: 20_000 };
      const uploads = countUploads(renderer);
      frame(renderer, () => layer.draw(arrays));
      const seen = { draws: renderer.stats.drawCalls, uploaded: uploads.values };
      const draw = (shapes) => {
        shapes.disc(60, 100, 9, 0x00ff00);
        layer.draw(arrays);
        shapes.disc(140, 100, 9, 0x00ff00);
      };
      const first = frame(renderer, draw);
      await whileLost(renderer.canvas, () => layer.draw(arrays));
      const tops = [60, 140].map((x) => first.at(x, 100).join());
      return { ...seen, tops, change: frame(renderer, draw).distanceTo(first) };
    }, path);
    // The batched feed's count is of texels, and one holds both ends.
    const uploaded = 20_000 * (path === 'batched' ? 3 : 6);
    expect(result).toEqual({ draws: 1, uploaded, tops: ['0,0,255', '0,255,0'], change: 0 });
  });
});

test('bad link arrays and styles are refused by name', async () => {
  const messages = await inPage(() => {
    const renderer = new Renderer(addCanvas());
    const layer = renderer.createLinkLayer({ styles: [{ color: 0 }] });
    const one = links([[1, 1, 2, 2]]);
    return [
      () => renderer.createLinkLayer(),
      () => layer.setStyles([{ color: 0, width: -1 }]),
      () => layer.setStyles([{ color: 0, strainColor: 'reed' }]),
      () => layer.draw({ ...one, count: 2 }),
      () => layer.draw({ ...one, previousEnds: one.strain }, 0.5),
      () => layer.draw(bodies([[1, 1, 1]])),
      () => layer.dispose() ?? layer.draw(one),
    ].map(messageOf);
  });
  const expected = [
    /256 styles/,
    /\[0\].width .* -1/,
    /colour .* reed/,
    /^ends .* 8 values/,
    /^previousEnds .* 4 values/,
    /^ends must/,
    /disposed/,
  ];
  expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
