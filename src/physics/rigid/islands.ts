/** Groups the bodies that are awake by their contacts and joints, afresh in each step. An island sleeps, and bears its weight, as one. */

import { allocate, type Memory, withRoom } from '../core/columns.ts';
import { unite } from '../core/union-find.ts';

export class Islands {
  /** By row. Once `flatten` has run it is the island's first body, and `isBusy` of that one speaks for all. */
  parent = new Int32Array(0);
  isBusy: Uint8Array;
  private count = 0;

  constructor(memory: Memory) {
    this.isBusy = allocate(Uint8Array, 0, memory);
  }

  begin(count: number): void {
    this.count = count;
    this.parent = withRoom(this.parent, count);
    this.isBusy = withRoom(this.isBusy, count).fill(0, 0, count);
    for (let row = 0; row < count; row++) this.parent[row] = row;
  }

  join(a: number, b: number): void {
    unite(this.parent, a, b);
  }

  /** For a body that something outside its island may yet move. */
  keepAwake(row: number): void {
    this.isBusy[row] = 1;
  }

  /** A parent always comes before its child, so one pass does it. */
  flatten(): void {
    const { parent, isBusy } = this;
    for (let row = 0; row < this.count; row++) {
      parent[row] = parent[parent[row]];
      isBusy[parent[row]] |= isBusy[row];
    }
  }
}
