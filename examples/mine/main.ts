import {
  Input,
  Loop,
  listenToButton,
  listenToKeyboard,
  listenToPointer,
  Renderer,
  Sparks,
  type Vector,
} from 'shellstorm';
import { BLAST, Mine } from './game.ts';
import { HEIGHT, LIFT, START, WIDTH } from './level.ts';
import { Scenery } from './scenery.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const pad = document.querySelector('.pad') as HTMLElement;
const again = document.querySelector('#again') as HTMLButtonElement;

/** `param` is the way that the miner looks. */
const miner = {
  name: 'miner',
  reach: 1.3,
  glsl: `vec4 paint(Sprite s) {
    vec2 p = vec2(s.p.x * (2.0 * s.param - 1.0), s.p.y);
    vec4 c = over(vec4(0.0), shadeBall(s.color, s.screen), fill(sdCircle(p, 1.0)));
    c = over(c, vec3(0.15, 0.1, 0.2), fill(sdEllipse(vec2(abs(p.x - 0.35) - 0.27, p.y - 0.12), vec2(0.12, 0.2))));
    float helmet = min(max(sdCircle(p, 1.1), p.y + 0.3), sdSegment(p, vec2(-1.0, -0.32), vec2(1.1, -0.32), 0.11));
    c = over(c, s.accent, fill(helmet));
    return over(c, vec3(1.0), fill(sdCircle(p - vec2(0.62, -0.72), 0.22)));
  }`,
};
const renderer = new Renderer(canvas);
const { camera, shapes } = renderer;
const GEM = { text: '💎' };
const bodies = renderer.createLayer({
  styles: [
    { shape: 'liquid', color: '#2aa7f0', param: 0.4 },
    { text: '💣', scale: 1.5 },
    ...[0, 1].map((param) => ({ shape: miner, color: '#ff5470', accent: '#ffd23f', param })),
  ],
});
const debris = renderer.createLayer({
  styles: [
    { shape: 'disc', color: '#a8683f' },
    { shape: 'disc', color: '#ffa53c', additive: true },
  ],
});
const sparks = new Sparks({ capacity: 600, gravity: 600, drag: 3 });
const EARTH = { fill: '#8a5538', edge: '#e0a458', edgeWidth: 3 };
const STEEL = { fill: '#5b6aa8', edge: '#dfe7ff', edgeWidth: 2 };

const input = new Input({
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  jump: ['ArrowUp', 'KeyW'],
  bomb: ['Space'],
  dig: ['ArrowDown', 'KeyS'],
  point: ['Pointer'],
});
const { signal } = new AbortController();
listenToKeyboard(input, signal);
listenToPointer(input, signal, canvas, (x, y) => camera.toWorld(x, y));
for (const button of pad.querySelectorAll('button')) listenToButton(input, signal, button, button.value);

let scenery = new Scenery();
let quake = 0;
function onBlast(x: number, y: number): void {
  sparks.emit(x, y, { count: 24, speed: 420, radius: 4, life: 0.8 });
  sparks.emit(x, y, { count: 16, speed: 220, radius: 20, life: 0.35, style: 1 });
  scenery.clearAround(x, y, BLAST);
  quake = 5;
}
let game = new Mine(onBlast);
again.addEventListener('click', () => {
  [game, scenery] = [new Mine(onBlast), new Scenery()];
});
const eye = { ...START, previousX: START.x, previousY: START.y };

function step(): void {
  const { held, pointer } = input.snapshot();
  const { me } = game;
  let aim: Vector | undefined;
  if (held('bomb')) aim = { x: game.facing, y: -0.15 };
  if (held('dig')) aim = { x: 0, y: 1 };
  if (held('point')) aim = { x: pointer.x - me.x, y: pointer.y - me.y };
  game.step({ run: +held('right') - +held('left'), jump: held('jump'), aim });
  sparks.step();
  quake *= -0.8;
  [eye.previousX, eye.previousY] = [eye.x, eye.y];
  eye.x += (me.x - eye.x) * 0.1;
  eye.y += (me.y - eye.y) * 0.1;
  const isWon = game.gems.size === 0;
  output.value = `${isWon ? 'Every gem!' : `${game.gems.size} 💎 to find`} · ${Math.floor(game.seconds)} s`;
  again.hidden = !isWon;
  pad.classList.toggle('playing', game.seconds > 3);
}

function draw(alpha: number): void {
  // The view fills the window, and stops at the level's sides and floor.
  const unit = Math.max(0.85, Math.sqrt((innerWidth * innerHeight) / 420_000), innerWidth / WIDTH);
  const [width, height] = [innerWidth / unit, innerHeight / unit];
  const left = Math.max(
    0,
    Math.min(eye.previousX + (eye.x - eye.previousX) * alpha - width / 2, WIDTH - width),
  );
  const top = Math.min(eye.previousY + (eye.y - eye.previousY) * alpha - height / 2, HEIGHT + 110 - height);
  camera.fit(left, top + quake, width, height);
  renderer.begin('#2b2466');
  scenery.drawBehind(shapes, left);
  shapes.line(LIFT.x, LIFT.top - 20, LIFT.x, LIFT.bottom + 20, 3, '#c9b8e866');
  bodies.draw(game.world.bodies, alpha);
  const [rock, ...platforms] = game.world.terrain;
  shapes.terrain([rock], EARTH);
  shapes.terrain(platforms, STEEL, alpha);
  scenery.drawInFront(shapes);
  for (const { x, y } of game.gems.values()) shapes.sprite(GEM, x, y, 14);
  debris.draw(sparks, alpha);
  renderer.end();
}

new Loop({ step, draw }).start();
