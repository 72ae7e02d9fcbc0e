/** A device's pages of tile maps. Nobody says when a map is gone, so a page is freed once it is no longer drawn. */
import { type PageLayout, type TileMap, TilePage } from './page.ts';

/** A page outlives its last draw by one to two times this many frames, so a map at the edge of the view isn't made again and again. */
const SPARE_FRAMES = 30;

export class TilePages {
  private readonly gl: WebGL2RenderingContext;
  /** By the map's array of tiles. */
  private readonly pages = new Map<TileMap['solid'], TilePage[]>();
  private frame = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  pageOf(map: TileMap, layout: PageLayout): TilePage {
    const page = this.find(map, layout) ?? this.add(map, layout);
    page.lastUsed = this.frame;
    return page;
  }

  nextFrame(): void {
    if (++this.frame % SPARE_FRAMES === 0 && this.pages.size > 0) this.freeBefore(this.frame - SPARE_FRAMES);
  }

  dispose(): void {
    this.freeBefore(Number.POSITIVE_INFINITY);
  }

  private find(map: TileMap, layout: PageLayout): TilePage | undefined {
    const known = this.pages.get(map.solid);
    for (let i = 0; known && i < known.length; i++) if (known[i].fits(map, layout)) return known[i];
    return undefined;
  }

  private add(map: TileMap, layout: PageLayout): TilePage {
    // A program that makes a new map in each frame then holds two or three, and not sixty.
    this.freeBefore(this.frame - 1);
    const page = new TilePage(this.gl, map, layout);
    this.pages.set(map.solid, [...(this.pages.get(map.solid) ?? []), page]);
    return page;
  }

  private freeBefore(frame: number): void {
    for (const [solid, pages] of this.pages) {
      for (let i = pages.length - 1; i >= 0; i--)
        if (pages[i].lastUsed < frame) pages.splice(i, 1)[0].dispose();
      if (pages.length === 0) this.pages.delete(solid);
    }
  }
}
