/** What a renderer shares with its layers and its batch. */
import type { Camera } from './camera.ts';
import type { Device } from './device.ts';
import { ShapeSet } from './shapes.ts';
import { Variants } from './variants.ts';

export class Stage {
  /** Undefined while the context is lost, and after `dispose`. Draws then do nothing. */
  device: Device | undefined;
  readonly camera: Camera;
  /** True on a software rasteriser, where pixels cost far more than draw calls. */
  readonly software: boolean;
  readonly shapes: ShapeSet = new ShapeSet((mask) => this.check(mask));
  readonly variants: Variants = new Variants(this.shapes);

  constructor(camera: Camera, software: boolean) {
    this.software = software;
    this.camera = camera;
  }

  /** Compiles these shapes now, so that a mistake shows where it was made. */
  check(mask: number): void {
    try {
      this.device?.compile(this.variants.batch(mask));
    } catch (error) {
      this.variants.forgetBatch(mask);
      throw error;
    }
  }
}
