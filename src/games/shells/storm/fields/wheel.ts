/** A bucket wheel on a free hinge. A bell opens the sluice over it, and only the weight of the hail turns it. */
import type { Random } from '../../../../index.ts';
import { PROP, STYLE } from '../../kinds.ts';
import { addHail, type Field, MEETS, type Site, TIMBER_STYLE } from '../site.ts';

/** Lengths are in units. */
export const WHEEL_RADIUS = 122;
/** A glass house round the wheel and the sluice stops shots, or one chain would burn the fall for good. */
export const HOUSE_RADIUS = WHEEL_RADIUS + 30;
export const HOUSE_RISE = 110;
/** Half the width of its mouth, and how far under the axle it begins and ends. */
const FUNNEL = { mouth: 46, top: 95, bottom: 172 };
const HUB_RADIUS = 52;
export const BELL_RADIUS = 24;
export const SLUICE_WIDTH = 66;
/** The sluice drops a row of this many shells once in this many steps. */
const ROW = 5;
const ROW_EVERY = 5;
/** Steps that a ring opens it for, and the most that rings add up to. */
const RING_STEPS = 210;
export const MAX_OPEN_STEPS = 330;
const BY_ITSELF_EVERY = 480;
/** Eighths of a turn, as cosine and sine. */
const D = Math.sqrt(0.5);
const SPOKES = [1, 0, D, D, 0, 1, -D, D, -1, 0, -D, -D, 0, -1, D, -D];

export class Wheel implements Field {
  progress = 0;
  /** With the part of a turn. */
  turns = 0;
  readonly x: number;
  readonly y: number;
  readonly sluice: { readonly x: number; readonly y: number };
  /** The points of the two boards that gather the fall into one narrow curtain. */
  readonly funnel: readonly number[][];
  /** Above 0 while the sluice is open. */
  openSteps = 0;
  readonly bell = { x: 0.5, y: 0.5, id: 0 };
  private rings = 0;
  private steps = 0;
  private readonly opensByItself: boolean;
  private readonly hinge: number;
  private readonly joint = { a: 0, b: 0, position: 0.5, speed: 0.5, force: 0.5 };
  private readonly site: Site;
  private readonly random: Random;

  /** Where turning it isn't the goal, nobody rings, so it `opensByItself` now and then. */
  constructor(site: Site, random: Random, opensByItself: boolean) {
    this.opensByItself = opensByItself;
    const { world, land } = site;
    this.site = site;
    this.random = random;
    const [x, y] = [land.width / 2, land.ground * 0.53];
    this.x = x;
    this.y = y;
    this.sluice = { x: x + WHEEL_RADIUS * 0.55, y: y - WHEEL_RADIUS - 70 };
    this.funnel = [-1, 1].map((side) => {
      const [outer, inner] = [x + side * HOUSE_RADIUS, x + side * FUNNEL.mouth];
      const points = [outer, y - HOUSE_RISE, outer, y + FUNNEL.top, inner, y + FUNNEL.bottom];
      world.addTerrain({ shape: 'chain', points, radius: 5, friction: 0, mask: MEETS.hail });
      return points;
    });
    const house = { x1: x, y1: y - HOUSE_RISE, x2: x, y2: y, radius: HOUSE_RADIUS };
    world.addTerrain({ shape: 'segment', ...house, mask: MEETS.bullet | MEETS.star });
    const parts = [...shapeBuckets(), { shape: 'circle', radius: HUB_RADIUS } as const];
    const body = { mass: 4000, damping: 0.7, category: MEETS.timber, look: TIMBER_STYLE.wheel };
    const mask = MEETS.hail;
    this.hinge = world.join(0, world.addRigid({ shape: 'compound', x, y, parts, mask, ...body }), {
      type: 'hinge',
      x,
      y,
    });
    const bell = { radius: BELL_RADIUS, mask: MEETS.bullet, look: STYLE.hidden, data: PROP };
    this.bell.id = world.add({ x, y, type: 'kinematic', ...bell });
    this.hangBell();
  }

  step(): void {
    const { site, sluice, random } = this;
    this.turns = Math.max(this.turns, site.world.getJoint(this.hinge, this.joint).position / (2 * Math.PI));
    if (this.turns >= this.progress + 1) site.news.post('pearl', this.x, this.y, 1 + this.progress++ / 12);
    if (this.opensByItself && this.steps++ % BY_ITSELF_EVERY === 0) this.openSteps = RING_STEPS;
    if (this.openSteps === 0 || this.openSteps-- % ROW_EVERY > 0) return;
    for (let k = 0; k < ROW; k++) {
      const x = sluice.x + ((k + 0.5) / ROW - 0.5) * SLUICE_WIDTH;
      addHail(site, random, x, sluice.y, random.range(-12, 12), random.range(185, 200));
    }
  }

  strike(target: number, x: number, y: number): void {
    if (target !== this.bell.id) return;
    this.site.news.post('bell', x, y);
    this.openSteps = Math.min(this.openSteps + RING_STEPS, MAX_OPEN_STEPS);
    this.hangBell();
  }

  /** On the other side each time, so that the way to it leads under the wheel. */
  private hangBell(): void {
    const { bell, random } = this;
    const { world, land } = this.site;
    const out = random.range(HOUSE_RADIUS + 55, land.width / 2 - 50);
    bell.x = this.x + (this.rings++ % 2 ? out : -out);
    bell.y = land.ground * random.range(0.27, 0.4);
    world.setPosition(bell.id, bell.x, bell.y);
  }
}

/** A paddle on each spoke, with a lip at its end that keeps shells in on the way down. */
function shapeBuckets(): {
  shape: 'box';
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
}[] {
  return Array.from({ length: SPOKES.length / 2 }, (_, k) => {
    const [cos, sin] = SPOKES.slice(2 * k);
    const box = (out: number, along: number, width: number, height: number) =>
      ({
        shape: 'box',
        x: out * cos - along * sin,
        y: out * sin + along * cos,
        width,
        height,
        angle: (k * Math.PI) / 4,
      }) as const;
    return [
      box((HUB_RADIUS + WHEEL_RADIUS) / 2 - 3, 0, WHEEL_RADIUS - HUB_RADIUS + 6, 8),
      box(WHEEL_RADIUS - 4, -15, 8, 38),
    ];
  }).flat();
}
