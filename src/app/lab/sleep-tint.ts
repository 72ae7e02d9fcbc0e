/** Draws a world's bodies as discs in two colours: one for those asleep, and one for all the others. */
import type { Layer, LayerArrays, Renderer, World } from '../../index.ts';

const STYLES = [
  { shape: 'disc', color: 0xff9a3c },
  { shape: 'disc', color: 0x4c6ef0 },
] as const;

export class SleepTint {
  private readonly world: World;
  private readonly layer: Layer;
  /** The world's own arrays, but for the looks. Made on first use, as most runs never need them, and when it grows. */
  private bodies: (LayerArrays & { count: number; look: Uint32Array }) | undefined;

  constructor(renderer: Renderer, world: World) {
    this.world = world;
    this.layer = renderer.createLayer({ styles: STYLES });
  }

  draw(alpha: number): void {
    const { world } = this;
    const { count, id } = world.bodies;
    if (this.bodies?.x !== world.bodies.x)
      this.bodies = { ...world.bodies, turning: false, look: new Uint32Array(world.capacity) };
    const { look } = this.bodies;
    for (let i = 0; i < count; i++) look[i] = world.isAsleep(id[i]) ? 1 : 0;
    this.bodies.count = count;
    this.layer.draw(this.bodies, alpha);
  }

  dispose(): void {
    this.layer.dispose();
  }
}
