/** Draws what has been built in a sandbox, and the draft of what is about to be. */
import type { Color, Renderer, World } from '../index.ts';
import type { Item, Sandbox } from '../scenes/index.ts';
import { isPart } from '../scenes/sandbox/assembly.ts';
import { type ItemOf, JOINT_TYPES } from '../scenes/sandbox/drawing.ts';
import { DRAIN_RADIUS } from '../scenes/sandbox/items.ts';
import { MATERIALS } from '../scenes/sandbox/materials.ts';
import { JOINT_RADIUS, type Outline, outlineOf, TAP_RADIUS } from '../scenes/sandbox/outline.ts';
import { MOUNTED } from '../scenes/sandbox/parts.ts';
import { STUFF } from '../scenes/sandbox/stuff.ts';

const WALL = { fill: '#93a4e8' };
const ARMS = { fill: '#ffd23f' };
const STEEL = '#dfe5fb';
const DARK = '#05070f';
const WHIRL = '#b388ff';
const DRAFT_OPACITY = 0.7;
/** The dots of a tap's arc, and the seconds between two of them. */
const DOTS = 24;
const ARC_SECONDS = 0.03;
const THIRD = (2 * Math.PI) / 3;

export function colorOf(item: Item): string {
  if (isPart(item)) return MATERIALS[item.material].color;
  if (item.kind === 'tap' || item.kind === 'rope')
    return String(STUFF[item.kind === 'tap' ? item.stuff : 'rope'].looks[0].color);
  return { wall: WALL.fill, spinner: ARMS.fill, drain: WHIRL, joint: STEEL }[item.kind];
}

export class SandboxPainter {
  private readonly shapes: Renderer['shapes'];
  private readonly sandbox: Sandbox;
  /** The world's terrain as it was last seen, and the drawn part of it. */
  private terrain: World['terrain'] = [];
  private walls: World['terrain'] = [];
  private arms: World['terrain'] = [];
  private readonly plate = { radius: 0 };

  constructor(renderer: Renderer, sandbox: Sandbox) {
    this.shapes = renderer.shapes;
    this.sandbox = sandbox;
  }

  drawTerrain(alpha: number): void {
    const { world, firstDrawnPiece, placed } = this.sandbox;
    if (placed.length === 0) return;
    if (world.terrain !== this.terrain) {
      this.terrain = world.terrain;
      const drawn = this.terrain.slice(firstDrawnPiece);
      this.walls = drawn.filter(({ pose }) => !pose);
      this.arms = drawn.filter(({ pose }) => pose);
    }
    this.shapes.terrain(this.walls, WALL, alpha);
    this.shapes.terrain(this.arms, ARMS, alpha);
  }

  /** All that isn't terrain or bodies. */
  drawFittings(seconds: number, alpha: number): void {
    const { placed, world } = this.sandbox;
    if (placed.length === 0) return;
    for (let i = 0; i < placed.length; i++) this.drawFitting(placed[i].item, seconds);
    const { count, look, ends, previousEnds, position } = world.joints;
    for (let i = 0; i < count; i++) {
      // The scene's own joints have no look.
      if (look[i] === 0) continue;
      const x = previousEnds[4 * i] + (ends[4 * i] - previousEnds[4 * i]) * alpha;
      const y = previousEnds[4 * i + 1] + (ends[4 * i + 1] - previousEnds[4 * i + 1]) * alpha;
      if (look[i] & MOUNTED) this.drawMount(x, y);
      this.drawJoint(JOINT_TYPES[(look[i] & ~MOUNTED) - 1], x, y, position[i]);
    }
  }

  /** A line of this width round a thing. */
  drawHalo(outline: Outline, width: number, color: Color): void {
    const { points, radius } = outline;
    if (points.length === 2) this.shapes.ring(points[0], points[1], radius + width, width, color);
    else this.drawLine(outline, width, color);
  }

  /** Every coordinate of the item is the world's. */
  drawDraft(item: Item): void {
    const { shapes } = this;
    const { unit, world } = this.sandbox;
    const outline = outlineOf(item, unit);
    shapes.opacity = DRAFT_OPACITY;
    if (item.kind === 'joint') this.drawJoint(item.type, item.x, item.y, 0);
    else if (item.kind === 'wheel') shapes.disc(item.x, item.y, item.radius, colorOf(item));
    else if (outline.points.length > 2) {
      this.drawLine(outline, 2 * outline.radius || unit, colorOf(item));
      if (item.kind === 'spinner')
        shapes.ring(item.x, item.y, item.radius + outline.radius, outline.radius / 2, ARMS.fill);
    } else if (item.kind === 'tap') {
      for (let dot = 1; dot <= DOTS; dot++) {
        const time = dot * ARC_SECONDS;
        const y = item.y + (item.vy + (world.gravity.y * time) / 2) * time;
        shapes.disc(item.x + item.vx * time, y, 0.7 * unit, STUFF[item.stuff].looks[0].color);
      }
    }
    this.drawFitting(item, 0);
    shapes.opacity = 1;
  }

  private drawFitting(item: Item, seconds: number): void {
    if (item.kind === 'tap') this.drawTap(item);
    else if (item.kind === 'drain') this.drawDrain(item, seconds);
    else if (item.kind === 'spinner') this.drawPin(item.x, item.y);
    else if (item.kind === 'rope') {
      if (item.on1 === undefined) this.drawPin(item.x1, item.y1);
      if (item.pins === 2 && item.on2 === undefined) this.drawPin(item.x2, item.y2);
    }
  }

  private drawLine({ points, isClosed }: Outline, width: number, color: Color): void {
    for (let at = 0; at < points.length - (isClosed ? 0 : 2); at += 2) {
      const next = (at + 2) % points.length;
      this.shapes.line(points[at], points[at + 1], points[next], points[next + 1], width, color);
    }
  }

  /** A plate in the walls' colour tells a joint to the background from one between parts. */
  private drawMount(x: number, y: number): void {
    const { unit } = this.sandbox;
    const half = 1.5 * JOINT_RADIUS * unit;
    this.plate.radius = unit;
    this.shapes.rect(x - half, y - half, 2 * half, 2 * half, WALL.fill, this.plate);
  }

  /** A hinge is an eye, a motor a golden rotor, a weld a rivet, and a pin a screw. */
  private drawJoint(type: ItemOf<'joint'>['type'], x: number, y: number, turn: number): void {
    const { shapes } = this;
    const radius = JOINT_RADIUS * this.sandbox.unit;
    const size = radius * (type === 'motor' ? 1.25 : type === 'weld' ? 0.55 : 0.8);
    shapes.disc(x, y, size + 0.15 * radius, DARK);
    shapes.disc(x, y, size, type === 'motor' ? ARMS.fill : STEEL);
    if (type === 'hinge') shapes.disc(x, y, 0.45 * size, DARK);
    else if (type === 'pin') {
      const arm = 0.4 * size;
      shapes.line(x - arm, y - arm, x + arm, y + arm, 0.6 * arm, DARK);
      shapes.line(x - arm, y + arm, x + arm, y - arm, 0.6 * arm, DARK);
    } else if (type === 'motor')
      for (let arm = 0; arm < 3; arm++)
        shapes.arc(x, y, 0.78 * size, 0.5 * size, turn + arm * THIRD, 1, DARK);
  }

  private drawPin(x: number, y: number): void {
    const { unit } = this.sandbox;
    this.shapes.disc(x, y, 2.5 * unit, STEEL);
    this.shapes.disc(x, y, unit, DARK);
  }

  /** A ball that hides where the bodies appear, with a nozzle the way that they go. */
  private drawTap({ x, y, vx, vy, stuff, on = true }: ItemOf<'tap'>): void {
    const { shapes } = this;
    const radius = TAP_RADIUS * this.sandbox.unit;
    const reach = (1.15 * radius) / (Math.hypot(vx, vy) || 1);
    shapes.line(x, y, x + vx * reach, y + vy * reach, 1.15 * radius, WALL.fill);
    shapes.disc(x, y, radius, STEEL);
    shapes.disc(x, y, 0.76 * radius, DARK);
    shapes.disc(x, y, (on ? 0.6 : 0.2) * radius, STUFF[stuff].looks[0].color);
  }

  private drawDrain({ x, y }: ItemOf<'drain'>, seconds: number): void {
    const { shapes } = this;
    const radius = DRAIN_RADIUS * this.sandbox.unit;
    shapes.disc(x, y, radius, DARK);
    shapes.ring(x, y, radius, 0.1 * radius, WHIRL);
    for (let arm = 0; arm < 3; arm++) {
      shapes.arc(x, y, 0.72 * radius, 0.1 * radius, 3 * seconds + arm * THIRD, 1.3, WHIRL);
      shapes.arc(x, y, 0.42 * radius, 0.1 * radius, 5 * seconds + arm * THIRD, 1.1, WHIRL);
    }
  }
}
