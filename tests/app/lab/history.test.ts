import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressOf } from '../../../src/app/lab/address.ts';
import { Builder } from '../../../src/app/lab/builder.ts';
import { EDITS } from '../../../src/app/lab/editor.ts';
import { drawingFromFragment } from '../../../src/app/lab/files.ts';
import { History } from '../../../src/app/lab/history.ts';
import { rewind } from '../../../src/app/lab/time-travel.ts';
import { Timeline } from '../../../src/app/lab/timeline.ts';
import { decodeSandbox, encodeSandbox } from '../../../src/scenes/index.ts';
import { matrix } from '../../matrix.ts';
import { drive, start } from './lab-model.ts';

/** Has a builder do something to an experiment, and returns the lab that follows. */
async function rebuild(experiment, request) {
  const builder = new Builder(experiment, new AbortController().signal, {
    async announce() {},
    built() {},
    refuse: expect.unreachable,
  });
  request(builder);
  await new Promise((done) => builder.whenBuilt(done));
  onTestFinished(() => builder.current.scene.dispose());
  return drive(builder.current);
}

test('the timeline reaches back ten seconds, and the scene goes on from any moment as it did before', async () => {
  const { experiment, timeline, run, use } = await start('?stress=sand&count=200&rewind=1');
  use('tap', 200, 100);
  use('drain', 200, 790);
  const hashes = [undefined, ...Array.from({ length: 700 }, () => run(1))];
  for (const back of [1, 1000, 0, 30]) {
    timeline.seek(back);
    expect(run(0)).toBe(hashes[experiment.steps]);
    if (back === 1000) expect(timeline.secondsBack).toBeCloseTo(10, 0);
  }
  expect(timeline.secondsBack).toBeCloseTo(3, 1);
  expect(run(700 - experiment.steps)).toBe(hashes[700]);
});

test('after pouring for ten seconds, each press of Rewind goes a second back, and the present stays', async () => {
  const { experiment, timeline, run, use } = await start('?stress=empty');
  use('pour stars', 300, 300, 600);
  const present = run(0);
  for (const seconds of [1, 2]) {
    expect(rewind(experiment)).toBe('');
    expect([timeline.secondsBack, experiment.setup.paused]).toEqual([expect.closeTo(seconds), true]);
  }
  expect(timeline.seconds).toBeCloseTo(10);
  timeline.seek(0);
  expect(run(0)).toBe(present);
});

test('in the past, a pinch and idle tools keep the later moments, a change drops them, and undo brings them back', async () => {
  const { history, timeline, hand, run, press, use, kinds } = await start('?stress=empty');
  use('tap', 200, 100);
  const present = run(120);
  timeline.seek(10);
  const past = run(0);
  press('pour', 800, 300);
  hand.cancel();
  for (const tool of ['erase', 'blast', 'select']) use(tool, 1200, 100);
  expect([timeline.back, timeline.secondsBack, run(0)]).toEqual([10, 1, past]);
  use('wall', 800, 300);
  expect([timeline.back, timeline.seconds]).toEqual([0, 1]);
  history.undo();
  expect([timeline.back, kinds(), run(0)]).toEqual([10, ['tap'], past]);
  history.redo();
  expect([timeline.seconds, kinds()]).toEqual([1, ['tap', 'wall']]);
  // Once time has moved on, the wall and the leap are two actions.
  run(700);
  expect([history.undo(), kinds(), timeline.back]).toEqual(['the wall', ['tap'], 0]);
  history.undo();
  timeline.seek(0);
  expect(run(0)).toBe(present);
  timeline.seek(10);
  expect(run(0)).toBe(past);
});

test('undo takes back one action and leaves time alone, and redo brings it back', async () => {
  const { experiment, world, history, run, use, kinds } = await start('?stress=empty');
  use('tap', 200, 100);
  use('wall', 600, 400);
  run(60);
  for (const gravity of [400, 300]) experiment.adjust('gravity', gravity);
  const hash = run(60);
  const look = () => [world.gravity.y, experiment.setup.gravity, kinds(), experiment.steps, run(0)];
  history.undo();
  expect(look()).toEqual([450, undefined, ['tap', 'wall'], 120, hash]);
  history.undo();
  expect(look()).toEqual([450, undefined, ['tap'], 120, hash]);
  while (history.redo());
  expect(look()).toEqual([300, 300, ['tap', 'wall'], 120, hash]);
});

test('going on from the past leaves what was drawn and changed since, in the address too, until undo', async () => {
  const { experiment, history, timeline, run, use, kinds } = await start('?stress=empty');
  use('wall', 100, 100);
  run(30);
  const address = addressOf(experiment);
  use('spinner', 400, 400);
  experiment.adjust('gravity', 9);
  experiment.adjust('friction', 1);
  experiment.addWave();
  run(30);
  timeline.seek(7);
  expect([addressOf(experiment), experiment.scene.world.gravity.y]).toEqual([address, 450]);
  timeline.seek(0);
  expect(kinds()).toEqual(['wall', 'spinner']);
  const present = run(0);
  timeline.seek(7);
  expect(history.leavesWork).toBe(true);
  run(20);
  expect(kinds()).toEqual(['wall']);
  history.undo();
  expect([kinds(), run(0)]).toEqual([['wall', 'spinner'], present]);
  expect(Array.from({ length: 5 }, () => history.undo())).toEqual([
    'the change of “Friction”',
    'the change of “Gravity”',
    'the spinner',
    'the wall',
    undefined,
  ]);
});

test('the timeline and undo keep under their cap, the one by wider gaps and the other by forgetting', async () => {
  const { experiment, run } = await start('?stress=gas&count=500');
  const cap = 10 * experiment.snapshot().state.world.length;
  const [timeline, history] = [new Timeline(experiment, cap), new History(experiment, cap)];
  for (let round = 0; round < 40; round++) {
    for (let step = 0; step < 30; step++) {
      timeline.record();
      run(1);
    }
    history.did({ label: 'a leap', moment: experiment.snapshot() });
    expect(Math.max(timeline.bytes, history.bytes)).toBeLessThanOrEqual(cap);
  }
  timeline.seek(1000);
  expect([timeline.secondsBack > 7, history.canUndo]).toEqual([true, true]);
  timeline.takeUp();
  expect(timeline.bytes).toBe(0);
});

test.each([
  ['?stress=gas&count=100', false],
  ['?stress=empty&rewind=0', false],
  ['?stress=swarm&count=200&rewind=1', false],
  ['?stress=gas&count=150001&rewind=1', false],
  ['?stress=empty', true],
])('%s, stirred, takes snapshots: %s', async (address, takes) => {
  const { experiment, use } = await start(address);
  const snapshot = vi.spyOn(experiment.scene.world, 'snapshot');
  use('stir', 100, 100, 2);
  expect(snapshot.mock.calls.length > 0).toBe(takes);
});

test('undoing a pour, an erasure and a blast touches only their own bodies, and redo repeats them', async () => {
  const { world, history, run, use } = await start('?stress=empty&rewind=0');
  const places = (side) =>
    Array.from({ length: world.count }, (_, i) => [world.bodies.x[i], world.bodies.y[i]])
      .filter(([x]) => side * (x - 700) > 0)
      .sort();
  use('tap sand', 1200, 600);
  use('pour sand', 300, 700, 20);
  run(90);
  const poured = places(-1).length;
  use('erase bodies', 300, 790);
  use('erase bodies', 100, 50);
  run(90);
  const left = places(-1);
  use('blast', 300, 790);
  run(20);
  const others = places(1);
  const isNear = ([x]) => Math.abs(x - 300) < 100;
  expect(places(-1).filter(isNear)).not.toEqual(left.filter(isNear));
  expect([history.undo(), places(-1).filter(isNear)]).toEqual(['the blast', left.filter(isNear)]);
  const kept = places(-1);
  expect([history.undo(), places(-1).length]).toEqual(['erasing', poured]);
  expect([history.undo(), places(-1), places(1)]).toEqual(['pouring', [], others]);
  expect([history.redo(), history.redo(), places(-1)]).toEqual(['pouring', 'erasing', kept]);
  expect(left.length).toBeLessThan(poured);
});

test("undo brings back a scene's own terrain in its order, and a torn sheet with its moment", async () => {
  const { experiment, world, history, run, use, drag } = await start('?stress=galton&count=50');
  const shapes = () =>
    world.terrain.map(({ id, restitution, friction, rollingResistance, ...shape }) => shape);
  use('wall', 50, 50);
  const before = shapes();
  drag('erase anything', 0, world.height / 2, world.width, world.height / 2);
  run(10);
  expect(shapes().length).toBeLessThan(before.length - 5);
  history.undo();
  expect([shapes(), experiment.steps]).toEqual([before, 10]);

  const cloth = await start('?stress=cloth&count=400');
  const whole = cloth.run(5);
  cloth.use('erase anything', cloth.world.bodies.x[20], cloth.world.bodies.y[20]);
  expect(cloth.run(5)).not.toBe(whole);
  cloth.history.undo();
  expect(cloth.run(0)).toBe(whole);
});

test('whatever is done, undoing it all empties the drawing, redoing it all restores it, and its file opens', async () => {
  const tools = [
    'wall',
    'spinner',
    'rope swing',
    'rope bridge',
    'part box',
    'part plank',
    'part wheel',
    'joint hinge',
    'joint weld',
    'joint motor',
    'joint pin',
    'select',
    'select',
    'grab',
    'erase anything',
    'erase hole',
    'tap stars',
  ];
  const spot = fc.integer({ min: 0, max: 3 }).map((n) => 600 + 50 * n);
  const action = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.constantFrom(...tools), spot, spot, spot, spot) },
    fc.tuple(fc.constantFrom(...EDITS)),
    fc.tuple(fc.constantFrom('undo', 'redo', 'run', 'run', 'seek')),
  );
  const property = fc.asyncProperty(fc.array(action, { minLength: 15, maxLength: 40 }), async (actions) => {
    const lab = drive((await start('?stress=empty')).experiment, () => {});
    const { experiment, world, history, timeline, items } = lab;
    for (const [name, ...path] of actions) {
      if (path.length > 0) lab.drag(name, ...path);
      else if (name === 'run') lab.run(13);
      else if (name === 'seek') timeline.seek(2);
      else if (name === 'undo' || name === 'redo') history[name]();
      else lab.editor.edit(name);
    }
    timeline.seek(0);
    const drawn = items();
    let undone = 0;
    while (history.undo()) undone++;
    timeline.seek(0);
    expect([items(), world.rigids.count, world.joints.count, world.links.count, world.terrain]).toEqual([
      [],
      0,
      0,
      0,
      [],
    ]);
    while (undone-- > 0) history.redo();
    timeline.seek(0);
    expect(items()).toEqual(drawn);
    expect((await start(addressOf(experiment))).items()).toEqual(drawn);
    const state = decodeSandbox(encodeSandbox(experiment.toState()));
    expect((await rebuild(experiment, (builder) => builder.open(state, 'file'))).items()).toEqual(drawn);
  });
  await fc.assert(property, { seed: 1, numRuns: matrix(10, 200) });
});

test('work is unsaved once a tap has run, also after saving an earlier moment, and never for a link that was only opened', async () => {
  const { experiment, timeline, run, use } = await start('?stress=empty');
  const { work } = experiment;
  use('tap', 200, 100);
  work.markSaved();
  expect(work.isUnsaved).toBe(false);
  run(60);
  timeline.seek(3);
  work.markSaved();
  timeline.seek(0);
  expect([work.isUnsaved, work.hasUnsavedBodies]).toEqual([true, true]);
  const visitor = await start(addressOf(experiment));
  visitor.use('grab', 200, 200, 60);
  expect([visitor.world.count > 0, visitor.experiment.work.isUnsaved]).toEqual([true, false]);
});

test('a reset keeps all that was drawn, even from the past, and can be undone', async () => {
  const { experiment, timeline, run, use } = await start('?stress=empty');
  use('tap', 200, 100);
  run(60);
  use('part', 600, 100);
  const before = run(20);
  timeline.seek(8);
  const next = await rebuild(experiment, (builder) => builder.restart({}));
  expect([next.world.count, next.kinds(), next.world.rigids.y[0]]).toEqual([0, ['tap', 'box'], 100]);
  expect([next.history.undo(), next.run(0)]).toEqual(['the reset', before]);
  expect([next.history.undo(), next.kinds()]).toEqual(['the part', ['tap']]);
});

test('a file that was saved paused and zoomed opens so, and one that was running runs', async () => {
  const { experiment, use } = await start('?stress=empty&width=900');
  use('tap', 200, 100);
  const save = () => decodeSandbox(encodeSandbox(experiment.toState()));
  const running = save();
  const view = { paused: true, x: 210, y: 120, zoom: 3 };
  Object.assign(experiment.setup, view);
  const paused = save();
  const first = await rebuild((await start('?stress=gas&count=9')).experiment, (builder) =>
    builder.open(paused, 'a'),
  );
  expect(first.experiment.setup).toMatchObject({ ...view, stress: 'empty', width: 900 });
  const second = await rebuild(first.experiment, (builder) => builder.open(running, 'b'));
  expect(second.experiment.setup).toMatchObject({ paused: false, zoom: undefined });
});

test('a pinch takes back a stroke that has just begun, keeps a long one, and drops a draft', async () => {
  const { experiment, history, hand, run, press, kinds } = await start('?stress=empty');
  for (const [tool, steps, isKept] of [
    ['wall', 30, false],
    ['pour', 3, false],
    ['pour', 30, true],
  ]) {
    press(tool, 300, 300);
    run(steps);
    hand.cancel();
    expect([experiment.scene.world.count > 0, history.canUndo, experiment.work.isUnsaved]).toEqual([
      isKept,
      isKept,
      isKept,
    ]);
  }
  expect(kinds()).toEqual([]);
});

test('the address of a drawn set-up starts the same machine', async () => {
  const first = await start('?stress=empty&width=900');
  for (const [i, tool] of ['wall', 'spinner', 'rope', 'tap', 'drain'].entries())
    first.use(tool, 400.123, 700 - 140 * i);
  const address = addressOf(first.experiment);
  const second = await start(address);
  expect([address.length < 600, second.experiment.scene.world.width, second.kinds()]).toEqual([
    true,
    900,
    first.kinds(),
  ]);
  expect(second.run(100)).toBe(first.run(100));
});

test.each([
  ['{"version":3,"new":1}', 'The drawing has version 3'],
  ['{"version":1,"items":[{"kind":"wall","points":[1,2,3', 'This address is incomplete'],
  ['{"version":1,"items":[}', "The drawing isn't valid JSON"],
  [
    '{"version":2,"items":[{"kind":"joint","type":"pin","x":0,"y":0,"b":0}]}',
    'items must have each joint on',
  ],
  [
    '{"version":1,"items":[{"kind":"tap","x":1,"y":1,"vx":0,"vy":0,"stuff":"lava"}]}',
    'items[0].stuff must be one of',
  ],
  [' '.repeat(600_000), 'at most 512 KB'],
])('a bad drawing in an address is refused by its cause (%#)', (json, message) => {
  expect(() => drawingFromFragment(`#drawn=${json}`)).toThrow(message);
});

test('stored drawings of both versions open whole from an address, and keep their version', async () => {
  const first =
    '{"version":1,"items":[{"kind":"wall","points":[100,300,400,350]},{"kind":"spinner","x":500,"y":500,"radius":80,"spin":2.3},{"kind":"rope","x1":600,"y1":200,"x2":800,"y2":200,"pins":2},{"kind":"tap","x":200,"y":80,"vx":0,"vy":250,"stuff":"water"},{"kind":"drain","x":450,"y":780}],"erased":[]}';
  const second = readFileSync('tests/scenes/fixtures/drawing-2.json', 'utf8');
  for (const [json, counts] of [
    [first, [3, 0, 0]],
    [second, [1, 6, 4]],
  ]) {
    const { experiment, world } = await start(`?stress=sandbox&width=900#drawn=${json}`);
    expect(drawingFromFragment(new URL(addressOf(experiment), 'https://app.invalid/').hash)).toEqual(
      JSON.parse(json),
    );
    expect([world.terrain.length, world.rigids.count, world.joints.count]).toEqual(counts);
  }
});

test('undo brings a rope back into a world that has filled up since', async () => {
  const { world, history, use, kinds } = await start('?stress=empty');
  use('rope', 300, 300);
  use('erase anything', 300, 320);
  while (world.count < 10_000) world.add({ x: 700, y: -20 * world.count, radius: 1 });
  expect([kinds(), history.undo(), kinds()]).toEqual([[], 'erasing', ['rope']]);
});

test('undo holds the last 100 uses', async () => {
  const { history, use, kinds } = await start('?stress=empty');
  for (let i = 0; i < 103; i++) use('drain', i, 0);
  while (history.undo());
  expect(kinds().length).toBe(3);
});

test("the manual's address pours water", async () => {
  const [address] = readFileSync('docs/sandbox.md', 'utf8').match(/^\?stress=.*/m);
  const { experiment, run } = await start(address);
  run(30);
  const { world } = experiment.scene;
  expect([world.count > 20, world.isLiquid(world.bodies.id[0])]).toEqual([true, true]);
});
