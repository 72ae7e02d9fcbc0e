import { expect, test } from 'vitest';
import {
  FIELD,
  INNER_RADIUS,
  logPitch,
  MARKER_ORBIT,
  PIE,
  placeInLog,
  RING_RADIUS,
} from '../../src/games/viewfinder/layout.ts';
import { matrix } from '../matrix.ts';
import {
  colorsAt,
  DEVICES,
  expectAccessible,
  expectOnScreen,
  loseFocus,
  phase,
  sees,
  snap,
  toClient,
  useArcade,
} from './arcade-helpers.ts';
import { findColor, hurry, installClock, pass } from './game-clock.ts';

const open = useArcade('src/app', { paint: false });
const FACE = [0xb4, 0xb8, 0xc0];
const GREY = [0x8a, 0x8f, 0x99];
const RED = [0xe8, 0x19, 0x2c];
const GREEN = [0x12, 0xb3, 0x47];
const BLACK = [0, 0, 0];
const GOLD = [0xff, 0xd2, 0x3f];

async function start(options = {}) {
  const page = await open('?play=viewfinder&seed=1', { before: installClock, ...options });
  await pass(page, 0);
  await phase(page, 'start');
  const box = await page.locator('.field > canvas').boundingBox();
  const scale = box.width / FIELD.width;
  expect(box.height / scale).toBeCloseTo(FIELD.height, -0.5);
  const press = (x, y) => (options.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));

  /** Freezes the game between two steps with the target in full view, and finds it by its pixels. */
  const sight = async () => {
    for (;;) {
      await pass(page, 205);
      const target = await findColor(page, FACE);
      const y = target && (target.y - box.y) / scale;
      if (y > 62 && y < 260) return target;
    }
  };
  /** Presses `dx` and `dy` field units from the target's centre. */
  const shoot = async (dx = 0, dy = 0) => {
    const { x, y } = await sight();
    await press(x + dx * scale, y + dy * scale);
    await pass(page, 20);
  };
  /** The colours of the log's circles, once the target has fallen past them. */
  const log = async (count, from = 0) => {
    await sight();
    const circles = Array.from({ length: count - from }, (_, i) => placeInLog(from + i, logPitch(count), {}));
    return colorsAt(
      page,
      FIELD,
      circles.map(({ x, y }) => [x, y]),
    );
  };
  const inField = ({ x, y }) => [(x - box.x) / scale, (y - box.y) / scale];
  return { page, press, sight, shoot, log, inField };
}

/** How many twelfths of the pie are filled. */
async function twelfths(page) {
  await pass(page, 400);
  const points = Array.from({ length: 12 }, (_, i) => {
    const angle = ((i + 0.5) * Math.PI) / 6;
    return [PIE.x + 18 * Math.sin(angle), PIE.y - 18 * Math.cos(angle)];
  });
  const colors = await colorsAt(page, FIELD, points);
  return colors.filter((color) => String(color) === String(GOLD)).length;
}

test('the mouse goes through every screen, the pie follows the presses, and the best is saved', async () => {
  const { page, sight, shoot, inField } = await start();
  const look = async (name) => {
    await snap(page, `viewfinder-desktop-${name}`);
    await expectAccessible(page);
  };
  await look('1-start');
  await page.keyboard.press('Enter');

  const [x, y] = inField(await sight());
  const onRing = (turn) => [
    x + MARKER_ORBIT * Math.cos((turn * Math.PI) / 6),
    y + MARKER_ORBIT * Math.sin((turn * Math.PI) / 6),
  ];
  const twelve = [...Array(12).keys()];
  expect(await colorsAt(page, FIELD, twelve.map(onRing))).toEqual(twelve.map(() => [255, 255, 255]));
  expect(
    await colorsAt(
      page,
      FIELD,
      twelve.map((i) => onRing(i + 0.5)),
    ),
  ).toEqual(twelve.map(() => BLACK));
  expect(
    await colorsAt(page, FIELD, [
      [x + 16, y],
      [x, y - 16],
      [x + 12, y + 12],
    ]),
  ).toEqual([RED, RED, FACE]);

  for (let i = 0; i < 6; i++) await shoot();
  await pass(page, 100);
  await look('2-success');
  expect(await twelfths(page)).toBe(6);
  for (let i = 0; i < 3; i++) await shoot(40);
  expect(await twelfths(page)).toBe(3);
  await sees(page, 'Speed 4.9');

  const before = await sight();
  await loseFocus(page);
  await pass(page, 300);
  expect(await findColor(page, FACE)).toEqual(before);
  await look('3-paused');
  await page.getByRole('button', { name: 'Resume' }).click();

  for (let i = 0; i < 9; i++) await shoot();
  await hurry(page);
  await sees(page, 'Congratulations');
  await sees(page, '15 of your 18 presses');
  await sees(page, 'New best!');
  await look('4-won');
  const time = await page.locator('.screen .score').innerText();
  expect(await page.locator('.viewfinder-readout p').last().innerText()).toBe(time);
  await page.keyboard.press('Enter');
  await sees(page, 'Speed 4.0');
  await page.getByRole('link', { name: 'Arcade' }).click();
  await sees(page, `Best: ${time}`);
});

const RATIOS = [
  [1.25, { width: 701, height: 733 }],
  [1, { width: 1100, height: 530 }],
  [3, { width: 430, height: 600 }],
];

test.each(matrix(RATIOS.slice(0, 1), RATIOS))(
  'at pixel ratio %d, letterboxed, a press lands on what is drawn there',
  async (deviceScaleFactor, viewport) => {
    const { page, shoot, log } = await start({ deviceScaleFactor, viewport });
    await page.keyboard.press('Enter');
    // The margin is one unit, where the target falls four in a step.
    const presses = [
      [0, INNER_RADIUS - 1, GREEN],
      [0, -INNER_RADIUS + 1, GREEN],
      [INNER_RADIUS - 1, 0, GREEN],
      [0, INNER_RADIUS + 1, RED],
      [0, -INNER_RADIUS - 1, RED],
      [-RING_RADIUS + 1, 0, RED],
      [0, -RING_RADIUS - 1, BLACK],
    ];
    for (const [i, [dx, dy, color]] of presses.entries()) {
      await shoot(dx, dy);
      await pass(page, 300);
      expect(await log(i + 1)).toEqual([...Array(i).fill(GREY), color]);
    }
  },
);

test('a log of 400 presses stays on the field', async () => {
  const { page, log } = await start();
  await page.keyboard.press('Enter');
  await page.mouse.click(...(await toClient(page, FIELD, 320, 350)), { clickCount: 400 });
  expect(await log(400, 398)).toEqual([GREY, BLACK]);
  await snap(page, 'viewfinder-desktop-5-log');
});

test.each(matrix(['sideways'], ['upright', 'sideways']))(
  'touch alone goes through every screen on a phone held %s',
  async (device) => {
    const { page, sight, shoot } = await start(DEVICES[device]);
    const look = async (name) => {
      await expectOnScreen(page, '.field, button, a');
      await snap(page, `viewfinder-${device}-${name}`);
    };
    await look('1-start');
    await page.getByRole('button', { name: 'Play' }).tap();
    for (let i = 0; i < 4; i++) await shoot();
    await sight();
    await look('2-playing');
    await page.getByRole('button', { name: 'Pause' }).tap();
    await phase(page, 'paused');
    await look('3-paused');
    await page.getByRole('button', { name: 'Resume' }).tap();
    for (let i = 0; i < 8; i++) await shoot();
    await hurry(page);
    await sees(page, '12 of your 12 presses');
    await look('4-won');
  },
);
