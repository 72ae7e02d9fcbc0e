import { CELL } from '../../../src/games/centipede/plan.ts';

/** The live segments, head first, with where they are and how they move. */
export function segmentsOf({ world, segments }) {
  return [...segments.id].flatMap((id, i) =>
    world.has(id)
      ? {
          i,
          id,
          head: segments.isHead(i),
          column: segments.column[i],
          row: segments.row[i],
          ...world.get(id),
        }
      : [],
  );
}

/** Holds the keys that put the ship under the lowest segment's path, or take it away from the spider. */
export function hunt(level, input) {
  const { world, ship, spider, plan } = level;
  if (level.over) return;
  const me = world.get(ship.id);
  const prey = segmentsOf(level).reduce((lowest, each) => (each.row > lowest.row ? each : lowest));
  const lead = (me.y - prey.y) / (1080 * plan.scale) + 0.15;
  let goal = Math.max(CELL * 1.5, Math.min((plan.columns - 1.5) * CELL, prey.x + prey.vx * lead));
  const threat = world.has(spider.id) && world.get(spider.id);
  if (threat && Math.hypot(threat.x - me.x, threat.y - me.y) < 4 * CELL * plan.scale) {
    goal = me.x + Math.sign(me.x - threat.x) * 100 * plan.scale;
  }
  input.hold('ArrowLeft', goal < me.x - 6 * plan.scale);
  input.hold('ArrowRight', goal > me.x + 6 * plan.scale);
  input.hold('Space', true);
}
