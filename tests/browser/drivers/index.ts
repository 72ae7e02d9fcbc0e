import { writeFile } from 'node:fs/promises';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { findProgram } from '../../../tools/programs.js';
import { IS_FULL } from '../../matrix.ts';
import { startChromium } from './chromium.ts';
import type { Driver } from './driver.ts';
import { startFirefox } from './firefox.ts';
import { startWebKit } from './webkit.ts';

const BROWSERS = {
  Chromium: { start: startChromium, programs: [] },
  Firefox: { start: startFirefox, programs: ['firefox-esr', 'Xvfb'] },
  WebKit: { start: startWebKit, programs: ['WebKitWebDriver', 'Xvfb'] },
};

/**
 * Declares the same tests for each browser, of pages from `hostStrictly`. A test fails if its page had a fault.
 * A browser that is missing is skipped, except in the full run. If SCREENSHOTS names a folder, each test's last
 * picture is saved there.
 */
export function inEachBrowser(declare: (browser: Driver, name: string) => void): void {
  for (const [name, { start, programs }] of Object.entries(BROWSERS)) {
    const missing = programs.filter((program) => !findProgram(program)).join(' and ');
    const isSkipped = missing !== '' && !IS_FULL;
    if (isSkipped) process.stderr.write(`${name} is not tested, for want of ${missing}.\n`);

    describe.skipIf(isSkipped)(`in ${name}`, () => {
      const browser = {} as Driver;
      beforeAll(async () => {
        if (missing) throw new Error(`${name} must be tested, and needs ${missing}`);
        Object.assign(browser, await start());
        console.log(`Testing in ${name} ${browser.version}`);
      });
      afterEach(async ({ task }) => {
        const { SCREENSHOTS } = process.env;
        const title = `${name} ${task.name}`.replace(/\W+/g, '-').slice(0, 60);
        if (SCREENSHOTS) await writeFile(`${SCREENSHOTS}/${title}.png`, await browser.screenshot());
        const faults = await browser.evaluate(() => [
          ...window.faults,
          ...[...document.querySelectorAll('.failure')].map((page) => page.textContent),
        ]);
        await browser.goto('about:blank');
        expect(faults).toEqual([]);
      });
      afterAll(() => browser.close?.());
      declare(browser, name);
    });
  }
}
