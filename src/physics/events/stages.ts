import { overTasks, type Stage, serial, when } from '../core/stages.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import * as E from './arrays.ts';
import { Collisions } from './collisions.ts';
import type { Events } from './events.ts';
import { countPairs, filePairs, listContacts, listSeparations, matchPairs } from './history.ts';

/** `eventsOf` is called only on the calling thread. */
export function eventStages(world: TerrainStore, eventsOf: () => Events): Stage[] {
  const store = world as E.EventStore;
  const collisions = new Collisions(store);
  const segments = (): number => store.events.sizes[E.SEGMENTS];
  const chunks = (): number => Math.ceil(store.events.sizes[E.BEFORE] / E.CHUNK);
  const onCaller = (run: (events: Events) => void): Stage =>
    when(
      () => segments() + chunks() > 0,
      serial(() => run(eventsOf())),
    );
  const areShared = (): boolean => store.events.sizes[E.IS_SHARED] !== 0;
  const over = (count: () => number, run: (events: E.EventArrays, task: number) => void): Stage =>
    overTasks(count, areShared, (task) => run(store.events, task));
  return [
    serial(() => eventsOf().begin()),
    over(segments, (_, segment) => collisions.list(segment)),
    onCaller((events) => events.sizeTable()),
    over(segments, filePairs),
    over(chunks, matchPairs),
    onCaller((events) => events.placeSeparations()),
    over(
      () => segments() + chunks(),
      (events, task) =>
        task < segments() ? countPairs(events, task) : listSeparations(events, task - segments()),
    ),
    onCaller((events) => events.placeContacts()),
    over(segments, listContacts),
  ];
}
