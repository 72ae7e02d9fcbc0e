/** Puts the time that animation frames report in a test's hands, so that a game can be frozen or hurried. */

/** Pass this as `before` to `open`. The clock starts out hurried: each frame lasts a tenth of a second. */
export function installClock(page) {
  return page.addInitScript(() => {
    const request = window.requestAnimationFrame;
    const clock = { allowance: Infinity, time: 0, frame: -1 };
    window.gameClock = clock;
    window.requestAnimationFrame = (callback) =>
      request((frame) => {
        const passed = frame === clock.frame ? 0 : Math.min(clock.allowance, 100);
        clock.frame = frame;
        clock.allowance -= passed;
        clock.time += passed;
        callback(clock.time);
      });
  });
}

/** Lets `ms` pass, and then holds the time still. Frames go on being drawn. */
export function pass(page, ms) {
  return page.evaluate(async (allowance) => {
    window.gameClock.allowance = allowance;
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
    window.gameClock.allowance = Infinity;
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
  return page.evaluate(async ([red, green, blue]) => {
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector('canvas');
    const { width, height } = canvas;
    const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, width, height);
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
  }, color);
}
