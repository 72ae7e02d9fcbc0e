import { expect, test } from 'vitest';
import { DEFAULT_PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();

test('a smooth map shows a stair as its slope, parts the centres, and keeps thin walls', async () => {
  const { offSlope, offCircle, wrongCentres, walls } = await inPage(() => {
    const renderer = new Renderer(addCanvas());
    const show = (map) => frame(renderer, (shapes) => shapes.terrain([map], { fill: 'red' }));
    const smooth = { size: 10, smooth: true, x: -200, y: -200 };
    const heightAt = ({ at }, x) =>
      Array.from({ length: 200 }, (_, y) => at(x, y)[0]).reduce((a, b) => a + b) / 2550;
    const worst = (length, gapAt) => Math.max(...Array.from({ length }, (_, k) => Math.abs(gapAt(k))));
    const ground = (x) => 35 - (x - 20) * Math.tan((17 * Math.PI) / 180);
    const stair = show(tiles(60, 60, (x, y) => y + 0.5 > ground(x + 0.5), smooth));
    const ball = show(tiles(60, 60, (x, y) => Math.hypot(x - 29.5, y - 29.5) < 8.3, smooth));
    const noise = tiles(22, 22, (x, y) => Math.sin(x * x * 7 + y * y * 3 + x * y) > 0, {
      size: 9,
      smooth: true,
    });
    const { at } = show(noise);
    const diagonal = show(tiles(60, 60, (x, y) => x === y, smooth));
    const level = show(tiles(60, 60, (_, y) => y === 30, smooth));
    return {
      offSlope: worst(200, (x) => heightAt(stair, x) - (40 - ground(20 + (x + 0.5) / 10))),
      offCircle: worst(100, (x) => heightAt(ball, x + 50) / 2 - Math.sqrt(8.3 ** 2 - ((x - 49.5) / 10) ** 2)),
      wrongCentres: noise.solid.filter(
        (solid, i) => at(9 * (i % 22) + 4, 9 * Math.floor(i / 22) + 4)[0] > 127 !== !!solid,
      ).length,
      walls: [
        worst(200, (x) => heightAt(level, x) - 1),
        worst(100, (x) => heightAt(diagonal, x + 50) / Math.SQRT2 - 1),
      ],
    };
  });
  // In tiles. The stair itself is half a tile off.
  expect(offSlope).toBeLessThan(0.12);
  expect(offCircle).toBeLessThan(0.35);
  expect(wrongCentres).toBe(0);
  expect(walls[0]).toBeLessThan(0.03);
  expect(walls[1]).toBeLessThan(0.15);
});

test.each(DEFAULT_PATHS)(
  'a map has its edge, keeps its place in the order, and is steady zoomed out, on %s',
  async (path) => {
    const { edges, pixels, walls } = await inPage((path) => {
      const renderer = rendererOn(path);
      const show = (pieces, colors) => frame(renderer, (shapes) => shapes.terrain(pieces, colors));
      const edgeOf = (pieces, edgeWidth) => show(pieces, { fill: 0, edge: 'red', edgeWidth }).area;
      const block = (count, x = 20.25) => tiles(count, count, () => true, { x, y: 20.5, size: 80 / count });
      const round = tiles(100, 100, (x, y) => Math.hypot(x - 49.5, y - 49.5) < 40, { size: 2, smooth: true });
      const edges = [
        edgeOf([block(4)], 3) / (80 ** 2 - 74 ** 2),
        edgeOf([block(20)], 7) / (80 ** 2 - 66 ** 2),
        edgeOf([block(80)], 3) / (80 ** 2 - 74 ** 2),
        edgeOf([block(4), block(8, 60.25)], 3) / (120 * 80 - 114 * 74),
        edgeOf([block(4), { shape: 'box', x: 60.25, y: 20.5, width: 80, height: 80 }], 3) /
          (120 * 80 - 114 * 74),
        edgeOf([round], 10) / (Math.PI * (80 ** 2 - 70 ** 2)),
      ];
      const zone = { shape: 'box', x: 0, y: 0, width: 200, height: 30, sensor: true };
      const pixels = [undefined, 'lime'].map((sensor) => {
        const { at } = frame(renderer, (shapes) => {
          shapes.disc(50, 50, 9, 'blue');
          shapes.opacity = 0.6;
          shapes.terrain([block(4), zone], { fill: 'red', sensor });
          shapes.opacity = 1;
          shapes.disc(80, 80, 9, 'blue');
        });
        return [at(50, 50), at(80, 80), at(150, 10)].join(' ');
      });
      const wall = tiles(300, 100, (x) => x === 150);
      const walls = [0.9, 0.7, 0.45, 0.2].flatMap((size) =>
        [0, 0.25, 0.5, 0.75].map(
          (x) => show([{ ...wall, size, x, y: 20 }], { fill: 'red' }).area / (100 * size ** 2),
        ),
      );
      return { edges, pixels, walls };
    }, path);
    for (const share of edges) expect(Math.abs(share - 1), `${edges}`).toBeLessThan(0.025);
    expect(pixels).toEqual(['153,0,102 0,0,255 0,0,0', '153,0,102 0,0,255 0,153,0']);
    for (const share of walls) expect(Math.abs(share - 1), `${walls}`).toBeLessThan(0.15);
  },
);

test('a changed map uploads only what is near the change, outlives the context, and is freed', async () => {
  const seen = await inPage(async () => {
    const renderer = new Renderer(addCanvas());
    const [uploads, made, freed] = ['texSubImage2D', 'texStorage2D', 'deleteTexture'].map((name) =>
      callsTo(renderer, name),
    );
    const show = (pieces) =>
      frame(renderer, (shapes) => shapes.terrain(pieces, { fill: 'red', edge: 'blue' }));
    const texelsOf = (pieces) => {
      uploads.length = 0;
      show(pieces);
      return uploads.reduce((sum, args) => sum + (args[8] instanceof Uint8Array ? args[4] * args[5] : 0), 0);
    };
    const caves = tiles(200, 200, (x, y) => Math.sin(x / 19) + Math.sin(y / 13 + x / 50) > -0.4, {
      smooth: true,
    });
    const world = new World();
    const id = world.addTerrain(caves);
    const pieces = [{ ...world.terrain[0], smooth: true }];
    const texels = [texelsOf(pieces), texelsOf(pieces)];
    const before = show([caves]);
    for (let tile = 0; tile < 60; tile++) {
      const [column, row] = [90 + (tile % 12), 62 + Math.floor(tile / 12)];
      const isSolid = !caves.solid[200 * row + column];
      world.setTile(id, column, row, isSolid);
      caves.solid[200 * row + column] = isSolid;
    }
    texels.push(texelsOf(pieces));
    const fresh = show([{ ...caves, solid: Array.from(caves.solid) }]);
    const gaps = [show(pieces), show([caves])].map((picture) => picture.distanceTo(fresh));
    await whileLost(renderer.canvas, () => renderer.shapes.terrain(pieces, { fill: 0 }));
    gaps.push(show(pieces).distanceTo(fresh));
    made.length = freed.length = 0;
    for (let copy = 0; copy < 8; copy++) show([tiles(2, 2, () => true)]);
    const held = 1 + made.length - freed.length;
    for (let idle = 0; idle < 60; idle++) renderer.begin(0);
    const message = messageOf(() => show([{ ...caves, columns: 0 }]));
    return {
      texels,
      gaps,
      moved: fresh.distanceTo(before),
      held,
      left: 1 + made.length - freed.length,
      message,
    };
  });
  expect(seen).toMatchObject({ gaps: [0, 0, 0], moved: 255, held: 2, left: 0 });
  expect(seen.message).toMatch(/columns .* got 0/);
  const [all, steady, change] = seen.texels;
  expect(steady).toBe(0);
  expect(change).toBeGreaterThan(0);
  expect(change).toBeLessThan(all / 8);
});

test('a map wider than any texture has no seam between its pages', async () => {
  const gaps = await inPage(() => {
    const renderer = new Renderer(addCanvas());
    const isSolid = (x, y) => Math.sin((x % 64) / 5) * 8 + 15 < y;
    const wide = tiles(40_000, 40, isSolid);
    const narrow = tiles(1024, 40, isSolid);
    return [
      [0.5, false, 0],
      [3, true, 0.4],
      [10.5, false, 0],
    ].map(([size, smooth, angle]) => {
      // Column 36,288 starts the tenth page.
      const [far, near] = [
        [wide, 36_288],
        [narrow, 512],
      ].map(([map, column]) => {
        const pivot = { pivotX: column * size, pivotY: 15 * size };
        const pose = { ...pivot, x: 100.5, y: 100, angle, previousX: 0, previousY: 0, previousAngle: 0 };
        return frame(renderer, (shapes) =>
          shapes.terrain([{ ...map, size, smooth, pose }], { fill: '#f008', edge: '#00f8' }),
        );
      });
      return near.area > 500 ? far.distanceTo(near) : 255;
    });
  });
  expect(Math.max(...gaps), `${gaps}`).toBeLessThan(4);
});
