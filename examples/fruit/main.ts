import { Input, Loop, listenToKeyboard, listenToPointer, mixColors, Renderer, Sparks } from 'shellstorm';
import { FRUITS, paintFruit } from './faces.ts';
import { BRIM, DROP_Y, HEIGHT, Jar, RADII, WIDTH } from './game.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const again = document.querySelector('button') as HTMLButtonElement;

const renderer = new Renderer(canvas);
renderer.camera.fit(-24, -150, WIDTH + 48, HEIGHT + 300);
const styles = FRUITS.map((_, kind) => ({ image: paintFruit(kind) }));
const NEXT = { text: 'Next', font: 'bold system-ui, sans-serif', color: '#c9b8e8' };
const fruit = renderer.createLayer({ styles });
const juice = renderer.createLayer({ styles: FRUITS.map(([color]) => ({ shape: 'disc', color })) });
const sparks = new Sparks({ capacity: 600, gravity: 700, drag: 2 });

const input = new Input({
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  drop: ['Space', 'ArrowDown', 'Pointer'],
});
const { signal } = new AbortController();
listenToKeyboard(input, signal);
listenToPointer(input, signal, canvas, (x, y) => renderer.camera.toWorld(x, y));

const splash = (x: number, y: number, style: number): void =>
  sparks.emit(x, y, { count: 10 + 4 * style, speed: 300 + 50 * style, radius: 6, life: 0.6, style });
let jar = new Jar(Date.now(), splash);
again.addEventListener('click', () => {
  jar = new Jar(Date.now(), splash);
});

let aim = WIDTH / 2;
let wasHeld = false;

function step(): void {
  const { pointer, held } = input.snapshot();
  aim = jar.aim(pointer.moved ? pointer.x : aim + 5 * (+held('right') - +held('left')));
  // The fruit falls as the press ends, so that a finger can aim first.
  if (wasHeld && !held('drop')) jar.drop(aim);
  wasHeld = held('drop');
  jar.step();
  sparks.step();
  again.hidden = jar.danger < 1;
  const score = jar.danger < 1 ? `Score: ${jar.score}` : `Full! You scored ${jar.score}`;
  output.value = jar.world.count === 0 ? 'Drop two of a kind' : score;
}

function draw(alpha: number): void {
  const { shapes } = renderer;
  renderer.begin('#2b1d3f');
  shapes.rect(-10, BRIM - 20, WIDTH + 20, HEIGHT - BRIM + 30, '#f0b878', { radius: 16 });
  shapes.rect(0, BRIM - 20, WIDTH, HEIGHT - BRIM + 20, '#fff6e0', { radius: 6, bottom: '#ffe2b8' });
  // A falling fruit is over the brim for a moment, which is no cause for alarm.
  const brim = mixColors('#f0b878', '#ff2050', Math.max(0, jar.danger * 1.25 - 0.25));
  for (let x = 8; x < WIDTH; x += 25) shapes.line(x, BRIM, x + 10, BRIM, 4, brim);
  for (let kind = 0; kind < styles.length; kind++)
    shapes.sprite(styles[kind], 16 + kind * (32 + kind), HEIGHT + 40, 10 + kind * 1.2);
  if (jar.danger < 1) {
    shapes.line(aim, BRIM, aim, HEIGHT, 2, '#f0b87888');
    shapes.sprite(NEXT, WIDTH - 56, -44, 20);
    shapes.sprite(styles[jar.next], WIDTH - 14, -44, 14);
    shapes.sprite(styles[jar.held], aim, DROP_Y, RADII[jar.held] / (1 + Math.max(0, jar.reload) / 6));
  }
  fruit.draw(jar.world.bodies, jar.danger < 1 ? alpha : 1);
  juice.draw(sparks, alpha);
  renderer.end();
}

new Loop({ step, draw }).start();
