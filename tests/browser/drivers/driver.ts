export interface Point {
  x: number;
  y: number;
}

/** One window of a running browser, with what Playwright, Puppeteer and Selenium can all do to it. */
export interface Driver {
  readonly version: string;
  goto(url: string): Promise<unknown>;
  /** Runs `script` in the page, and waits for its result. Both that and `argument` must be plain data. */
  evaluate<Argument, Result>(script: (argument: Argument) => Result, argument?: Argument): Promise<Result>;
  /** A character, or `Enter`. */
  press(key: string): Promise<void>;
  /** Moves the mouse through `path` with its button down. One point makes a click. */
  drag(path: Point[]): Promise<void>;
  /** A PNG of the window. */
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** Small, because a software rasteriser pays for each pixel. */
export const WINDOW = { width: 960, height: 600 };

/** Playwright's pages and Puppeteer's have the same methods. */
export function drivePage(page, version: string, close: () => Promise<void>): Driver {
  // The sandbox asks before it is left.
  page.on('dialog', (dialog) => dialog.accept());
  return {
    version,
    goto: (url) => page.goto(url, { timeout: 120_000 }),
    evaluate: (script, argument) => page.evaluate(script, argument),
    press: (key) => page.keyboard.press(key),
    async drag([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    screenshot: () => page.screenshot(),
    close,
  };
}
