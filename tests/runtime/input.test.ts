import { afterEach, describe, expect, test, vi } from 'vitest';
import { Gamepads, Input, listenToButton, listenToKeyboard } from '../../src/index.ts';

const create = () => new Input({ up: ['KeyW', 'ArrowUp', 'PadUp'], flood: ['KeyF', 'PadA'], shrink: ['['] });
const actions = (input) => input.snapshot().presses.map((press) => press.action);

function fire(target, type, fields = {}) {
  const event = Object.assign(
    new Event(type, { cancelable: true }),
    { getModifierState: () => false },
    fields,
  );
  target.dispatchEvent(event);
  return event;
}

afterEach(() => vi.unstubAllGlobals());

test('taps between two steps each count once, in order', () => {
  const input = create();
  for (const code of ['KeyW', 'KeyF', 'KeyQ', 'up']) input.tap(code);
  expect(actions(input)).toEqual(['up', 'flood', undefined, 'up']);
  expect(actions(input)).toEqual([]);
});

test('a tap is held for one step, and a held key is pressed for one', () => {
  const input = create();
  input.tap('KeyF');
  input.press('KeyW');
  const read = (step) => [step.held('flood'), step.held('up'), step.pressed('up')];
  expect(read(input.snapshot())).toEqual([true, true, true]);
  expect(read(input.snapshot())).toEqual([false, true, false]);
});

test('an action stays held until the last of its keys is up', () => {
  const input = create();
  input.hold('KeyW', true);
  input.hold('KeyW', true);
  input.press('ArrowUp');
  expect(actions(input)).toEqual(['up', 'up']);
  input.hold('KeyW', false);
  expect(input.snapshot().held('up')).toBe(true);
  input.release('ArrowUp');
  expect(input.snapshot().held('up')).toBe(false);
});

test('a press keeps the place and the interpolation of its moment', () => {
  const input = create();
  input.alpha = 0.25;
  input.movePointer(3, 4);
  input.press('Pointer');
  input.alpha = 0.75;
  input.movePointer(9, 9);
  expect(input.snapshot()).toMatchObject({
    presses: [{ x: 3, y: 4, alpha: 0.25 }],
    pointer: { x: 9, y: 9, moved: true, down: true },
  });
  input.movePointer(9, 9);
  expect(input.snapshot().pointer.moved).toBe(false);
});

test('an intercepted press never reaches a step', () => {
  const input = create();
  input.intercept = (press) => press.action === 'up';
  input.press('KeyW');
  expect(input.snapshot().held('up')).toBe(false);
});

describe('devices', () => {
  function listen() {
    vi.stubGlobal('window', new EventTarget());
    vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: true }));
    const [input, interrupted, life] = [create(), vi.fn(), new AbortController()];
    listenToKeyboard(input, life.signal, interrupted);
    return { input, interrupted, life };
  }

  test.each(['w', 'W', 'z'])('the key in the place of W moves up when it types %s', (key) => {
    const { input } = listen();
    expect(fire(window, 'keydown', { code: 'KeyW', key }).defaultPrevented).toBe(true);
    fire(window, 'keydown', { code: 'KeyW', key, repeat: true });
    expect(input.snapshot().presses).toMatchObject([{ action: 'up', key }]);
  });

  test.each(['ctrlKey', 'metaKey'])("F with %s stays the browser's", (modifier) => {
    const { input } = listen();
    expect(fire(window, 'keydown', { code: 'KeyF', key: 'f', [modifier]: true }).defaultPrevented).toBe(
      false,
    );
    expect(actions(input)).toEqual([]);
  });

  test('a character typed with AltGr is a press', () => {
    const { input } = listen();
    const altGr = { ctrlKey: true, altKey: true, getModifierState: (name) => name === 'AltGraph' };
    fire(window, 'keydown', { code: 'Digit8', key: '[', ...altGr });
    expect(actions(input)).toEqual(['shrink']);
  });

  test.each([
    ['focus is lost', () => fire(window, 'blur')],
    ['Meta is released', () => fire(window, 'keyup', { code: 'MetaLeft', key: 'Meta' })],
    ['the tab is hidden', () => fire(document, 'visibilitychange')],
  ])('a held key is up when %s', (_, interrupt) => {
    const { input, interrupted } = listen();
    fire(window, 'keydown', { code: 'KeyW', key: 'w' });
    input.snapshot();
    interrupt();
    expect(input.snapshot().held('up')).toBe(false);
    expect(interrupted).toHaveBeenCalledOnce();
  });

  test('aborting ends the listening', () => {
    const { input, life } = listen();
    life.abort();
    fire(window, 'keydown', { code: 'KeyW', key: 'w' });
    expect(actions(input)).toEqual([]);
  });

  test('an on-screen button is held by its own finger only', () => {
    const { input, life } = listen();
    const button = new EventTarget();
    listenToButton(input, life.signal, button, 'up');
    fire(button, 'pointerdown', { button: 0, pointerId: 1 });
    input.snapshot();
    fire(window, 'pointerup', { pointerId: 2 });
    expect(input.snapshot().held('up')).toBe(true);
    fire(window, 'pointercancel', { pointerId: 1 });
    expect(input.snapshot().held('up')).toBe(false);
  });
});

describe('gamepads', () => {
  const pad = (pressed, y = 0) => [null, { buttons: [{ pressed }], axes: [0, y] }];

  test('a button presses once, and unplugging lets it go', () => {
    const input = create();
    const gamepads = new Gamepads(input);
    for (const pressed of [false, true, true]) gamepads.poll(pad(pressed));
    expect(actions(input)).toEqual(['flood']);
    gamepads.poll([]);
    expect(input.snapshot().held('flood')).toBe(false);
  });

  test('a trembling stick presses once', () => {
    const input = create();
    const gamepads = new Gamepads(input);
    for (const y of [0, -0.2, -0.55, -0.45, -0.55, 0.9]) gamepads.poll(pad(false, y));
    expect(input.snapshot().presses.map((press) => press.code)).toEqual(['PadUp', 'PadDown']);
  });

  test('a pedal that rests at -1 is no direction, even after it has been pressed', () => {
    const input = create();
    const gamepads = new Gamepads(input);
    gamepads.poll([]);
    for (const y of [-1, -1, -0.5, 0, 0.5, 1, 0, -1]) gamepads.poll(pad(false, y));
    expect(actions(input)).toEqual([]);
    gamepads.poll(pad(true, -1));
    expect(actions(input)).toEqual(['flood']);
  });

  test('a stick that is first seen tilted counts at once if standard, and else after a rest', () => {
    const input = create();
    const gamepads = new Gamepads(input);
    gamepads.poll([]);
    gamepads.poll([{ mapping: 'standard', buttons: [], axes: [0, -1] }]);
    expect(actions(input)).toEqual(['up']);
    for (const y of [-1, ...Array(30).fill(0), -1]) gamepads.poll(pad(false, y));
    expect(actions(input)).toEqual(['up']);
  });

  test('a pad with no axes, or with a hat that rests past 1, presses nothing', () => {
    const input = create();
    const gamepads = new Gamepads(input);
    gamepads.poll([]);
    for (const axes of [[], [3.29, Number.NaN]]) gamepads.poll([{ id: String(axes), buttons: [], axes }]);
    expect(actions(input)).toEqual([]);
  });

  test('a button that was down from the start is no press', () => {
    const input = create();
    new Gamepads(input).poll(pad(true));
    expect(actions(input)).toEqual([]);
  });
});
