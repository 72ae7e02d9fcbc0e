/** Which page a URL opens. Each page is a chunk of its own. */
import type { Page } from './page.ts';

const PAGES = import.meta.glob<Page>('./*/page.ts', { import: 'default' });

/** The query parameter that opens each page's folder. With none of them, the menu opens. */
const ROUTES = [
  ['play', 'arcade'],
  ['bench', 'bench'],
  ['stress', 'lab'],
] as const;

export function loadPage(query: URLSearchParams): Promise<Page> {
  const folder = ROUTES.find(([parameter]) => query.has(parameter))?.[1] ?? 'menu';
  const load = PAGES[`./${folder}/page.ts`];
  if (!load) throw new Error(`This build has no ${folder} page.`);
  return load();
}
