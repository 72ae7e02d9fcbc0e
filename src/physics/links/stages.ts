/** The links' stages. A task is a share of one colour. */

import { type Stage, serial, when } from '../core/stages.ts';
import { uses } from '../core/store.ts';
import { ADAPTS } from '../substeps/constants.ts';
import * as K from './constants.ts';
import { planLinks } from './plan.ts';
import { writeSprings } from './springs.ts';
import { askToStiffen, stiffnessOf } from './stiffness.ts';
import { type LinkPass, type LinkStore, linkAt } from './tables.ts';
import { Trees } from './trees.ts';

export interface LinkStages {
  readonly prepare: Stage[];
  readonly pullSprings: Stage;
  readonly warmStart: Stage;
  readonly solve: Stage;
  readonly relax: Stage;
  readonly publish: Stage[];
}

export function linkStages(store: LinkStore): LinkStages {
  // Planning and the trees' task each have a turn to themselves, so they stay on the calling thread.
  const trees = new Trees(store);
  const relaxTrees = (): void => {
    store.kernel.measureLinks(store.linkPlan.taskStart[0], store.linkPlan.taskStart[1]);
    trees.correct(false);
  };
  const needsPlan = (): boolean => uses(store, K.LINKS) && store.linkPlan.sizes[K.IS_PLANNED] === 0;
  const hasSprings = (): boolean => store.linkPlan.sizes[K.HAS_SPRINGS] !== 0;
  return {
    prepare: [
      when(
        needsPlan,
        serial(() => planLinks(store, trees)),
      ),
      overLinks(store, prepare),
    ],
    pullSprings: when(hasSprings, byColour(store, 'pullSprings')),
    warmStart: byColour(store, 'warmStartLinks', () => trees.warmStart()),
    solve: byColour(store, 'solveLinks', () => trees.correct(true)),
    relax: byColour(store, 'relaxLinks', relaxTrees),
    publish: [
      overLinks(store, publish),
      when(
        () => uses(store, K.LINKS),
        serial(() => finish(store)),
      ),
    ],
  };
}

function overLinks(store: LinkStore, run: (store: LinkStore, task: number) => void): Stage {
  return { turnEnd: () => store.linkPlan.sizes[K.LINK_TASKS], run: (task) => run(store, task) };
}

/** For a pass that moves bodies. */
function byColour(store: LinkStore, pass: LinkPass, forTrees?: () => void): Stage {
  return {
    turnEnd: (turn) => (turn < store.linkPlan.sizes[K.LINK_COLOURS] ? store.linkPlan.colourEnd[turn] : 0),
    run(task) {
      const { taskStart, sizes } = store.linkPlan;
      if (task === sizes[K.TREE_TASK]) forTrees?.();
      else if (task === sizes[K.OVERFLOW_TASK]) runOneByOne(store, task, pass);
      else store.kernel[pass](taskStart[task], taskStart[task + 1]);
    },
  };
}

function prepare(store: LinkStore, task: number): void {
  const { taskStart, stiffness } = store.linkPlan;
  if (stiffness[0] !== stiffnessOf(store)) writeSprings(store, task);
  store.kernel.prepareLinks(taskStart[task], taskStart[task + 1]);
}

function publish(store: LinkStore, task: number): void {
  const { taskStart, broken } = store.linkPlan;
  broken[task] = store.kernel.publishLinks(taskStart[task], taskStart[task + 1]);
  if (uses(store, ADAPTS)) store.kernel.findSag(task);
}

function finish(store: LinkStore): void {
  store.linkPlan.stiffness[0] = stiffnessOf(store);
  if (uses(store, ADAPTS)) askToStiffen(store);
}

function runOneByOne(
  { linkPlan: { taskStart }, linkGroups: { words }, kernel }: LinkStore,
  task: number,
  pass: LinkPass,
): void {
  for (let n = taskStart[task] * 4; n < taskStart[task + 1] * 4; n++) {
    const link = linkAt(n);
    for (let field = 0; field < K.LINK_GROUP; field += 4) words[field] = words[link + field];
    kernel[pass](0, 1);
    for (let field = 0; field < K.LINK_GROUP; field += 4) words[link + field] = words[field];
  }
}
