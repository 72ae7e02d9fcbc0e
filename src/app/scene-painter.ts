/** Draws any stress scene: its own view if it has one, or else its terrain, bodies, rigid bodies and links. */
import { type Layer, type LinkLayer, type Renderer, type RigidLayer, STEP, type World } from '../index.ts';
import type { Scene, SceneView } from '../scenes/index.ts';
import { RigidTint } from './rigid-tint.ts';
import { SandboxPainter } from './sandbox-painter.ts';
import { NIGHT } from './stage.ts';

/** How far the walls are drawn past an open top, and how thick they are, in sizes of the world. */
const BEYOND = 8;
const INSIDE = 0x111936;
const GROUND = { fill: 0x33438a };
/** From rest to the top speed, along the ramp that a layer colours circles by. */
const SPEED_COLORS = [
  0x294cd9, 0x287bc4, 0x27aaae, 0x26d999, 0x6ed67b, 0xb7d45e, 0xffd140, 0xffa544, 0xff7948, 0xff4c4c,
];

export class ScenePainter {
  /** Above 0, draws the plain bodies, from blue at rest to red at this speed. */
  topSpeed = 0;
  /** Draws the bodies in place of the scene's own looks. */
  tint: { draw(alpha: number): void } | undefined;
  private readonly renderer: Renderer;
  private readonly scene: Scene;
  private readonly layer: Layer;
  private links: LinkLayer | undefined;
  private rigids: RigidLayer | undefined;
  private rigidStyles: Scene['rigidStyles'];
  private readonly rigidSpeeds: RigidTint;
  /** Liquid's surface reaches past its bodies, so the ground must cover it. */
  private hasLiquid = false;
  private readonly view: SceneView | undefined;
  private readonly drawn: SandboxPainter | undefined;
  private styles: Scene['styles'];

  constructor(renderer: Renderer, scene: Scene) {
    this.renderer = renderer;
    this.scene = scene;
    this.layer = renderer.createLayer({ styles: scene.styles });
    const { world } = scene;
    this.followRigidStyles();
    this.rigidSpeeds = new RigidTint(renderer, world, SPEED_COLORS, (i) => {
      const { vx, vy } = world.rigids;
      const heat = Math.sqrt(vx[i] * vx[i] + vy[i] * vy[i]) / this.topSpeed;
      return Math.round(Math.min(heat, 1) * (SPEED_COLORS.length - 1));
    });
    renderer.shapes.prepare();
    this.styles = scene.styles;
    this.followStyles();
    this.drawn = scene.sandbox && new SandboxPainter(renderer, scene.sandbox);
    this.view = scene.createView?.(renderer);
  }

  /** `steps` is how many the scene has taken: the clock that shells spin by. */
  draw(alpha: number, steps: number): void {
    const ownLooks = this.topSpeed === 0 && !this.tint;
    if (this.view && ownLooks) {
      this.view.draw(alpha);
      return;
    }
    const { world, styles } = this.scene;
    if (styles !== this.styles) {
      this.styles = styles;
      this.layer.setStyles(styles);
      this.followStyles();
    }
    this.followRigidStyles();
    // A scene with a view keeps its clock to itself, so its plain bodies don't spin.
    const seconds = this.view ? 0 : (steps + alpha) * STEP;
    this.drawInside(world);
    if (!this.hasLiquid && world.terrain.length > 0) this.drawGround(world, alpha);
    this.layer.colorBySpeed = this.topSpeed;
    if (this.tint) this.tint.draw(alpha);
    else this.layer.draw(world.bodies, alpha, seconds);
    if (ownLooks) {
      // A drawn rope shows where on a part it is tied.
      const hasDrawing = Boolean(this.scene.sandbox?.placed.length);
      if (!hasDrawing) this.links?.draw(world.links, alpha);
      this.rigids?.draw(world.rigids, alpha);
      if (hasDrawing) this.links?.draw(world.links, alpha);
    } else if (!this.tint) this.rigidSpeeds.draw(alpha);
    if (this.hasLiquid) this.drawGround(world, alpha);
    this.drawn?.drawFittings(seconds, alpha);
  }

  dispose(): void {
    this.view?.dispose();
    this.layer.dispose();
    this.links?.dispose();
    this.rigids?.dispose();
    this.rigidSpeeds.dispose();
  }

  private followStyles(): void {
    const { styles, linkStyles = [] } = this.scene;
    this.hasLiquid = styles.some(({ shape }) => shape === 'liquid');
    // A layer needs at least one style. A scene without any has no links for an old layer to draw.
    if (linkStyles.length === 0) return;
    if (this.links) this.links.setStyles(linkStyles);
    else this.links = this.renderer.createLinkLayer({ styles: linkStyles });
  }

  private followRigidStyles(): void {
    const { rigidStyles: styles } = this.scene;
    if (styles === this.rigidStyles || !styles?.length) return;
    this.rigidStyles = styles;
    this.rigids?.dispose();
    this.rigids = this.renderer.createRigidLayer({ styles });
  }

  private drawInside({ width = 0, height = 0, walls }: World): void {
    const top = walls.top === undefined ? -BEYOND * Math.max(width, height) : 0;
    this.renderer.shapes.rect(0, top, width, height - top, INSIDE);
  }

  private drawGround({ width = 0, height = 0, walls, terrain }: World, alpha: number): void {
    const { shapes } = this.renderer;
    const far = BEYOND * Math.max(width, height);
    const top = walls.top === undefined ? -far : 0;
    shapes.terrain(terrain, GROUND, alpha);
    this.drawn?.drawTerrain(alpha);
    // Terrain may reach through the walls, as a bump does through the floor.
    shapes.rect(-far, top, far, height - top, NIGHT);
    shapes.rect(width, top, far, height - top, NIGHT);
    if (top === 0) shapes.rect(-far, -far, width + 2 * far, far, NIGHT);
    shapes.rect(-far, height, width + 2 * far, far, NIGHT);
  }
}
