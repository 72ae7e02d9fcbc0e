/** A file's rigid bodies, joints and links at another count. */
import type { Vector } from '../../index.ts';
import { BREAK_FORCE, HERTZ, MAX_DAMPING } from '../fields.ts';
import { lengthOf } from '../length.ts';
import { clamp } from '../options.ts';
import { transform } from '../terrain.ts';
import { countCopies } from './copies.ts';
import type { Joint, Link, Rigid, Rigids } from './format.ts';

/** For circles `shrink` times as small, under `pull` times the gravity. A machine keeps its size, and keeps pace. */
export function paceRigids({ rigids, joints, links }: Rigids, shrink: number, pull: number): Rigids {
  const pace = Math.sqrt(pull);
  return {
    rigids: rigids?.map((rigid) => ({
      ...refine(rigid, shrink, shrink),
      vx: rigid.vx * pace,
      vy: rigid.vy * pace,
      spin: rigid.spin * pace,
      damping: rigid.damping && Math.min(rigid.damping * pace, MAX_DAMPING),
    })),
    joints: joints?.map((joint) => ({
      ...times(joint, { motorSpeed: pace, motorForce: pull }),
      ...scaleSpring(joint, pull, pace),
    })),
    links: links?.map((link) => ({ ...link, ...scaleSpring(link, pull, pace) })),
  };
}

/** For a larger world, with which they stretch as the terrain does. */
export function stretchRigids({ rigids, joints, links }: Rigids, across: number, down: number): Rigids {
  const load = across * down;
  const stretched = <Shape extends Vector>(shape: Shape): Shape =>
    transform(shape, { across, down, dx: 0, dy: 0 });
  const stretchJoint = (joint: Joint): Joint => {
    const moved = { ...stretched(joint), ...scaleSpring(joint, load, 1) };
    // A torque's arm lies across, as weight pulls down.
    if (!('axisX' in joint)) return times(moved, { motorForce: load * across });
    const travel = lengthOf(joint.axisX * across, joint.axisY * down) / lengthOf(joint.axisX, joint.axisY);
    const motor =
      joint.type === 'slider'
        ? { motorSpeed: travel, motorForce: load }
        : { motorSpeed: 1, motorForce: load * across };
    return times(moved, { axisX: across, axisY: down, min: travel, max: travel, target: travel, ...motor });
  };
  return {
    rigids: rigids?.map((rigid) => refine({ ...stretched(rigid), vx: rigid.vx, vy: rigid.vy }, across, down)),
    joints: joints?.map(stretchJoint),
    links: links?.map((link) => ({
      ...times(link, { length: Math.sqrt(load) }),
      ...scaleSpring(link, load, 1),
      anchorA: link.anchorA && stretched(link.anchorA),
      anchorB: link.anchorB && stretched(link.anchorB),
    })),
  };
}

/** Multiplies those of the fields that it has. */
function times<Entry extends object>(entry: Entry, factors: Record<string, number>): Entry {
  const scaled = Object.entries(entry).map(([name, value]) => [
    name,
    value && name in factors ? value * factors[name] : value,
  ]);
  return Object.fromEntries(scaled);
}

function scaleSpring(
  entry: Joint | Link,
  load: number,
  pace: number,
): { hertz?: number; breakForce?: number } {
  const breakForce = entry.breakForce && clamp(entry.breakForce * load, BREAK_FORCE);
  return 'hertz' in entry && entry.hertz
    ? { breakForce, hertz: clamp(entry.hertz * pace, HERTZ) }
    : { breakForce };
}

/** With `repeat.refine`: the fewest columns and rows that hold `across` × `down` times the copies, in the same space. */
function refine(rigid: Rigid, across: number, down: number): Rigid {
  const old = rigid.repeat;
  if (!old?.refine) return rigid;
  const wanted = Math.round(countCopies(rigid) * across * down);
  const repeat = { ...old };
  for (let columns = Math.max(Math.floor(old.columns * across) - 1, 1); ; columns++) {
    const rows = Math.max(Math.round((old.rows * down * columns) / (old.columns * across)), 1);
    Object.assign(repeat, { columns, rows: old.taper ? Math.min(rows, columns) : rows });
    if (countCopies({ repeat }) >= wanted) break;
  }
  const finer = transform(
    { ...rigid, repeat },
    { across: old.columns / repeat.columns, down: old.rows / repeat.rows, dx: 0, dy: 0 },
  );
  const { dx, dy } = finer.repeat;
  return {
    ...finer,
    x: rigid.x + (dx - old.dx) / 2,
    y: rigid.y + (dy - old.dy) / 2,
    vx: rigid.vx,
    vy: rigid.vy,
  };
}
