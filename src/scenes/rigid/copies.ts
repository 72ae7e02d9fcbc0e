/** The copies that a rigid body's `repeat` asks for: how many, where, and by what names. */
import type { SceneFile } from '../format.ts';
import type { Rigid } from './format.ts';

export function countCopies({ repeat }: Pick<Rigid, 'repeat'>): number {
  if (!repeat) return 1;
  const { columns, rows, taper } = repeat;
  return columns * rows - (taper ? (rows * (rows - 1)) / 2 : 0);
}

/** The part of a file's count that its rigid bodies take. They come before all others. */
export function countRigids({ count, rigids = [] }: SceneFile): number {
  return Math.min(
    rigids.reduce((sum, rigid) => sum + countCopies(rigid), 0),
    count,
  );
}

export function countCircles(file: SceneFile): number {
  return file.count - countRigids(file);
}

/** Row by row. A taper is built slope by slope instead, so that it keeps its point where the count leaves it short. */
export function* cellsOf({ repeat }: Rigid): Generator<[column: number, row: number]> {
  const { columns = 1, rows = 1, taper = false } = repeat ?? {};
  if (taper) {
    for (let foot = 0; foot < columns; foot++)
      for (let row = 0; row <= Math.min(foot, rows - 1); row++) yield [foot - row / 2, row];
  } else for (let n = 0; n < columns * rows; n++) yield [n % columns, Math.floor(n / columns)];
}

/** Reads `wheel` or `plank[3]`. A joint's later copies move on to the body's later ones. */
export function readName(text: string, later: number): { name: string; copy?: number } {
  const match = /^(.*)\[(\d+)\]$/.exec(text);
  return match ? { name: match[1], copy: Number(match[2]) + later } : { name: text };
}
