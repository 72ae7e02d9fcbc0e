/** How a feature follows the core's bodies, without the core knowing it. Each index is a public one. */

import type { BodyOptions } from '../types.ts';
import type { BodyDef } from './body-def.ts';

interface Hooks {
  /** A body has its rows, which hold 0 in every feature's tables. */
  added(index: number): void;
  removing(index: number): void;
  /** The body has gone. Unless it was the last, the last has taken its index. */
  removed(index: number): void;
  /** These go round a change to where a body is or what it touches. */
  editing(index: number): void;
  edited(index: number): void;
  /** Between those two: it is somewhere else; it has another size, mass or type, and had this inverse mass. */
  jumped(index: number): void;
  resized(index: number, invMassBefore: number): void;
  /** Its velocity, or something else that only it feels, has changed. */
  roused(index: number): void;
  /** Something that its neighbours feel too has changed. */
  disturbed(index: number): void;
  /** Something that all feel has changed, such as gravity. */
  disturbedAll(): void;
  /** A substep has become this many times as long, and so must each impulse that is kept. */
  rescaled(ratio: number): void;
}

export interface Feature extends Partial<Hooks> {
  /** Its bit of `world.features`. Without one it is always in use. The hooks above are called only while it is. */
  readonly bit?: number;
  /** Checks a new body's options, and adds to its definition. It must change nothing else. */
  define?(options: BodyOptions, body: BodyDef): void;
  /** The store's arrays, all their contents or the features in use have changed. */
  reset?(): void;
}

export type HookLists = { readonly [Name in keyof Hooks]: Hooks[Name][] };

const HOOKS = [
  'added',
  'removing',
  'removed',
  'editing',
  'edited',
  'jumped',
  'resized',
  'roused',
  'disturbed',
  'disturbedAll',
  'rescaled',
] as const;

export function listHooks(features: readonly Feature[], bits: number): HookLists {
  const inUse = features.filter(({ bit = 0 }) => (bit & bits) === bit);
  const listOf = (name: keyof Hooks): unknown[] => inUse.flatMap((each) => each[name]?.bind(each) ?? []);
  return Object.fromEntries(HOOKS.map((name) => [name, listOf(name)])) as HookLists;
}

export function callHooks(hooks: readonly ((index: number) => void)[], index: number): void {
  for (let k = 0; k < hooks.length; k++) hooks[k](index);
}
