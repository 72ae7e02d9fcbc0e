/** A drawing as a small SVG, which needs no world and no canvas. */

import type { Vector } from '../../index.ts';
import { holdersOf, isPart } from '../../scenes/sandbox/assembly.ts';
import type { Item } from '../../scenes/sandbox/drawing.ts';
import { outlineOf } from '../../scenes/sandbox/outline.ts';
import { toWorld } from '../../scenes/sandbox/pose.ts';
import { pointOnRope } from '../../scenes/sandbox/ropes.ts';
import { Sandbox } from '../../scenes/sandbox/sandbox.ts';
import { colorOf } from '../sandbox-painter.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** With the coordinates that are in a holder's frame turned into the world's. */
function atHome(item: Item, items: readonly Item[]): Item {
  const on = (index: number | undefined, x: number, y: number): Vector => {
    const holder = index === undefined ? undefined : items[index];
    if (holder?.kind === 'rope') return pointOnRope(atHome(holder, items) as typeof holder, x);
    return holder && 'x' in holder ? toWorld({ angle: 0, ...holder }, x, y) : { x, y };
  };
  if (item.kind === 'joint') return { ...item, ...on(item.b, item.x, item.y) };
  if (item.kind !== 'rope') return item;
  const [from, to] = [on(item.on1, item.x1, item.y1), on(item.on2, item.x2, item.y2)];
  return { ...item, x1: from.x, y1: from.y, x2: to.x, y2: to.y };
}

export function thumbnail(items: readonly Item[], width: number, height: number): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  svg.ariaHidden = 'true';
  const unit = Sandbox.unitOf({ width, height });
  const layer = (item: Item): number => (isPart(item) ? 0 : 1 + holdersOf(item).length);
  for (const item of [...items].sort((a, b) => layer(a) - layer(b))) {
    const { points, radius, isClosed } = outlineOf(atHome(item, items), unit);
    const attributes = {
      d: `M${points.join(' ')}${isClosed || points.length === 2 ? 'z' : ''}`,
      fill: isClosed ? colorOf(item) : 'none',
      stroke: isClosed ? '#0b1020' : colorOf(item),
      'stroke-width': Math.max(2 * radius, 0.6 * unit),
    };
    const path = svg.appendChild(document.createElementNS(SVG, 'path'));
    for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, String(value));
  }
  return svg;
}
