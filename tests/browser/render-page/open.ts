import type { Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { siteOf, useChromium } from '../tabs.ts';

/** For `rendererOn`: what a software rasteriser and a GPU get by default, and then every path. */
export const DEFAULT_PATHS = ['batched', 'gpu'];
export const PATHS = ['attributes', ...DEFAULT_PATHS];

/** Returns `inPage(script, argument, pageOptions)`, which runs the script in a fresh copy of this page. */
export function useRenderPage() {
  const browser = useChromium();
  let site: string;
  let usualPage: Page;
  beforeAll(async () => {
    site = await siteOf('tests/browser/render-page');
    usualPage = await browser().newPage();
  });
  afterAll(() => usualPage?.close());
  return async (script, argument, pageOptions) => {
    // Loading a tab again is much cheaper than opening one.
    const page = pageOptions ? await browser().newPage(pageOptions) : usualPage;
    try {
      await page.goto(site);
      return await page.evaluate(script, argument);
    } finally {
      if (page !== usualPage) await page.close();
    }
  };
}
