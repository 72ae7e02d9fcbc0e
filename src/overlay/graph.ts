/** The frame-time graph: one bar a frame, never averaged, on a scale that grows to hold the tallest. */
import type { FrameStats } from '../runtime/index.ts';

/** In pixels. Each frame is one wide. */
export const GRAPH_WIDTH = 240;
export const GRAPH_HEIGHT = 40;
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
    pen.fillStyle = colorOf(interval);
    pen.fillRect(GRAPH_WIDTH - 1 - age, GRAPH_HEIGHT, 1, -Math.ceil((interval / top) * GRAPH_HEIGHT));
  }
  pen.fillStyle = '#fff8';
  pen.fillRect(0, GRAPH_HEIGHT - Math.ceil((TARGET_MS / top) * GRAPH_HEIGHT), GRAPH_WIDTH, 1);
}
