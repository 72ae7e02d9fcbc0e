import * as bodies from './body-passes.ts';
import * as contacts from './contact-passes.ts';
import { hold, recall } from './held.ts';
import type { Kernel } from './kernel.ts';
import * as narrow from './narrow-passes.ts';
import { findStray, predict } from './predict.ts';
import type { StepState } from './state.ts';

/** The TypeScript passes, bound to one world. */
export function scalarKernel(state: StepState): Kernel {
  return {
    predict: (start, end) => predict(state, start, end),
    findStray: (start, end) => findStray(state, start, end),
    gather: (start, end) => bodies.gather(state, start, end),
    keep: (start, end) => bodies.keep(state, start, end),
    accelerate: (start, end) => bodies.accelerate(state, start, end),
    move: (start, end) => bodies.move(state, start, end),
    commit: (start, end) => bodies.commit(state, start, end),
    publish: (start, end) => bodies.publish(state, start, end),
    sift: (start, end, first) => narrow.sift(state, start, end, first),
    prepare: (start, end) => narrow.prepare(state, start, end),
    recall: (start, end) => recall(state, start, end),
    hold: (start, end) => hold(state, start, end),
    bounce: (start, end) => contacts.bounce(state, start, end),
    warmStart: (start, end) => contacts.warmStart(state, start, end),
    solve: (start, end) => contacts.solve(state, start, end),
    relax: (start, end) => contacts.relax(state, start, end),
  };
}
