/**
 * Lays pictures out for one texture, so that they can share a draw. It is a buddy allocator: a cell's sides
 * are powers of two, and it lies at a multiple of them, so no mipmap that it uses mixes it with a neighbour.
 * The atlas grows by doubling, which moves no cell.
 */
import { type Picture, readPicture } from './picture.ts';
import type { ImageStyle, PictureStyle, TextStyle } from './style.ts';

/** x, y, width and height, in texels. */
type Rect = [number, number, number, number];

export interface Cell extends Picture {
  /** Where the picture lies. */
  readonly frame: Readonly<Rect>;
}

interface StyleCell extends Cell {
  /** What tells it from other pictures of the same image or text. */
  readonly recipe: Recipe;
}

type Recipe = Partial<Pick<ImageStyle & TextStyle, 'frame' | 'font' | 'resolution' | 'pixelated'>>;

function isSame(a: Recipe, b: Recipe): boolean {
  for (let k = 0; k < 4; k++) if (a.frame?.[k] !== b.frame?.[k]) return false;
  return a.font === b.font && a.resolution === b.resolution && a.pixelated === b.pixelated;
}

export class Atlas {
  readonly size = [0, 0];
  /** In the order of their arrival. */
  readonly cells: Cell[] = [];
  readonly maxSide: number;
  private readonly bySource = new Map<unknown, StyleCell[]>();
  private readonly free: Rect[] = [];

  constructor(maxSide: number) {
    this.maxSide = maxSide;
  }

  /** Adds the style's picture if it is new. Returns undefined if there is no room for it. */
  cellOf(style: PictureStyle, label: string): Cell | undefined {
    const source = 'image' in style ? style.image : style.text;
    const known = this.bySource.get(source) ?? [];
    for (let i = 0; i < known.length; i++) if (isSame(known[i].recipe, style)) return known[i];

    const { frame, font, resolution, pixelated }: Recipe = style;
    const recipe = { frame: frame?.slice(), font, resolution, pixelated };
    const cell = this.add({ ...readPicture(style, label, this.maxSide), recipe });
    if (cell) this.bySource.set(source, [...known, cell]);
    return cell;
  }

  /** Returns undefined if there is no room. */
  add<Given extends Picture>(picture: Given): (Given & Cell) | undefined {
    const { width, height, pixels } = picture;
    const spot = this.allocate([pixels.width, pixels.height]);
    if (!spot) return undefined;
    const cell: Given & Cell = { ...picture, frame: [spot[0], spot[1], width, height] };
    this.cells.push(cell);
    return cell;
  }

  private allocate(wanted: number[]): Rect | undefined {
    const { free, size } = this;
    if (size[0] === 0) {
      [size[0], size[1]] = wanted;
      return [0, 0, size[0], size[1]];
    }
    free.sort((a, b) => a[2] * a[3] - b[2] * b[3]);
    const index = free.findIndex((rect) => rect[2] >= wanted[0] && rect[3] >= wanted[1]);
    if (index < 0) return this.grow(wanted) ? this.allocate(wanted) : undefined;
    const [spot] = free.splice(index, 1);
    for (const axis of [1, 0]) {
      while (spot[axis + 2] > wanted[axis]) {
        spot[axis + 2] /= 2;
        const buddy: Rect = [...spot];
        buddy[axis] += spot[axis + 2];
        free.push(buddy);
      }
    }
    return spot;
  }

  /** Doubles a side that is too short for the cell, or else the shorter one. */
  private grow(wanted: number[]): boolean {
    const { size } = this;
    const axis = size[0] < wanted[0] || (size[1] >= wanted[1] && size[0] <= size[1]) ? 0 : 1;
    if (2 * size[axis] > this.maxSide) return false;
    const added: Rect = [0, 0, size[0], size[1]];
    added[axis] = size[axis];
    size[axis] *= 2;
    this.free.push(added);
    return true;
  }
}
