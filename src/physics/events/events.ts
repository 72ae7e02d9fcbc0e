/** Gathers a step's hits and contacts into lists of ids, which the game reads once the step is over. */

import type { Bodies } from '../bodies.ts';
import { Cast } from '../cast.ts';
import { STRIP } from '../grid/packing.ts';
import { Search } from '../grid/search.ts';
import * as L from '../step/layout.ts';
import * as S from '../step/state.ts';
import type { Reporter } from '../step/stepper.ts';
import { STEP } from '../step/tuning.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { History } from './history.ts';
import { ContactList, HitList } from './lists.ts';

/** Bodies that end a step within this many of the owner's radii are touching, even under no load. */
const TOUCH = 0.005;

const search = new Search();
const cast = new Cast();

export class Events implements Reporter {
  readonly hits = new HitList();
  readonly contacts = new ContactList();
  readonly history = new History();
  private readonly state: S.StepState;
  private readonly bodies: Bodies;
  private readonly terrain: Terrain;

  constructor(state: S.StepState, bodies: Bodies, terrain: Terrain) {
    this.state = state;
    this.bodies = bodies;
    this.terrain = terrain;
  }

  report(): void {
    const { counts, strips, sorted } = this.state;
    const solids = counts[S.SOLIDS];
    this.hits.count = 0;
    this.contacts.count = 0;
    if (counts[S.BODIES] > solids) this.listHits();
    for (let strip = 0; strip * STRIP < solids; strip++) {
      if ((strips[strip * S.STRIP_RECORD + S.FLAGS_SEEN] & L.LISTENS) !== 0) this.listCollisions(strip);
    }
    for (let body = 0, left = this.bodies.sensors; left > 0; body++) {
      if ((sorted.tags[(body << 2) + L.FLAGS] & L.SENSOR) === 0) continue;
      this.listOverlaps(body << 2);
      left--;
    }
    this.history.compare(this.contacts);
  }

  private listHits(): void {
    const { hitCount, hitProjectile, hitTarget, vx, vy, flags, counts } = this.state;
    const { hits } = this;
    const { id } = this.bodies.arrays;
    for (let run = 0; run * STRIP < counts[S.BODIES]; run++) {
      for (let k = run * STRIP, end = k + hitCount[run]; k < end; k++) {
        const index = hitProjectile[k];
        const place = hits.append();
        hits.projectile[place] = id[index];
        hits.target[place] = hitTarget[k] < 0 ? this.terrain.id[~hitTarget[k]] : id[hitTarget[k]];
        hits.vx[place] = vx[index];
        hits.vy[place] = vy[index];
        vx[index] = 0;
        vy[index] = 0;
        flags[index] |= L.SPENT;
      }
    }
  }

  private listCollisions(strip: number): void {
    const { state } = this;
    const { contacts, contactBodies, motion, strips } = state;
    const { pose, matter, tags } = state.sorted;
    const firstWord = S.groupAt(state, strip, 0);
    const terrainLanes = strips[strip * S.STRIP_RECORD + S.TERRAIN_GROUPS] * 4;
    for (let n = 0, lanes = strips[strip * S.STRIP_RECORD + S.GROUPS] * 4; n < lanes; n++) {
      const lane = S.laneAt(firstWord, n);
      const a = contactBodies[lane + L.BODY_A] << 2;
      const b = contactBodies[lane + L.BODY_B] << 2;
      if (((tags[a + L.FLAGS] | tags[b + L.FLAGS]) & L.LISTENS) === 0) continue;
      const nx = contacts[lane + L.NORMAL_X];
      const ny = contacts[lane + L.NORMAL_Y];
      const struck = contacts[lane + L.STRUCK];
      const gap =
        contacts[lane + L.GAP] + (motion[b + 2] - motion[a + 2]) * nx + (motion[b + 3] - motion[a + 3]) * ny;
      if (struck === 0 && contacts[lane + L.IMPULSE] === 0 && gap > TOUCH * matter[a + L.RADIUS]) continue;

      const place = this.contacts.append();
      const closing = (pose[a + 2] - pose[b + 2]) * nx + (pose[a + 3] - pose[b + 3]) * ny;
      this.contacts.normalX[place] = nx + 0;
      this.contacts.normalY[place] = ny + 0;
      this.contacts.speed[place] = struck > 0 ? struck : Math.max(0, closing);
      if (n >= terrainLanes) this.name(place, a, b, L.LISTENS);
      else {
        this.contacts.a[place] = this.bodies.arrays.id[tags[a + L.INDEX]];
        this.contacts.b[place] = this.terrain.id[state.contactPiece[strip * state.terrainLanes + n]];
      }
    }
  }

  /** Lists what a sensor overlapped at any moment of the step. Sensors make no contacts, so nothing caps these. */
  private listOverlaps(a: number): void {
    const { grid, motion, counts } = this.state;
    const { pose, matter, tags } = this.state.sorted;
    cast.x = pose[a];
    cast.y = pose[a + 1];
    cast.dx = motion[a + 2];
    cast.dy = motion[a + 3];
    cast.radius = matter[a + L.RADIUS];
    cast.aim(search);
    search.begin(grid, 0, counts[S.SOLIDS]);
    while (search.next(grid)) {
      for (let b = search.start << 2; b < search.end << 2; b += 4) {
        const listedByB = (tags[b + L.FLAGS] & L.SENSOR) !== 0 && b <= a;
        if (listedByB || !S.filtersMeet(tags[a + L.FILTER], tags[b + L.FILTER])) continue;
        cast.x = pose[b] - pose[a];
        cast.y = pose[b + 1] - pose[a + 1];
        cast.dx = motion[b + 2] - motion[a + 2];
        cast.dy = motion[b + 3] - motion[a + 3];
        cast.radius = matter[a + L.RADIUS] + matter[b + L.RADIUS];
        if (!cast.meetsOrigin()) continue;

        const x = cast.x + cast.dx * cast.fraction;
        const y = cast.y + cast.dy * cast.fraction;
        const distance = Math.sqrt(x * x + y * y);
        const nx = distance > 0 ? x / distance : 1;
        const ny = distance > 0 ? y / distance : 0;
        const place = this.contacts.append();
        this.contacts.normalX[place] = nx;
        this.contacts.normalY[place] = ny;
        this.contacts.speed[place] = Math.max(0, -(cast.dx * nx + cast.dy * ny) / STEP);
        this.name(place, a, b, L.SENSOR);
      }
    }
  }

  /** Names a pair with the body that has `flag` first. If both have it the lower id leads, so the order lasts. */
  private name(place: number, a: number, b: number, flag: number): void {
    const { contacts } = this;
    const { tags } = this.state.sorted;
    const idA = this.bodies.arrays.id[tags[a + L.INDEX]];
    const idB = this.bodies.arrays.id[tags[b + L.INDEX]];
    const swapped = (tags[a + L.FLAGS] & flag) === 0 || ((tags[b + L.FLAGS] & flag) !== 0 && idB < idA);
    contacts.a[place] = swapped ? idB : idA;
    contacts.b[place] = swapped ? idA : idB;
    if (!swapped) return;
    contacts.normalX[place] = 0 - contacts.normalX[place];
    contacts.normalY[place] = 0 - contacts.normalY[place];
  }
}
