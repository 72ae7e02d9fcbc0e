/** A rope of linked beads that gathers hail overhead. Bullets cut it, too great a load snaps it, and a new one is strung. */
import type { Random } from '../../../../index.ts';
import { PROP, STYLE } from '../../kinds.ts';
import { catchFor } from '../plan.ts';
import { addHail, type Field, HAIL_RADIUS, isHailAt, MEETS, type Site } from '../site.ts';

/** The shells that it bears. */
export const NET_LIMIT = 1200;
/** Shells a step that fall into it. */
const RATE = 1.25;
/** Its span times its sag, in square units, which leaves room for that many. */
const BAG = 215_000;
/** Beads are closer together than a shell is wide. */
const BEAD = { radius: 5, mass: 160, damping: 1.5, look: STYLE.hidden, data: PROP, category: MEETS.net };
const BEAD_PITCH = 10;
/** Hits that cut it, and the steps in which it recovers from one, so that a stray shot is no disaster. */
const HITS = 3;
const MEND_STEPS = 90;
/** Steps from its opening until the new one is strung. */
const RESTRING_STEPS = 200;
/** A shell slower than this, in units a second, has been caught. */
const CAUGHT_SPEED = 110;

export class Net implements Field {
  progress = 0;
  /** The shells in it, and the number that makes a catch. */
  load = 0;
  readonly catch: number;
  /** Its ends, and the y of its lowest point when it is new. */
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** Steps since it opened, or -1 while it is whole. */
  sinceOpen = -1;
  private fray = 0;
  private owed = 0;
  private readonly beads: number[] = [];
  private readonly links: number[] = [];
  private readonly site: Site;
  private readonly random: Random;

  constructor(site: Site, random: Random) {
    const { width, ground } = site.land;
    this.site = site;
    this.random = random;
    this.catch = catchFor(site.number);
    this.left = width * 0.11;
    this.right = width - this.left;
    this.top = ground * 0.17;
    this.bottom = this.top + BAG / (this.right - this.left);
    this.string();
  }

  step(): void {
    const { site, random } = this;
    if (this.sinceOpen >= 0) {
      if (++this.sinceOpen === RESTRING_STEPS) this.string();
      return;
    }
    this.fray = Math.max(this.fray - 1 / MEND_STEPS, 0);
    const margin = (this.right - this.left) * 0.14;
    for (this.owed += RATE; this.owed >= 1; this.owed--)
      addHail(site, random, random.range(this.left + margin, this.right - margin), -HAIL_RADIUS, 0, 120);
    this.weigh();
    if (site.world.breaks.count > 0) this.open(site.world.breaks.a[0]);
    // Its strength goes by the count that the player sees. The most strained link is then the one to break.
    else if (this.load > NET_LIMIT) for (const link of this.links) site.world.setBreakForce(link, 1);
  }

  strike(target: number, x: number, y: number): void {
    const at = this.beads.indexOf(target);
    if (at < 0 || this.sinceOpen >= 0) return;
    this.site.news.post('chip', x, y);
    if (++this.fray <= HITS - 1) return;
    if (this.load >= this.catch) this.progress++;
    this.site.world.remove(this.links[Math.min(at, this.links.length - 1)]);
    this.open(target);
  }

  private weigh(): void {
    const { site } = this;
    const { count, y, vy } = site.world.bodies;
    let load = 0;
    for (let i = 0; i < count; i++)
      if (y[i] < this.bottom + 60 && Math.abs(vy[i]) < CAUGHT_SPEED && isHailAt(site, i)) load++;
    if (load >= this.catch && this.load < this.catch)
      site.news.post('ready', site.land.width / 2, this.bottom);
    // A jolt doesn't take back what has been caught, though a chain does.
    this.load = Math.min(Math.max(load, this.load), site.hail.count);
  }

  private open(bead: number): void {
    const { world, news } = this.site;
    const { x, y } = world.get(bead);
    news.post('snap', x, y);
    this.sinceOpen = 0;
    for (const link of this.links) if (world.has(link)) world.setBreakForce(link, Infinity);
    // Its loose ends stop no shots, so the next one lights the catch.
    for (const id of this.beads) world.setFilter(id, { mask: MEETS.hail });
  }

  private string(): void {
    const { beads, links, left, right, top, bottom } = this;
    const { world } = this.site;
    for (const id of beads) world.remove(id);
    beads.length = links.length = this.load = this.fray = 0;
    this.sinceOpen = -1;
    const half = (right - left) / 2;
    const mask = MEETS.hail | MEETS.bullet | MEETS.star;
    for (let along = -1; ; ) {
      const type = Math.abs(along) === 1 ? 'static' : 'dynamic';
      const y = bottom - (bottom - top) * along * along;
      beads.push(world.add({ ...BEAD, x: left + half * (along + 1), y, type, mask }));
      if (along > -1) links.push(world.link(beads[beads.length - 2], beads[beads.length - 1]));
      if (along === 1) return;
      const slope = (2 * (bottom - top) * along) / half;
      along = Math.min(along + BEAD_PITCH / (half * Math.sqrt(1 + slope * slope)), 1);
    }
  }
}
