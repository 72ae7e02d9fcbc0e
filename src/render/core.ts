/** What a renderer shares with its layers and its batch: the camera, the shaders, and the device of the moment. */
import type { Camera } from './camera.ts';
import type { Device, Variant } from './device.ts';
import type { FeedName } from './feed.ts';
import { ShapeSet } from './shapes.ts';
import { SoftwareStrategy } from './software/strategy.ts';
import { GpuStrategy, type Strategy } from './strategy.ts';
import { Variants } from './variants.ts';

interface Drawer {
  software: boolean;
  feed: FeedName;
  resolution: number;
}

export class RenderCore {
  /** Undefined while the context is lost, and after `dispose`. Draws then do nothing. */
  device: Device | undefined;
  readonly camera: Camera;
  /** The renderer's own, which it keeps up to date. */
  readonly stats: Readonly<Drawer>;
  readonly strategy: Strategy;
  /** In texels. */
  readonly maxAtlasSide: number;
  readonly shapes: ShapeSet = new ShapeSet((mask) => this.compileShapes(mask));
  readonly variants: Variants = new Variants(this.shapes);
  private readonly linked = new Set<Variant>();

  constructor(camera: Camera, stats: Drawer, maxAtlasSide: number) {
    this.camera = camera;
    this.stats = stats;
    this.strategy = stats.software
      ? new SoftwareStrategy(this, stats.feed)
      : new GpuStrategy(this, stats.feed);
    this.maxAtlasSide = maxAtlasSide;
  }

  /** Links a program ahead of its first draw, here and on every later device. */
  link(variant: Variant): void {
    this.device?.compile(variant);
    this.linked.add(variant);
  }

  useDevice(device: Device): void {
    this.device = device;
    for (const variant of this.linked) device.compile(variant);
  }

  /** Compiles these shapes now, so that a mistake shows where it was made. */
  compileShapes(mask: number): void {
    try {
      this.link(this.variants.batch(mask));
    } catch (error) {
      this.variants.forgetBatch(mask);
      throw error;
    }
  }
}
