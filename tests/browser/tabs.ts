/**
 * Starting Chromium, and a process for each page, costs more than most tests do. So the test files of one process
 * share a browser, and each test gets new tabs in it. An idle tab keeps a site's process alive between tests.
 */
import { afterEach, test } from 'vitest';
import { IDLE_PAGE, launch, serve } from './harness.ts';

const withChromium = test.extend({
  chromium: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browser = await launch();
      await use(browser);
      await browser.close();
      for (const site of sites.values()) await site.close();
    },
    { scope: 'worker' },
  ],
});

const sites = new Map();
const idleTabs = new Map();

async function remember(made, key, make) {
  if (!made.has(key)) made.set(key, await make());
  return made.get(key);
}

/** Like `serve`, but the files of one process share the site. Returns its address. */
export async function siteOf(folder, options = {}) {
  return (await remember(sites, JSON.stringify([folder, options]), () => serve(folder, options))).url;
}

/** Returns a function that gives the shared browser, in later hooks and in tests. */
export function useChromium() {
  let browser = null;
  withChromium.beforeAll(({ chromium }) => {
    browser = chromium;
  });
  return () => browser;
}

/**
 * Returns `newTab(site, options)`, which gives a blank tab for the site at that address. `options` are Playwright's.
 * After each test, its tabs are closed and what they have stored is forgotten.
 */
export function useTabs() {
  const browser = useChromium();
  const opened = [];
  afterEach(async () => {
    for (const { tab, idle } of opened.splice(0)) {
      await tab.close();
      await idle.evaluate(() => {
        localStorage.clear();
        indexedDB.deleteDatabase('shellstorm');
      });
    }
  });

  return async function newTab(site, { viewport, reducedMotion, ...device } = {}) {
    const idle = await remember(idleTabs, JSON.stringify([site, device]), async () => {
      const tab = await (await browser().newContext(device)).newPage();
      await tab.goto(site + IDLE_PAGE);
      return tab;
    });
    const tab = await idle.context().newPage();
    opened.push({ tab, idle });
    if (viewport) await tab.setViewportSize(viewport);
    if (reducedMotion) await tab.emulateMedia({ reducedMotion });
    return tab;
  };
}
