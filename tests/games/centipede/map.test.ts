import { describe, expect, test } from 'vitest';
import { BANDS, CYAN, MAP } from '../../../src/games/centipede/art.ts';
import centipede from '../../../src/games/centipede/index.ts';
import { SwarmMap } from '../../../src/games/centipede/map.ts';
import { CELL } from '../../../src/games/centipede/plan.ts';
import { Sight } from '../../../src/games/centipede/sight.ts';
import { play } from '../play.ts';
import { segmentsOf } from './bot.ts';

/** A swarm, and `draw`, which lists what its map would paint, in world units. */
async function swarm(field) {
  const { rules, input, step } = await play(centipede, { field });
  input.tap('KeyF');
  step();
  const { level } = rules;
  level.ship.safeSteps = Infinity;
  const [map, sight] = [new SwarmMap(level, field), new Sight(level, field)];
  const draw = () => {
    const [rects, discs] = [[], []];
    const rect = (x, y, width, height, color) => rects.push({ x, y, width, height, color });
    map.draw({ rect, disc: (x, y, _radius, color) => discs.push({ x, y, color }) }, sight);
    const panel = rects.find(({ color }) => color === BANDS.main);
    const scale = (level.plan.columns * CELL) / panel.width;
    const inWorld = ({ x, y, width = 0, height = 0, color }) => ({
      x: (x - panel.x) * scale,
      y: (y - panel.y) * scale,
      width: width * scale,
      height: height * scale,
      color,
    });
    const onPanel = rects.slice(rects.indexOf(panel) + 1).map(inWorld);
    return {
      panel,
      patches: onPanel.filter(({ color }) => color !== MAP.frame),
      frame: onPanel.filter(({ color }) => color === MAP.frame),
      marks: discs.map(inWorld),
    };
  };
  return { level, sight, step, draw };
}

const near = ({ x, y }) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });
const green = ({ color }) => (color >> 8) & 255;

describe.each([centipede.field, centipede.uprightField])("a swarm's map, on a field $width wide", (field) => {
  test('lies on the field, under the score, and marks the spider, the ship and the part in sight', async () => {
    const { level, sight, draw } = await swarm(field);
    const { world, ship, spider, plan } = level;
    const { panel, marks, frame } = draw();
    expect([panel.x > 0, panel.x + panel.width < field.width, panel.y > CELL]).toEqual([true, true, true]);
    expect(panel.width / panel.height).toBeCloseTo(plan.columns / plan.rows, 6);
    expect(marks).toMatchObject([
      { ...near(world.get(spider.id)), color: MAP.spider },
      { ...near(world.get(ship.id)), color: CYAN },
    ]);
    expect(frame[0]).toMatchObject({ ...near(sight), width: expect.closeTo(sight.width, 3) });

    spider.kill();
    expect(draw().marks).toMatchObject([{ color: CYAN }]);
  });

  test('dims as the segments thin out, and shows the last one where it is', async () => {
    const { level, step, draw } = await swarm(field);
    const brightest = () => Math.max(...draw().patches.map(green));
    expect(brightest()).toBe(green({ color: MAP.many }));

    const all = segmentsOf(level);
    for (const { i } of all.slice(1)) level.segments.kill(i);
    step(6);
    const [{ x, y }] = segmentsOf(level);
    const { patches } = draw();
    expect(patches).toMatchObject([{ color: MAP.few }]);
    const [patch] = patches;
    // The patches are squeezed a little, as a whole number of them must fit the panel.
    expect(Math.abs(patch.x + patch.width / 2 - x)).toBeLessThan(1.5 * patch.width);
    expect(Math.abs(patch.y + patch.height / 2 - y)).toBeLessThan(1.5 * patch.height);
  });

  test("turns red only where segments have come down to the ship's rows", async () => {
    const { level, draw } = await swarm(field);
    const { segments, plan } = level;
    const red = () => draw().patches.filter(({ color }) => color === MAP.near);
    expect(red()).toEqual([]);

    // The map reads each segment's cell, once in six steps. Crawling this far would take thousands.
    segments.row[0] = plan.shipRow;
    level.steps += 6;
    expect(red()).toHaveLength(1);
    expect(red().filter(({ y, height }) => y + 2 * height < plan.shipRow * CELL)).toEqual([]);
  });
});
