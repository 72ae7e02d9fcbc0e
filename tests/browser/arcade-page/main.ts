/** The real arcade round the least of games, which lists in `window.runs` all that the arcade gives it. */
import '../../../src/app/style.css';
import '../../../src/app/arcade/arcade.css';
import { Session } from '../../../src/app/arcade/session.ts';
import { Saves } from '../../../src/app/saves.ts';
import { Input, listenToPointer, World } from '../../../src/index.ts';

const query = new URLSearchParams(location.search);
window.runs = [];
window.sounds = [];
window.library = { Input, listenToPointer };

const game = {
  title: 'Dot',
  goal: 'Press the dot, then give up.',
  field: { width: 640, height: 360 },
  background: 0x000000,
  bindings: {
    left: ['ArrowLeft', 'PadLeft'],
    right: [],
    up: ['PadUp'],
    down: [],
    fire: ['Space', 'PadA'],
    quit: ['KeyQ'],
    flood: ['KeyF'],
  },
  help: [
    { keys: ['←', '→'], does: 'Move' },
    { keys: ['Space'], does: 'Fire' },
  ],
  touch: {
    pad: { left: 'left', right: 'right', up: 'up', down: 'down' },
    diagonals: query.has('diagonals'),
    buttons: [{ action: 'fire', label: 'Fire' }],
  },
  touchHelp: [{ keys: ['Fire'], does: 'Tap to score' }],
  commands: [{ action: 'flood', label: 'Flood', key: 'F', startsRun: true }],
  effects: { bang: { sound: [1, 0, 440], shake: 8, flash: 0.5 } },
  best: { better: 'higher', format: (score) => `${score} points` },
  screens: query.get('screens') ?? 'end',
  async createRules({ report }) {
    const run = { steps: 0, presses: [], held: [], score: 0, ranked: true, disposed: false };
    window.runs.push(run);
    // As a real game's do, the rules arrive a few frames later.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const world = new World({ capacity: 3, simd: false });
    for (const x of [0, 10, 20]) world.add({ x, y: 0, radius: 1 });
    return {
      world,
      get points() {
        return run.ranked ? run.score : undefined;
      },
      get score() {
        return run.score;
      },
      step(input) {
        world.step();
        run.steps++;
        run.presses.push(...input.presses);
        run.held = ['left', 'right', 'up', 'down', 'fire'].filter(input.held);
        run.score += input.presses.filter(({ action }) => action === 'fire').length;
        run.ranked &&= !input.pressed('flood');
        if (input.held('fire')) report.event('bang');
        if (input.pressed('quit'))
          report.finish({ title: 'Game over', score: run.score, ranked: run.ranked });
      },
      dispose() {
        run.disposed = true;
      },
    };
  },
  createView: (_rules, { renderer }) => ({ draw: () => renderer.shapes.disc(500, 90, 4, 0xff00ff) }),
};

const context = {
  root: document.querySelector('main'),
  canvas: document.createElement('canvas'),
  options: {},
  query: new URLSearchParams(),
  saves: new Saves(() => localStorage),
  sound: { muted: false, wake() {}, play: (...cue) => window.sounds.push(cue) },
  reducedMotion: matchMedia('(prefers-reduced-motion: reduce)'),
  signal: new AbortController().signal,
  onLeave() {},
  link: () => './',
  go: (href) => (window.wentTo = href),
};
new Session(context, 'dot', game).open();
