import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { drawingFromFragment, toFragment } from '../../src/app/lab/files.ts';
import { decodeSandbox, defineSavedScene } from '../../src/scenes/index.ts';
import { matrix } from '../matrix.ts';
import { bodiesOf, open as openScene } from '../scenes/sandbox-helpers.ts';
import {
  expectAccessible,
  expectOnScreen,
  frames,
  PHONE_SIZES,
  PHONES,
  ready,
  sees,
  snap,
  stats,
  steps,
  useArcade,
} from './arcade-helpers.ts';
import { centreOf, useFingers } from './fingers.ts';
import { asFile, chooseScene, expectFingerSized, expectQuery, find, PATIENT, press } from './lab-helpers.ts';

const open = useArcade('src/app', { paint: false });
const EMPTY = '?stress=empty&threads=1';
const SMALL = { viewport: { width: 800, height: 600 } };
const WALL = [147, 164, 232];
const FIXTURE = await readFile(new URL('../scenes/fixtures/version-1.shellstorm', import.meta.url));

const itemsOf = (page) => drawingFromFragment(new URL(page.url()).hash)?.items ?? [];
const expectKinds = (page, kinds) =>
  expect.poll(() => itemsOf(page).map(({ kind }) => kind), PATIENT).toEqual(kinds);
const bodies = async (page) => (await stats(page)).bodies;
const type = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

/** Each key goes down and up within one task, so that however slow the machine, it is never held long enough to glide. */
function nudge(page, code, times) {
  return page.evaluate(
    ([key, count]) => {
      for (let i = 0; i < 2 * count; i++)
        document.body.dispatchEvent(
          new KeyboardEvent(i % 2 ? 'keyup' : 'keydown', { code: key, bubbles: true }),
        );
    },
    [code, times],
  );
}

/** Turns shares of the picture's width and height into points of the window. */
async function pathOf(page, ...shares) {
  const { x, y, width, height } = await page.locator('.picture > canvas').boundingBox();
  return shares.flatMap((across, i) =>
    i % 2 ? [] : { x: x + across * width, y: y + shares[i + 1] * height },
  );
}

async function dragMouse(page, ...shares) {
  for (const [i, { x, y }] of (await pathOf(page, ...shares)).entries()) {
    await page.mouse.move(x, y);
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function share(page, label) {
  await press(page, 'Save and share');
  await page.getByRole('button', { name: label }).click();
}

async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}

async function give(page, file, act = () => share(page, 'Open a file')) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), act()]);
  await chooser.setFiles({ mimeType: 'application/octet-stream', ...file });
}

/** Accepts each of the browser's own questions, and lists them. */
function listQuestions(page) {
  const asked = [];
  page.on('dialog', (dialog) => {
    asked.push(dialog.type());
    return dialog.accept();
  });
  return asked;
}

async function answer(page, question, button) {
  await page.getByRole('alertdialog', { name: question }).getByRole('button', { name: button }).click();
}

/** The number of bodies in each piece of work that the browser keeps. */
function keptCounts(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open('shellstorm'))).transaction('work').objectStore('work');
    return (await done(store.getAll())).flatMap(({ count }) => count ?? []);
  });
}

test('by touch alone, a sand-and-water machine is built, saved, opened and rewound', async () => {
  const page = await open('?threads=1', { ...PHONES['390×844'], wait: false, reducedMotion: 'reduce' });
  const hand = await useFingers(page);
  const tap = async (name) => hand.tap(0, await centreOf(page, name));
  const drag = async (points) => {
    for (const [i, point] of points.entries()) await (i === 0 ? hand.down(0, point) : hand.move(0, point));
    await hand.up(0);
  };
  const draw = async (...shares) => drag(await pathOf(page, ...shares));
  const choose = async (name) => {
    await tap('Save and share');
    await tap(name);
  };
  const save = () => downloaded(page, () => choose(/^Save everything/));
  await hand.tap(0, await centreOf(page, /^Sandbox/, 'link'));
  await page.locator('.dock').waitFor();
  await ready(page);
  await tap('Pause');
  await tap('Wall');
  await draw(0.05, 0.2, 0.2, 0.3, 0.4, 0.36);
  await draw(0.95, 0.2, 0.8, 0.3, 0.6, 0.36);
  await tap('Spinner');
  await draw(0.5, 0.52, 0.65, 0.52);
  await tap('Rope');
  await draw(0.2, 0.75, 0.7, 0.75);
  await tap('Drain');
  await draw(0.9, 0.96);
  await tap('Tap');
  await draw(0.2, 0.1);
  await tap('Water');
  await draw(0.8, 0.1);
  await expectKinds(page, ['wall', 'wall', 'spinner', 'rope', 'drain', 'tap', 'tap']);
  await tap('Resume');
  await steps(page, 120);
  await tap('Pause');
  await sees(page, 'Paused');
  await snap(page, 'sandbox-machine');

  const file = await save();
  const saved = decodeSandbox(file.buffer);
  const scene = await openScene(defineSavedScene(saved));
  expect(file.name).toBe('sandbox.shellstorm');
  for (const stuff of ['liquid', '#e9c98b']) expect(bodiesOf(scene, stuff).length, stuff).toBeGreaterThan(20);
  await tap('Undo');
  await expectKinds(page, ['wall', 'wall', 'spinner', 'rope', 'drain', 'tap']);
  await give(page, file, () => choose(/^Open a file/));
  await expect.poll(() => bodies(page), PATIENT).toBe(saved.count);
  expect((await save()).buffer.equals(file.buffer)).toBe(true);

  await tap('Resume');
  await steps(page, 60);
  const { x, y, width, height } = await page.getByRole('slider', { name: 'Timeline' }).boundingBox();
  await drag([0.9, 0.7, 0.5].map((share) => ({ x: x + share * width, y: y + height / 2 })));
  await sees(page, /Paused · [\d.]+ s back/);
  // The browser's moment is the one that the file's own future comes to, here in Node.
  const rewound = decodeSandbox((await save()).buffer);
  expect(rewound.steps).toBeGreaterThan(saved.steps);
  for (let step = saved.steps; step < rewound.steps; step++) scene.step();
  expect((await openScene(defineSavedScene(rewound))).world.hash()).toBe(scene.world.hash());
  await tap('Resume');
  await steps(page, 20);
  expect([await page.locator('.status').innerText(), (await bodies(page)) > rewound.count]).toEqual([
    '',
    true,
  ]);
});

test('the keyboard aims, draws, erases, pours, undoes and rewinds', async () => {
  const page = await open(`${EMPTY}&paused=1&gravity=0`, SMALL);
  await type(page, '5', 'Enter');
  await nudge(page, 'KeyD', 5);
  await type(page, 'Escape', 'Enter');
  await nudge(page, 'KeyA', 5);
  await type(page, 'Enter', '6', 'v');
  await nudge(page, 'KeyS', 6);
  await type(page, 'e', 'e', '7');
  await nudge(page, 'KeyS', 6);
  await type(page, 'e', 'e', '4', 'e', '3', 'v', 'e', 'e');
  await expectKinds(page, ['wall', 'spinner', 'rope', 'drain', 'tap']);
  const [{ points }, { spin, y }, , , { stuff }] = itemsOf(page);
  expect([points[2] < points[0] - 80, y > points[1] + 80, spin < 0, stuff]).toEqual([
    true,
    true,
    true,
    'water',
  ]);
  await type(page, 'x', 'e', 'e');
  await expect.poll(() => itemsOf(page).some(({ kind }) => kind === 'tap'), PATIENT).toBe(false);
  await type(page, 'z');
  await expectKinds(page, ['wall', 'spinner', 'rope', 'drain', 'tap']);
  await type(page, ...Array(5).fill('Control+z'));
  await expectKinds(page, []);

  await type(page, '2', 'v', 'v', 'e', 'e');
  expect([await bodies(page), (await find(page, [255, 210, 63])).area > 0]).toEqual([1, true]);
  await type(page, '8', 'e');
  await sees(page, 'Grab needs a running scene.');
  await type(page, 'p');
  await steps(page, 20);
  await type(page, ',');
  await sees(page, /Paused · [\d.]+ s back/);
  await type(page, 'p');
  await steps(page, 70);
  await type(page, 't');
  await sees(page, /Paused · 1\.\d s back/);
  await sees(page, /^−1\.\d s$/);
});

test('the keyboard builds a motorised wheel, selects it, edits it, copies it and deletes it', async () => {
  const page = await open(`${EMPTY}&paused=1`, SMALL);
  await type(page, 'b', 'v', 'v', 'h', 'e', 'e', 'j', 'v', 'e', 'q', 'v');
  await expectKinds(page, ['wheel', 'joint']);
  const rubber = await find(page, [255, 84, 112]);
  await page.getByRole('combobox', { name: 'Material' }).selectOption('foam');
  expect([rubber.area > 1000, (await find(page, [255, 84, 112])).area]).toEqual([true, 0]);
  await type(page, 'v');
  await page.getByRole('slider', { name: 'Speed' }).press('Home');
  await page.getByRole('slider', { name: 'Speed' }).blur();
  await type(page, 'k');
  await expectKinds(page, ['wheel', 'joint', 'wheel', 'joint']);
  expect(itemsOf(page).slice(2)).toMatchObject([
    { material: 'foam', radius: 60 },
    { type: 'motor', speed: -12, b: 2 },
  ]);
  await type(page, 'Delete');
  await expectKinds(page, ['wheel', 'joint']);
  await type(page, 'z', 'z', 'Control+Shift+z');
  await sees(page, 'Redid the copy.');
  await expectKinds(page, ['wheel', 'joint', 'wheel', 'joint']);
});

test('the keyboard grabs, blasts and stirs, and a held key glides', async () => {
  const area = { shape: 'box', x: 190, y: 80, width: 20, height: 20 };
  const groups = [{ area, looks: [{ shape: 'disc', color: '#f0f' }] }];
  // One still disc, where the aim starts.
  const scene = { version: 1, count: 1, radius: 10, width: 400, height: 300, restitution: 0, groups };
  const page = await open(`?stress=file&threads=1${toFragment(scene)}`, SMALL);
  await type(page, 'o');
  await frames(page, 2);
  const disc = () => find(page, [255, 0, 255]);
  const start = await disc();
  const moved = () => disc().then(({ x }) => x - start.x);
  const expectBack = () => expect.poll(async () => Math.abs(await moved()), PATIENT).toBeLessThan(2);
  await nudge(page, 'KeyA', 1);
  await type(page, '9', 'e');
  await expect.poll(moved, PATIENT).toBeGreaterThan(100);
  await type(page, 'z');
  await expectBack();
  await type(page, '1', 'e');
  await expect.poll(moved, PATIENT).toBeLessThan(-8);
  await page.reload();
  await ready(page);
  await type(page, 'o');
  await expectBack();
  await type(page, '8', 'e');
  await page.keyboard.down('d');
  await expect.poll(moved, PATIENT).toBeGreaterThan(150);
});

test('a wall shows while it is drawn, is kept by a reload and a reset, and its address can be copied', async () => {
  const page = await open(`${EMPTY}&paused=1`, {
    ...SMALL,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  listQuestions(page);
  await press(page, 'Wall');
  await sees(page, 'Drag to draw a wall.');
  const [from, to] = await pathOf(page, 0.2, 0.5, 0.6, 0.7);
  const expectWall = async (color) => {
    const { x, y } = await find(page, color);
    expect(Math.hypot(x - (from.x + to.x) / 2, y - (from.y + to.y) / 2)).toBeLessThan(4);
  };
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await expectWall([108, 122, 179]);
  await page.mouse.up();
  await expectKinds(page, ['wall']);
  await share(page, 'Copy the address');
  await sees(page, 'Address copied.');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  await page.reload();
  await ready(page);
  await expectWall(WALL);
  await type(page, 'f', 'r');
  await expect.poll(() => bodies(page), PATIENT).toBe(0);
  await expectWall(WALL);
});

test('work is kept as it is made, and offered again where the page is never told that it closes', async () => {
  const page = await open(`${EMPTY}&paused=1`, SMALL);
  await dragMouse(page, 0.2, 0.5, 0.6, 0.5);
  const poured = await bodies(page);
  await frames(page, 30);
  await expect.poll(() => keptCounts(page), PATIENT).toEqual([poured]);
  // A second tab, while the first has heard nothing.
  const again = await open(EMPTY, SMALL);
  const asked = listQuestions(again);
  await sees(again, `${poured} bodies`);
  await press(again, 'Open it');
  await expect.poll(() => bodies(again), PATIENT).toBe(poured);
  await sees(again, 'Paused');
  await page.close();

  await press(again, 'Reset');
  await answer(again, /^Start again/, 'Cancel');
  expect(await bodies(again)).toBe(poured);
  await press(again, 'Reset');
  await answer(again, /^Start again/, 'Start again');
  await expect.poll(() => bodies(again), PATIENT).toBe(0);
  await press(again, 'Undo');
  await chooseScene(again, 'swarm');
  await expectQuery(again, { stress: 'swarm', threads: '1', paused: '1' });
  expect(await again.getByRole('button', { name: 'Wall' }).isDisabled()).toBe(true);
  await type(again, 'l');
  await again.getByRole('button', { name: /^Sandbox, / }).click();
  await expect.poll(() => bodies(again), PATIENT).toBe(poured);
  await type(again, 'l');
  await again.getByRole('button', { name: /^Delete Sandbox, / }).click();
  await answer(again, /^Delete/, 'Delete');
  await sees(again, 'What you make appears here');
  expect(asked).toEqual([]);
});

test.each(
  matrix(
    [['QuotaExceededError', 'full']],
    [
      ['QuotaExceededError', 'full'],
      ['SecurityError', 'blocked'],
    ],
  ),
)(
  'where storage gives a %s it says that it is %s, asks before work is left, and Back keeps it',
  async (name, word) => {
    const refuse = (cause) => {
      const fail = () => {
        throw new DOMException('', cause);
      };
      if (cause === 'SecurityError') IDBFactory.prototype.open = fail;
      else IDBObjectStore.prototype.put = fail;
    };
    const before = (tab) => tab.addInitScript(refuse, name);
    const page = await open('?threads=1', { ...SMALL, wait: false, reducedMotion: 'reduce', before });
    await page.getByRole('link', { name: /^Sandbox/ }).click();
    await ready(page);
    await press(page, 'Pause');
    await dragMouse(page, 0.2, 0.5, 0.6, 0.5);
    const poured = await bodies(page);
    await sees(page, `storage is ${word}`);
    await press(page, 'OK');
    for (const leave of [
      () => chooseScene(page, 'gas'),
      () => page.getByRole('link', { name: 'Arcade' }).click(),
      () => give(page, { name: 'other.shellstorm', buffer: FIXTURE }),
    ]) {
      await leave();
      await answer(page, /not saved/, 'Cancel');
    }
    const asked = [];
    page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.dismiss());
    await page.evaluate(() => setTimeout(() => location.reload()));
    await expect.poll(() => asked, PATIENT).toEqual(['beforeunload']);
    await page.goBack();
    await sees(page, "The browser's Back or Forward returns to it");
    await page.goForward();
    await ready(page);
    expect([poured > 20, await bodies(page)]).toEqual([true, poured]);
    await downloaded(page, () => share(page, 'Save everything'));
    await chooseScene(page, 'swarm');
    await expectQuery(page, { stress: 'swarm', threads: '1', paused: '1' });
  },
);

test('an address that is cut short says so and runs on, and a shared one is left without a question', async () => {
  const whole = toFragment(undefined, {
    version: 1,
    items: [{ kind: 'tap', x: 90, y: 90, vx: 0, vy: 250, stuff: 'sand' }],
  });
  const cut = await open(EMPTY + whole.slice(0, -12), SMALL);
  await sees(cut, 'This address is incomplete');
  await steps(cut);
  await cut.close();
  const page = await open(EMPTY + whole, { ...SMALL, reducedMotion: 'reduce' });
  const asked = listQuestions(page);
  await expect.poll(() => bodies(page), PATIENT).toBeGreaterThan(5);
  await page.getByRole('link', { name: 'Arcade' }).click();
  await page.getByRole('link', { name: /^Sandbox/ }).waitFor();
  expect([asked, await page.getByRole('alert').count()]).toEqual([[], 0]);
});

test('damaged, newer and foreign files are named, and the scene runs on', async () => {
  const page = await open('?stress=gas&count=50&threads=1', SMALL);
  const newer = Buffer.from(FIXTURE).fill(9, 4, 5);
  for (const [file, message] of [
    [{ name: 'a.shellstorm', buffer: FIXTURE.subarray(0, 999) }, /a\.shellstorm: .*damaged: it is cut short/],
    [{ name: 'b.bin', buffer: newer }, /b\.bin: .*version 9.*Update Shellstorm/],
    [asFile('<b>.shellstorm', 'hello'), /<b>\.shellstorm: This isn't a sandbox file/],
    [{ name: 'c.png', buffer: await readFile('assets/links.png') }, /c\.png: This is not a scene/],
  ]) {
    await give(page, file);
    await sees(page, message);
  }
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const megabyte = new Blob([new Uint8Array(2 ** 20)]);
    transfer.items.add(new File(['SHSB', ...Array(300).fill(megabyte)], 'huge.shellstorm'));
    return transfer;
  });
  await page.dispatchEvent('.picture > canvas', 'drop', { dataTransfer });
  await sees(page, /huge\.shellstorm: .*at most 256 MB/);
  await steps(page);
  expect(await bodies(page)).toBe(50);
});

test('a machine opens from its card and from its name, and keys open the dialogs', async () => {
  const page = await open(`${EMPTY}&machine=catapult&paused=1`, SMALL);
  await sees(page, /^Catapult: /);
  expect([await page.title(), (await bodies(page)) > 20]).toEqual(['Sandbox · Shellstorm', true]);
  await type(page, 'x');
  await press(page, 'Clear');
  await press(page, 'Open a machine');
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Water mill/ }).click();
  await expect.poll(() => bodies(page), PATIENT).toBeGreaterThan(60);
  expect(itemsOf(page).filter(({ kind }) => kind === 'joint').length).toBe(7);
  for (const [key, name] of [
    ['g', 'Scenes'],
    ['m', 'Save and share'],
  ]) {
    await type(page, key);
    await page.getByRole('dialog', { name }).waitFor();
    await type(page, 'Escape');
  }
});

test('a full world says so', async () => {
  const scene = encodeURIComponent(
    JSON.stringify({
      version: 1,
      count: 0,
      radius: 1,
      width: 1600,
      height: 1600,
      view: { x: 0, y: 0, width: 160, height: 160 },
    }),
  );
  const page = await open(
    `?stress=file&threads=1&paused=1&drawing=0&x=800&y=800&zoom=0.1#scene=${scene}`,
    SMALL,
  );
  for (let row = 0; row < 40 && (await bodies(page)) < 10_000; row++)
    await dragMouse(page, ...[0.3, 0.7, 0.3, 0.7].flatMap((x, i) => [x, 0.05 + 0.02 * row + 0.2 * i]));
  await dragMouse(page, 0.5, 0.02);
  await sees(page, 'The world is full');
  expect(await bodies(page)).toBe(10_000);
});

test('a picture and a video are saved', async () => {
  const page = await open(EMPTY, SMALL);
  const picture = await downloaded(page, () => share(page, 'Save a picture'));
  expect([picture.name, picture.buffer.toString('latin1', 1, 4)]).toEqual(['sandbox.png', 'PNG']);
  await share(page, 'Record a video');
  await steps(page, 60);
  const stop = page.getByRole('button', { name: /^Stop/ });
  const video = await downloaded(page, () => stop.click());
  expect([video.name, video.buffer.length > 500]).toEqual([
    expect.stringMatching(/^sandbox\.(mp4|webm)$/),
    true,
  ]);
  await stop.waitFor({ state: 'hidden' });
});

test('a stress scene gets 70% of 1280 by 720 beside the overlay, and every label fits and can be read', async () => {
  const page = await open('?stress=flood&count=200&threads=1&paused=1&drawing=0', {
    viewport: { width: 1280, height: 720 },
  });
  await page.getByRole('region', { name: 'Frame statistics' }).waitFor();
  const picture = await page.locator('.picture').boundingBox();
  expect((picture.width * picture.height) / (1280 * 720)).toBeGreaterThanOrEqual(0.7);
  for (const [width, height] of [
    [1280, 720],
    [1180, 720],
    [900, 600],
    [770, 600],
    [568, 320],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    for (const key of ['1', '2', '6', 'q', 'x']) {
      await type(page, key);
      const faults = await page.evaluate(() =>
        [...document.querySelectorAll('.dock .tile')].flatMap((tile) => {
          const label = tile.querySelector('span');
          const [outer, inner] = [tile, label].map((each) => each.getBoundingClientRect());
          const fits = inner.width <= outer.width && outer.right <= innerWidth && outer.bottom <= innerHeight;
          return fits && Number.parseFloat(getComputedStyle(label).fontSize) >= 12 ? [] : label.textContent;
        }),
      );
      expect(faults, `${width} wide`).toEqual([]);
    }
  }
});

test.each(PHONE_SIZES)('the tools and the dialog fit a %s phone, and pass axe', async (name) => {
  const page = await open(`${EMPTY}&paused=1`, PHONES[name]);
  for (const tool of ['Spinner', 'Select', 'Stir', 'Pour', 'More']) {
    await page.getByRole('button', { name: tool }).tap();
    await expectOnScreen(page, '.dock :is(button, input), .hint');
    await expectFingerSized(page);
  }
  const { width, height } = await page.locator('.picture').boundingBox();
  expect(Math.min(width, height)).toBeGreaterThan(240);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save and share' }).tap();
  await frames(page, 1);
  await expectOnScreen(page, '.sharing');
  await expectFingerSized(page);
  await expectAccessible(page);
});
