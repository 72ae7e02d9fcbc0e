/** WebKitGTK's MiniBrowser, through its WebDriver server. Given that server, Selenium downloads nothing. */
import { Capabilities, Key, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { startDisplay } from './display.ts';
import { type Driver, WINDOW } from './driver.ts';

export async function startWebKit(): Promise<Driver> {
  const display = await startDisplay();
  // Under the locale C.UTF-8, WebKitGTK gives a `navigator.language` that `Intl` refuses.
  const env = { ...display.env, LC_ALL: 'C' };
  const service = new DriverService.Builder('WebKitWebDriver')
    .setHostname('127.0.0.1')
    .setEnvironment(env)
    .build();
  const stop = () => service.kill().finally(display.stop);
  try {
    const executor = new Executor(new HttpClient(await service.start(120_000)));
    const session = WebDriver.createSession(executor, new Capabilities({ timeouts: { script: 240_000 } }));
    await session.manage().window().setRect(WINDOW);
    return {
      version: (await session.getCapabilities()).getBrowserVersion(),
      goto: (url) => session.get(url),
      evaluate: (script, argument) => session.executeScript(script, argument),
      press: (key) =>
        session
          .actions({ async: true })
          .sendKeys(key === 'Enter' ? Key.RETURN : key)
          .perform(),
      drag(path) {
        const [first, ...rest] = path.map(({ x, y }) => ({
          x: Math.round(x),
          y: Math.round(y),
          duration: 0,
        }));
        const actions = session.actions({ async: true }).move(first).press();
        for (const point of rest) actions.move(point);
        return actions.release().perform();
      },
      screenshot: async () => Buffer.from(await session.takeScreenshot(), 'base64'),
      close: () => session.quit().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
