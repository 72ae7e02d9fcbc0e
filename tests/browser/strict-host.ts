/** Hosts the app and its examples as docs/hosting.md says to, and watches their pages for faults. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sirv from 'sirv';
import { ISOLATION_HEADERS } from '../../src/cli/isolation.ts';
import { buildPage, listen } from './harness.ts';

export const POLICY = /```csp\n(.*?)\n```/s
  .exec(readFileSync('docs/hosting.md', 'utf8'))[1]
  .replace(/\s+/g, ' ');

/** Runs first in each page, since WebKit's driver reports no errors. A frame's faults count for its page. */
function watch() {
  top.faults ??= [];
  const report = (fault) => top.faults.push(String(fault));
  // Firefox fails the preload of a module that it already has. One that is really missing fails its import too.
  const onError = ({ message, target }) =>
    target.rel === 'modulepreload' || report(message ?? `${target.outerHTML} didn't load`);
  addEventListener('error', onError, true);
  addEventListener('unhandledrejection', ({ reason }) => report(reason));
  addEventListener('securitypolicyviolation', (event) =>
    report(`${event.effectiveDirective} blocked ${event.blockedURI} in ${event.sourceFile}`),
  );
  console.error = report;
}

/** Serves the page in `folder`. In the browser, `faults` lists what has gone wrong in it. */
export async function hostStrictly(folder = 'src/app', { config = 'vite.config.ts', policy = POLICY } = {}) {
  const built = await buildPage(folder, config);
  const serveFile = sirv(built);
  return listen((request, response) => {
    response.setHeaders(new Headers({ ...ISOLATION_HEADERS, 'Content-Security-Policy': policy }));
    const send = (type, text) => response.writeHead(200, { 'Content-Type': type }).end(text);
    const [path] = request.url.split('?');
    if (path === '/watch.js') return send('text/javascript', `(${watch})()`);
    if (!path.endsWith('/')) return serveFile(request, response);
    const page = readFileSync(join(built, path, 'index.html'), 'utf8');
    send('text/html', page.replace('<head>', '<head><script src="/watch.js"></script>'));
  });
}
