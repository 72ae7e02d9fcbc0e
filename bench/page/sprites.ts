/**
 * Turning, textured sprites, drawn between two steps of a simulation that keeps them in arrays. Each library
 * gets from those arrays to the screen inside the timed call.
 */
import { CanvasSource, Particle, ParticleContainer, Rectangle, Texture, WebGLRenderer } from 'pixi.js';
import { type LayerArrays, Random, Renderer } from '../../src/index.ts';
import { HEIGHT, WIDTH } from './canvas.ts';
import { type CreatePainter, type Drawing, race, type Turns } from './drawing.ts';

type Bodies = Required<Omit<LayerArrays, 'vx' | 'vy' | 'color'>>;

const RADIUS = 4;
/** The side of each frame of the sheet. Sprites are drawn smaller, so both libraries use mipmaps. */
const FRAME = 24;
const COLORS = ['#f55', '#fc3', '#3d8', '#9af'];
const ALPHA = 0.4;

/** A row of discs, each with a bite out of it to show its angle. */
function paintSheet(): HTMLCanvasElement {
  const size = { width: FRAME * COLORS.length, height: FRAME };
  const sheet = Object.assign(document.createElement('canvas'), size);
  const pen = sheet.getContext('2d') as CanvasRenderingContext2D;
  for (const [k, color] of COLORS.entries()) {
    pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo((k + 0.5) * FRAME, FRAME / 2);
    pen.arc((k + 0.5) * FRAME, FRAME / 2, FRAME / 2, 0.6, -0.6);
    pen.fill();
  }
  return sheet;
}

const shellstorm: CreatePainter<Bodies> = async (canvas, bodies) => {
  const renderer = new Renderer(canvas);
  const image = paintSheet();
  const styles = COLORS.map((_, k) => ({ image, frame: [k * FRAME, 0, FRAME, FRAME] }));
  const layer = renderer.createLayer({ styles });
  return {
    draw() {
      renderer.begin(0x000000);
      layer.draw(bodies, ALPHA);
      renderer.end();
    },
  };
};

/** Only what changes is dynamic, so sizes, frames and colours are uploaded once. */
const pixi: CreatePainter<Bodies> = async (canvas, bodies) => {
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, width: WIDTH, height: HEIGHT, antialias: false, background: 0x000000 });
  const source = new CanvasSource({ resource: paintSheet(), autoGenerateMipmaps: true });
  const textures = COLORS.map(
    (_, k) => new Texture({ source, frame: new Rectangle(k * FRAME, 0, FRAME, FRAME) }),
  );
  const scale = (2 * RADIUS) / FRAME;
  const particles = Array.from(
    bodies.look,
    (look) =>
      new Particle({ texture: textures[look], anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale }),
  );
  const dynamicProperties = { position: true, rotation: true };
  const container = new ParticleContainer({ texture: textures[0], particles, dynamicProperties });
  container.update();
  return {
    draw() {
      const { count, x, y, angle, previousX, previousY, previousAngle } = bodies;
      for (let i = 0; i < count; i++) {
        const particle = particles[i];
        particle.x = previousX[i] + (x[i] - previousX[i]) * ALPHA;
        particle.y = previousY[i] + (y[i] - previousY[i]) * ALPHA;
        particle.rotation = previousAngle[i] + (angle[i] - previousAngle[i]) * ALPHA;
      }
      renderer.render(container);
    },
  };
};

export function compareSprites(count: number, turns: Turns): Promise<Drawing[]> {
  const random = new Random(1);
  const field = (from = 0, to = 0): Float32Array =>
    Float32Array.from({ length: count }, () => random.range(from, to));
  const [x, y, angle] = [field(0, WIDTH), field(0, HEIGHT), field(-Math.PI, Math.PI)];
  const [vx, vy, spin] = [field(1, 3), field(1, 3), field(0.02, 0.2)];
  const [previousX, previousY, previousAngle] = [field(), field(), field()];
  const look = Uint32Array.from(x, () => random.int(COLORS.length));
  const radius = field().fill(RADIUS);
  const bodies = { count, x, y, previousX, previousY, turning: true, angle, previousAngle, radius, look };
  const step = (): void => {
    for (let i = 0; i < count; i++) {
      x[i] = (x[i] + vx[i]) % WIDTH;
      y[i] = (y[i] + vy[i]) % HEIGHT;
      angle[i] += spin[i];
      previousX[i] = x[i] - vx[i];
      previousY[i] = y[i] - vy[i];
      previousAngle[i] = angle[i] - spin[i];
    }
  };
  return race({ Shellstorm: shellstorm, 'PixiJS ParticleContainer': pixi }, bodies, step, turns);
}
