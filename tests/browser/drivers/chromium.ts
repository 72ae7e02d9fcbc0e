import { launch } from '../harness.ts';
import { type Driver, drivePage, WINDOW } from './driver.ts';

export async function startChromium(): Promise<Driver> {
  const browser = await launch();
  return drivePage(await browser.newPage({ viewport: WINDOW }), browser.version(), () => browser.close());
}
