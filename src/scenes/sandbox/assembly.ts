/** Which things hold on to which. Joints and ropes name their holders by key in a sandbox, and by index in a drawing. */
import type { Item, Part } from './drawing.ts';

export interface Keyed {
  readonly key: number;
  readonly item: Item;
}

export function isPart(item: Item): item is Part {
  return 'material' in item;
}

/** The scene's own rigid bodies, which a rope names by negative numbers, don't count. */
export function holdersOf(item: Item): number[] {
  const keys = item.kind === 'joint' ? [item.a, item.b] : item.kind === 'rope' ? [item.on1, item.on2] : [];
  return keys.filter((key): key is number => key !== undefined && key >= 0);
}

export function renumber(item: Item, to: (key: number) => number): Item {
  if (item.kind === 'joint')
    return { ...item, b: to(item.b), ...(item.a !== undefined && { a: to(item.a) }) };
  if (item.kind !== 'rope') return item;
  const { on1 = -1, on2 = -1 } = item;
  return { ...item, ...(on1 >= 0 && { on1: to(on1) }), ...(on2 >= 0 && { on2: to(on2) }) };
}

/** The items as a drawing or a file lists them. */
export function listItems(things: readonly Keyed[]): Item[] {
  const indices = new Map(things.map(({ key }, index) => [key, index]));
  return things.map(({ item }) => renumber(item, (key) => indices.get(key) ?? key));
}

/** `start`, and all that a chain of `groups` ties to it. */
export function spread(start: Iterable<number>, groups: readonly (readonly number[])[]): Set<number> {
  const neighbours = new Map<number, number[]>();
  for (const group of groups)
    for (const each of group) neighbours.set(each, [...(neighbours.get(each) ?? []), ...group]);
  const found = new Set(start);
  for (const each of found) for (const next of neighbours.get(each) ?? []) found.add(next);
  return found;
}

export const isJoint = (item: Item): boolean => item.kind === 'joint';

/** `keys`, and the holders that are tied to them by those joints and ropes that `ties` accepts. */
export function assemblyOf(
  things: readonly Keyed[],
  keys: Iterable<number>,
  ties: (item: Item) => boolean = () => true,
): Set<number> {
  return spread(
    keys,
    things.filter(({ item }) => ties(item)).map(({ item }) => holdersOf(item)),
  );
}
