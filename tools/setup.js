/**
 * Installs whatever is missing, and nothing else: `node tools/setup.js [browser] [browsers] [engines] [peers]`.
 * The project's packages are always checked. It never asks for a password.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, run } from './programs.js';

const ROOT = join(import.meta.dirname, '..');
/** Debian's packages, by the program that they bring. These are the other JavaScript engines. */
const ENGINES = { jsc: 'libjavascriptcoregtk-4.0-bin', js102: 'libmozjs-102-dev' };
/** Firefox and WebKit, and a screen for them. The packages that they recommend bring Mesa and the codecs. */
const BROWSERS = { 'firefox-esr': 'firefox-esr', WebKitWebDriver: 'webkit2gtk-driver', Xvfb: 'xvfb' };

/** @param {string} path */
function readJson(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} folder */
function installPackages(folder) {
  const { packages } = readJson(join(folder, 'package-lock.json'));
  const isComplete = Object.entries(packages).every(
    ([path, { version, optional }]) =>
      path === '' || optional || readJson(join(folder, path, 'package.json'))?.version === version,
  );
  // Without --ignore-scripts, `prepare` would build here, and the caller would then build again.
  if (isComplete || run('npm ci --include=dev --ignore-scripts --no-audit --no-fund', folder)) return;
  fail(`The packages in ${folder} couldn't be installed.`);
}

/** @param {string[]} names */
function installFromDebian(names, { recommended = false } = {}) {
  // Ubuntu has apt-get too, but other packages: its chromium only points to a snap.
  const isDebian = findProgram('apt-get') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (!isDebian) return false;
  const apt = `${process.getuid?.() === 0 ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  const extras = recommended ? '--install-recommends' : '--no-install-recommends';
  return run(`${apt} update`) && run(`${apt} install -y ${extras} ${names.join(' ')}`);
}

async function installBrowser() {
  const { findChromium } = await import('./chromium.js');
  const found = findChromium();
  if (found && !existsSync(found)) fail(`CHROMIUM names ${found}, which doesn't exist.`);
  if (found || installFromDebian(['chromium', 'libgl1-mesa-dri', 'libegl1', 'fonts-dejavu-core'])) return;
  if (run('npx playwright-core install chromium', ROOT)) return;
  fail("Chromium couldn't be installed. Install it yourself, and put its path in CHROMIUM.");
}

/** The tests draw emoji. Other systems bring a font for them. */
function installEmoji() {
  if (!existsSync('/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf'))
    installFromDebian(['fonts-noto-color-emoji']);
}

/** The tests are quicker with it. They use Chromium itself where it can't be had. */
function installHeadlessShell() {
  if (!process.env.CHROMIUM && !findProgram('chromium-headless-shell'))
    installFromDebian(['chromium-headless-shell']);
}

/**
 * @param {Record<string, string>} packages
 * @param {{ recommended?: boolean }} [options]
 */
function installOrSkip(packages, options) {
  const missing = Object.entries(packages).filter(([program]) => !findProgram(program));
  const names = missing.map(([, name]) => name);
  if (missing.length === 0 || installFromDebian(names, options)) return;
  console.error(`The tests that need ${missing.map(([program]) => program).join(' or ')} are skipped.`);
}

const wanted = process.argv.slice(2);
installPackages(ROOT);
if (wanted.includes('peers')) installPackages(join(ROOT, 'bench'));
if (wanted.includes('browser')) await installBrowser();
if (wanted.includes('browser')) installEmoji();
if (wanted.includes('browsers')) installHeadlessShell();
if (wanted.includes('browsers')) installOrSkip(BROWSERS, { recommended: true });
if (wanted.includes('engines')) installOrSkip(ENGINES);
