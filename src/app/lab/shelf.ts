/** Work that is kept in this browser, in IndexedDB. Each call rejects where storage is blocked or full. */
import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from 'idb-keyval';
import type { Drawing } from '../../scenes/index.ts';

/** What a list needs. The sandbox file lies under a key of its own, so that listing reads none. */
export interface Kept {
  slot: string;
  /** The address's `stress`, and the scene's name as it is shown. */
  stress: string;
  title: string;
  /** In ms since 1970. */
  time: number;
  count: number;
  width: number;
  height: number;
  drawing: Drawing | undefined;
}

const ABOUT = 'about ';
const FILE = 'file ';

let store: UseStore | undefined;

function open(): UseStore {
  store ??= createStore('shellstorm', 'work');
  return store;
}

export async function shelve(kept: Kept, file: Uint8Array): Promise<void> {
  const entries: [string, unknown][] = [
    [ABOUT + kept.slot, kept],
    [FILE + kept.slot, file],
  ];
  await setMany(entries, open());
}

/** The latest first. */
export async function listShelf(): Promise<Kept[]> {
  const names = (await keys<string>(open())).filter((name) => name.startsWith(ABOUT));
  const all = await getMany<Kept | undefined>(names, open());
  return all.filter((kept) => kept !== undefined).sort((a, b) => b.time - a.time);
}

export async function fetchFromShelf({ slot }: Kept): Promise<Uint8Array> {
  const file = await get<Uint8Array>(FILE + slot, open());
  if (!file) throw new Error('That work is no longer in this browser.');
  return file;
}

export async function dropFromShelf(slot: string): Promise<void> {
  await delMany([ABOUT + slot, FILE + slot], open());
}

export function describeKept({ title, time, count }: Kept): string {
  const when = new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  return `${title}, ${when}, ${count.toLocaleString('en')} ${count === 1 ? 'body' : 'bodies'}`;
}
