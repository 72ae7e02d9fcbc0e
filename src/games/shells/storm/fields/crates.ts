/** Two sprung seesaws with a tower of crates at each end. Hail gathers between the towers, and its chain blows them off. */
import { type Field, isHailAt, MEETS, type Site, TIMBER_STYLE } from '../site.ts';

/** Lengths are in units. A seesaw clears the highest tide. */
export const SEESAW = { half: 106, height: 185, thickness: 12 } as const;
export const CRATE = 32;
const TOWER = 3;
/** A burst within this reach of a crate throws it, by up to this speed in units a second. */
const BLAST_REACH = 120;
const BLAST_SPEED = 9;
/** With fewer crates than this, a seesaw comes off its pivot. */
const LEAST_CRATES = 3;
/** Steps from then until it is cleared away, and until a new one stands. */
const WRECK_STEPS = 130;
const REBUILD_STEPS = 260;
/** Shells between the towers that are enough to topple both. */
export const FULL_TRAY = 60;

export class Seesaw {
  readonly x: number;
  readonly y: number;
  plank = 0;
  hinge = 0;
  readonly crates: number[] = [];
  /** The shells between its towers. */
  load = 0;
  /** Steps since it fell, or -1 while it stands. */
  sinceFall = -1;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
}

export class Crates implements Field {
  progress = 0;
  readonly seesaws: readonly Seesaw[];
  private readonly site: Site;
  private readonly at = { x: 0.5, y: 0.5, vx: 0.5, vy: 0.5, radius: 0.5, angle: 0.5, spin: 0.5 };

  constructor(site: Site) {
    const { width, ground } = site.land;
    this.site = site;
    this.seesaws = [0.25, 0.75].map((share) => new Seesaw(width * share, ground - SEESAW.height));
    for (const seesaw of this.seesaws) this.build(seesaw);
  }

  step(): void {
    const { world } = this.site;
    for (const seesaw of this.seesaws) {
      const standing = this.sweep(seesaw);
      if (seesaw.sinceFall >= 0) seesaw.sinceFall++;
      else if (standing >= LEAST_CRATES) this.weigh(seesaw);
      else {
        world.remove(seesaw.hinge);
        seesaw.sinceFall = seesaw.load = 0;
      }
      if (seesaw.sinceFall === WRECK_STEPS) this.smash(seesaw.plank);
      if (seesaw.sinceFall === REBUILD_STEPS) this.build(seesaw);
    }
  }

  blast(x: number, y: number): void {
    const { world } = this.site;
    const { rigids } = world;
    for (let i = 0; i < rigids.count; i++) {
      if (rigids.look[i] !== TIMBER_STYLE.crate) continue;
      const dx = rigids.x[i] - x;
      const dy = rigids.y[i] - y;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance >= BLAST_REACH || distance === 0) continue;
      const impulse = world.getMass(rigids.id[i]) * BLAST_SPEED * (1 - distance / BLAST_REACH);
      // Partly upward, so that crates fly and don't only slide.
      world.push(rigids.id[i], (impulse * dx) / distance, impulse * (dy / distance - 1));
    }
  }

  /** Smashes the crates that have reached the ground, and returns how many are still up on the plank. */
  private sweep(seesaw: Seesaw): number {
    const { world, land } = this.site;
    const { crates } = seesaw;
    let standing = 0;
    for (let i = crates.length - 1; i >= 0; i--) {
      const { x, y } = world.get(crates[i], this.at);
      if (y < seesaw.y + CRATE && Math.abs(x - seesaw.x) < SEESAW.half + CRATE) standing++;
      if (y < land.ground - CRATE && seesaw.sinceFall < REBUILD_STEPS - 1) continue;
      this.smash(crates.splice(i, 1)[0]);
      this.progress++;
    }
    return standing;
  }

  private weigh(seesaw: Seesaw): void {
    const { site } = this;
    const { count, x, y } = site.world.bodies;
    let load = 0;
    for (let i = 0; i < count; i++) {
      const above = seesaw.y - y[i];
      if (Math.abs(x[i] - seesaw.x) < SEESAW.half && above > 0 && above < TOWER * CRATE && isHailAt(site, i))
        load++;
    }
    seesaw.load = load;
  }

  private smash(id: number): void {
    const { x, y } = this.site.world.get(id, this.at);
    this.site.news.post('smash', x, y);
    this.site.world.remove(id);
  }

  private build(seesaw: Seesaw): void {
    const { world } = this.site;
    const { x, y } = seesaw;
    const { half, thickness } = SEESAW;
    const timber = { shape: 'box', category: MEETS.timber, friction: 0.9, restitution: 0 } as const;
    // Bullets pass between the slats of planks and crates, and stars between a plank's.
    const mask = 0xffff & ~(MEETS.bullet | MEETS.star);
    const look = TIMBER_STYLE.plank;
    seesaw.plank = world.addRigid({
      ...timber,
      x,
      y,
      width: 2 * half,
      height: thickness,
      density: 4,
      mask,
      look,
    });
    const spring = { hertz: 2.2, dampingRatio: 0.9, min: -0.25, max: 0.25 };
    seesaw.hinge = world.join(0, seesaw.plank, { type: 'hinge', x, y, ...spring });
    seesaw.sinceFall = -1;
    for (let k = 0; k < 2 * TOWER; k++) {
      const place = {
        x: x + (k % 2 ? 1 : -1) * (half - CRATE * 0.7),
        y: y - thickness / 2 - CRATE * ((k >> 1) + 0.5),
      };
      const crate = {
        width: CRATE,
        height: CRATE,
        density: 3,
        mask: 0xffff & ~MEETS.bullet,
        look: TIMBER_STYLE.crate,
      };
      seesaw.crates.push(world.addRigid({ ...timber, ...place, ...crate }));
    }
  }
}
