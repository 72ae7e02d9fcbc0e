import { expect, test } from 'vitest';
import { DEFAULT_PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();

test.each(DEFAULT_PATHS)(
  'a label has the very pixels of a 2D canvas, at any zoom and alignment, on %s',
  async (path) => {
    const { gaps, width } = await inPage((path) => {
      const renderer = rendererOn(path);
      const text = '<b>Åg 42';
      const pen = new OffscreenCanvas(200, 200).getContext('2d', { willReadFrequently: true });
      pen.font = 'bold 20px serif';
      const { width, fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText(text);
      const cap = pen.measureText('H').actualBoundingBoxAscent;
      const gaps = [
        [1, {}, 0, 0],
        [4, { align: 'center', baseline: 'middle' }, -width / 2, cap / 2],
        [0.1, { align: 'right', baseline: 'top' }, -width, ascent],
        [1, { baseline: 'bottom' }, 0, -descent],
        [2, { outline: '#00f', outlineWidth: 1 }, 0, 0],
      ].map(([scale, options, dx, dy]) => {
        renderer.camera.fit(0, 0, 200 / scale, 200 / scale);
        const { at, area } = frame(renderer, (shapes) =>
          shapes.text(text, 100.3 / scale, 90.2 / scale, 20 / scale, 'yellow', {
            font: 'bold serif',
            ...options,
          }),
        );
        const [x, y] = [100.3 + dx, 90.2 + dy].map(Math.round);
        pen.clearRect(0, 0, 200, 200);
        Object.assign(pen, { fillStyle: '#fff', strokeStyle: '#00f', lineWidth: 4, lineJoin: 'round' });
        if (options.outline) pen.strokeText(text, x, y);
        pen.fillText(text, x, y);
        const { data } = pen.getImageData(0, 0, 200, 200);
        let most = area > 100 ? 0 : 255;
        for (let i = 0; i < 200 * 200; i++) {
          const [red, , blue] = at(i % 200, Math.floor(i / 200));
          const alpha = data[4 * i + 3];
          most = Math.max(
            most,
            Math.abs(red - (data[4 * i] * alpha) / 255),
            Math.abs(red + blue - alpha) - 64 * !!options.outline,
          );
        }
        return most;
      });
      return { gaps, width: renderer.shapes.textWidth(text, 20, 'bold serif') / width };
    }, path);
    expect(Math.max(...gaps), `${gaps}`).toBeLessThan(4);
    expect(width).toBeCloseTo(1, 1);
  },
);

test('labels turn, grow past any texture, come back with the context, and name bad input', async () => {
  const seen = await inPage(async () => {
    const renderer = new Renderer(addCanvas());
    const label = (...args) => frame(renderer, (shapes) => shapes.text(...args));
    const upright = label('Label', 100, 100, 24, 'red');
    const turned = label('Label', 100, 100, 24, 'red', { angle: Math.PI / 2 });
    const huge = label('█'.repeat(301), 100, 100, 2000, 'red', { align: 'center', baseline: 'middle' });
    await whileLost(renderer.canvas, () => renderer.shapes.text('Lost', 9, 9, 9, 0));
    return {
      turn: [
        turned.centreY - upright.centreX,
        200 - turned.centreX - upright.centreY,
        turned.area - upright.area,
      ],
      huge: huge.area,
      restored: label('Label', 100, 100, 24, 'red').distanceTo(upright),
      blank: ['', ' '].map((text) => label(text, 100, 100, 24, 'red').area),
      messages: [
        [42, 9, 9, 9, 0],
        ['a', 9, 9, '9px', 0],
        ['a', 9, 9, 9, 0, { align: 'centre' }],
        ['a', 9, 9, 9, 0, { font: '12px' }],
      ].map((args) => messageOf(() => label(...args))),
    };
  });
  for (const gap of seen.turn) expect(Math.abs(gap)).toBeLessThan(0.5);
  expect(seen).toMatchObject({ huge: 40_000, restored: 0, blank: [0, 0] });
  expect(seen.messages).toEqual(
    [/string, got 42/, /size .* 9px/, /align .* centre/, /font .* 12px/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test('a steady label is uploaded once, and changing ones keep to a bounded texture', async () => {
  const { steady, largest, mipmaps, last } = await inPage(() => {
    const renderer = new Renderer(addCanvas());
    const [uploads, textures, mipmaps] = ['texSubImage2D', 'texImage2D', 'generateMipmap'].map((name) =>
      callsTo(renderer, name),
    );
    const show = (text) => (shapes) => shapes.text(text, 0, 100, 100, 'red');
    const [first] = [1, 2, 3].map(() => frame(renderer, show('Score')));
    const steady = uploads.filter((args) => args.at(-1) instanceof ImageData).length;
    // Kept for good, these would take 13 million texels.
    for (let score = 0; score < 200; score++) {
      renderer.begin(0);
      show(`No. ${score}`)(renderer.shapes);
      renderer.end();
    }
    return {
      steady,
      largest: Math.max(...textures.map((args) => args[3] * args[4])),
      mipmaps: mipmaps.length,
      last: frame(renderer, show('Score')).distanceTo(first),
    };
  });
  expect([steady, last]).toEqual([1, 0]);
  expect(largest).toBeLessThanOrEqual(2 ** 22);
  expect(mipmaps).toBeLessThan(60);
});
