/** Draws what the hand would do: its brush, its drafts, what is selected, the flash of a blast, and the keyboard's cross. */
import type { Renderer } from '../../index.ts';
import type { Sandbox } from '../../scenes/index.ts';
import { DRAIN_RADIUS } from '../../scenes/sandbox/items.ts';
import { outlineNow } from '../../scenes/sandbox/outline.ts';
import { BRUSH, knobOf, POUR_MOUTH } from '../../scenes/sandbox/strokes/index.ts';
import { SandboxPainter } from '../sandbox-painter.ts';
import type { Hand } from './hand.ts';
import type { Choice, Tool } from './tools.ts';

const FAINT = '#f2f5ff80';
const SELECTED = 0xffffff;
const COLORS: Partial<Record<Tool, string>> = { erase: '#ff5470', blast: '#ffd23f' };
/** In CSS pixels: the width of a line, and where each arm of the cross starts and ends. */
const LINE = 2;
const CROSS = { from: 5, to: 13 };
const FLASH_MS = 300;

export class Cursor {
  /** What points at the picture, while something does. */
  pointer: 'mouse' | 'keys' | undefined;
  private readonly renderer: Renderer;
  private readonly hand: Hand;
  private readonly unit: number;
  private readonly painter: SandboxPainter | undefined;
  private readonly blast = { x: 0, y: 0, radius: 0, time: Number.NEGATIVE_INFINITY };

  constructor(renderer: Renderer, hand: Hand, sandbox: Sandbox | undefined) {
    this.renderer = renderer;
    this.hand = hand;
    this.unit = sandbox?.unit ?? 0;
    this.painter = sandbox && new SandboxPainter(renderer, sandbox);
  }

  flash(size: number): void {
    Object.assign(this.blast, this.hand.at, {
      radius: BRUSH.blast * this.hand.reach * size,
      time: performance.now(),
    });
  }

  draw({ tool, size }: Choice): void {
    const { hand, blast, pointer } = this;
    const { shapes, camera } = this.renderer;
    const { x, y } = hand.at;
    const pixel = (devicePixelRatio * this.renderer.resolution) / camera.scale;
    const radius = this.radiusOf(tool) * size;
    // A whirl's ring shows only in use, so that a resting mouse adds nothing to a measured frame.
    if (radius > 0 && (hand.isDown || (pointer && tool !== 'stir')))
      shapes.ring(x, y, radius, LINE * pixel, COLORS[tool] ?? FAINT);
    if (tool === 'select') this.drawSelection(LINE * pixel);
    for (const draft of hand.stroke?.drafts ?? []) this.painter?.drawDraft(draft);
    if (pointer === 'keys') {
      const color = hand.isDown ? 0x3ddc84 : 0xffffff;
      for (let side = -pixel; side <= pixel; side += 2 * pixel) {
        shapes.line(x + side * CROSS.from, y, x + side * CROSS.to, y, LINE * pixel, color);
        shapes.line(x, y + side * CROSS.from, x, y + side * CROSS.to, LINE * pixel, color);
      }
    }
    const age = (performance.now() - blast.time) / FLASH_MS;
    if (age >= 1) return;
    const grown = blast.radius * (0.3 + 0.7 * Math.sqrt(age));
    shapes.opacity = 0.8 * (1 - age);
    shapes.ring(blast.x, blast.y, grown, grown * (1 - 0.9 * Math.sqrt(age)), 0xffd23f);
    shapes.opacity = 1;
  }

  private drawSelection(line: number): void {
    const { shapes } = this.renderer;
    const { stroke, editor, reach } = this.hand;
    const { selection } = editor;
    const box = stroke?.box;
    if (box && box.right > box.left && box.bottom > box.top)
      shapes.rect(box.left, box.top, box.right - box.left, box.bottom - box.top, '#f2f5ff20');
    if (!selection?.things.length) return;
    for (const each of selection.things)
      this.painter?.drawHalo(outlineNow(selection.sandbox, each), line, SELECTED);
    if (stroke?.drafts || box) return;
    const { bounds } = selection;
    const { left, top, right, bottom } = bounds;
    const gap = 3 * line;
    const size = BRUSH.select * reach;
    const knob = knobOf(bounds, size);
    shapes.rect(left - gap, top - gap, right - left + 2 * gap, bottom - top + 2 * gap, FAINT, {
      outline: line / 2,
      radius: gap,
    });
    shapes.line(knob.x, knob.y, knob.x, top - gap, line / 2, FAINT);
    const radius = Math.max(0.8 * size, 4 * line);
    shapes.disc(knob.x, knob.y, radius, 0x3ddc84);
    shapes.arc(knob.x, knob.y, 0.62 * radius, 0.2 * radius, 0, 5, 0x0b1020);
  }

  private radiusOf(tool: Tool): number {
    if (tool === 'stir') return this.hand.reach;
    if (tool === 'pour') return POUR_MOUTH * this.unit;
    if (tool === 'drain') return DRAIN_RADIUS * this.unit;
    return tool === 'grab' || tool === 'erase' || tool === 'blast' ? BRUSH[tool] * this.hand.reach : 0;
  }
}
