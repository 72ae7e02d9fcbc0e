/** All the physics and the drawing: a drum of beads, which a press gathers into a whirl. */
import { Loop, Renderer, World } from 'shellstorm';

export type Message =
  | { type: 'start'; canvas: OffscreenCanvas }
  | { type: 'size'; width: number; height: number; pixelRatio: number }
  | { type: 'pointer'; x: number; y: number; isDown: boolean };

const [COUNT, DRUM] = [8000, 500];
const STEEL = { fill: '#26335f', edge: '#5f7bd0', edgeWidth: 3 };
const COLORS = ['#ff5470', '#ff9d5c', '#ffd23f', '#3ddc84', '#4cc9f0', '#8f6bff'];

const world = new World({ capacity: COUNT, gravity: { x: 0, y: 220 }, restitution: 0.2 });
world.addTerrain({ shape: 'ring', x: 0, y: 0, radius: DRUM, thickness: 16 });
for (let k = 0; k < 5; k++) {
  const [x, y] = [Math.cos((k * 2 * Math.PI) / 5), Math.sin((k * 2 * Math.PI) / 5)];
  const paddle = world.addTerrain({
    shape: 'segment',
    x1: 370 * x,
    y1: 370 * y,
    x2: DRUM * x,
    y2: DRUM * y,
    radius: 8,
  });
  world.setTerrainMotion(paddle, { spin: 0.45, pivotX: 0, pivotY: 0 });
}
// A sunflower's spiral, in rings of colour.
for (let k = 0; k < COUNT; k++) {
  const [distance, angle] = [3.95 * Math.sqrt(k + 0.5), k * 2.39996];
  const look = Math.floor((k / COUNT) * COLORS.length);
  world.add({ x: distance * Math.cos(angle), y: distance * Math.sin(angle), radius: 3.2, look });
}

/** The pointer in the canvas's CSS pixels, and in the world. */
let pointer = { x: 0, y: 0, isDown: false };
const hand = { x: 0, y: 0 };
let renderer: Renderer<OffscreenCanvas> | undefined;

function start(canvas: OffscreenCanvas): Renderer<OffscreenCanvas> {
  const renderer = new Renderer(canvas);
  renderer.camera.fit(-560, -620, 1120, 1240);
  const beads = renderer.createLayer({ styles: COLORS.map((color) => ({ shape: 'disc', color })) });
  const loop = new Loop({
    step(): void {
      renderer.camera.toWorld(pointer.x, pointer.y, hand);
      if (pointer.isDown) world.attract(hand.x, hand.y, 480, 800, 200, 1.5);
      world.step();
    },
    draw(alpha: number): void {
      renderer.begin('#0b1020');
      renderer.shapes.terrain(world.terrain, STEEL, alpha);
      beads.draw(world.bodies, alpha);
      if (pointer.isDown) renderer.shapes.ring(hand.x, hand.y, 36, 5, '#ffffff');
      renderer.end();
    },
  });
  loop.start();
  setInterval(
    () =>
      postMessage(
        `${COUNT.toLocaleString('en')} beads · ${Math.round(loop.stats.summary().fps)} fps · step ${loop.stats.steps}`,
      ),
    250,
  );
  return renderer;
}

self.onmessage = ({ data }: MessageEvent<Message>): void => {
  if (data.type === 'start') renderer = start(data.canvas);
  else if (data.type === 'size') renderer?.resize(data.width, data.height, data.pixelRatio);
  else pointer = data;
};
