/** Puts the time that animation frames report in a test's hands, so that a game can be frozen or hurried. */
import { readFrame } from './painting.ts';

/**
 * Runs in the page. From now on each frame lasts a tenth of a second. Once the clock has been told to pass or hurry,
 * and while nothing is painted, the page gets as many frames as fit into one of the browser's.
 */
export function takeClock() {
  const request = window.requestAnimationFrame;
  // A test may go on to freeze the page's own date.
  const { now } = Date;
  const clock = { allowance: Infinity, time: 0, isRushed: false };
  const waiting = new Map();
  let lastId = 0;
  const runFrames = () => {
    const until = now() + (clock.isRushed ? 25 : 0);
    do {
      const passed = Math.min(clock.allowance, 100);
      clock.allowance -= passed;
      clock.time += passed;
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(clock.time);
    } while (window.painting === false && clock.allowance > 0 && waiting.size > 0 && now() < until);
  };
  const tick = () => {
    request(tick);
    runFrames();
  };
  request(tick);
  window.gameClock = clock;
  window.requestAnimationFrame = (callback) => waiting.set(++lastId, callback) && lastId;
  window.cancelAnimationFrame = (id) => waiting.delete(id);
}

/** Pass this as `before` to `open`. */
export function installClock(page) {
  return page.addInitScript(takeClock);
}

/** Lets `ms` pass, and then holds the time still. Frames go on being drawn. */
export function pass(page, ms) {
  return page.evaluate(async (allowance) => {
    Object.assign(window.gameClock, { allowance, isRushed: true });
    do await new Promise(requestAnimationFrame);
    while (window.gameClock.allowance > 0);
  }, ms);
}

/** Lets time pass until `count` more steps are taken. `pass` alone promises none, as a slow frame drops steps. */
export async function passSteps(page, count) {
  const taken = () => page.evaluate(() => window.shellstorm.stats().steps);
  for (let left = count, from = await taken(); left > 0; left = from + count - (await taken())) {
    await pass(page, Math.ceil(left / 3) * 50);
  }
}

export function hurry(page) {
  return page.evaluate(() => {
    Object.assign(window.gameClock, { allowance: Infinity, isRushed: true });
  });
}

/** Stops `performance.now`, by which a new screen refuses late presses, so that a slow test still presses at once. */
export function stopGuardClock(page) {
  return page.evaluate(() => {
    window.guardTime = performance.now();
    performance.now = () => window.guardTime;
  });
}

export function passGuardClock(page, ms) {
  return page.evaluate((passed) => (window.guardTime += passed), ms);
}

/**
 * The middle of the box round the canvas's pixels of one `[red, green, blue]`, in the window's coordinates, or
 * null if there are none. It asks nothing of the game or its camera.
 */
export function findColor(page, color) {
  const read = ({ width, height, data }, canvas, [red, green, blue]) => {
    let [left, top, right, bottom] = [width, height, -1, -1];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i] !== red || data[4 * i + 1] !== green || data[4 * i + 2] !== blue) continue;
      left = Math.min(left, i % width);
      right = Math.max(right, i % width);
      top = Math.min(top, Math.floor(i / width));
      bottom = Math.floor(i / width);
    }
    if (right < 0) return null;
    const box = canvas.getBoundingClientRect();
    return {
      x: box.left + (((left + right + 1) / 2) * box.width) / width,
      y: box.top + (((top + bottom + 1) / 2) * box.height) / height,
    };
  };
  return readFrame(page, 'canvas', read, color);
}
