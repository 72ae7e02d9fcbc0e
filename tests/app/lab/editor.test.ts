import { expect, test } from 'vitest';
import { addressOf } from '../../../src/app/lab/address.ts';
import { posesOf } from '../../scenes/sandbox-helpers.ts';
import { start } from './lab-model.ts';

const places = (scene) => posesOf(scene).map(({ x, y }) => [Math.round(x), Math.round(y)]);

test('a wall is moved by a drag, turned by its knob and by a button, copied and deleted', async () => {
  const { world, editor, history, drag, items } = await start('?stress=empty');
  drag('wall straight', 200, 300, 400, 300);
  drag('select', 250, 305, 350, 405);
  expect(items()[0].points).toEqual([300, 400, 500, 400]);
  // The knob is 30 above the wall.
  drag('select', 400, 364, 600, 400);
  expect([items()[0].points, world.overlapsTerrain(400, 490, 1)]).toEqual([[400, 300, 400, 500], true]);
  for (let turn = 0; turn < 6; turn++) editor.edit('turnLeft');
  expect(items()[0].points).toEqual([300, 400, 500, 400].map((value) => expect.closeTo(value, 0)));
  editor.edit('copy');
  expect([world.terrain.length, world.overlapsTerrain(700, 400, 1)]).toEqual([2, true]);
  editor.edit('delete');
  expect([world.terrain.length, world.overlapsTerrain(700, 400, 1)]).toEqual([1, false]);
  while (history.undo());
  expect(world.terrain).toEqual([]);
});

test('joined parts move and are copied as one, and deleting a joint takes them apart', async () => {
  const { scene, world, editor, history, run, use, drag, kinds } = await start('?stress=empty');
  drag('part plank', 200, 300, 400, 300);
  use('part wheel', 400, 300);
  use('joint hinge', 400, 300);
  use('joint pin', 200, 300);
  drag('select', 300, 300, 350, 200);
  editor.edit('copy');
  run(60);
  // The copy lies 15 clear of an assembly that is 242 wide.
  const held = [
    [350, 200],
    [450, 200],
    [607, 200],
    [707, 200],
  ];
  const expectHeld = () =>
    expect(places(scene)).toEqual(held.map((place) => place.map((value) => expect.closeTo(value, -1))));
  expectHeld();
  use('select', 900, 600);
  use('select', 450, 200);
  editor.edit('delete');
  run(60);
  expect([world.joints.count, places(scene)[1][1] > 350, kinds().length]).toEqual([3, true, 7]);
  history.undo();
  run(30);
  expectHeld();
});

test('a box selects what lies within it', async () => {
  const { editor, use, drag, items } = await start('?stress=empty');
  for (const x of [200, 400, 600]) use('drain', x, 300);
  drag('select', 100, 200, 500, 400);
  drag('select', 200, 300, 200, 500);
  expect(items().map(({ y }) => y)).toEqual([500, 500, 300]);
  editor.edit('delete');
  expect(items().map(({ x }) => x)).toEqual([600]);
});

test("a tap's rate, stuff and switch, a motor's speed and a material take effect, and travel in the address", async () => {
  const { experiment, scene, world, history, run, use, set } = await start('?stress=empty');
  const poured = () => -world.count + (run(60) && world.count);
  use('tap sand', 200, 100);
  use('select', 200, 100);
  for (const rate of [0.8, 0.6, 0.5]) set('Rate', rate);
  expect(Math.abs(poured() - 35)).toBeLessThan(12);
  history.undo();
  expect(Math.abs(poured() - 70)).toBeLessThan(12);
  set('Pours', 'water');
  expect([poured() > 40, world.isLiquid(world.bodies.id[world.count - 1])]).toEqual([true, true]);
  set('On', false);
  expect(poured()).toBe(0);

  use('part wheel', 900, 300);
  use('joint motor', 900, 300);
  use('select', 900, 300);
  set('Speed', -7);
  use('part box', 1200, 500);
  use('select', 1200, 500);
  set('Material', 'steel');
  expect(world.getMass(world.rigids.id[1])).toBeCloseTo(60 * 60 * 6, 0);
  set('Material', 'balloon');
  const shared = await start(addressOf(experiment));
  for (const each of [{ scene, world, run }, shared]) {
    each.run(30);
    expect([Math.round(each.world.rigids.spin[0]), places(each.scene)[1][1] < 450]).toEqual([-7, true]);
  }
  expect(shared.world.count).toBe(0);
});

test('the size widens the pour, the eraser and a wall', async () => {
  const { world, choice, use, drag } = await start('?stress=empty');
  const measure = (x) => {
    const before = world.count;
    use('pour sand', x, 200, 10);
    choice.resize();
    drag('wall straight', x - 50, 600, x + 50, 600);
    choice.resize();
    return [world.count - before, world.overlapsTerrain(x, 611, 0.1)];
  };
  const [[usual, isThick], [large, isThicker]] = [measure(300), measure(900)];
  expect([large > 2.5 * usual, isThick, isThicker]).toEqual([true, false, true]);
  use('erase anything', 300, 650);
  expect(world.terrain.length).toBe(2);
  choice.resize();
  use('erase anything', 300, 650);
  expect(world.terrain.length).toBe(1);
});

test("Clear removes what was drawn and poured, leaves the scene's own bodies, and can be undone", async () => {
  const { world, editor, history, run, use, kinds } = await start('?stress=gas&count=100');
  // Its box is 173 by 97.
  for (const [i, tool] of ['wall', 'rope', 'part', 'joint', 'pour'].entries())
    use(tool, 30 * [1, 2, 4, 4, 5][i], 50);
  run(10);
  const before = [world.count, kinds()];
  editor.edit('clear');
  expect([world.count, world.rigids.count, world.links.count, kinds()]).toEqual([100, 0, 0, []]);
  history.undo();
  expect([world.count, kinds()]).toEqual(before);
});
