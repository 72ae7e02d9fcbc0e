import { Input, Loop, listenToButton, listenToKeyboard, Random, Renderer } from 'shellstorm';
import { FINISH, groundAt } from './course.ts';
import { Climb } from './game.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const pad = document.querySelector('.pad') as HTMLElement;
const again = document.querySelector('#again') as HTMLButtonElement;
const image = new Image();
image.src = new URL('./parts.svg', import.meta.url).href;
await image.decode();

const grain = {
  name: 'grain',
  glsl: `vec4 paint(Sprite s) {
    return over(vec4(0.0), mix(s.color, s.accent, s.param), fill(sdCircle(s.p, 1.0)));
  }`,
};
const renderer = new Renderer(canvas);
const { camera, shapes } = renderer;
const circles = renderer.createLayer({
  styles: [
    { shape: 'liquid', color: '#2aa7f0', param: 0.4 },
    { shape: grain, color: '#ffdf8e', accent: '#dfa548', scale: 1.35 },
    { text: '🍉', scale: 1.2 },
  ],
});
const rigids = renderer.createRigidLayer({
  styles: [
    { image, frame: [0, 0, 840, 324] },
    { image, frame: [864, 0, 264, 264] },
    { image, frame: [1152, 0, 192, 192], cornerRadius: 2 },
    { color: '#b9772f', outline: '#6b4226' },
  ],
});
const TREES = [-130, 420, 1680, 2080, 3180, 4020, 4480, 5080, 6300, 7200, 7560, 8060];
const random = new Random(1);
const STONES = Array.from({ length: 700 }, () => {
  const x = random.range(-900, 9300);
  return { x, y: groundAt(x) + random.range(40, 500), radius: random.range(3, 12) };
});
const EARTH = { fill: '#7a5138', edge: '#62c24a', edgeWidth: 9 };

/** Ranges of hills behind the course. The further one lies, the less it moves with the camera. */
const RANGES = [0.85, 0.65].map((depth, k) => {
  const points = [6000, 2000, -2000, 2000];
  for (let x = -2000; x <= 6000; x += 16)
    points.push(x, 90 * k - 90 + 45 * Math.sin(x / 120 + 2 * k) + 18 * Math.sin(x / 47));
  return {
    depth,
    pieces: [{ shape: 'polygon' as const, points }],
    colors: { fill: ['#a5cfe6', '#8cc7a8'][k] },
  };
});

const input = new Input({ back: ['ArrowLeft', 'KeyA'], go: ['ArrowRight', 'KeyD'], again: ['KeyR'] });
const { signal } = new AbortController();
listenToKeyboard(input, signal);
for (const button of pad.querySelectorAll('button')) listenToButton(input, signal, button, button.value);
again.addEventListener('click', () => input.tap('again'));

let game = new Climb();
/** The camera trails the truck, and looks further ahead the faster that goes. */
const eye = { x: 80, y: -80, previousX: 80, previousY: -80 };

function step(): void {
  const { held, pressed } = input.snapshot();
  if (pressed('again')) game = new Climb();
  game.step(+held('go') - +held('back'));
  const { state, load, steps, hasArrived } = game;
  [eye.previousX, eye.previousY] = [eye.x, eye.y];
  eye.x += (state.x + 80 + 0.32 * state.vx - eye.x) * 0.08;
  eye.y += (state.y - 30 - eye.y) * 0.08;
  const metres = Math.ceil((FINISH - state.x) / 30);
  output.value = `${hasArrived ? 'Delivered!' : `${metres} m to go`} · ${load} 🍉 · ${(steps / 60).toFixed(1)} s`;
  again.hidden = !hasArrived;
  pad.classList.toggle('playing', steps > 120);
}

function draw(alpha: number): void {
  const x = eye.previousX + (eye.x - eye.previousX) * alpha;
  const y = eye.previousY + (eye.y - eye.previousY) * alpha;
  camera.fit(x - 250, y - 210, 500, 420);
  renderer.begin('#bfe6ff');
  shapes.rect(x - 2000, y - 700, 4000, 760, '#4aa8f0', { bottom: '#e4f5ff' });
  shapes.disc(x + 170, y - 160, 30, '#fff6c9');
  for (const { depth, pieces, colors } of RANGES) {
    camera.shake(x * depth, y * (0.6 + 0.4 * depth));
    shapes.terrain(pieces, colors);
  }
  camera.shake(0, 0);
  for (const at of TREES) {
    const [foot, crown] = [groundAt(at), 28 + (Math.abs(at) % 13)];
    shapes.line(at, foot + 10, at, foot - 70, 9, '#6b4226');
    shapes.disc(at, foot - 50 - crown, crown, '#2f9e4f');
    shapes.disc(at - 16, foot - 62, crown * 0.6, '#3fb35c');
  }
  const top = groundAt(FINISH) - 170;
  shapes.line(FINISH, top, FINISH, top + 170, 5, '#3a3347');
  for (let k = 0; k < 20; k++)
    shapes.rect(FINISH + 13 * (k % 5), top + 13 * Math.floor(k / 5), 13, 13, k % 2 ? 'white' : '#3a3347');
  rigids.draw(game.world.rigids, alpha);
  circles.draw(game.world.bodies, alpha);
  shapes.terrain(game.world.terrain, EARTH);
  for (const stone of STONES) shapes.disc(stone.x, stone.y, stone.radius, '#66412c');
  renderer.end();
}

new Loop({ step, draw }).start();
