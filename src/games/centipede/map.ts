/** A swarm's small map: how thick the segments are over the whole field, and where the ship and the spider are. */
import { type Batch, type Color, mixColors } from '../../index.ts';
import type { Size } from '../game.ts';
import { BANDS, CYAN, MAP } from './art.ts';
import type { Level } from './level.ts';
import { CELL } from './plan.ts';
import type { Area } from './sight.ts';

/** In field units: the map's longer side, and its gap to the field's right edge and to the score's strip. */
const SIDE = 200;
const MARGIN = 8;
/** The side of the patch that one dot stands for, in cells. */
const PATCH = 9;
/** Steps between counts, in which a segment goes about one cell. */
const COUNT_EVERY = 6;
/** By the segments in a patch, in sixes. One straggler is plain to see. */
const PER_SHADE = 6;
const SHADES: readonly Color[] = Array.from({ length: 6 }, (_, i) => mixColors(MAP.few, MAP.many, i / 5));

export class SwarmMap {
  private readonly level: Level;
  private readonly counts: Uint16Array;
  private readonly across: number;
  private countedAt = -Infinity;
  /** Field units for each world unit, and the map's corner on the field. */
  private readonly shrink: number;
  private readonly left: number;
  private readonly top = CELL + MARGIN;

  constructor(level: Level, field: Size) {
    const { columns, rows } = level.plan;
    this.level = level;
    this.across = Math.ceil(columns / PATCH);
    this.counts = new Uint16Array(this.across * Math.ceil(rows / PATCH));
    this.shrink = SIDE / (Math.max(columns, rows) * CELL);
    this.left = field.width - MARGIN - columns * CELL * this.shrink;
  }

  /** Draws in field units. `sight` is the part of the world that is on screen. */
  draw(shapes: Batch, sight: Area): void {
    const { level, counts, across, shrink, left, top } = this;
    const { columns, rows, shipRow } = level.plan;
    if (level.steps >= this.countedAt + COUNT_EVERY) this.count();
    const width = columns * CELL * shrink;
    const height = rows * CELL * shrink;
    shapes.rect(left - 2, top - 2, width + 4, height + 4, BANDS.line);
    shapes.rect(left, top, width, height, BANDS.main);
    const dotWidth = width / across;
    const dotHeight = (height * across) / counts.length;
    for (let i = 0; i < counts.length; i++) {
      if (counts[i] === 0) continue;
      const row = (i / across) | 0;
      const shade = SHADES[Math.min((counts[i] / PER_SHADE) | 0, SHADES.length - 1)];
      const color = (row + 1) * PATCH > shipRow ? MAP.near : shade;
      shapes.rect(left + (i % across) * dotWidth, top + row * dotHeight, dotWidth, dotHeight, color);
    }
    this.drawFrame(
      shapes,
      left + sight.x * shrink,
      top + sight.y * shrink,
      sight.width * shrink,
      sight.height * shrink,
    );
    this.drawMark(shapes, level.spider.id, MAP.spider);
    this.drawMark(shapes, level.ship.id, CYAN);
  }

  private count(): void {
    const { counts, across, level } = this;
    const { segments } = level;
    counts.fill(0);
    for (let i = 0; i < segments.id.length; i++) {
      if (segments.isAlive(i))
        counts[((segments.row[i] / PATCH) | 0) * across + ((segments.column[i] / PATCH) | 0)]++;
    }
    this.countedAt = level.steps;
  }

  /** Three sides, as the part in sight always ends at the field's bottom. */
  private drawFrame(shapes: Batch, x: number, y: number, width: number, height: number): void {
    shapes.rect(x, y, width, 1.5, MAP.frame);
    shapes.rect(x, y, 1.5, height, MAP.frame);
    shapes.rect(x + width - 1.5, y, 1.5, height, MAP.frame);
  }

  private drawMark(shapes: Batch, id: number, color: Color): void {
    const { world } = this.level;
    const index = world.indexOf(id);
    if (index < 0) return;
    const { x, y } = world.bodies;
    shapes.disc(this.left + x[index] * this.shrink, this.top + y[index] * this.shrink, 3.5, color);
  }
}
