/** Draws the same moving discs with each library in turn, and times the submission and the finished pixels. */
import { Random } from '../../src/index.ts';
import { median } from '../../src/measure/index.ts';
import { addCanvas, HEIGHT, readPixels, WIDTH } from './canvas.ts';
import { type Discs, PAINTERS } from './painters.ts';

const RADIUS = 3;

export interface Drawing {
  name: string;
  submitMs: number;
  finishedMs: number;
  /** The picture's mean brightness from 0 to 1, which shows that each library drew the same. */
  brightness: number;
}

export async function compareDrawing(count: number, rounds: number, frames: number): Promise<Drawing[]> {
  const random = new Random(1);
  const field = (): Float32Array => new Float32Array(count);
  const discs: Discs = {
    count,
    x: field().map(() => random.range(0, WIDTH)),
    y: field().map(() => random.range(0, HEIGHT)),
    radius: field().fill(RADIUS),
  };
  const speeds = field().map(() => random.range(1, 3));

  const rivals = [];
  for (const [name, create] of Object.entries(PAINTERS)) {
    const canvas = addCanvas();
    const painter = await create(canvas, discs);
    rivals.push({ name, canvas, painter, submit: [] as number[], finished: [] as number[] });
  }

  // The first round compiles shaders and hot code, and is left out.
  for (let round = -1; round < rounds; round++) {
    for (const { canvas, painter, submit, finished } of rivals) {
      for (let frame = 0; frame < frames; frame++) {
        for (let i = 0; i < count; i++) discs.x[i] = (discs.x[i] + speeds[i]) % WIDTH;
        painter.move();
        const start = performance.now();
        painter.draw();
        const submitted = performance.now();
        readPixels(canvas);
        if (round < 0) continue;
        submit.push(submitted - start);
        finished.push(performance.now() - start);
      }
    }
  }

  return rivals.map(({ name, canvas, painter, submit, finished }) => {
    painter.move();
    painter.draw();
    const red = readPixels(canvas, WIDTH, HEIGHT).reduce((sum, value, i) => (i % 4 ? sum : sum + value), 0);
    const brightness = red / (255 * WIDTH * HEIGHT);
    return { name, submitMs: median(submit), finishedMs: median(finished), brightness };
  });
}
