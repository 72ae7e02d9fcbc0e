/** The errors that the suite `rigid` reports, on states whose answers are known. */
import { expect, test } from 'vitest';
import * as accuracy from '../../bench/rigid/accuracy.ts';
import { crates, drum, floats, pyramids } from '../../bench/rigid/setups.ts';

const still = (at) => ({ vx: 0, vy: 0, angle: 0, ...at });
const stateOf = ({ boxes, circles = [], roomAngle = 0 }) => ({
  boxes: boxes.map(still),
  circles: circles.map(still),
  roomAngle,
});
const near = (values) => values.map((value) => expect.closeTo(value, 9));
const ROOM = { ...pyramids(1, 1), width: 20, height: 20, boxSize: 2 };

test.each([pyramids(3, 10), drum(2000), crates(9, 32, 10), floats(2, 24, 12)])(
  '$name starts with nothing overlapping or outside',
  (setup) => {
    const state = stateOf(setup);
    const overlaps = [
      ...accuracy.boxOverlaps(setup, state),
      ...accuracy.circleOverlaps(setup, state),
      ...accuracy.grainOverlaps(state),
    ];
    expect(accuracy.worst(overlaps)).toBeLessThan(1e-9);
    expect(accuracy.countEscaped(setup, state)).toBe(0);
  },
);

test("a corner's overlap with a box, and a box's with the wall of a room that has turned", () => {
  const boxes = [
    { x: 9, y: 9 },
    { x: 9.8 + Math.SQRT2, y: 9, angle: Math.PI / 4 },
    { x: 15, y: 19.1 },
  ];
  expect(accuracy.boxOverlaps(ROOM, stateOf({ boxes }))).toEqual(near([0.1, 0.1, 0.05]));
  const turned = {
    boxes: [{ x: 10 - 9.4 * Math.sin(0.3), y: 10 + 9.4 * Math.cos(0.3), angle: 0.3 }],
    roomAngle: 0.3,
  };
  expect(accuracy.boxOverlaps(ROOM, stateOf(turned))).toEqual(near([0.2]));
});

test('circles overlap corners and each other, and count as escaped in a box, outside or nowhere', () => {
  const boxes = [
    { x: 9, y: 9 },
    { x: 3, y: 3 },
  ];
  const state = stateOf({
    boxes,
    circles: [
      { x: 10.24, y: 10.32 },
      { x: 10.24, y: 11.02 },
    ],
  });
  expect(accuracy.circleOverlaps(ROOM, state)).toEqual(near([0.1]));
  expect(accuracy.grainOverlaps(state)).toEqual(near([0.3, 0.3]));
  const circles = [
    { x: 9.9, y: 9.9 },
    { x: -0.1, y: 5 },
    { x: Number.NaN, y: 5 },
    { x: 5, y: 5 },
  ];
  expect(accuracy.countEscaped(ROOM, stateOf({ boxes, circles }))).toBe(3);
});

test('a tank that has sunk by a tenth shows that, and how high a box floats on it', () => {
  const setup = floats(1, 24, 10);
  const circles = setup.circles.map(({ x, y }) => ({ x, y: 20 - 0.9 * (20 - y) }));
  const surface = 20 - 0.9 * 9.5 - 0.5;
  const state = stateOf({ boxes: [{ x: 12, y: surface - 1.5 }], circles });
  expect([accuracy.squeeze(setup, state), accuracy.floatError(setup, state)]).toEqual(near([0.1, 0.25]));
});
