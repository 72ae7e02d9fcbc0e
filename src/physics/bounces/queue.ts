import { doubled } from '../core/columns.ts';

/** A binary heap of contacts, soonest first. Times go in and out through a field, as an argument would be boxed. */
export class ImpactQueue {
  count = 0;
  /** What `push` files a contact under, and what `pop` found. */
  time = Number.NaN;
  private contacts = new Int32Array(64);
  private times = new Float64Array(64);

  push(contact: number): void {
    if (this.count === this.contacts.length) {
      this.contacts = doubled(this.contacts);
      this.times = doubled(this.times);
    }
    const { contacts, times, time } = this;
    let at = this.count++;
    for (; at > 0 && times[(at - 1) >> 1] > time; at = (at - 1) >> 1) {
      contacts[at] = contacts[(at - 1) >> 1];
      times[at] = times[(at - 1) >> 1];
    }
    contacts[at] = contact;
    times[at] = time;
  }

  pop(): number {
    const { contacts, times } = this;
    const soonest = contacts[0];
    const last = --this.count;
    this.time = times[0];
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && times[child + 1] < times[child]) child++;
      if (times[child] >= times[last]) break;
      contacts[at] = contacts[child];
      times[at] = times[child];
    }
    contacts[at] = contacts[last];
    times[at] = times[last];
    return soonest;
  }
}
