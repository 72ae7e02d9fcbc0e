/** White discs on black, drawn by each library in the fastest way that its manual gives for many sprites. */
import Phaser from 'phaser';
import { Particle, ParticleContainer, Texture, WebGLRenderer } from 'pixi.js';
import { type FeedName, Renderer } from '../../src/index.ts';
import { HEIGHT, WIDTH } from './canvas.ts';

export interface Discs {
  count: number;
  x: Float32Array;
  y: Float32Array;
  radius: Float32Array;
}

export interface Painter {
  /** Copies the discs' positions to wherever the library keeps them. It isn't timed. */
  move(): void;
  draw(): void;
}

type CreatePainter = (canvas: HTMLCanvasElement, discs: Discs) => Promise<Painter>;

/** The peers draw textures. This one is no larger than the disc, so they fill no more pixels than needed. */
function discPicture(radius: number): HTMLCanvasElement {
  const picture = Object.assign(document.createElement('canvas'), { width: 2 * radius, height: 2 * radius });
  const context = picture.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.arc(radius, radius, radius, 0, 2 * Math.PI);
  context.fill();
  return picture;
}

/** Both peers place a sprite by its top left corner. */
function place(sprites: { x: number; y: number }[], { x, y, radius }: Discs): void {
  for (const [i, sprite] of sprites.entries()) {
    sprite.x = x[i] - radius[i];
    sprite.y = y[i] - radius[i];
  }
}

function shellstorm(feed?: FeedName): CreatePainter {
  return async (canvas, discs) => {
    const renderer = new Renderer(canvas, { feed });
    const layer = renderer.createLayer({ styles: [{ shape: 'disc', color: 0xffffff }] });
    return {
      move() {},
      draw() {
        renderer.begin(0x000000);
        layer.draw(discs);
        renderer.end();
      },
    };
  };
}

const pixi: CreatePainter = async (canvas, discs) => {
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, width: WIDTH, height: HEIGHT, antialias: false, background: 0x000000 });
  const texture = Texture.from(discPicture(discs.radius[0]));
  const particles = Array.from({ length: discs.count }, () => new Particle({ texture }));
  const container = new ParticleContainer({ texture, particles, dynamicProperties: { position: true } });
  container.update();
  return { move: () => place(particles, discs), draw: () => renderer.render(container) };
};

const phaser: CreatePainter = async (canvas, discs) => {
  const scene = await new Promise<Phaser.Scene>((ready) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      width: WIDTH,
      height: HEIGHT,
      banner: false,
      audio: { noAudio: true },
      render: { antialiasGL: false },
      scene: {
        create(this: Phaser.Scene) {
          ready(this);
        },
      },
    });
  });
  scene.game.loop.sleep();
  scene.textures.addCanvas('disc', discPicture(discs.radius[0]));
  const blitter = scene.add.blitter(0, 0, 'disc');
  const bobs = Array.from({ length: discs.count }, () => blitter.create(0, 0));
  return { move: () => place(bobs, discs), draw: () => scene.game.step(performance.now(), 1000 / 60) };
};

export const PAINTERS: Record<string, CreatePainter> = {
  Shellstorm: shellstorm(),
  'PixiJS ParticleContainer': pixi,
  'Phaser Blitter': phaser,
  'Shellstorm, attribute feed': shellstorm('attributes'),
};
