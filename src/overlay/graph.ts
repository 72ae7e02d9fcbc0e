/** The frame-time graph: one bar a frame, never averaged, on a scale that grows to hold the tallest. */
import { type FrameStats, KEPT_FRAMES } from '../runtime/frame-stats.ts';

/** In pixels. Each frame kept is one wide, so the worst is always in sight. */
export const GRAPH_WIDTH = KEPT_FRAMES;
export const GRAPH_HEIGHT = 40;
/** A late frame's bar is this wide, so that it survives the graph's being shown smaller. */
const LATE_WIDTH = 3;
const TARGET_MS = 1000 / 60;
const GOOD = '#3ddc84';
export const LATE = '#ffd23f';
const BAD = '#ff5470';

/** The limits leave room for a screen's jitter round one refresh at 60 Hz, and round two. */
export function colorOf(frameMs: number): string {
  if (frameMs < TARGET_MS * 1.2) return GOOD;
  return frameMs < TARGET_MS * 2.2 ? LATE : BAD;
}

export function drawGraph(pen: CanvasRenderingContext2D, stats: FrameStats): void {
  let top = TARGET_MS * 2;
  for (let age = 0; age < GRAPH_WIDTH; age++) top = Math.max(top, stats.interval(age));
  pen.clearRect(0, 0, GRAPH_WIDTH, GRAPH_HEIGHT);
  for (let age = 0; age < GRAPH_WIDTH; age++) {
    const interval = stats.interval(age);
    const color = colorOf(interval);
    const width = color === GOOD ? 1 : LATE_WIDTH;
    pen.fillStyle = color;
    pen.fillRect(GRAPH_WIDTH - 1 - age, GRAPH_HEIGHT, width, -Math.ceil((interval / top) * GRAPH_HEIGHT));
  }
  pen.fillStyle = '#fff8';
  pen.fillRect(0, GRAPH_HEIGHT - Math.ceil((TARGET_MS / top) * GRAPH_HEIGHT), GRAPH_WIDTH, 1);
}
