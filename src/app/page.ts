/** What the app gives a page. A page is a module whose default export is a `Page`, loaded when first visited. */
import type { Saves } from './saves.ts';
import type { Sound } from './sound.ts';
import type { UrlOptions } from './url-options.ts';

export interface PageContext {
  /** An empty element that fills the window. It is removed on leaving. */
  readonly root: HTMLElement;
  /** The one canvas that all pages draw on, because browsers allow only a few WebGL contexts. */
  readonly canvas: HTMLCanvasElement;
  readonly options: UrlOptions;
  /** The raw query, for options that only one page has. */
  readonly query: URLSearchParams;
  /** The query of the page before, or an empty one. */
  readonly cameFrom: URLSearchParams;
  readonly saves: Saves;
  readonly sound: Sound;
  readonly reducedMotion: MediaQueryList;
  /** Aborted on leaving. Pass it to every `addEventListener` outside `root`, and check it after each `await`. */
  readonly signal: AbortSignal;
  /** Runs `cleanUp` on leaving, latest first, or at once if the page has been left already. */
  onLeave(cleanUp: () => void): void;
  /** An address in the app, such as `link('play=tag')`, that keeps this visit's seed, feed, simd, threads and resolution. */
  link(query?: string): string;
  /** Goes to an address in the app without reloading, as a click on a link to it does. */
  go(href: string): void;
}

/** Builds the page. Whatever it throws, now or later, closes it and is shown as a message. */
export type Page = (context: PageContext) => void | Promise<void>;
