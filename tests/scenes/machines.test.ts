import { expect, test } from 'vitest';
import { DRAWING_FORMAT, defineEmptyScene, parseDocument } from '../../src/scenes/index.ts';
import { drawMachine, MACHINE_WIDTH, MACHINES } from '../../src/scenes/sandbox/machines/index.ts';
import { matrix } from '../matrix.ts';
import { open, posesOf, run } from './sandbox-helpers.ts';

/** By way of an address, and with its parts listed after each tenth of a second. */
async function watch(name, seconds, change = (items) => items) {
  const scene = await open(defineEmptyScene(MACHINE_WIDTH));
  const drawing = parseDocument(
    DRAWING_FORMAT,
    JSON.stringify(drawMachine(MACHINES.find((each) => each.name === name))),
  );
  scene.sandbox.redraw({ ...drawing, items: change(drawing.items) });
  const frames = [posesOf(scene)];
  while (frames.length <= 10 * seconds) {
    run(scene, 6);
    frames.push(posesOf(scene));
  }
  const track = (pick) =>
    frames[0].flatMap((part, i) => (pick(part) ? [frames.map((frame) => frame[i])] : []));
  return { scene, track };
}

const span = (values) => Math.max(...values) - Math.min(...values);
/** The whole of its turning, however the angle is wrapped. */
const turned = (poses) =>
  poses.slice(1).reduce((sum, { angle }, i) => sum + Math.asin(Math.sin(angle - poses[i].angle)), 0);
const hasFallen = (poses) => Math.abs(Math.sin(poses.at(-1).angle)) > 0.5;

test('the mill turns and lifts its weight', async () => {
  const { scene, track } = await watch('mill', matrix(12, 60));
  const [wheel] = track(({ kind }) => kind === 'shape');
  const [weight] = track(({ material }) => material === 'steel');
  expect(turned(wheel)).toBeGreaterThan(matrix(2, 15) * Math.PI);
  const heights = weight.slice(-45).map(({ y }) => y);
  const lowest = heights.indexOf(Math.max(...heights.slice(0, 30)));
  expect(span(heights.slice(lowest))).toBeGreaterThan(100);
  expect(scene.world.count).toBeLessThan(2000);
});

test('the mill stands without its water', async () => {
  const dry = (items) => items.map((item) => (item.kind === 'tap' ? { ...item, on: false } : item));
  const { track } = await watch('mill', 12, dry);
  expect(turned(track(({ kind }) => kind === 'shape')[0])).toBeLessThan(1);
});

test('marbles run the whole way, turn the paddle wheel, and never jam', async () => {
  const { scene, track } = await watch('marbles', matrix(25, 120));
  expect(Math.abs(turned(track(({ material }) => material === 'foam')[0]))).toBeGreaterThan(2 * Math.PI);
  // Its taps pour 120 in 25 seconds.
  expect(scene.world.count).toBeGreaterThan(25);
  expect(scene.world.count).toBeLessThan(80);
});

test.each([
  ['with', true],
  ['without', false],
])('%s its ball, the catapult knocks the castle down: %s', async (_, hasBall) => {
  const { track } = await watch('catapult', 7, (items) =>
    items.filter(({ material }) => hasBall || material !== 'rubber'),
  );
  const [roof] = track(({ kind, x }) => kind === 'shape' && x > 1000);
  expect(roof.at(-1).y - roof[0].y > 200).toBe(hasBall);
});

test('the car crosses the bridge upright, and scatters the crates', async () => {
  const { track } = await watch('car', 9);
  const [body] = track(({ kind }) => kind === 'shape');
  expect(body.at(-1).x).toBeGreaterThan(1100);
  expect(Math.max(...body.map(({ angle }) => Math.abs(angle)))).toBeLessThan(1);
  const crates = track(({ x }) => x > 1100);
  expect(crates.filter((crate) => Math.abs(crate.at(-1).x - crate[0].x) > 30).length).toBeGreaterThan(7);
});

test('all the dominoes fall, the top row first', async () => {
  const { track } = await watch('dominoes', 15);
  const dominoes = track(({ kind }) => kind === 'box');
  expect(dominoes.map(hasFallen)).toEqual(Array(24).fill(true));
  expect(dominoes.map((poses) => hasFallen(poses.slice(0, 60)))).toEqual(dominoes.map(([{ y }]) => y < 400));
});

test("each of the fountain's buckets tips and rights itself again and again", async () => {
  const { scene, track } = await watch('fountain', matrix(15, 60));
  const buckets = track(({ kind, material }) => kind === 'shape' && material !== 'rubber');
  const tips = buckets.map((poses) => {
    const marks = poses.map(({ angle }) => (Math.abs(angle) > 0.8 ? 'T' : Math.abs(angle) < 0.2 ? 'u' : ''));
    return marks.join('').split('Tu').length - 1;
  });
  expect(tips.length).toBe(5);
  expect(Math.min(...tips), String(tips)).toBeGreaterThanOrEqual(matrix(1, 5));
  expect(scene.world.count).toBeLessThan(1500);
});
