/** What has just happened, and where. The arcade hears of it at once, and the view reads it from a ring. */
import type { Report } from '../game.ts';

export type ShellsEvent =
  | 'fire'
  | 'flip'
  | 'burst'
  | 'rumble'
  | 'bounce'
  | 'charged'
  | 'well'
  | 'spore'
  | 'sprout'
  | 'spring'
  | 'pop'
  | 'chip'
  | 'flood'
  | 'crash'
  | 'stage'
  | 'goal'
  | 'missed'
  | 'upgrade'
  | 'sting'
  | 'hurt'
  | 'thud'
  | 'dig'
  | 'pearl'
  | 'ready'
  | 'snap'
  | 'smash'
  | 'bell';

/** One event. Items are reused, so copy what must outlast the call that reads one. */
export class NewsItem {
  event: ShellsEvent = 'fire';
  x = 0.5;
  y = 0.5;
  /** For a burst: its place on the wheel of colours, and its points. */
  shade = 0;
  worth = 0;
}

/** The items in the ring: more than a frame's worth. A reader that falls further behind misses the oldest. */
const RING_SIZE = 256;

export class News {
  /** Items posted so far. */
  total = 0;
  private readonly items = Array.from({ length: RING_SIZE }, () => new NewsItem());
  private readonly report: Report<ShellsEvent>;

  constructor(report: Report<ShellsEvent>) {
    this.report = report;
  }

  post(event: ShellsEvent, x: number, y: number, pitch = 1, strength = 1): NewsItem {
    this.report.event(event, pitch, strength);
    const item = this.items[this.total++ % RING_SIZE];
    item.event = event;
    item.x = x;
    item.y = y;
    return item;
  }

  /** Returns a function that passes `read` each item that was posted since its last call. */
  follow(read: (item: NewsItem) => void): () => void {
    let next = this.total;
    return (): void => {
      for (next = Math.max(next, this.total - RING_SIZE); next < this.total; next++)
        read(this.items[next % RING_SIZE]);
    };
  }
}
