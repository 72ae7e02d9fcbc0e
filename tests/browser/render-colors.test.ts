import { expect, test } from 'vitest';
import { PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();
const { PI } = Math;

test.each(PATHS)('each body has its own colour in every way of drawing it, on %s', async (path) => {
  const { seen, plain, uploads, message } = await inPage((path) => {
    const renderer = rendererOn(path);
    const pair = (radius) => [
      [50.5, 50.5, radius],
      [150.5, 50.5, radius],
    ];
    const crowd = Array.from({ length: 5000 }, (_, i) => [i % 200, 150, 1]);
    const of = (style) => renderer.createLayer({ styles: [{ color: 'lime', ...style }] });
    const flat = { name: 'flat', glsl: 'vec4 paint(Sprite s) { return vec4(s.color, 1.0); }' };
    const boxes = rigids([50, 150].map((x) => [x, 50, 0, 0, { box: [0, 0, 10, 10] }]));
    const cases = [
      [of({ shape: 'disc' }), bodies(pair(3))],
      [of({ shape: 'disc' }), bodies(pair(30))],
      [of({ shape: flat }), bodies(pair(30))],
      [of({ shape: flat }), bodies([...crowd, ...pair(30)])],
      [of({ image: paintImage(4, 4, () => [255, 255, 255]) }), bodies(pair(10))],
      [renderer.createRigidLayer({ styles: [{ color: 'lime', bevel: 0 }] }), boxes],
      [of({ shape: 'liquid' }), bodies(pair(20))],
    ];
    const colored = (arrays) => {
      const color = new Uint32Array(arrays.count);
      color.set([0x4682b4, packColor('rgb(255 0 0 / 80%)', 0.5)], arrays.count - 2);
      return { ...arrays, color };
    };
    const look = (layer, arrays) => {
      const { at } = frame(renderer, () => layer.draw(arrays));
      return [at(50, 50), at(150, 50)];
    };
    const seen = cases.map(([layer, arrays]) => look(layer, colored(arrays)));
    const plain = cases.map(([layer, arrays]) => look(layer, arrays)[1]);
    const [layer, arrays] = cases[0];
    const counter = countUploads(renderer);
    const uploads = [arrays, colored(arrays)].map((each) => {
      counter.values = 0;
      look(layer, each);
      return counter.values;
    });
    return {
      seen,
      plain,
      uploads,
      message: messageOf(() => layer.draw({ ...arrays, color: ['red', 'blue'] })),
    };
  }, path);
  const [[red, green, blue], faint] = seen.pop();
  expect(red < green && green < blue && faint[0] > 2 * faint[1]).toBe(true);
  expect(seen).toEqual(
    seen.map(() => [
      [70, 130, 180],
      [102, 0, 0],
    ]),
  );
  for (const [red, green] of plain) expect(green - red).toBeGreaterThan(100);
  expect(uploads).toEqual([8, 10]);
  expect(message).toMatch(/^color must be a Uint32Array of at least 2/);
});

test.each(PATHS)('an outline has the area of its formula, inside the edge, on %s', async (path) => {
  const { areas, pixels, messages } = await inPage((path) => {
    const renderer = rendererOn(path);
    renderer.camera.fit(0, 0, 100, 100);
    const line = { outline: 'red', outlineWidth: 2 };
    const [disc, star] = ['disc', 'star'].map((shape) => ({ shape, color: 'blue', accent: 'blue', ...line }));
    const glsl = 'vec4 paint(Sprite s) { return vec4(s.color, 1.0) * fill(sdBox(s.p, vec2(1.0), 0.0)); }';
    const square = { ...disc, shape: { name: 'square', glsl } };
    const picture = { image: paintImage(8, 8, () => [0, 0, 255]), ...line };
    const layer =
      (styles, radius = 20, look = 0) =>
      () =>
        renderer.createLayer({ styles }).draw(bodies([[50, 50, radius, look]]));
    const areas = [
      layer([disc]),
      layer([disc], 5),
      layer([{ ...disc, color: 'transparent' }, star]),
      layer([square]),
      layer([picture]),
      layer([disc, { shape: 'disc', color: 'blue' }], 20, 1),
      layer([{ ...disc, outlineWidth: 0.01 }]),
      (shapes) => shapes.sprite(square, 50, 50, 20),
      (shapes) => shapes.disc(50, 50, 20, 'blue', line) ?? shapes.disc(10, 10, 5, 'blue'),
      (shapes) => shapes.ring(50, 50, 20, 10, 'blue', line),
      (shapes) => shapes.pie(50, 50, 20, 0, Math.PI, 'blue', line),
      (shapes) => shapes.line(20, 50, 80, 50, 10, 'blue', line),
      (shapes) => shapes.rect(5, 5, 90, 90, 'blue', { outline: 0xff0000, outlineWidth: 2 }),
    ].map((draw) => frame(renderer, draw).area / 4);
    const half = { ...disc, outline: 'rgb(255 0 0 / 40%)' };
    const pixels = [
      layer([half]),
      layer([half, star]),
      (shapes) => shapes.disc(50, 50, 20, 'blue', half),
      layer([disc], 20, packLook(0, 0, 0, 0, 0.6)),
      (shapes) => Object.assign(shapes, { opacity: 0.4 }).disc(50, 50, 20, 'blue', line),
    ].map((draw) => [100, 137, 141].map((x) => frame(renderer, draw).at(x, 100).join()).join(' '));
    const messages = [
      layer([disc, { ...disc, outlineWidth: -1 }]),
      () => renderer.shapes.disc(0, 0, 1, 0, { outline: 'reed' }),
    ].map(messageOf);
    return { areas, pixels, messages };
  }, path);
  const rim = (radius, width = 2) => PI * (radius ** 2 - (radius - width) ** 2);
  const segment = 18 ** 2 * Math.acos(2 / 18) - 2 * Math.sqrt(18 ** 2 - 4);
  const expected = [
    rim(20),
    rim(5),
    rim(20),
    304,
    304,
    0,
    rim(20, 0.5),
    304,
    rim(20),
    rim(20) + rim(12),
    200 * PI - segment,
    240 + rim(5),
    704,
  ];
  for (const [k, area] of expected.entries())
    expect(Math.abs(areas[k] - area), `case ${k}`).toBeLessThanOrEqual(0.03 * area);
  expect(pixels).toEqual([
    ...Array(3).fill('0,0,255 102,0,153 0,0,0'),
    ...Array(2).fill('0,0,102 102,0,61 0,0,0'),
  ]);
  expect(messages).toEqual([
    expect.stringMatching(/^styles\[1\].outlineWidth .* -1/),
    expect.stringMatching(/colour .* reed/),
  ]);
});

test("colours kept in a world's `data` follow their bodies through a removal", async () => {
  const pixels = await inPage(() => {
    const renderer = new Renderer(addCanvas());
    const world = new World();
    for (const [k, name] of ['red', 'lime', 'blue'].entries()) {
      const body = { x: 50 + 50 * k, radius: 9, data: packColor(name, 0.6) };
      world.add({ ...body, y: 50 });
      world.addRigid({ ...body, y: 150, shape: 'circle' });
    }
    const layers = [
      [renderer.createLayer({ styles: [{ shape: 'disc', color: 0 }] }), world.bodies],
      [renderer.createRigidLayer({ styles: [{ bevel: 0 }] }), world.rigids],
    ];
    const { at } = frame(renderer, () => {
      for (const [layer, arrays] of layers) {
        world.remove(arrays.id[0]);
        layer.draw({ ...arrays, color: Uint32Array.from(arrays.data) });
      }
    });
    return [50, 150].map((y) => [50, 100, 150].map((x) => at(x, y)).join(' '));
  });
  expect(pixels).toEqual(Array(2).fill('0,0,0 0,153,0 0,0,153'));
});
