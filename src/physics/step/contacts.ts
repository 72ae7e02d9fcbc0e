/**
 * Turns a strip's pairs into groups of contacts. It keeps the pairs that may touch in this step, gives each a
 * colour that neither of its bodies has yet, and packs each colour four to a group. No two lanes of a group then
 * share a body, so solving them one by one or all at once gives the same bits.
 */

import { listPairs, type PairList } from '../grid/pairs.ts';
import { findHeld } from './held.ts';
import * as L from './layout.ts';
import * as S from './state.ts';
import { makeTerrainContacts } from './terrain-contacts.ts';
import { SKIN, STEP } from './tuning.ts';

/** The most bodies of one row that a body is tested against. Only a heap on one spot comes near it. */
const SCAN_LIMIT = 256;
const COLOURS = 30;
/** Colours in use are noted in a table indexed by a body's low bits. A clash only costs a colour. */
const PALETTE_MASK = 4 * L.STRIP - 1;

/** This thread's working space. */
const owned = new Uint8Array(L.STRIP);
const chosenA = new Int32Array(L.STRIP * L.MAX_OWNED);
const chosenB = new Int32Array(L.STRIP * L.MAX_OWNED);
/** How many contacts the owner had before this one, and later the contact's colour. */
const mark = new Uint8Array(L.STRIP * L.MAX_OWNED);
const palette = new Int32Array(PALETTE_MASK + 1);
const colourLane = new Int32Array(COLOURS + 1);

/** Takes the grid's pairs as they come, and keeps those that need a contact. */
class Chooser implements PairList {
  pairs = new Uint32Array(8 * L.STRIP);
  length = 0;
  readonly scanLimit = SCAN_LIMIT;
  chosen = 0;
  flagsSeen = 0;
  records: S.Records | undefined;

  makeRoom(): void {
    if (this.records) choose(this.records, this);
    this.length = 0;
  }
}
const chooser = new Chooser();

export function makeContacts(state: S.StepState, strip: number): void {
  const start = strip * L.STRIP;
  const end = S.stripEnd(state, strip);
  const record = strip * S.STRIP_RECORD;
  owned.fill(0);
  state.strips.fill(0, record, record + S.STRIP_RECORD);
  const terrainGroups = makeTerrainContacts(state, strip, owned);

  chooser.records = state.sorted;
  chooser.chosen = 0;
  chooser.flagsSeen = 0;
  listPairs(state.grid, start, end, chooser);
  chooser.makeRoom();
  chooser.records = undefined;

  const count = ration(chooser.chosen, (state.groupsPerStrip - terrainGroups - COLOURS) * 4);
  const groups = colour(state, strip, count, terrainGroups);
  pack(state, strip, count, groups);
  state.strips[record + S.TERRAIN_GROUPS] = terrainGroups;
  state.strips[record + S.GROUPS] = groups;
  state.strips[record + S.CONTACTS] += count;
  state.strips[record + S.FLAGS_SEEN] |= chooser.flagsSeen;
}

function choose(records: S.Records, list: Chooser): void {
  const { pairs, length } = list;
  let { chosen, flagsSeen } = list;
  const { pose, matter, tags } = records;
  for (let k = 0; k < length; k += 2) {
    const a = pairs[k] << 2;
    const b = pairs[k + 1] << 2;
    const owner = (a >> 2) & (L.STRIP - 1);
    const rank = owned[owner];
    if (rank === L.MAX_OWNED) continue;
    const flags = tags[a + L.FLAGS] | tags[b + L.FLAGS];
    if ((flags & (L.DYNAMIC | L.SENSOR)) !== L.DYNAMIC) continue;
    if (!S.filtersMeet(tags[a + L.FILTER], tags[b + L.FILTER])) continue;

    const x = pose[b] - pose[a];
    const y = pose[b + 1] - pose[a + 1];
    const near = (matter[a + L.RADIUS] + matter[b + L.RADIUS]) * (1 + SKIN);
    if (x * x + y * y > near * near) {
      const vx = pose[b + 2] - pose[a + 2];
      const vy = pose[b + 3] - pose[a + 3];
      const approach = -(x * vx + y * vy);
      if (approach <= 0) continue;
      const seconds = Math.min(STEP, approach / (vx * vx + vy * vy));
      const closestX = x + vx * seconds;
      const closestY = y + vy * seconds;
      if (closestX * closestX + closestY * closestY > near * near) continue;
    }
    owned[owner] = rank + 1;
    chosenA[chosen] = a >> 2;
    chosenB[chosen] = b >> 2;
    mark[chosen++] = rank;
    flagsSeen |= flags;
  }
  list.chosen = chosen;
  list.flagsSeen = flagsSeen;
}

/** Lowers every body's allowance alike until the contacts fit, and returns how many are left. */
function ration(count: number, room: number): number {
  for (let allowance = L.MAX_OWNED - 1; count > room; allowance--) {
    let kept = 0;
    for (let k = 0; k < count; k++) {
      if (mark[k] >= allowance) continue;
      chosenA[kept] = chosenA[k];
      chosenB[kept] = chosenB[k];
      mark[kept++] = mark[k];
    }
    count = kept;
  }
  return count;
}

/** Colours the contacts, sets where each colour's lanes begin, and returns the strip's number of groups. */
function colour(state: S.StepState, strip: number, count: number, firstGroup: number): number {
  palette.fill(0);
  colourLane.fill(0);
  for (let k = 0; k < count; k++) {
    const a = chosenA[k] & PALETTE_MASK;
    const b = chosenB[k] & PALETTE_MASK;
    const used = palette[a] | palette[b];
    const bit = ~used & (used + 1);
    const hue = 31 - Math.clz32(bit);
    if (hue < COLOURS) {
      palette[a] |= bit;
      palette[b] |= bit;
    }
    mark[k] = hue;
    colourLane[hue]++;
  }

  // Contacts that found no colour take a group each, while there is room.
  const firstWord = S.groupAt(state, strip, 0);
  const still = S.stillBody(state, strip);
  let lane = firstGroup * 4;
  for (let hue = 0; hue <= COLOURS; hue++) {
    const filled = hue < COLOURS ? lane + colourLane[hue] : lane;
    const end =
      hue < COLOURS ? (filled + 3) & ~3 : Math.min(lane + colourLane[hue] * 4, state.groupsPerStrip * 4);
    for (let n = filled; n < end; n++) {
      const word = S.laneAt(firstWord, n);
      state.contactBodies[word + L.BODY_A] = still;
      state.contactBodies[word + L.BODY_B] = still;
      state.contacts[word + L.IMPULSE] = 0;
    }
    colourLane[hue] = lane;
    lane = end;
  }
  return lane >> 2;
}

/** Writes each contact's bodies and held impulse to its lane, and notes the strips that it reaches. */
function pack(state: S.StepState, strip: number, count: number, groups: number): void {
  const { contacts, contactBodies, heldImpulse, reaches } = state;
  const { tags } = state.sorted;
  const firstWord = S.groupAt(state, strip, 0);
  const reach = strip * state.reachWords;
  reaches.fill(0, reach, reach + state.reachWords);
  reaches[reach + (strip >> 5)] = 1 << strip;
  let lastReached = strip;
  for (let k = 0; k < count; k++) {
    const hue = mark[k];
    const n = colourLane[hue];
    if (n >= groups * 4) continue;
    colourLane[hue] = n + (hue < COLOURS ? 1 : 4);
    const a = chosenA[k];
    const b = chosenB[k];
    const lane = S.laneAt(firstWord, n);
    contactBodies[lane + L.BODY_A] = a;
    contactBodies[lane + L.BODY_B] = b;

    const formerA = tags[(a << 2) + L.FORMER];
    const formerB = tags[(b << 2) + L.FORMER];
    const held = formerA < formerB ? findHeld(state, formerA, formerB) : findHeld(state, formerB, formerA);
    contacts[lane + L.IMPULSE] = held < 0 ? 0 : heldImpulse[held];

    const reached = b >> L.STRIP_SHIFT;
    if (reached !== strip && reached !== lastReached) {
      reaches[reach + (reached >> 5)] |= 1 << reached;
      lastReached = reached;
    }
  }
}
