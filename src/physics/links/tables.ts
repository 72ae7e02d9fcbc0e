import { COLOURS } from '../contacts/constants.ts';
import { asWords, persistent, scratch } from '../core/columns.ts';
import { BODIES } from '../core/constants.ts';
import { LINKS_PER_BODY } from '../core/limits.ts';
import { fullCapacity, type Store, type StoreOf, type StripPass } from '../core/store.ts';
import { GROUPS_PER_TASK, LINK_GROUP, LINK_ROWS, LINKS } from './constants.ts';

export function linkTables(capacity: number) {
  const links = fullCapacity(capacity) * LINKS_PER_BODY;
  const groups = Math.ceil(links / 4) + COLOURS + 2;
  const tasks = Math.ceil(groups / GROUPS_PER_TASK) + COLOURS + 1;
  return {
    /** The public arrays of the links, and all else that lasts of them. */
    links: {
      rows: links,
      count: LINK_ROWS,
      feature: LINKS,
      columns: {
        id: persistent(Float64Array),
        /** For each end: its body's public index, and its neighbours in that body's list. See ends.ts. */
        body: persistent(Int32Array, 2),
        nextEnd: persistent(Int32Array, 2),
        previousEnd: persistent(Int32Array, 2),
        length: persistent(Float32Array),
        hertz: persistent(Float32Array),
        dampingRatio: persistent(Float32Array),
        isRope: persistent(Int32Array),
        breakForce: persistent(Float32Array),
        look: persistent(Uint32Array),
        impulse: persistent(Float32Array),
        force: persistent(Float32Array),
        strain: persistent(Float32Array),
        ends: persistent(Float32Array, 4),
        previousEnds: persistent(Float32Array, 4),
        colour: scratch(Uint8Array),
      },
    },
    linked: {
      rows: fullCapacity(capacity),
      count: BODIES,
      feature: LINKS,
      columns: { firstEnd: persistent(Int32Array), colours: scratch(Int32Array), count: scratch(Int32Array) },
    },
    /** The links that take part in a step. A row is a group of four. See plan.ts. */
    linkGroups: {
      rows: groups,
      feature: LINKS,
      columns: { floats: scratch(Float32Array, LINK_GROUP), words: asWords() },
    },
    linkPlan: {
      rows: 1,
      feature: LINKS,
      columns: {
        sizes: scratch(Int32Array, 4),
        colourCount: scratch(Int32Array, COLOURS + 1),
        colourLane: scratch(Int32Array, COLOURS + 1),
        /** The task at which each colour ends, the group at which each task starts, and the links that each broke. */
        colourEnd: scratch(Int32Array, COLOURS + 1),
        taskStart: scratch(Int32Array, tasks + 1),
        broken: scratch(Int32Array, tasks),
      },
    },
  };
}

export type LinkPass = 'warmStartLinks' | 'solveLinks' | 'relaxLinks';

export type LinkStore = Store &
  StoreOf<
    typeof linkTables,
    Record<LinkPass | 'prepareLinks' | 'publishLinks', (firstGroup: number, endGroup: number) => number> & {
      dropLinkedPairs: StripPass;
    }
  >;
