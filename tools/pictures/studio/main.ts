/** Steps a scene with no clock, and draws it as the lab does, so that a slow machine makes the same pictures. */
import { ScenePainter } from '../../../src/app/scene-painter.ts';
import { NIGHT } from '../../../src/app/stage.ts';
import { StormDemo } from '../../../src/games/shells/storm/demo.ts';
import { PLANS } from '../../../src/games/shells/storm/plan.ts';
import { Renderer } from '../../../src/index.ts';
import { defineEmptyScene, findScene, type Scene } from '../../../src/scenes/index.ts';
import type { Shot, Size } from '../shots.ts';

/** Pictures are drawn this many times as wide and scaled down, which keeps small bodies from sparkling. */
const OVERSAMPLING = 2;

async function createScene(name: string, { count, stage, width }: Shot): Promise<Scene> {
  if (stage !== undefined) {
    const plan = PLANS.find((each) => each.name === stage);
    if (!plan) throw new Error(`Storm has no stage "${stage}".`);
    return new StormDemo(plan);
  }
  const definition = name === 'empty' ? defineEmptyScene(width) : findScene(name);
  return definition.create({ count, threads: 1, tools: true });
}

class Studio {
  private readonly renderer = new Renderer(document.createElement('canvas'));
  private readonly print = document.createElement('canvas');
  private scene!: Scene;
  private painter!: ScenePainter;
  private steps = 0;

  /** Brings the shot's scene to its moment, and aims the camera so that the scene fills the picture. */
  async open(name: string, shot: Shot, { width, height }: Size): Promise<void> {
    this.painter?.dispose();
    this.scene?.dispose();
    this.scene = await createScene(name, shot);
    if (shot.items) this.scene.sandbox?.place(...shot.items);
    this.painter = new ScenePainter(this.renderer, this.scene);
    this.steps = 0;
    this.advance(shot.steps);

    Object.assign(this.print, { width, height });
    this.renderer.resize(width, height, OVERSAMPLING);
    const { view } = this.scene;
    const { zoom = 1, across = 0.5, down = 1 } = shot;
    const unit = Math.min(view.width / width, view.height / height) / zoom;
    const left = view.x + across * (view.width - unit * width);
    const top = view.y + down * (view.height - unit * height);
    this.renderer.camera.fit(left, top, unit * width, unit * height);
  }

  advance(steps: number): void {
    for (let i = 0; i < steps; i++) this.scene.step();
    this.steps += steps;
  }

  /** The picture as a data address. */
  take(type: string, quality?: number): string {
    const { renderer, print } = this;
    renderer.begin(NIGHT);
    this.painter.draw(1, this.steps);
    renderer.end();
    (print.getContext('2d') as CanvasRenderingContext2D).drawImage(
      renderer.canvas,
      0,
      0,
      print.width,
      print.height,
    );
    return print.toDataURL(type, quality);
  }
}

declare global {
  interface Window {
    studio: Studio;
  }
}

window.studio = new Studio();
