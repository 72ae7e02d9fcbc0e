/** The page hands over its canvas, and then only passes on its size and the pointer. */
import type { Message } from './worker.ts';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const send = (message: Message, ...transfer: Transferable[]): void => worker.postMessage(message, transfer);

const offscreen = canvas.transferControlToOffscreen();
send({ type: 'start', canvas: offscreen }, offscreen);
new ResizeObserver(() => {
  send({
    type: 'size',
    width: canvas.clientWidth,
    height: canvas.clientHeight,
    pixelRatio: devicePixelRatio,
  });
}).observe(canvas);

canvas.style.touchAction = 'none';
for (const name of ['pointerdown', 'pointermove', 'pointerup', 'pointerleave'] as const) {
  canvas.addEventListener(name, ({ offsetX: x, offsetY: y, buttons }) => {
    send({ type: 'pointer', x, y, isDown: buttons === 1 && name !== 'pointerleave' });
  });
}

worker.onmessage = ({ data }: MessageEvent<string>): void => {
  output.value = data;
};
// Some browsers have no WebGL2 in a worker.
worker.onerror = (event): void => {
  event.preventDefault();
  output.value = `The worker stopped. ${event.message}`;
};

document.querySelector('button')?.addEventListener('click', () => {
  for (const end = performance.now() + 2000; performance.now() < end; );
});
