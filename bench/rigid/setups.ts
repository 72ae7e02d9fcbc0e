/** The worlds of the suite `rigid`, as every engine is given them: in metres, with y down. */
import { Random, type Vector } from '../../src/index.ts';

/** A closed room from the origin, with square boxes in it, and perhaps circles. */
export interface Setup {
  name: string;
  width: number;
  height: number;
  /** The thickness of its walls. */
  wall: number;
  /** The room turns about its centre, at so many radians a second. */
  spin: number;
  gravity: number;
  boxSize: number;
  boxDensity: number;
  boxes: Vector[];
  /** Each is one metre wide. Grains have a density of 1, and so has the liquid that drops make. */
  circles: Vector[];
  liquid: boolean;
  rollingResistance: number;
  warmUpSteps: number;
}

/** By its centre. */
export interface Rectangle extends Vector {
  width: number;
  height: number;
  angle: number;
}

export interface Moving extends Vector {
  vx: number;
  vy: number;
}

export interface State {
  boxes: (Moving & { angle: number })[];
  circles: Moving[];
  roomAngle: number;
}

export interface Running {
  step(): void;
  read(): State;
  /** The substeps or iterations of its last step. */
  substeps(): number;
  dispose(): void;
}

/** Box2D's default, and ours for a rigid body. Nothing bounces. */
export const FRICTION = 0.6;
export const RADIUS = 0.5;
/** That of the reference pile and tank, in diameters. */
const CROWD_GRAVITY = 50;

const USUAL = {
  wall: 8,
  spin: 0,
  gravity: 10,
  boxSize: 1,
  boxDensity: 1,
  circles: [],
  liquid: false,
  rollingResistance: 0,
  warmUpSteps: 300,
};

/** From the room's centre, before it turns. */
export function wallsOf({ width, height, wall }: Setup): Rectangle[] {
  return [-1, 1].flatMap((side) => [
    { x: 0, y: (side * (height + wall)) / 2, width: width + 2 * wall, height: wall, angle: 0 },
    { x: (side * (width + wall)) / 2, y: 0, width: wall, height, angle: 0 },
  ]);
}

/** Row by row, upwards from a bottom left corner. */
function lattice(count: number, columns: number, pitch: number, left: number, bottom: number): Vector[] {
  return Array.from({ length: count }, (_, k) => ({
    x: left + ((k % columns) + 0.5) * pitch,
    y: bottom - (Math.floor(k / columns) + 0.5) * pitch,
  }));
}

/** As in Box2D's own benchmarks, the boxes start touching. The last is the top of a pyramid. */
export function pyramids(count: number, rows: number): Setup {
  const [pitch, height] = [rows + 2, rows + 2];
  const boxes = Array.from({ length: count * rows }, (_, k) => {
    const row = k % rows;
    return lattice(rows - row, rows, 1, Math.floor(k / rows) * pitch + 1 + row / 2, height - row);
  }).flat();
  return { ...USUAL, name: count === 1 ? 'pyramid' : 'small pyramids', width: count * pitch, height, boxes };
}

/** Box2D's tumbler, which at 2,000 boxes has these very sizes. */
export function drum(count: number): Setup {
  const [columns, pitch] = [Math.ceil(Math.sqrt(count)), 0.4];
  const width = columns * pitch + 1;
  const boxes = lattice(count, columns, pitch, 0.5, width - 0.5);
  const spin = (25 * Math.PI) / 180;
  return {
    ...USUAL,
    name: 'drum',
    width,
    height: width,
    wall: 1,
    spin,
    boxSize: 0.25,
    boxes,
    warmUpSteps: 480,
  };
}

/** Loose rows of crates, each five grains wide, fall on a loose bed of grains. */
export function crates(count: number, columns: number, rows: number): Setup {
  const [grainPitch, boxSize, boxPitch] = [1.1, 5, 6.5];
  const random = new Random(1);
  const shake = (points: Vector[], by: number): Vector[] =>
    points.map(({ x, y }) => ({ x: x + random.range(-by, by), y }));
  const [width, depth] = [columns * grainPitch, rows * grainPitch];
  const across = Math.floor(width / boxPitch);
  const height = depth + (Math.ceil(count / across) + 1) * boxPitch;
  return {
    ...USUAL,
    name: 'crates',
    width,
    height,
    gravity: CROWD_GRAVITY,
    boxSize,
    boxes: shake(lattice(count, across, boxPitch, 0, height - depth), (boxPitch - boxSize) / 2),
    circles: shake(lattice(columns * rows, columns, grainPitch, 0, height), (grainPitch - 1) / 2),
    rollingResistance: 0.1,
  };
}

/** Boxes six drops wide are set on a tank. At half its density, their centres should float level with its surface. */
export function floats(count: number, columns: number, rows: number): Setup {
  const [boxSize, height] = [6, 2 * rows];
  return {
    ...USUAL,
    name: 'floats',
    width: columns,
    height,
    gravity: CROWD_GRAVITY,
    boxSize,
    boxDensity: 0.5,
    boxes: lattice(count, count, columns / count, 0, 0).map(({ x }) => ({ x, y: rows - boxSize / 2 - 1 })),
    circles: lattice(columns * rows, columns, 1, 0, height),
    liquid: true,
  };
}
