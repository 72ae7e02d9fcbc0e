/**
 * Every edit of a sandbox is a patch. Applying one returns the patch that takes it back, made from the scene as it is
 * then. So undo and redo touch only what the edit did, however far time has run on.
 */
import { MAX_STYLES } from '../fields.ts';
import { assemblyOf, holdersOf, isPart, type Keyed } from './assembly.ts';
import { type Item, MAX_ITEMS } from './drawing.ts';
import { type Grain, type Motion, setMotions } from './grains.ts';
import { buildItem, isTerrain, tuneItem } from './items.ts';
import { PART_MATERIALS } from './materials.ts';
import { fitAssemblies } from './parts.ts';
import type { Pose } from './pose.ts';
import { MAX_BEADS } from './ropes.ts';
import type { Placed, Sandbox } from './sandbox.ts';
import { FULL, Refusal } from './supply.ts';

export interface Thing {
  readonly item: Item;
  /** Where to put a part. Without it, a part that is there stays where it is, and a new one starts where its item says. */
  readonly pose?: Pose;
}

/** By key. Undefined removes a thing, and the joints and ropes that hold on to it. */
export type Things = Map<number, Thing | undefined>;

export type Patch =
  | { things: Things }
  /** All of the scene's own pieces that are to be missing. */
  | { erased: readonly number[] }
  | { add: readonly Grain[] }
  | { remove: ReadonlySet<number> }
  | { motions: readonly Motion[] };

/** Throws a `Refusal`, and changes nothing, if there is no room. */
export function applyPatch(sandbox: Sandbox, patch: Patch): Patch {
  const { world, host } = sandbox;
  const things = 'things' in patch ? [...patch.things] : [];
  const addsRope = things.some(([key, thing]) => thing?.item.kind === 'rope' && !sandbox.has(key));
  if (addsRope && world.count + MAX_BEADS >= host.maxBodies) throw new Refusal(FULL);
  return change(sandbox, patch);
}

function change(sandbox: Sandbox, patch: Patch): Patch {
  if ('things' in patch) return { things: setThings(sandbox, patch.things) };
  if ('erased' in patch) return { erased: setErased(sandbox, patch.erased) };
  if ('add' in patch) return { remove: sandbox.grains.putBack(patch.add) };
  if ('remove' in patch) return { add: sandbox.grains.takeAll(patch.remove) };
  return { motions: setMotions(sandbox.world, patch.motions) };
}

/** Takes back patches that were collected in this order, and returns those that take that back. A full world doesn't stop it. */
export function revert(sandbox: Sandbox, patches: readonly Patch[]): Patch[] {
  return [...patches].reverse().map((patch) => change(sandbox, patch));
}

function setThings(sandbox: Sandbox, things: Things): Things {
  const { world, placed } = sandbox;
  const next = new Map(placed.map(({ key, item }) => [key, item]));
  for (const [key, thing] of things) {
    if (thing) next.set(key, thing.item);
    else next.delete(key);
  }
  const wanted = holdersFirst([...next].map(([key, item]) => ({ key, item })));
  for (const { key, item } of wanted)
    if (holdersOf(item).some((holder) => !next.has(holder))) next.delete(key);
  checkRoom(sandbox, things, next.size);
  const inverse = invert(sandbox, things, next);

  const kept = new Map<number, Placed>();
  const isDisturbed = (key: number): boolean => !kept.has(key) || things.get(key)?.pose !== undefined;
  for (const old of holdersFirst(placed)) {
    const { key, ids } = old;
    const item = next.get(key);
    const stays = item && (item === old.item || tuneItem(sandbox, old, item));
    if (stays && !holdersOf(item).some(isDisturbed)) kept.set(key, { key, item, ids });
    else for (const id of ids) world.remove(id);
  }
  sandbox.placed = [...kept.values()];
  for (const { key, item } of wanted.filter((each) => next.has(each.key))) {
    const pose = things.get(key)?.pose;
    const built = kept.get(key);
    if (!built) sandbox.placed = [...sandbox.placed, { key, item, ids: buildItem(sandbox, item, pose) }];
    else if (pose) setMotions(world, [{ id: built.ids[0], ...pose, vx: 0, vy: 0, spin: 0, radius: 0 }]);
  }
  sandbox.placed = [...sandbox.placed].sort((a, b) => a.key - b.key);
  fitAssemblies(sandbox);
  return inverse;
}

/** Ropes come last, as they are laid round all else. One may hold on to an earlier one. */
function holdersFirst<Entry extends Keyed>(entries: readonly Entry[]): Entry[] {
  const rank = ({ item }: Entry): number => ['joint', 'rope'].indexOf(item.kind);
  return [...entries].sort((a, b) => rank(a) - rank(b) || a.key - b.key);
}

function checkRoom(sandbox: Sandbox, things: Things, total: number): void {
  const { host, supply } = sandbox;
  if (total > MAX_ITEMS) throw new Refusal(`A sandbox holds at most ${MAX_ITEMS} things. Erase one first.`);
  for (const thing of things.values()) {
    const item = thing?.item;
    if (item?.kind === 'rope') supply.styleOf('rope');
    else if (item?.kind === 'tap') supply.styleOf(item.stuff);
    else if (item && isPart(item)) {
      supply.checkSize('parts');
      if (host.firstPartLook + PART_MATERIALS.length > MAX_STYLES)
        throw new Refusal('This scene has too many looks to take parts.');
    }
  }
}

function invert(sandbox: Sandbox, things: Things, next: Map<number, Item>): Things {
  const { placed } = sandbox;
  const inverse: Things = new Map();
  // A joint or a rope can come back only to an assembly that stands as it did.
  const freed = placed.flatMap(({ key, item }) => (next.has(key) ? [] : holdersOf(item)));
  const loosened = assemblyOf(placed, freed);
  for (const { key, item } of placed) {
    const isMoved = !next.has(key) || things.get(key)?.pose !== undefined || loosened.has(key);
    if (isPart(item) && isMoved) inverse.set(key, { item, pose: sandbox.poseOf(key) });
    else if (next.get(key) !== item) inverse.set(key, { item });
  }
  for (const key of next.keys()) if (!sandbox.has(key)) inverse.set(key, undefined);
  return inverse;
}

function setErased(sandbox: Sandbox, erased: readonly number[]): readonly number[] {
  const { world, host, erased: before } = sandbox;
  const pieces = sandbox.ownIds();
  const missing = new Set(erased);
  for (const [index, id] of pieces) if (missing.has(index)) world.remove(id);
  sandbox.erased = erased;
  const first = before.find((index) => !missing.has(index));
  if (first === undefined) return before;

  // The scene's own pieces must lead the world's terrain in their order, so all that follows one is added again.
  const poseOf = (id: number): Pose | undefined =>
    world.getType(id) === 'static' ? undefined : world.get(id);
  for (const [index, add] of host.pieceMakers().entries()) {
    if (index < first || missing.has(index)) continue;
    const old = pieces.get(index);
    const pose = old === undefined ? undefined : poseOf(old);
    if (old !== undefined) world.remove(old);
    const id = add();
    if (!pose) continue;
    world.setPosition(id, pose.x, pose.y);
    world.setAngle(id, pose.angle);
  }
  sandbox.placed = sandbox.placed.map((each) => {
    if (!isTerrain(each.item)) return each;
    const pose = poseOf(each.ids[0]);
    for (const id of each.ids) world.remove(id);
    return { ...each, ids: buildItem(sandbox, each.item, pose) };
  });
  return before;
}
