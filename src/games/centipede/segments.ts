/**
 * Every centipede, in one set of typed arrays. A segment follows the one before it in the arrays, unless it is a
 * head. All cross their cells in step. On reaching the next, a head chooses its way and each follower takes over
 * the way of the one ahead. Each is a kinematic body that carries its index as its data.
 */
import { packLook, type Random, STEP, type World } from '../../index.ts';
import { BLAST, LOOK, SEGMENT } from './kinds.ts';
import type { Mushrooms } from './mushrooms.ts';
import { CELL, CENTIPEDE_LENGTH, centreOf, type Plan } from './plan.ts';
import { sample } from './sample.ts';
import * as track from './track.ts';
import { DOWN, LEFT, PHASES, POINT_COUNT, RIGHT, STEP_X, STEP_Y, UP, WALK } from './track.ts';

const RADIUS = 13;

const DEAD = 0;
const BODY = 1;
const HEAD = 2;

/** The legs of neighbours are a quarter of a stride apart, so that a ripple runs down the body. */
const GAITS = 4;
/** The look at each point of the track: for each gait of a body, and then for a head. */
const LOOKS = Uint32Array.from({ length: (GAITS + 1) * POINT_COUNT }, (_, i) => {
  const gait = Math.floor(i / POINT_COUNT);
  return packLook(gait === GAITS ? LOOK.head : LOOK.body, track.HEADING[i % POINT_COUNT], gait / GAITS);
});

export class Segments {
  alive = 0;
  readonly id: Float64Array;
  readonly column: Int16Array;
  readonly row: Int16Array;
  private readonly role: Uint8Array;
  /** The directions in which it came into its cell, and will leave it. */
  private readonly entry: Uint8Array;
  private readonly exit: Uint8Array;
  /** The way it runs when it can (LEFT or RIGHT), and the way it goes when it can't (DOWN or UP). */
  private readonly side: Uint8Array;
  private readonly lean: Uint8Array;
  private phase = PHASES / 2;
  private used = 0;
  /** The points of the track that each passes in a step. */
  private readonly pace: number;
  private readonly world: World;
  private readonly plan: Plan;
  private readonly mushrooms: Mushrooms;

  constructor(world: World, plan: Plan, mushrooms: Mushrooms, pace: number = WALK) {
    const { segments } = plan;
    this.pace = pace;
    this.world = world;
    this.plan = plan;
    this.mushrooms = mushrooms;
    this.id = new Float64Array(segments);
    this.column = new Int16Array(segments);
    this.row = new Int16Array(segments);
    this.role = new Uint8Array(segments);
    this.entry = new Uint8Array(segments);
    this.exit = new Uint8Array(segments);
    this.side = new Uint8Array(segments);
    this.lean = new Uint8Array(segments).fill(DOWN);
  }

  /**
   * One centipede starts at the lower right of the top band. Each further piece is a lone head, taken from its
   * tail and set down to its left.
   */
  release(random: Random, pieces = 1): void {
    const { columns, mainRow } = this.plan;
    const heads = pieces - 1;
    const length = CENTIPEDE_LENGTH - heads;
    this.hatch(columns - length, mainRow - 1, LEFT, length);
    sample(random, heads, (columns - length) >> 1, (slot) =>
      this.hatch(2 * slot, mainRow - 1, random.int(2) === 0 ? LEFT : RIGHT, 1),
    );
  }

  /** A swarm's centipedes start on the top band's lower row, and on many below it. */
  releaseSwarm(random: Random): void {
    const { columns, frontRow, mainRow, segments } = this.plan;
    const pitch = CENTIPEDE_LENGTH + 1;
    const across = Math.max(2, Math.floor(columns / pitch) - 1);
    const slots = across * (frontRow - mainRow);
    sample(random, Math.ceil(segments / CENTIPEDE_LENGTH), slots, (slot) => {
      const line = Math.floor(slot / across);
      // Each line of slots is shifted, so that the centipedes don't stand in columns.
      const shift = (line * line) % (columns - across * pitch + 1);
      this.hatch(shift + (slot % across) * pitch, mainRow - 1 + line, random.int(2) === 0 ? LEFT : RIGHT);
    });
  }

  isAlive(i: number): boolean {
    return this.role[i] !== DEAD;
  }

  isHead(i: number): boolean {
    return this.role[i] === HEAD;
  }

  /** Sets every segment on its way to the next point of its track. */
  move(): void {
    this.phase += this.pace;
    if (this.phase > PHASES) {
      this.phase -= PHASES;
      this.enterNextCells();
    }
    // Twice the walking speed. A new head that swerves off its track catches up at this, and doesn't jump.
    const top = Math.round((2 * CELL * this.pace) / PHASES / STEP) | 0;
    const { world, id, role, column, row, entry, exit, phase } = this;
    const { x, y, vx, vy, look } = world.bodies;
    for (let i = 0; i < this.used; i++) {
      if (role[i] === DEAD) continue;
      const body = world.indexOf(id[i]);
      const point = track.pointOf(entry[i], exit[i], phase);
      const speedX = speedToClose(centreOf(column[i]) + track.OFFSET_X[point] - x[body], top);
      const speedY = speedToClose(centreOf(row[i]) + track.OFFSET_Y[point] - y[body], top);
      // Most segments run straight on, and need neither call.
      if (speedX !== vx[body] || speedY !== vy[body]) world.setVelocity(id[i], speedX, speedY);
      const wanted = this.lookAt(i, point);
      if (wanted !== look[body]) world.setLook(id[i], wanted);
    }
  }

  /** The segment leaves a mushroom, and the one behind it becomes a head. */
  kill(i: number): void {
    this.world.remove(this.id[i]);
    this.role[i] = DEAD;
    this.alive--;
    this.mushrooms.grow(this.column[i], this.row[i], LOOK.remains);
    const behind = i + 1;
    if (behind === this.used || this.role[behind] !== BODY) return;
    this.role[behind] = HEAD;
    if (this.exit[behind] === this.side[behind]) this.steer(behind);
  }

  /** Lays a centipede along a row, on the cells from `firstColumn` rightwards. */
  private hatch(firstColumn: number, row: number, side: number, most: number = CENTIPEDE_LENGTH): void {
    const head = this.used;
    const length = Math.min(most, this.plan.segments - head);
    this.used += length;
    this.alive += length;
    // Tail first, so that each segment is drawn over the one behind it.
    for (let place = length - 1; place >= 0; place--) {
      const i = head + place;
      this.column[i] = firstColumn + (side === LEFT ? place : length - 1 - place);
      this.row[i] = row;
      this.role[i] = place === 0 ? HEAD : BODY;
      this.entry[i] = this.exit[i] = this.side[i] = side;
      this.id[i] = this.world.add({
        x: centreOf(this.column[i]),
        y: centreOf(row),
        radius: RADIUS,
        type: 'kinematic',
        category: SEGMENT,
        mask: BLAST,
        look: this.lookAt(i, track.pointOf(side, side, this.phase)),
        data: i,
      });
    }
    this.steer(head);
  }

  /** Goes from tail to head, so that each follower reads the one ahead before that moves on. */
  private enterNextCells(): void {
    const { role, column, row, entry, exit, side, lean } = this;
    for (let i = this.used - 1; i >= 0; i--) {
      if (role[i] === DEAD) continue;
      column[i] += STEP_X[exit[i]];
      row[i] += STEP_Y[exit[i]];
      entry[i] = exit[i];
      if (role[i] === BODY) {
        exit[i] = exit[i - 1];
        side[i] = side[i - 1];
        lean[i] = lean[i - 1];
      } else {
        if (entry[i] !== side[i]) side[i] ^= 2;
        this.steer(i);
      }
    }
  }

  /** Chooses the way out of a head's cell: on if that is free, or else to the next row. */
  private steer(i: number): void {
    const { columns, rows, shipRow } = this.plan;
    const { exit, side, lean } = this;
    const row = this.row[i];
    const ahead = this.column[i] + STEP_X[side[i]];
    const atWall = ahead < 0 || ahead === columns;
    exit[i] = side[i];
    if (!atWall && !this.mushrooms.has(ahead, row)) return;
    if (row === rows - 1) lean[i] = UP;
    else if (row <= shipRow) lean[i] = DOWN;
    // It never doubles back through itself. It turns from a wall instead, and crawls over a mushroom.
    if (lean[i] !== (this.entry[i] ^ 2)) exit[i] = lean[i];
    else if (atWall) exit[i] = side[i] ^= 2;
  }

  private lookAt(i: number, point: number): number {
    return LOOKS[(this.role[i] === HEAD ? GAITS : i % GAITS) * POINT_COUNT + point];
  }
}

/** A whole number, because V8 passes those to the world without allocating. The next step makes up the rest. */
function speedToClose(gap: number, top: number): number {
  return Math.max(-top, Math.min(top, Math.round(gap / STEP) | 0));
}
