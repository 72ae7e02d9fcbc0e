import { Renderer } from 'shellstorm';
import { type BodyState, World } from 'shellstorm/physics';
import { simulate } from './simulate.ts';

const world = new World({ capacity: 1 });
const ball: BodyState = world.get(world.add({ x: 50, y: 50, radius: 20 }));
// @ts-expect-error The types are real, so a body without a radius is refused.
void (() => world.add({ x: 0, y: 0 }));

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const renderer = new Renderer(canvas);
renderer.begin(0x000000);
// Each shape compiles from the library's own copy of its shader. The disc comes last, and covers the others.
for (const shape of ['shell', 'star', 'mushroom', 'disc'] as const) {
  renderer.createLayer({ styles: [{ shape, color: 0xff0000 }] }).draw(world.bodies);
}
renderer.end();
const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;
const pixel = new Uint8Array(4);
gl.readPixels(ball.x, ball.y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);

Object.assign(window, { outcome: { ...(await simulate(2)), pixel: [...pixel] } });
