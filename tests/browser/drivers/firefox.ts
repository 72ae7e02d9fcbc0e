/** Firefox speaks WebDriver BiDi itself, so it needs no driver program. */
import { launch } from 'puppeteer-core';
import { findProgram } from '../../../tools/programs.js';
import { startDisplay } from './display.ts';
import { type Driver, drivePage, WINDOW } from './driver.ts';

/** Puppeteer turns off telemetry and updates. Whatever else would call out finds no address. */
const OFFLINE = { 'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0 };
/** Each process is slow to start. So none is started as a spare, and one serves a run of pages. */
const FEW_PROCESSES = {
  'dom.ipc.processPrelaunch.enabled': false,
  'dom.ipc.keepProcessesAlive.webCOOP+COEP': 1,
  'dom.ipc.keepProcessesAlive.web': 1,
  'dom.ipc.processCount': 1,
  'dom.ipc.processCount.webCOOP+COEP': 1,
};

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
      extraPrefsFirefox: { ...OFFLINE, ...FEW_PROCESSES },
      timeout: 120_000,
    });
    const close = () => browser.close().finally(display.stop);
    const [page] = await browser.pages();
    return drivePage(page, (await browser.version()).replace('firefox/', ''), close);
  } catch (error) {
    display.stop();
    throw error;
  }
}
