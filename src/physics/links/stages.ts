/** The links' stages. A task is a share of one colour. */

import { type Stage, serial, when } from '../core/stages.ts';
import { uses } from '../core/store.ts';
import { IS_PLANNED, LINK_COLOURS, LINK_GROUP, LINK_TASKS, LINKS, OVERFLOW_TASK } from './constants.ts';
import { linkAt, planLinks } from './plan.ts';
import type { LinkPass, LinkStore } from './tables.ts';

function overLinks(store: LinkStore, run: (task: number) => void): Stage {
  return { turnEnd: () => store.linkPlan.sizes[LINK_TASKS], run };
}

export function prepareLinkStages(store: LinkStore): Stage[] {
  const prepare = (task: number): void => {
    const { taskStart } = store.linkPlan;
    store.kernel.prepareLinks(taskStart[task], taskStart[task + 1]);
  };
  const needsPlan = (): boolean => uses(store, LINKS) && store.linkPlan.sizes[IS_PLANNED] === 0;
  return [
    when(
      needsPlan,
      serial(() => planLinks(store)),
    ),
    overLinks(store, prepare),
  ];
}

/** A pass that moves bodies goes colour by colour. */
export function linkStage(store: LinkStore, pass: LinkPass): Stage {
  return {
    turnEnd: (turn) => (turn < store.linkPlan.sizes[LINK_COLOURS] ? store.linkPlan.colourEnd[turn] : 0),
    run(task) {
      const { taskStart, sizes } = store.linkPlan;
      if (task === sizes[OVERFLOW_TASK]) runOneByOne(store, task, pass);
      else store.kernel[pass](taskStart[task], taskStart[task + 1]);
    },
  };
}

export function publishLinkStage(store: LinkStore): Stage {
  return overLinks(store, (task) => {
    const { taskStart, broken } = store.linkPlan;
    broken[task] = store.kernel.publishLinks(taskStart[task], taskStart[task + 1]);
  });
}

function runOneByOne(
  { linkPlan: { taskStart }, linkGroups: { words }, kernel }: LinkStore,
  task: number,
  pass: LinkPass,
): void {
  for (let n = taskStart[task] * 4; n < taskStart[task + 1] * 4; n++) {
    const link = linkAt(n);
    for (let field = 0; field < LINK_GROUP; field += 4) words[field] = words[link + field];
    kernel[pass](0, 1);
    for (let field = 0; field < LINK_GROUP; field += 4) words[link + field] = words[field];
  }
}
