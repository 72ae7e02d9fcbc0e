/** What each field's hint tells a player to do, as code: where to be, and whether to fire. It takes no notice of danger. */
import { FULL_TRAY } from './fields/crates.ts';
import { isHailAt } from './site.ts';
import type { Stage } from './stage.ts';

export interface Tactic {
  readonly x: number;
  readonly fires: boolean;
}

/** In units: what lies or floats is within this height of the ground. */
const LOW = 200;
/** Steps for which to keep firing into a catch that is falling. */
const FOLLOW_STEPS = 150;

function nearest({ beetle, land }: Stage, xs: readonly number[]): number {
  const away = (x: number): number => Math.abs(x - beetle.x);
  return xs.length > 0 ? xs.reduce((best, x) => (away(x) < away(best) ? x : best)) : land.width / 2;
}

export function findTactic(stage: Stage): Tactic {
  const { world, land, beetle, dune, tide, net, crates, wheel } = stage;
  const [lead] = stage.plan.fields;
  if (lead === 'dune' && dune) {
    const pearls = dune.pearls.map((id) => world.get(id));
    const fallen = pearls.filter(({ y }) => y > land.ground - 0.75 * LOW);
    return {
      x: nearest(
        stage,
        (fallen.length > 0 ? fallen : pearls).map(({ x }) => x),
      ),
      fires: true,
    };
  }
  if (lead === 'tide' && tide?.isHigh) {
    const { count, x, y } = world.bodies;
    const afloat = x.subarray(0, count).filter((_, i) => y[i] > land.ground - LOW && isHailAt(stage, i));
    return { x: nearest(stage, [...afloat]), fires: true };
  }
  if (lead === 'net' && net) {
    const fires = net.sinceOpen < 0 ? net.load >= net.catch : net.sinceOpen < FOLLOW_STEPS;
    return { x: land.width / 2, fires };
  }
  if (lead === 'crates' && crates) {
    const standing = crates.seesaws.filter(({ sinceFall }) => sinceFall < 0);
    const x = nearest(
      stage,
      standing.map((seesaw) => seesaw.x),
    );
    const isFull = standing.some((seesaw) => seesaw.x === x && seesaw.load >= FULL_TRAY);
    return { x, fires: isFull && Math.abs(beetle.x - x) < 60 };
  }
  if (lead === 'wheel' && wheel) return { x: wheel.bell.x, fires: Math.abs(beetle.x - wheel.bell.x) < 30 };
  return { x: land.width / 2, fires: false };
}
