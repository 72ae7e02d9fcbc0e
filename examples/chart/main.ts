import { Input, Loop, listenToKeyboard, listenToPointer, packColor, Renderer } from 'shellstorm';
import { COUNT, DAYS, PURPOSES, type Ride } from './data.ts';
import { Chart } from './game.ts';
import { GROUPINGS } from './layout.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const buttons = [...document.querySelectorAll('button')];

const COLORS = ['deepskyblue', 'gold', 'mediumspringgreen', 'tomato', 'hotpink', 'mediumpurple'];
const renderer = new Renderer(canvas);
const { camera, shapes } = renderer;
const points = renderer.createLayer({ styles: [{ shape: 'disc', color: 'white', scale: 1.7 }] });
const LABEL = { align: 'center', baseline: 'top' } as const;
const TIP = { align: 'center', baseline: 'middle', font: 'bold system-ui, sans-serif' } as const;
const RIM = { outline: 'white', outlineWidth: 1, radius: 0 };

const aspect = (): number => canvas.clientWidth / Math.max(1, canvas.clientHeight);
const chart = new Chart(aspect());
// A ride that is short for its purpose is fainter.
const color = Uint32Array.from(chart.rides, ({ purpose, km }) =>
  packColor(COLORS[purpose], Math.min(1, 0.35 + (0.55 * km) / PURPOSES[purpose].km)),
);
// A world with a capacity never replaces its arrays, so they can be gathered once.
const { x: xs, y: ys, previousX, previousY, radius } = chart.world.bodies;
const arrays = { count: COUNT, x: xs, y: ys, previousX, previousY, radius, color };

let grouping = 0;
/** Where the pointer or the arrows point, once either has been used. */
let cursor: { x: number; y: number } | undefined;

function regroup(chosen: number): void {
  [grouping, cursor] = [chosen, undefined];
  chart.regroup(grouping, aspect());
  for (const [k, button] of buttons.entries()) button.ariaPressed = String(k === grouping);
}
for (const [k, button] of buttons.entries()) button.addEventListener('click', () => regroup(k));
addEventListener('resize', () => regroup(grouping));
regroup(0);

const input = new Input({
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  purpose: ['Digit1'],
  hour: ['Digit2'],
  day: ['Digit3'],
});
const { signal } = new AbortController();
listenToKeyboard(input, signal);
listenToPointer(input, signal, canvas, (x, y) => camera.toWorld(x, y));

let hovered = -1;
/** A CSS pixel in the world's units. Labels keep their size on any screen. */
let px = 1;

function describe({ purpose, day, hour, km }: Ride): string {
  const minutes = String(Math.floor((hour % 1) * 60)).padStart(2, '0');
  return `${PURPOSES[purpose].name} · ${DAYS[day]} ${Math.floor(hour)}:${minutes} · ${km.toFixed(1)} km`;
}

function step(): void {
  const { pointer, held, pressed } = input.snapshot();
  for (const [k, { title }] of GROUPINGS.entries()) if (pressed(title)) regroup(k);
  const [right, down] = [+held('right') - +held('left'), +held('down') - +held('up')];
  if (pointer.moved) cursor = { x: pointer.x, y: pointer.y };
  else if (right || down) {
    cursor ??= { x: chart.width / 2, y: chart.height / 2 };
    cursor.x = Math.max(0, Math.min(cursor.x + 4 * px * right, chart.width));
    cursor.y = Math.max(0, Math.min(cursor.y + 4 * px * down, chart.height));
  }
  chart.step();
  hovered = cursor ? chart.rideAt(cursor.x, cursor.y, 16 * px) : -1;
  output.value =
    hovered < 0 ? `50,000 bicycle rides by ${GROUPINGS[grouping].title}` : describe(chart.rides[hovered]);
}

function drawLabels(): void {
  const { groups } = chart.layout;
  // Where labels would run into each other, only every second or third is drawn.
  const stride = Math.ceil((44 * px) / (groups[1].x - groups[0].x));
  for (let k = 0; k < groups.length; k += stride) {
    const { name, count, x, y } = groups[k];
    shapes.text(name, x, y + 5 * px, 13 * px, 'white', LABEL);
    if (stride === 1)
      shapes.text(count.toLocaleString('en'), x, y + 20 * px, 11 * px, 'lightsteelblue', LABEL);
  }
}

function drawLegend(): void {
  let x = 0;
  for (const [k, { name }] of PURPOSES.entries()) {
    shapes.text(name, x, 8 * px, 12 * px, COLORS[k]);
    x += shapes.textWidth(name, 12 * px) + 6 * px;
  }
}

function drawTip(): void {
  const ride = chart.rides[hovered];
  const text = describe(ride);
  const half = shapes.textWidth(text, 14 * px, TIP.font) / 2 + 10 * px;
  const [x, y] = [
    Math.max(half, Math.min(xs[hovered], chart.width - half)),
    Math.max(ys[hovered] - 44 * px, 14 * px),
  ];
  [RIM.outlineWidth, RIM.radius] = [1.5 * px, 8 * px];
  shapes.disc(xs[hovered], ys[hovered], 7 * px, COLORS[ride.purpose], RIM);
  shapes.rect(x - half, y - 14 * px, 2 * half, 28 * px, '#0b1020', RIM);
  shapes.text(text, x, y, 14 * px, COLORS[ride.purpose], TIP);
}

function draw(alpha: number): void {
  // The margins hold the labels, and so are in pixels.
  px = Math.max(
    chart.width / Math.max(1, canvas.clientWidth - 32),
    chart.height / Math.max(1, canvas.clientHeight - 40),
  );
  camera.fit(-16 * px, -4 * px, chart.width + 32 * px, chart.height + 40 * px);
  renderer.begin('#0b1020');
  points.draw(arrays, chart.isSettled ? 1 : alpha);
  drawLabels();
  if (grouping > 0) drawLegend();
  if (hovered >= 0) drawTip();
  else if (cursor) shapes.ring(cursor.x, cursor.y, 7 * px, px, 'lightsteelblue');
  renderer.end();
}

new Loop({ step, draw }).start();
