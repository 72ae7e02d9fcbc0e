/**
 * Turns a strip's pairs into groups of contacts. It keeps the pairs that may touch in this step, gives each a
 * colour that neither of its bodies has yet, and packs each colour four to a group. No two lanes of a group then
 * share a body, so solving them one by one or all at once gives the same bits.
 */

import { keyOf, ROW_BITS } from '../grid/grid.ts';
import { STRIP, STRIP_BITS } from '../grid/packing.ts';
import { listPairs, type PairList } from '../grid/pairs.ts';
import type { Kernel } from './kernel.ts';
import * as L from './layout.ts';
import * as S from './state.ts';
import { makeTerrainContacts } from './terrain-contacts.ts';
import { beginReach, extendReach } from './waves.ts';

/** The most bodies of one row that a body is tested against. Only a heap on one spot comes near it. */
const SCAN_LIMIT = 256;
/** Every body may own this many contacts. It gets more, up to MAX_OWNED, while its strip has room. */
const ASSURED = 4;
const COLOURS = 30;
/** Colours in use are noted in a table indexed by a body's low bits. A clash only costs a colour. */
const PALETTE_MASK = 4 * STRIP - 1;

/** This thread's working space. */
const owned = new Uint8Array(STRIP);
const chosenPair = new Int32Array(STRIP * L.MAX_OWNED);
const chosenColour = new Uint8Array(STRIP * L.MAX_OWNED);
const palette = new Int32Array(PALETTE_MASK + 1);
/** The number of contacts of each colour, and then each colour's next free lane. */
const colourLane = new Int32Array(COLOURS + 1);

/** One for each thread. The grid's pairs pass through the strip's own room for contacts, past the terrain's. */
export class ContactMaker implements PairList {
  readonly pairs: Int32Array;
  length = 0;
  end = 0;
  readonly scanLimit = SCAN_LIMIT;

  private readonly state: S.StepState;
  private readonly kernel: Kernel;
  private first = 0;
  private start = 0;
  private chosen = 0;
  private spareLanes = 0;
  private flagsSeen = 0;

  constructor(state: S.StepState, kernel: Kernel) {
    this.pairs = state.contactBodies;
    this.state = state;
    this.kernel = kernel;
  }

  make(strip: number): void {
    const { state, kernel } = this;
    const { strips } = state;
    const first = strip * STRIP;
    const last = S.stripEnd(state, strip);
    const record = strip * S.STRIP_RECORD;
    strips.fill(0, record, record + S.STRIP_RECORD);
    owned.fill(0);
    palette.fill(0);
    colourLane.fill(0);
    const terrainGroups = makeTerrainContacts(state, strip, owned);

    this.first = first;
    this.chosen = 0;
    this.flagsSeen = 0;
    this.spareLanes = (state.groupsPerStrip - terrainGroups - COLOURS) * 4 - (last - first) * ASSURED;
    this.start = S.groupAt(state, strip, state.terrainLanes >> 2);
    this.length = this.start;
    this.end = S.groupAt(state, strip, state.groupsPerStrip - 1);
    listPairs(state.grid, strip, this);

    const groups = layOutColours(state, strip, terrainGroups);
    pack(state, strip, this.chosen, groups);
    const start = S.groupAt(state, strip, terrainGroups);
    const end = S.groupAt(state, strip, groups);
    kernel.prepare(start, end);
    if ((this.flagsSeen & L.DAMPED) !== 0) kernel.recall(start, end);
    strips[record + S.TERRAIN_GROUPS] = terrainGroups;
    strips[record + S.GROUPS] = groups;
    strips[record + S.CONTACTS] += this.chosen;
    strips[record + S.FLAGS_SEEN] |= this.flagsSeen;
  }

  /** Chooses and colours the pairs listed so far. */
  drain(): void {
    const { pairs, first } = this;
    const { tags } = this.state.sorted;
    let chosen = this.chosen | 0;
    let flagsSeen = this.flagsSeen | 0;
    const end = this.kernel.sift(this.start, this.length, first) | 0;
    for (let k = this.start | 0; k < end; k++) {
      const pair = pairs[k];
      const owner = pair & (STRIP - 1);
      const rank = owned[owner];
      if (rank >= ASSURED && (rank === L.MAX_OWNED || this.spareLanes <= 0)) continue;
      const a = first | owner;
      const b = pair >> STRIP_BITS;
      const flags = tags[(a << 2) | L.FLAGS] | tags[(b << 2) | L.FLAGS];
      if ((flags & (L.DYNAMIC | L.SENSOR)) !== L.DYNAMIC) continue;
      if (!S.filtersMeet(tags[(a << 2) | L.FILTER], tags[(b << 2) | L.FILTER])) continue;
      if (rank >= ASSURED) this.spareLanes--;
      owned[owner] = rank + 1;
      flagsSeen |= flags;

      const usedByA = palette[a & PALETTE_MASK];
      const usedByB = palette[b & PALETTE_MASK];
      const free = ~(usedByA | usedByB) & ((usedByA | usedByB) + 1);
      const colour = 31 - Math.clz32(free);
      palette[a & PALETTE_MASK] = usedByA | (free & ~(1 << COLOURS));
      palette[b & PALETTE_MASK] = usedByB | (free & ~(1 << COLOURS));
      colourLane[colour]++;
      chosenPair[chosen] = pair;
      chosenColour[chosen++] = colour;
    }
    this.chosen = chosen;
    this.flagsSeen = flagsSeen;
    this.length = this.start;
  }
}

/**
 * Sets where each colour's lanes begin, fills the lanes left over, and returns the strip's number of groups.
 * Contacts that found no free colour take a group each, as far as there is room.
 */
function layOutColours(state: S.StepState, strip: number, firstGroup: number): number {
  const firstWord = S.groupAt(state, strip, 0);
  const still = S.stillBody(state, strip);
  const room = state.groupsPerStrip * 4;
  let lane = firstGroup * 4;
  for (let colour = 0; colour <= COLOURS; colour++) {
    const filled = colour < COLOURS ? lane + colourLane[colour] : lane;
    const end = Math.min(room, colour < COLOURS ? (filled + 3) & ~3 : lane + colourLane[colour] * 4);
    for (let n = filled; n < end; n++) {
      state.contactBodies[S.laneAt(firstWord, n) + L.BODY_A] = still;
      state.contactBodies[S.laneAt(firstWord, n) + L.BODY_B] = still;
    }
    colourLane[colour] = lane;
    lane = end;
  }
  return lane >> 2;
}

/** Writes each contact's bodies to its lane, and notes how far the strip reaches. */
function pack(state: S.StepState, strip: number, count: number, groups: number): void {
  const { contactBodies } = state;
  const firstWord = S.groupAt(state, strip, 0);
  const last = S.stripEnd(state, strip) - 1;
  const lastLevel = keyOf(state.grid, last) >> ROW_BITS;
  const levelEnd = state.grid.rowStart[state.grid.levelRow[lastLevel + 1]];
  let furthest = last | 0;
  beginReach(state, strip);
  for (let k = 0; k < count; k++) {
    const colour = chosenColour[k];
    const n = colourLane[colour];
    if (n >= groups << 2) continue;
    colourLane[colour] = n + (colour < COLOURS ? 1 : 4);
    const b = chosenPair[k] >> STRIP_BITS;
    const lane = S.laneAt(firstWord, n);
    contactBodies[lane + L.BODY_A] = (strip << STRIP_BITS) | (chosenPair[k] & (STRIP - 1));
    contactBodies[lane + L.BODY_B] = b;
    if (b >= levelEnd) extendReach(state, strip, b);
    // The larger of the two, without a branch.
    else furthest -= (furthest - b) & ((furthest - b) >> 31);
  }
  extendReach(state, strip, furthest);
}
