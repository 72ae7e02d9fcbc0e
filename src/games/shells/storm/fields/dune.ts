/** A dune over the beetle's burrow: a tile map that bullets, bursts and boulders carve. Nests of hail hold pearls. */
import type { Random } from '../../../../index.ts';
import { BEETLE_RADIUS } from '../../beetle.ts';
import { PROP } from '../../kinds.ts';
import { addHail, type Field, HAIL_RADIUS, MEETS, PROP_STYLE, type Site } from '../site.ts';
import { BOULDER_RADIUS } from '../weather.ts';

/** Lengths are in units. */
const TILE = 4;
export const BURROW_HEIGHT = 140;
/** The crest and the burrow's roof wave by this much, between points this far apart. */
const CREST_WAVE = 120;
const ROOF_WAVE = 22;
const WAVE_LENGTH = 160;
const NESTS = 12;
const NEST_RADIUS = 44;
/** The width that a nest takes up, and the height of a row of them. */
const NEST_PITCH = 106;
const ROW_HEIGHT = 170;
const PEARL_RADIUS = 10;
/** The radius that a bullet digs, what each Heavy shot adds to that, and the radius that a burst digs. */
const BULLET_BITE = 15;
const HEAVY_BITE = 4;
const BURST_BITE = 17;
/** Dug tiles that leave one loose grain, and the most grains. The oldest goes first. */
const TILES_A_GRAIN = 9;
const MAX_GRAINS = 400;

export class Dune implements Field {
  progress = 0;
  /** The tile map, as it was before any digging. */
  readonly map;
  readonly id: number;
  /** The y below which it spans the field. */
  readonly crest: number;
  readonly pearls: number[] = [];
  private readonly grains = new Float64Array(MAX_GRAINS);
  private grainCount = 0;
  private readonly grain = {
    x: 0.5,
    y: 0.5,
    radius: 2.6,
    friction: 0.8,
    rollingResistance: 0.3,
    category: MEETS.sand,
    mask: MEETS.sand | MEETS.ground,
    look: PROP_STYLE.sand,
    data: PROP,
  };
  private readonly site: Site;
  private readonly random: Random;

  constructor(site: Site, random: Random) {
    this.site = site;
    this.random = random;
    const { width, ground } = site.land;
    const across = Math.min(Math.floor(width / NEST_PITCH), NESTS);
    const roof = ground - BURROW_HEIGHT;
    const crest = roof - ROW_HEIGHT * Math.ceil(NESTS / across) - 80;
    this.crest = crest;
    const solid = shapeDune(width, crest, roof, random);
    this.map = {
      shape: 'tiles',
      x: 0,
      y: 0,
      size: TILE,
      columns: width / TILE,
      solid,
      smooth: true,
    } as const;
    this.id = site.world.addTerrain({ ...this.map, mask: 0xffff & ~MEETS.boulder });
    for (let k = 0; k < NESTS; k++) {
      const depth = ROW_HEIGHT * Math.floor(k / across) + (k % 2 ? 160 : 85) + random.range(0, 30);
      this.addNest((((k % across) + 0.5) * width) / across, roof - depth);
    }
  }

  step(): void {
    const { world, beetle, boulders, news } = this.site;
    const { bodies } = world;
    for (let i = 0; i < boulders.length; i++) {
      const index = world.indexOf(boulders[i]);
      this.dig(bodies.x[index], bodies.y[index], BOULDER_RADIUS + 2);
    }
    for (let i = this.pearls.length - 1; i >= 0; i--) {
      const index = world.indexOf(this.pearls[i]);
      const reach = 2 * BEETLE_RADIUS + PEARL_RADIUS;
      if (Math.abs(bodies.x[index] - beetle.x) > reach || bodies.y[index] < beetle.y - reach) continue;
      news.post('pearl', bodies.x[index], bodies.y[index], 1 + this.progress++ / NESTS);
      world.remove(this.pearls.splice(i, 1)[0]);
    }
  }

  strike(target: number, x: number, y: number): void {
    if (target !== this.id) return;
    this.dig(x, y - 4, BULLET_BITE + HEAVY_BITE * this.site.levels.heavy);
    this.site.news.post('dig', x, y);
  }

  blast(x: number, y: number): void {
    this.dig(x, y, BURST_BITE);
  }

  private dig(x: number, y: number, radius: number): void {
    const { grain, grains, random } = this;
    const { world } = this.site;
    for (let left = world.carve(this.id, x, y, radius); left >= TILES_A_GRAIN; left -= TILES_A_GRAIN) {
      const slot = this.grainCount++ % MAX_GRAINS;
      if (grains[slot] > 0) world.remove(grains[slot]);
      grain.x = x + random.range(-0.55, 0.55) * radius;
      grain.y = y + random.range(-0.55, 0.55) * radius;
      grains[slot] = world.add(grain);
    }
  }

  private addNest(x: number, y: number): void {
    const { site } = this;
    site.world.carve(this.id, x, y, NEST_RADIUS);
    const pitch = 2 * HAIL_RADIUS;
    for (let row = -4; row <= 4; row++) {
      for (let column = -4; column <= 4; column++) {
        const dx = (column + (row & 1) / 2) * pitch;
        const dy = row * pitch * Math.sqrt(0.75);
        const out = Math.sqrt(dx * dx + dy * dy);
        if (out > PEARL_RADIUS + HAIL_RADIUS && out < NEST_RADIUS - HAIL_RADIUS)
          addHail(site, this.random, x + dx, y + dy, 0, 0);
      }
    }
    const filter = { category: MEETS.pearl, mask: MEETS.ground | MEETS.hail | MEETS.water };
    const pearl = {
      x,
      y,
      radius: PEARL_RADIUS,
      friction: 0,
      damping: 0.6,
      look: PROP_STYLE.pearl,
      data: PROP,
    };
    this.pearls.push(site.world.add({ ...pearl, ...filter }));
  }
}

function shapeDune(width: number, crest: number, roof: number, random: Random): Uint8Array {
  const columns = width / TILE;
  // It ends just under the roof, so that what is in the burrow needn't be tested against it.
  const solid = new Uint8Array(columns * (roof / TILE + 2));
  const [above, below] = [drawWave(width, random), drawWave(width, random)];
  for (let column = 0; column < columns; column++) {
    const top = crest - CREST_WAVE * above(column * TILE);
    const bottom = roof - ROOF_WAVE * below(column * TILE);
    for (let row = Math.round(top / TILE); row < bottom / TILE; row++) solid[row * columns + column] = 1;
  }
  return solid;
}

/** A smooth line of hills from 0 to 1. It has no sines, which engines round differently. */
function drawWave(width: number, random: Random): (x: number) => number {
  const knots = Array.from({ length: width / WAVE_LENGTH + 1 }, (_, k) => (k % 2) / 2 + random.next() / 2);
  return (x) => {
    const knot = Math.floor(x / WAVE_LENGTH);
    const t = x / WAVE_LENGTH - knot;
    return knots[knot] + (knots[knot + 1] - knots[knot]) * t * t * (3 - 2 * t);
  };
}
