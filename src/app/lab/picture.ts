/** What the lab draws: the scene, and over it the views that look inside the step. */
import { type Layer, MAX_BODIES, type Renderer, type World } from '../../index.ts';
import { ScenePainter } from '../scene-painter.ts';
import { NIGHT } from '../stage.ts';
import { Cells } from './cells.ts';
import type { Experiment } from './experiment.ts';
import { SleepTint } from './sleep-tint.ts';
import { findVisible } from './viewport.ts';

const CELL_COLOR = 0x4cc9f0;
const CONTACT_STYLES = [{ shape: 'disc', color: 0xffffff }] as const;
/** A joint's ring and its lines, in pixels. */
const JOINT = { color: 0xffd23f, radius: 6, width: 2 };
/** How much the bodies are dimmed under a view. */
const VEIL = 0.65;
/** From this side, in pixels, cells are outlined one by one. Smaller ones are filled, in runs along their row. */
const SEPARATE_CELLS = 12;
const OUTLINE_PIXELS = 2;
/** A contact's dot, as a share of a small body's radius, and the least that can be seen, in pixels. */
const CONTACT_RADIUS = 0.22;
const MIN_CONTACT_PIXELS = 0.9;
/** Red is this many times the typical speed, and never under this many cells a second, so a pile is blue. */
const RED_SPEED = 2;
const MIN_RED_CELLS = 12;
/** Bodies that the typical speed is taken from, and the share of a change in it that one frame follows. */
const SPEED_SAMPLES = 500;
const SPEED_EASING = 0.05;

export class Picture {
  private readonly renderer: Renderer;
  private readonly experiment: Experiment;
  private readonly painter: ScenePainter;
  private readonly sleepTint: SleepTint;
  private readonly contactLayer: Layer;
  private readonly cells = new Cells();
  private readonly visible = { x: 0, y: 0, width: 0, height: 0 };
  private readonly outline = { outline: 0 };
  private points = new Float32Array(0);
  private dots = { count: 0, x: this.points, y: this.points, radius: this.points };

  constructor(renderer: Renderer, experiment: Experiment) {
    this.renderer = renderer;
    this.experiment = experiment;
    this.painter = new ScenePainter(renderer, experiment.scene);
    this.sleepTint = new SleepTint(renderer, experiment.scene.world);
    this.contactLayer = renderer.createLayer({ styles: CONTACT_STYLES });
  }

  draw(alpha: number): void {
    const { setup, scene, steps } = this.experiment;
    const { world } = scene;
    if (!setup.drawing) return;
    // Both views show the end of the last step, and the grid has no size until one has been taken.
    const cells = setup.cells && world.cellSize > 0;
    const inspecting = cells || (setup.contacts && (world.cellSize > 0 || world.rigids.count > 0));
    this.painter.topSpeed = setup.speed ? this.followSpeed(world) : 0;
    this.painter.tint = setup.awake ? this.sleepTint : undefined;
    this.painter.draw(inspecting || setup.paused || !setup.physics ? 1 : alpha, steps);
    if (!inspecting) return;
    this.dim();
    if (cells) this.drawCells(world);
    if (!setup.contacts) return;
    this.drawContacts(world);
    this.drawJoints(world);
  }

  dispose(): void {
    this.painter.dispose();
    this.sleepTint.dispose();
    this.contactLayer.dispose();
  }

  private followSpeed(world: World): number {
    const { count, vx, vy } = world.count >= world.rigids.count ? world.bodies : world.rigids;
    const stride = Math.ceil(count / SPEED_SAMPLES);
    let sum = 0;
    for (let i = 0; i < count; i += stride) sum += vx[i] * vx[i] + vy[i] * vy[i];
    const typical = count > 0 ? Math.sqrt(sum / Math.ceil(count / stride)) : 0;
    const wanted = Math.max(
      RED_SPEED * typical,
      MIN_RED_CELLS * (world.cellSize || 2 * this.typicalRadius(world) || 1),
    );
    const shown = this.painter.topSpeed || wanted;
    return shown + (wanted - shown) * SPEED_EASING;
  }

  private dim(): void {
    const visible = findVisible(this.renderer, this.visible);
    const { shapes } = this.renderer;
    shapes.opacity = VEIL;
    shapes.rect(visible.x, visible.y, visible.width, visible.height, NIGHT);
    shapes.opacity = 1;
  }

  private drawCells(world: World): void {
    this.cells.mark(world.bodies, world.cellSize, this.visible);
    const { size, left, top, columns, rows, occupied } = this.cells;
    const { camera, shapes } = this.renderer;
    const separate = size * camera.scale >= SEPARATE_CELLS;
    const gap = Math.min(size * 0.25, 2 / camera.scale);
    this.outline.outline = separate ? OUTLINE_PIXELS / camera.scale : 0;
    shapes.opacity = separate ? 1 : 0.7;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        if (occupied[row * columns + column] === 0) continue;
        const first = column;
        while (!separate && column + 1 < columns && occupied[row * columns + column + 1] === 1) column++;
        const width = (column - first + 1) * size - gap;
        shapes.rect(
          left + first * size + gap / 2,
          top + row * size + gap / 2,
          width,
          size - gap,
          CELL_COLOR,
          this.outline,
        );
      }
    }
    shapes.opacity = 1;
  }

  private drawContacts(world: World): void {
    // Two rigid bodies may touch at two points.
    const wanted = Math.min(world.stats.contacts * (world.rigids.count > 0 ? 2 : 1), MAX_BODIES);
    if (wanted > this.dots.x.length) {
      const column = (): Float32Array<ArrayBuffer> => new Float32Array(2 * wanted);
      this.points = new Float32Array(4 * wanted);
      this.dots = { count: 0, x: column(), y: column(), radius: column() };
    }
    const { points, dots } = this;
    dots.count = world.contactPoints(points);
    for (let i = 0; i < dots.count; i++) {
      dots.x[i] = points[2 * i];
      dots.y[i] = points[2 * i + 1];
    }
    const radius = Math.max(
      this.typicalRadius(world) * CONTACT_RADIUS,
      MIN_CONTACT_PIXELS / this.renderer.camera.scale,
    );
    dots.radius.fill(radius, 0, dots.count);
    this.contactLayer.draw(dots);
  }

  /** A ring at each side's anchor, and a line between them, which shows a slider's travel. */
  private drawJoints({ joints: { count, ends } }: World): void {
    const { camera, shapes, resolution } = this.renderer;
    const pixel = resolution / camera.scale;
    const [radius, width] = [JOINT.radius * pixel, JOINT.width * pixel];
    for (let at = 0; at < 4 * count; at += 4) {
      shapes.line(ends[at], ends[at + 1], ends[at + 2], ends[at + 3], width, JOINT.color);
      shapes.ring(ends[at], ends[at + 1], radius, width, JOINT.color);
      shapes.ring(ends[at + 2], ends[at + 3], radius, width, JOINT.color);
    }
  }

  /** A small circle's, or the scene's own where it has only rigid bodies. */
  private typicalRadius({ bodies: { count, radius } }: World): number {
    if (count === 0) return this.experiment.start?.radius ?? 0;
    return Math.min(radius[0], radius[count >> 1], radius[count - 1]);
  }
}
