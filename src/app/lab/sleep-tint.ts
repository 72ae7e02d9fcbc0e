/** Draws a world's circles as discs, and its rigid bodies, in two colours: one for those asleep, and one for all the others. */
import type { Layer, LayerArrays, Renderer, World } from '../../index.ts';
import { RigidTint } from '../rigid-tint.ts';

const STYLES = [
  { shape: 'disc', color: 0xff9a3c },
  { shape: 'disc', color: 0x4c6ef0 },
] as const;

export class SleepTint {
  private readonly world: World;
  private readonly layer: Layer;
  private readonly rigids: RigidTint;
  /** The world's own arrays, but for the looks. Made on first use, as most runs never need them, and when it grows. */
  private bodies: (LayerArrays & { count: number; look: Uint32Array }) | undefined;

  constructor(renderer: Renderer, world: World) {
    this.world = world;
    this.layer = renderer.createLayer({ styles: STYLES });
    const colors = STYLES.map(({ color }) => color);
    this.rigids = new RigidTint(renderer, world, colors, (i) => (world.isAsleep(world.rigids.id[i]) ? 1 : 0));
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
    this.rigids.draw(alpha);
  }

  dispose(): void {
    this.layer.dispose();
    this.rigids.dispose();
  }
}
