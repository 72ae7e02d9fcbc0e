/** The app's shell: it opens the page that the URL names, and closes it completely before the next. */
import icon from '../../assets/icon.svg?no-inline';
import { addElement } from '../dom/elements.ts';
import { showError } from './error-page.ts';
import { listenForFaults } from './faults.ts';
import { failToLoad } from './load-error.ts';
import { showNotice } from './notice.ts';
import { loadPage } from './routes.ts';
import { Saves } from './saves.ts';
import { Sound } from './sound.ts';
import { linkFrom, readOptions } from './url-options.ts';

/** The addresses that `linkFrom` makes: a query, or the app's own folder. */
const APP_ADDRESS = /^(\.\/)?(\?|$)/;

const saves = new Saves(() => localStorage, showNotice);
const sound = new Sound(saves);
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
const canvas = document.createElement('canvas');
let leave: (() => void) | undefined;
let lastQuery = new URLSearchParams();

/** Closes the page that is open, and returns the makings of the next. */
function turnPage(): { root: HTMLElement; signal: AbortSignal; onLeave(cleanUp: () => void): void } {
  leave?.();
  const life = new AbortController();
  const cleanUps: (() => void)[] = [];
  const root = addElement(document.body, 'main', 'page');
  leave = (): void => {
    life.abort();
    root.remove();
    canvas.remove();
    canvas.removeAttribute('style');
    while (cleanUps.length > 0) cleanUps.pop()?.();
  };
  const onLeave = (cleanUp: () => void): void => {
    if (life.signal.aborted) cleanUp();
    else cleanUps.push(cleanUp);
  };
  return { root, signal: life.signal, onLeave };
}

async function open(): Promise<void> {
  const life = turnPage();
  const query = new URLSearchParams(location.search);
  const cameFrom = lastQuery;
  lastQuery = query;
  const link = (target?: string): string => linkFrom(query, target);
  try {
    const options = readOptions(query);
    const page = await loadPage(query).catch(failToLoad);
    if (life.signal.aborted) return;
    await page({ ...life, canvas, options, query, cameFrom, saves, sound, reducedMotion, link, go });
  } catch (error) {
    if (!life.signal.aborted) fail(error);
  }
}

function fail(cause: unknown): void {
  showError(turnPage().root, cause);
}

function go(href: string): void {
  history.pushState(null, '', href);
  void open();
}

/** A plain click on a link within the app turns the page without a reload, which keeps the audio unlocked. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest('a');
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target) return;
  if (!APP_ADDRESS.test(link.getAttribute('href') ?? '#')) return;
  event.preventDefault();
  go(link.href);
}

Object.assign(addElement(document.head, 'link', ''), { rel: 'icon', href: icon });
document.addEventListener('click', followLink);
window.addEventListener('popstate', open);
listenForFaults(fail);
// A touch unlocks audio only as it ends.
for (const gesture of ['keydown', 'pointerup']) window.addEventListener(gesture, () => sound.wake(), true);
void open();
