import {
  Input,
  Loop,
  listenToButton,
  listenToKeyboard,
  mixColors,
  Random,
  Renderer,
  Sparks,
} from 'shellstorm';
import { MULTIBALL, Pinball } from './game.ts';
import { BUMPER_RADIUS, BUMPERS, HEIGHT, LAMPS, MIDDLE, SLINGS, WIDTH } from './table.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const pad = document.querySelector('.pad') as HTMLElement;
const again = document.querySelector('#again') as HTMLButtonElement;

const [NIGHT, PINK, GOLD, CYAN, DIM] = ['#0b0820', '#ff4f9a', '#ffd23f', '#4ce0f0', '#3b2d73'];
const renderer = new Renderer(canvas);
const { camera, shapes } = renderer;
const STEEL = { shape: 'disc', color: '#f2f5ff', glow: 0.8 } as const;
const balls = renderer.createLayer({
  styles: [STEEL, ...[PINK, GOLD, CYAN, '#7dff8a'].map((color) => ({ shape: 'disc' as const, color }))],
});
const flippers = renderer.createRigidLayer({
  styles: [{ color: GOLD, outline: '#fff6c9', outlineWidth: 2 }],
});
const embers = renderer.createLayer({ styles: [{ shape: 'disc', color: GOLD, additive: true }] });
const sparks = new Sparks({ capacity: 300, drag: 4 });
const BURST = { count: 12, speed: 320, radius: 3, life: 0.4 };
const RAILS = { fill: '#5a3fd1', edge: '#b9a6ff', edgeWidth: 1.5 };
const FIELD = { radius: 30, bottom: '#150f38' };
const LAMP = { outline: CYAN, outlineWidth: 1.5 };
const STAR = { shape: 'star', color: GOLD } as const;
const random = new Random(1);
const SKY = Array.from({ length: 300 }, () => ({
  x: random.range(-900, 1300),
  y: random.range(-100, 1000),
  radius: random.range(0.6, 2),
}));
const LABEL = { font: 'bold system-ui, sans-serif', align: 'center', baseline: 'middle' } as const;

const input = new Input({
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  launch: ['Space', 'ArrowUp', 'ArrowDown'],
});
const { signal } = new AbortController();
listenToKeyboard(input, signal);
for (const button of pad.querySelectorAll('button')) listenToButton(input, signal, button, button.value);

const start = (): Pinball => new Pinball(Date.now(), (x, y) => sparks.emit(x, y, BURST));
let game = start();
again.addEventListener('click', () => {
  game = start();
});

function step(): void {
  const { held, pressed } = input.snapshot();
  game.step({ left: held('left'), right: held('right'), launch: pressed('launch') });
  sparks.step();
  const score = game.score.toLocaleString('en');
  output.value = game.isOver ? `Game over · ${score}` : `${score} · ${game.world.count} in play`;
  again.hidden = !game.isOver;
  pad.classList.toggle('playing', game.world.count > 0);
}

function draw(alpha: number): void {
  const { world, flashes, charge, next } = game;
  // An upright phone has its buttons below the table.
  camera.fit(-16, -70, WIDTH + 32, HEIGHT + (innerWidth > innerHeight ? 110 : 200));
  renderer.begin(NIGHT);
  for (const { x, y, radius } of SKY) shapes.disc(x, y, radius, '#7d6cc4');
  shapes.disc(WIDTH / 2, WIDTH / 2, WIDTH / 2, '#2a1a66');
  shapes.rect(0, WIDTH / 2, WIDTH, HEIGHT - WIDTH / 2, '#2a1a66', FIELD);
  for (let k = 0; k < 24; k++) {
    // A ring of bulbs chases round the meter while a multiball waits or runs.
    const isOn = (charge >= 1 || world.count > 1) && (k + Math.floor(performance.now() / 120)) % 4 === 0;
    const angle = (k * Math.PI) / 12;
    shapes.disc(MIDDLE + 80 * Math.cos(angle), 490 + 80 * Math.sin(angle), 4, isOn ? GOLD : DIM);
  }
  shapes.ring(MIDDLE, 490, 66, 8, DIM);
  shapes.arc(MIDDLE, 490, 66, 8, -Math.PI / 2, charge * 2 * Math.PI, PINK);
  shapes.text(`×${game.multiplier}`, MIDDLE, 482, 44, CYAN, LABEL);
  shapes.text('MULTIBALL', MIDDLE, 516, 13, charge < 1 ? '#7d6cc4' : PINK, LABEL);
  if (next)
    shapes.text(
      next === 'ball' ? 'Launch a ball' : `Launch ${MULTIBALL} more!`,
      MIDDLE,
      606,
      17,
      GOLD,
      LABEL,
    );
  for (const [k, { x, y }] of LAMPS.entries()) shapes.disc(x, y, 11, game.isLit[k] ? CYAN : DIM, LAMP);
  for (let k = 0; k < game.balls; k++) shapes.sprite(STEEL, 26 + 26 * k, 700, 10);

  shapes.terrain(world.terrain, RAILS);
  for (const [k, { x, y }] of BUMPERS.entries()) {
    shapes.disc(x, y, BUMPER_RADIUS + 4 * flashes[k], mixColors(PINK, 'white', flashes[k]));
    shapes.disc(x, y, BUMPER_RADIUS - 6, '#7a1455');
    shapes.sprite(STAR, x, y, 15, flashes[k]);
  }
  for (const [k, { x1, y1, x2, y2 }] of SLINGS.entries())
    shapes.line(x1, y1, x2, y2, 10, mixColors(CYAN, 'white', flashes[BUMPERS.length + k]));
  flippers.draw(world.rigids, alpha);
  balls.draw(world.bodies, alpha);
  embers.draw(sparks, alpha);
  renderer.end();
}

new Loop({ step, draw }).start();
