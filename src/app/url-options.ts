/** The options in a URL, read once for every page. A bad one throws an error that names it and its range. */
import { type NumericOptions, parseChoice, parseOptions, parseSwitch } from '../scenes/options.ts';

/** Options that are about the machine or the visit, and so follow the visitor from page to page. */
const CARRIED = ['seed', 'feed', 'simd', 'threads'];

export interface UrlOptions extends NumericOptions {
  feed?: 'attributes' | 'batched';
  simd?: boolean;
  sleep?: boolean;
}

/** `rollingResistance` is also typed as `rolling-resistance`, like the command's flag, or in one letter case. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

export function readOptions(query: URLSearchParams): UrlOptions {
  const read = (name: string): string | undefined =>
    [...query].find(([given]) => plainName(given) === plainName(name))?.[1];
  const options: UrlOptions = parseOptions(read);
  const feed = read('feed');
  if (feed !== undefined) options.feed = parseChoice('feed', feed, ['attributes', 'batched'] as const);
  for (const name of ['simd', 'sleep'] as const) {
    const text = read(name);
    if (text !== undefined) options[name] = parseSwitch(name, text);
  }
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
