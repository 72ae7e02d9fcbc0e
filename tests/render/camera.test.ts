import { expect, test } from 'vitest';
import { Camera } from '../../src/render/camera.ts';

/** A canvas of 400 by 300 CSS pixels at (10, 20), with two pixels to each. */
function setUp() {
  const box = { left: 10, top: 20, width: 400, height: 300 };
  const screen = { width: 800, height: 600, getBoundingClientRect: () => box };
  const camera = new Camera(screen);
  camera.update(2);
  return { camera, screen, box };
}

const near = (x, y) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });

test('a unit is a CSS pixel until a rectangle is fitted', () => {
  expect(setUp().camera.toWorld(110, 70)).toEqual(near(100, 50));
});

test('a fitted rectangle is centred and whole, also after a resize', () => {
  const { camera, screen, box } = setUp();
  camera.fit(1e6, 0, 100, 100, { clip: true });
  expect(camera.toClient(1e6, 0)).toEqual(near(60, 20));
  expect([...camera.bounds]).toEqual([100, 0, 700, 600]);
  screen.width = 200;
  box.width = 100;
  camera.update();
  expect(camera.toWorld(110, 220)).toEqual(near(1e6 + 100, 100));
  expect([...camera.bounds]).toEqual([0, 200, 200, 400]);
});

test('zooming keeps the point under the pointer, and panning follows it', () => {
  const { camera } = setUp();
  camera.fit(-50, -50, 100, 100);
  const { x, y } = camera.toWorld(100, 90);
  camera.zoomAt(100, 90, 8);
  expect(camera.scale).toBe(48);
  expect(camera.toClient(x, y)).toEqual(near(100, 90));
  camera.pan(30, -5);
  expect(camera.toClient(x, y)).toEqual(near(130, 85));
  camera.fit(-50, -50, 100, 100);
  expect(camera.toClient(0, 0)).toEqual(near(210, 170));
});

test('a shake shifts the picture and not the clip', () => {
  const { camera } = setUp();
  camera.fit(0, 0, 100, 100, { clip: true });
  camera.shake(2, -1);
  expect(camera.toClient(0, 0)).toEqual(near(66, 17));
  expect([...camera.bounds]).toEqual([100, 0, 700, 600]);
});

test('refuses an empty rectangle and a zoom of nothing', () => {
  const { camera } = setUp();
  expect(() => camera.fit(0, 0, 0, 10)).toThrow(/finite rectangle/);
  expect(() => camera.fit(Number.NaN, 0, 10, 10)).toThrow(/NaN/);
  expect(() => camera.zoomAt(0, 0, 0)).toThrow(/zoom factor/);
});
