/**
 * Pressure floats a rigid body, but jammed particles can hold one that should rise or sink, as liquid/buoyancy.ts explains.
 * It is freed in the same way. The level is read from the particles at its sides, and only what is sure counts: the air in
 * a hull adds no lift, and a body with a hollow isn't drawn down until it is covered.
 */

import * as L from '../../core/constants.ts';
import { HELD_WEIGHT, TractionRule } from '../../liquid/buoyancy.ts';
import { LIQUID } from '../../liquid/constants.ts';
import { MAX_KICK, MAX_SLIDE } from '../../liquid/traction.ts';
import * as R from '../constants.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';
import * as G from './records.ts';
import { Section } from './section.ts';
import { Seepage } from './seepage.ts';
import type { CouplingSolver } from './solver.ts';

/** A particle lies on top if the upward part of its normal is more than this. */
const ON_TOP = 0.7;
/** A body is covered once those on top bear so many times their own weight. */
const COVERING = 1.5;

/** Heights are upward from a body's centre of mass. The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Buoyancy {
  private readonly store: CouplingStore;
  private readonly solver: CouplingSolver;
  private readonly rule = new TractionRule();
  private readonly section: Section;
  private readonly seepage: Seepage;
  /** The height of the highest particle on each side. */
  private readonly levels = new Float64Array(2);
  /** The liquid's weight over its area, the mass that weighs as much as its push, and what those on top bear beyond COVERING. */
  private density = Number.NaN;
  private lift = Number.NaN;
  private cover = Number.NaN;

  constructor(store: CouplingStore, solver: CouplingSolver) {
    this.store = store;
    this.solver = solver;
    this.section = new Section(store);
    this.seepage = new Seepage(store, this.section);
  }

  /** Draws the particle of a contact along the rim, away from the body's leading point. It takes the contact's load from `solver.normal`. */
  pull(k: number): void {
    const { solver } = this;
    const { words, floats } = this.store.rigid.contacts;
    const { store } = this;
    const { bodies } = store.rigid;
    const { settings } = store.world;
    const at = k * G.FLOATS;
    const row = words[k * G.WORDS + G.ROW];
    const traction = bodies.traction[row];
    const gravity = settings[L.GRAVITY];
    if (gravity === 0) return;
    const down =
      (floats[at + G.NORMAL_X] * settings[L.GRAVITY_X] + floats[at + G.NORMAL_Y] * settings[L.GRAVITY_Y]) /
      gravity;
    const across =
      (floats[at + G.NORMAL_X] * settings[L.GRAVITY_Y] - floats[at + G.NORMAL_Y] * settings[L.GRAVITY_X]) /
      gravity;
    const way = Math.sign(traction * (floats[at + G.ARM] * down - floats[at + G.TANGENT_ARM] * across));
    const limit = MAX_SLIDE * Math.sqrt(gravity * floats[at + G.RADIUS]);
    const wanted = ((Math.abs(traction) + traction * down) / 2) * solver.normal;
    solver.measureSpeeds(k);
    const fade = Math.min(Math.max(1 - (solver.sliding * way) / limit, 0), 1);
    solver.normal = 0;
    solver.tangent = way * fade * Math.min(wanted, MAX_KICK * limit * floats[at + G.MASS]);
    floats[at + G.TOTAL_PULL] += solver.tangent;
    solver.apply(k);
  }

  /** As a step ends, takes a body's contacts, and sets its traction for the next. A small one that rattles between particles keeps its own. */
  adjust(row: number, first: number, end: number): void {
    const { rigid, world } = this.store;
    if (world.settings[L.GRAVITY] === 0 || rigid.movers[row * S.MOVER + S.INV_MASS] === 0) return;
    this.section.followGravity();
    if (this.survey(row, first, end)) this.adjustWet(row, first, end);
  }

  /** Reads a body's contacts, and says whether any is with liquid that has weight. */
  private survey(row: number, first: number, end: number): boolean {
    const { rule, levels } = this;
    const { upX, upY } = this.section;
    const { words, floats } = this.store.rigid.contacts;
    const { store } = this;
    const { bodies } = store.rigid;
    const { motion, material, tags } = store.sorted;
    const perImpulse = 1 / (store.world.settings[L.GRAVITY] * store.world.settings[L.STEP_SECONDS]);
    let wet = 0;
    levels[0] = levels[1] = -Infinity;
    this.density = this.lift = this.cover = rule.grain = rule.viscosity = rule.sinking = 0;
    for (let k = first; k < end; k++) {
      const at = k * G.FLOATS;
      if ((words[k * G.WORDS + G.FLAGS] & LIQUID) === 0 || floats[at + G.TOTAL_IMPULSE] === 0) continue;
      const grain = words[k * G.WORDS + G.GRAIN];
      const radius = floats[at + G.RADIUS];
      const weight = material[grain + L.GRAVITY_SCALE] / floats[at + G.INV_MASS];
      const up = floats[at + G.NORMAL_X] * upX + floats[at + G.NORMAL_Y] * upY;
      const across = floats[at + G.NORMAL_X] * upY - floats[at + G.NORMAL_Y] * upX;
      const side = +(floats[at + G.ARM] * up > floats[at + G.TANGENT_ARM] * across);
      wet++;
      rule.grain += radius;
      rule.viscosity += store.liquid.viscosity[tags[grain + L.BODY_INDEX]];
      rule.sinking +=
        (motion[grain + L.VX] - bodies.vx[row]) * upX + (motion[grain + L.VY] - bodies.vy[row]) * upY;
      this.density += weight / (4 * radius * radius);
      this.lift -= (floats[at + G.TOTAL_IMPULSE] * up + floats[at + G.TOTAL_PULL] * across) * perImpulse;
      if (up > ON_TOP) this.cover += floats[at + G.TOTAL_IMPULSE] * perImpulse - COVERING * weight;
      else
        levels[side] = Math.max(
          levels[side],
          (floats[at + G.TANGENT_ARM] + radius) * up - floats[at + G.ARM] * across + radius,
        );
    }
    this.density /= wet;
    rule.grain /= wet;
    rule.viscosity /= wet;
    rule.sinking /= wet;
    return this.density > 0;
  }

  private adjustWet(row: number, first: number, end: number): void {
    const { rule, levels, density, section } = this;
    const { store } = this;
    const { bodies, rows } = store.rigid;
    const { traits, traction, vx, vy } = bodies;
    const { velocity } = rows;
    const { settings } = store.world;
    const mass = 1 / traits[row * R.TRAITS + R.INV_MASS];
    const weight = mass * traits[row * R.TRAITS + R.GRAVITY_SCALE];
    const slack = 2 * rule.grain;
    section.level = Infinity;
    section.measure(row);
    const displaced = density * section.area;
    const isCovered = this.cover > 0 && Math.max(levels[0], levels[1]) > section.top - 2 * slack;
    section.level = section.bottom + slack;
    section.measure(row);
    let excess = weight - displaced;
    // What a rising body lacks is its drag. Rattling counts both ways, and so cancels.
    const pace = Math.min(rule.sinking / Math.sqrt(settings[L.GRAVITY] * rule.grain), 1);
    const stillness = Math.max(1 + pace, 0) * (1 - rule.viscosity);
    this.seepage.lacking = isCovered && excess < 0 ? (displaced - this.lift) * stillness : 0;
    this.seepage.lift(row, first, end, isCovered);
    if (!isCovered && excess < 0) {
      section.level = Math.min(levels[0], levels[1]) - slack;
      section.measure(row);
      excess = Math.min(0, weight - density * section.area);
    } else if (!isCovered && bodies.runs[row * R.RUNS + R.PARTS] > 1) excess = 0;
    rule.traction = traction[row];
    traction[row] = 0;
    if (excess === 0) return;

    // Whatever else bears on the body makes up the difference between its weight, the liquid's push and its acceleration.
    const gain =
      (velocity[(row << 2) + R.ALONG_X] - vx[row]) * section.upX +
      (velocity[(row << 2) + R.ALONG_Y] - vy[row]) * section.upY;
    const borne =
      mass * velocity[(row << 2) + R.FALL] -
      this.lift +
      (mass * gain) / (settings[L.GRAVITY] * settings[L.STEP_SECONDS]);
    rule.held = borne / (HELD_WEIGHT * excess);
    rule.excess = excess;
    rule.displaced = displaced;
    rule.radius = traits[row * R.TRAITS + R.SIZE];
    rule.adjust(settings);
    traction[row] = rule.traction;
  }
}
