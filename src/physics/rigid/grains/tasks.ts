/** One thread's passes over the contacts between grains and rigid bodies. Those that take a run of `order` move the grains. */

import { Softness } from '../../contacts/softness.ts';
import type { CouplingStore } from './arrays.ts';
import { Buoyancy } from './buoyancy.ts';
import { Candidates } from './candidates.ts';
import { CouplingContacts } from './contacts.ts';
import { Measure } from './measure.ts';
import * as G from './records.ts';
import { CouplingSolver } from './solver.ts';
import { Wetting } from './wetting.ts';

export class CouplingTasks {
  /** It must follow the world's settings before a pass runs. */
  readonly softness = new Softness();
  readonly candidates: Candidates;
  readonly contacts: CouplingContacts;
  readonly measure: Measure;
  readonly solver: CouplingSolver;
  readonly wetting: Wetting;
  private readonly store: CouplingStore;
  private readonly buoyancy: Buoyancy;

  constructor(store: CouplingStore) {
    this.store = store;
    this.candidates = new Candidates(store);
    this.measure = new Measure(store, this.softness);
    this.solver = new CouplingSolver(store, this.softness);
    this.contacts = new CouplingContacts(store, this.softness, this.measure, this.solver);
    this.buoyancy = new Buoyancy(store, this.solver);
    this.wetting = new Wetting(store, this.solver, this.buoyancy);
  }

  /** All the contacts of a slab's bodies, those on the border too. */
  make(slab: number): void {
    const { members, firstMember, spans } = this.store.rigid.work;
    for (let member = firstMember[slab]; member < firstMember[slab + 1]; member++) {
      const row = members[member];
      const first = spans[row * G.SPANS + G.FIRST_CONTACT];
      const end = spans[row * G.SPANS + G.CONTACTS_END];
      this.contacts.make(row, first, end);
      this.wetting.prepare(row, first, end);
    }
  }

  /** After the warm start. */
  solve(start: number, end: number): void {
    this.solver.correct(start, end, true);
    this.solver.solveFriction(start, end);
  }

  /** Once both sides have moved. */
  relax(start: number, end: number): void {
    this.measure.again(start, end);
    this.solver.correct(start, end, false);
  }

  adjustBuoyancy(slab: number): void {
    const { members, firstMember, spans } = this.store.rigid.work;
    for (let member = firstMember[slab]; member < firstMember[slab + 1]; member++) {
      const own = members[member] * G.SPANS;
      this.buoyancy.adjust(members[member], spans[own + G.FIRST_CONTACT], spans[own + G.CONTACTS_END]);
    }
  }

  /** A body that was stopped short is no longer where its contacts were last measured. */
  finish(start: number, end: number): void {
    const { order } = this.store.rigid.contacts;
    this.measure.again(start, end);
    for (let n = start; n < end; n++) this.contacts.keep(order[n]);
  }
}
