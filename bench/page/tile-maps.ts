/** Draws the same caves as smooth tile maps of several sizes, each filling the view, and carves them before each frame. */
import { Renderer } from '../../src/index.ts';
import { WIDTH } from './canvas.ts';
import { type CreatePainter, type Drawing, race, type Turns } from './drawing.ts';

const COLORS = { fill: 0x6b4f3a, edge: 0x8fbf4a, edgeWidth: 2 };
/** In pixels, so a finer map has more tiles to change. */
const CRATER_RADIUS = 24;

function painterOf(columns: number): CreatePainter<undefined> {
  const rows = columns / 2;
  const size = WIDTH / columns;
  const solid = new Uint8Array(columns * rows).map((_, tile) => {
    const x = ((tile % columns) + 0.5) * size;
    const y = (Math.floor(tile / columns) + 0.5) * size;
    return Number(
      y > 120 + 60 * Math.sin(x / 90) && Math.sin(x / 50 + Math.sin(y / 40)) * Math.sin(y / 35) < 0.6,
    );
  });
  const rowVersions = new Uint32Array(rows);
  const pieces = [{ shape: 'tiles', x: 0, y: 0, size, columns, solid, rowVersions, smooth: true } as const];
  let craters = 0;

  function carve(): void {
    const radius = CRATER_RADIUS / size;
    const x = columns * (0.05 + 0.9 * ((++craters * 0.7548777) % 1));
    const y = rows * (0.3 + 0.6 * ((craters * 0.5698403) % 1));
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      const half = Math.sqrt(Math.max(radius ** 2 - (row - y) ** 2, 0));
      solid.fill(0, row * columns + Math.round(x - half), row * columns + Math.round(x + half));
      rowVersions[row]++;
    }
  }

  return async (canvas) => {
    const renderer = new Renderer(canvas);
    renderer.camera.fit(0, 0, WIDTH, WIDTH / 2);
    return {
      move: carve,
      draw() {
        renderer.begin(0);
        renderer.shapes.terrain(pieces, COLORS);
        renderer.end();
      },
    };
  };
}

/** Each map has half as many rows as columns. */
export function timeTileMaps(columns: readonly number[], turns: Turns): Promise<Drawing[]> {
  const painters = Object.fromEntries(columns.map((count) => [`${count} columns`, painterOf(count)]));
  return race(painters, undefined, () => undefined, turns);
}
