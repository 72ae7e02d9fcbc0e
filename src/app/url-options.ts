/** The options in a URL, read once for every page. A bad one throws an error that names it and its range. */
import { type NumericOptions, parseChoice, parseOptions } from '../scenes/options.ts';

/** Options that are about the machine or the sitting, and so follow the visitor from page to page. */
const CARRIED = ['seed', 'feed', 'simd', 'threads'];

export interface UrlOptions extends NumericOptions {
  feed?: 'attributes' | 'batched';
  simd?: boolean;
}

export function readOptions(query: URLSearchParams): UrlOptions {
  const options: UrlOptions = parseOptions((name) => query.get(name));
  const feed = query.get('feed');
  const simd = query.get('simd');
  if (feed !== null) options.feed = parseChoice('feed', feed, ['attributes', 'batched'] as const);
  if (simd !== null)
    options.simd = ['1', 'true'].includes(parseChoice('simd', simd, ['0', '1', 'false', 'true']));
  return options;
}

/** A relative address for the query `target`, with the carried options of `from`. */
export function linkFrom(from: URLSearchParams, target = ''): string {
  const given = new URLSearchParams(target);
  const carried = new URLSearchParams(
    [...from].filter(([name]) => CARRIED.includes(name) && !given.has(name)),
  );
  const query = [target, carried.toString()].filter(Boolean).join('&');
  return query ? `?${query}` : './';
}
