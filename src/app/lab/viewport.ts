/** Where the lab looks. The camera's place is kept in the set-up, and so in the address. */
import type { Renderer } from '../../index.ts';
import type { Rect } from '../../scenes/index.ts';
import type { Experiment } from './experiment.ts';
import type { Point } from './gestures.ts';
import { round, ZOOM } from './setup.ts';

export class Viewport {
  private readonly renderer: Renderer;
  private readonly experiment: Experiment;
  private aspect = 0;

  constructor(renderer: Renderer, experiment: Experiment) {
    this.renderer = renderer;
    this.experiment = experiment;
    this.aim();
  }

  /** The middle of the picture, in the window. */
  get middle(): Point {
    const { left, top, width, height } = this.renderer.canvas.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  move(from: Point, to: Point, factor: number): void {
    const { camera } = this.renderer;
    const zoom = Math.min(Math.max(camera.zoom * factor, ZOOM.min), ZOOM.max);
    camera.pan(to.x - from.x, to.y - from.y);
    camera.zoomAt(to.x, to.y, zoom / camera.zoom);
    const { middle } = this;
    const { x, y } = camera.toWorld(middle.x, middle.y);
    Object.assign(this.experiment.setup, { x: round(x, 7), y: round(y, 7), zoom: round(zoom, 4) });
  }

  /** Call it before drawing, to follow the canvas's shape. */
  update(): void {
    const { width, height } = this.renderer.canvas;
    if (width / height !== this.aspect) this.aim();
  }

  showAll(): void {
    Object.assign(this.experiment.setup, { x: undefined, y: undefined, zoom: undefined });
    this.aim();
  }

  private aim(): void {
    const { camera, canvas } = this.renderer;
    const { view, world } = this.experiment.scene;
    // Under an open top, the spare height goes to the sky, where there is something to see.
    const height = world.walls.top === undefined ? (view.width * canvas.height) / canvas.width : 0;
    const restingY = view.y + view.height - Math.max(height, view.height) / 2;
    const { x = view.x + view.width / 2, y = restingY, zoom = 1 } = this.experiment.setup;
    const { middle } = this;
    camera.fit(x - view.width / 2, y - view.height / 2, view.width, view.height);
    camera.zoomAt(middle.x, middle.y, zoom);
    this.aspect = canvas.width / canvas.height;
  }
}

/** Sets `visible` to the part of the world that the canvas shows. */
export function findVisible({ camera, canvas }: Renderer, visible: Rect): Rect {
  visible.x = -camera.matrix[4] / camera.scale;
  visible.y = -camera.matrix[5] / camera.scale;
  visible.width = canvas.width / camera.scale;
  visible.height = canvas.height / camera.scale;
  return visible;
}
