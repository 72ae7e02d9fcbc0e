import { COLOURS } from '../contacts/constants.ts';
import { asWords, persistent, scratch } from '../core/columns.ts';
import { BODIES } from '../core/constants.ts';
import { LINKS_PER_BODY } from '../core/limits.ts';
import { fullCapacity, type StoreOf, type StripPass, stripsFor } from '../core/store.ts';
import { laneAt } from '../core/strips.ts';
import type { SubstepStore } from '../substeps/tables.ts';
import { GROUPS_PER_TASK, LINK_GROUP, LINK_ROWS, LINKS, PLAN_SIZES, STIFFNESS_STATE } from './constants.ts';

export function linkTables(capacity: number) {
  const links = fullCapacity(capacity) * LINKS_PER_BODY;
  const groups = Math.ceil(links / 4) + COLOURS + 3;
  const tasks = Math.ceil(groups / GROUPS_PER_TASK) + COLOURS + 2;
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
      columns: {
        firstEnd: persistent(Int32Array),
        /** For planning: the colours that it has, and the turns in which links move it. */
        colours: scratch(Int32Array),
        turns: scratch(Uint16Array),
      },
    },
    /** See stiffness.ts. */
    linkStiffness: { rows: 1, feature: LINKS, columns: { state: persistent(Float64Array, STIFFNESS_STATE) } },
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
        sizes: scratch(Int32Array, PLAN_SIZES),
        /** The stiffness that the springs were written for, or 0. */
        stiffness: scratch(Float64Array),
        colourCount: scratch(Int32Array, COLOURS + 1),
        colourLane: scratch(Int32Array, COLOURS + 1),
        /** The task at which each colour ends, the group at which each task starts, and the links that each broke. */
        colourEnd: scratch(Int32Array, COLOURS + 2),
        taskStart: scratch(Int32Array, tasks + 1),
        broken: scratch(Int32Array, tasks),
        /** The substeps that each task's springs need in order to swing, and the sags of its rigid links. */
        toSwing: scratch(Int32Array, tasks),
        worstSag: scratch(Float32Array, tasks),
        sagSum: scratch(Float32Array, tasks),
        sagSquares: scratch(Float32Array, tasks),
        /** For each strip, the most radii by which a linked body sinks into what can't move. A step leaves all at 0. */
        postSag: scratch(Float32Array, stripsFor(capacity)),
      },
    },
  };
}

/** The word of the `n`th link, counting from the first group's. */
export function linkAt(n: number): number {
  return laneAt(n, LINK_GROUP);
}

export type LinkPass = 'pullSprings' | 'warmStartLinks' | 'solveLinks' | 'relaxLinks';
type GroupPass = LinkPass | 'prepareLinks' | 'measureLinks' | 'publishLinks';

export type LinkStore = SubstepStore &
  StoreOf<
    typeof linkTables,
    Record<GroupPass, (firstGroup: number, endGroup: number) => number> & {
      dropLinkedPairs: StripPass;
      findPostSag: StripPass;
      followChords: StripPass;
      findSag: (task: number) => void;
    }
  >;
