/** The options in a URL, read once for every page. A bad one throws an error that names it and its range. */
import { shorten } from '../scenes/documents.ts';
import {
  type NumericOptions,
  parseChoice,
  parseOptions,
  parseSwitch,
  readNumber,
} from '../scenes/options.ts';

/** Options that are about the machine or the visit, and so follow the visitor from page to page. */
const CARRIED = ['seed', 'feed', 'simd', 'threads', 'resolution'];
/** Words for a resolution. `off` turns off its lowering. */
const RESOLUTIONS = new Map<string, number | 'auto'>([
  ['auto', 'auto'],
  ['full', 1],
  ['native', 1],
  ['off', 1],
  ['half', 0.5],
  ['quarter', 0.25],
]);
const MIN_RESOLUTION = 0.1;

export interface UrlOptions extends NumericOptions {
  feed?: 'attributes' | 'batched';
  simd?: boolean;
  sleep?: boolean;
  resolution?: number | 'auto';
}

/** `rollingResistance` is also typed as `rolling-resistance`, like the command's flag, or in one letter case. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

/** A word, or a share of the full width and height: `0.5`, `0,5`, `0.5x`, `1/2`, `50%` or `50`. */
export function parseResolution(text: string): number | 'auto' {
  const plain = text.trim().toLowerCase();
  const [, top = '', unit, bottom = '1'] = /^([\d.,]+)\s*(?:([%x×])|\/\s*(\d+))?$/.exec(plain) ?? [];
  const number = readNumber(top.replace(',', '.')) / Number(bottom);
  const share =
    RESOLUTIONS.get(plain) ??
    (unit === '%' || (!unit && bottom === '1' && number > 1) ? number / 100 : number);
  if (share === 'auto' || (share >= MIN_RESOLUTION && share <= 1)) return share;
  throw new RangeError(
    `resolution must be auto, full, half, or a share from 10% to 100%, got "${shorten(text)}".`,
  );
}

export function readOptions(query: URLSearchParams): UrlOptions {
  const read = (name: string): string | undefined =>
    [...query].find(([given]) => plainName(given) === plainName(name))?.[1];
  const options: UrlOptions = parseOptions(read);
  const feed = read('feed');
  if (feed !== undefined) options.feed = parseChoice('feed', feed, ['attributes', 'batched'] as const);
  const resolution = read('resolution');
  if (resolution !== undefined) options.resolution = parseResolution(resolution);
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
    [...from].filter(([name]) => CARRIED.includes(plainName(name)) && !given.has(plainName(name))),
  );
  const query = [target, carried.toString()].filter(Boolean).join('&');
  return query ? `?${query}` : './';
}
