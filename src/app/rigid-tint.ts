/** Draws a world's rigid bodies in colours that tell something of each, in place of their own looks. */
import type { Color, Renderer, RigidLayer, World } from '../index.ts';

export class RigidTint {
  private readonly renderer: Renderer;
  private readonly world: World;
  private readonly colors: readonly Color[];
  private readonly choose: (index: number) => number;
  /** Made on first use, as most runs never need them. The arrays are the world's own, but for the looks. */
  private layer: RigidLayer | undefined;
  private rigids: (World['rigids'] & { count: number }) | undefined;

  /** `choose` takes an index of `world.rigids`, and gives one of `colors`. */
  constructor(renderer: Renderer, world: World, colors: readonly Color[], choose: (index: number) => number) {
    this.renderer = renderer;
    this.world = world;
    this.colors = colors;
    this.choose = choose;
  }

  draw(alpha: number): void {
    const { rigids } = this.world;
    if (rigids.count === 0) return;
    this.layer ??= this.renderer.createRigidLayer({ styles: this.colors.map((color) => ({ color })) });
    if (this.rigids?.x !== rigids.x) this.rigids = { ...rigids, look: new Uint32Array(rigids.x.length) };
    for (let i = 0; i < rigids.count; i++) this.rigids.look[i] = this.choose(i);
    this.rigids.count = rigids.count;
    this.layer.draw(this.rigids, alpha);
  }

  dispose(): void {
    this.layer?.dispose();
  }
}
