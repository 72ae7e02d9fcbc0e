/** A rope is a chain of beads. Each end is a pin, a weight, or tied to something. */
import type { Vector } from '../../index.ts';
import { lengthOf } from '../length.ts';
import { holdersOf } from './assembly.ts';
import type { ItemOf } from './drawing.ts';
import { beadsOf, type Hold, holdOf } from './holds.ts';
import { toWorld } from './pose.ts';
import type { Placed, Sandbox } from './sandbox.ts';

type Rope = ItemOf<'rope'>;

/** How far the middle of a bridge starts below the straight line, as shares of its span. The first that is free counts. */
const SAGS = [0.1, 0.07, 0.04, 0.02, 0];
/** A rope is slack if it is this many times as long as the gap between its ends. */
const SLACK = 1.03;
/** Radii from one bead of a rope to the next. They overlap, so that grains don't slip between them. */
const BEAD_PITCH = 1.6;
/** A longer rope gets larger beads, as a chain of more links would stretch. */
export const MAX_BEADS = 120;
/** The radius of the weight on a free end, in beads' radii. */
const WEIGHT = 2.6;
/** The least mass of a bead, over its radius squared. */
const LIGHTEST = 0.02;

/** The rope from where its ends are now, tied to nothing. */
export function untie(sandbox: Sandbox, { x1, y1, x2, y2, pins, on1, on2 }: Rope): Rope {
  const [from, to] = [holdOf(sandbox, on1, x1, y1).at, holdOf(sandbox, on2, x2, y2).at];
  return { kind: 'rope', x1: from.x, y1: from.y, x2: to.x, y2: to.y, pins };
}

/** Where an untied rope starts out, a share of the way along it. */
export function pointOnRope({ x1, y1, x2, y2, pins }: Rope, along: number, sag: number = SAGS[0]): Vector {
  const drop = pins === 2 ? sag * Math.abs(x2 - x1) : 0;
  return { x: x1 + (x2 - x1) * along, y: y1 + (y2 - y1) * along + 4 * drop * along * (1 - along) };
}

/** The same for a slack one, which starts as an arc of this length, on one side of its ends or the other. */
function pointOnArc({ x1, y1, x2, y2 }: Rope, length: number, side: number, along: number): Vector {
  const chord = lengthOf(x2 - x1, y2 - y1);
  // Half of the arc's angle, by bisection.
  let [half, step] = [Math.PI / 2, Math.PI / 4];
  for (; step > 1e-6; step /= 2) half += Math.sin(half) / half > chord / length ? step : -step;
  const radius = length / (2 * half);
  const angle = half * (2 * along - 1);
  const frame = { x: (x1 + x2) / 2, y: (y1 + y2) / 2, angle: Math.atan2(y2 - y1, x2 - x1) };
  return toWorld(frame, radius * Math.sin(angle), side * radius * (Math.cos(angle) - Math.cos(half)));
}

/** Returns the ids of its beads in order, and then of its link if it has no bead. */
export function buildRope(sandbox: Sandbox, rope: Rope): number[] {
  const { world, supply } = sandbox;
  const line = untie(sandbox, rope);
  const gap = lengthOf(line.x2 - line.x1, line.y2 - line.y1);
  const span = Math.max(gap, rope.length ?? 0);
  const lower = line.x2 >= line.x1 ? 1 : -1;
  const curves =
    span > SLACK * gap
      ? [lower, -lower].map((side) => (along: number) => pointOnArc(line, span, side, along))
      : SAGS.map((sag) => (along: number) => pointOnRope(line, along, sag));
  const radius = Math.max(supply.radiusOf('rope'), span / (MAX_BEADS * BEAD_PITCH));
  const links = Math.max(Math.ceil(span / (radius * BEAD_PITCH)), 2);
  const holds = [holdOf(sandbox, rope.on1, rope.x1, rope.y1), holdOf(sandbox, rope.on2, rope.x2, rope.y2)];
  const holdersBeads = new Set(holdersOf(rope).flatMap((key) => beadsOf(sandbox, key)));
  const near: number[] = [];
  const isFree = ({ x, y }: Vector, reach: number): boolean => {
    near.length = world.queryCircle(x, y, reach, near);
    return (
      !world.overlapsTerrain(x, y, reach) &&
      near.every((id) => world.indexOf(id) >= 0 && !holdersBeads.has(id))
    );
  };
  // A bead that would start in something solid is left out, and a longer link spans the gap.
  const spots = curves
    .map((curve) =>
      Array.from({ length: links - 1 }, (_, n) => curve((n + 1) / links)).filter((spot) =>
        isFree(spot, radius),
      ),
    )
    .reduce((best, next) => (next.length > best.length ? next : best));
  const hasWeight = rope.pins === 1 && rope.on2 === undefined;
  let last: Vector = { x: line.x2, y: line.y2 };
  while (hasWeight && spots.length > 0 && !isFree(last, WEIGHT * radius)) last = spots.pop() as Vector;

  const tiedMass = Math.max(Math.min(holds[0].beadMass, holds[1].beadMass), LIGHTEST * radius * radius);
  const beads: number[] = [];
  type Knot = { id: number; anchor?: Vector };
  const bead = ({ x, y }: Vector, type: 'static' | 'kinematic' | 'dynamic', size = 1): Knot => {
    const id = supply.put('rope', x, y, radius * size, type);
    if (size === 1 && type === 'dynamic' && tiedMass < world.getMass(id)) world.setMass(id, tiedMass);
    beads.push(id);
    return { id };
  };
  const end = (at: Vector, { to }: Hold): Knot => (typeof to === 'string' ? bead(at, to) : to);
  const knots = [
    end(holds[0].at, holds[0]),
    ...spots.map((spot) => bead(spot, 'dynamic')),
    hasWeight ? bead(last, 'dynamic', WEIGHT) : end(last, holds[1]),
  ];
  const look = supply.styleOf('rope');
  const tie = (a: Knot, b: Knot): number =>
    world.link(a.id, b.id, { look, anchorA: a.anchor, anchorB: b.anchor });
  const canPull = (a: Knot, b: Knot): boolean =>
    a.id !== b.id && [a, b].some(({ id }) => world.getType(id) === 'dynamic');
  const ties = knots.slice(1).flatMap((knot, n) => (canPull(knots[n], knot) ? tie(knots[n], knot) : []));
  // The weight covers the beads before it, and a link of their present length stops it from shoving them.
  if (hasWeight && knots.length > 3) tie(knots[knots.length - 3], knots[knots.length - 1]);
  return beads.length > 0 ? beads : ties;
}

/** Takes the ends that are tied to spinners round with them, for one step. */
export function carryEnds(sandbox: Sandbox, { ids }: Placed, { x1, y1, x2, y2, on1, on2 }: Rope): void {
  if (on1 !== undefined && on1 >= 0) carry(sandbox, ids[0], on1, x1, y1);
  if (on2 !== undefined && on2 >= 0) carry(sandbox, ids[ids.length - 1], on2, x2, y2);
}

function carry(sandbox: Sandbox, bead: number, key: number, x: number, y: number): void {
  const { world } = sandbox;
  const { item } = sandbox.find(key);
  if (item.kind !== 'spinner' || !world.has(bead)) return;
  const pose = sandbox.poseOf(key);
  pose.angle += item.spin * world.stepSeconds;
  const to = toWorld(pose, x, y);
  world.moveTo(bead, to.x, to.y);
}
