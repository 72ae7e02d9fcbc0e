/** Firefox speaks WebDriver BiDi itself, so it needs no driver program. */
import { launch } from 'puppeteer-core';
import { findProgram } from '../../../tools/programs.js';
import { startDisplay } from './display.ts';
import { type Driver, drivePage, WINDOW } from './driver.ts';

/** Puppeteer turns off telemetry and updates. Whatever else would call out finds no address. */
const PREFERENCES = { 'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0 };

export async function startFirefox(): Promise<Driver> {
  // Without a display, Firefox has no WebGL.
  const display = await startDisplay();
  try {
    const browser = await launch({
      browser: 'firefox',
      executablePath: findProgram('firefox-esr'),
      headless: false,
      env: display.env,
      defaultViewport: WINDOW,
      extraPrefsFirefox: PREFERENCES,
      timeout: 120_000,
    });
    const close = () => browser.close().finally(display.stop);
    return drivePage(await browser.newPage(), (await browser.version()).replace('firefox/', ''), close);
  } catch (error) {
    display.stop();
    throw error;
  }
}
