/** Draws Viewfinder: the log, the pie, the target, and an echo of the latest press. */

import { addElement, liveText } from '../../dom/elements.ts';
import { type Batch, type Burst, Sparks } from '../../index.ts';
import type { View, ViewContext } from '../game.ts';
import { formatTenths, tenthsOf } from './best.ts';
import * as layout from './layout.ts';
import { INNER_RADIUS, MARKER_ORBIT, MARKER_RADIUS, MARKERS, PIE, RING_RADIUS } from './layout.ts';
import { type Shot, type Verdict, type ViewfinderRules, WINNING_LEVEL } from './rules.ts';
import { drawScenery } from './scenery.ts';
import './viewfinder.css';

const TURN = 2 * Math.PI;
const BLACK = 0x000000;
const WHITE = 0xffffff;
const GREY = 0x8a8f99;
const RED = 0xe8192c;
const GREEN = 0x12b347;
const GOLD = 0xffd23f;
const NAVY = 0x1d2a52;
const VERDICT_COLORS: Record<Verdict, number> = { success: GREEN, miss: RED, irrelevant: BLACK };
/** Seconds for which a press echoes, and in which the pie closes half the gap to its value. */
const ECHO_SECONDS = 0.35;
const PIE_HALF_LIFE = 0.04;
const STARS: Burst = { count: 18, speed: 330, radius: 9, life: 0.6 };
const FANFARE: Burst = { count: 120, speed: 800, radius: 13, life: 1.6 };
const SPLINTERS: Burst = { count: 14, speed: 170, radius: 3.5, life: 0.45, style: 1 };

export function createViewfinderView(rules: ViewfinderRules, context: ViewContext): View {
  const { renderer } = context;
  const { shapes } = renderer;
  shapes.prepare();
  const panel = addElement(context.hud, 'div', 'viewfinder-readout');
  const showSpeed = liveText(addElement(panel, 'p', ''), (speed: number) => `Speed ${speed.toFixed(1)}`);
  const showTime = liveText(addElement(panel, 'p', ''), formatTenths);
  const sparks = new Sparks({ capacity: 400, gravity: 420, drag: 3 });
  const sparkLayer = renderer.createLayer({
    styles: [
      { shape: 'star', color: GOLD, spin: 6 },
      { shape: 'disc', color: RED },
    ],
  });
  let echoed: Shot | undefined;
  let echoedAt = 0;
  let lastSeconds = 0;
  let progress = 0;

  return {
    draw(alpha: number, seconds: number): void {
      const { last } = rules;
      const { reducedMotion } = context;
      const elapsed = Math.max(0, seconds - lastSeconds);
      lastSeconds = seconds;
      sparks.step(elapsed);
      if (last && last !== echoed) {
        echoed = last;
        echoedAt = seconds;
        const burst = rules.won ? FANFARE : last.verdict === 'success' ? STARS : SPLINTERS;
        if (last.verdict !== 'irrelevant' && !reducedMotion) sparks.emit(last.targetX, last.targetY, burst);
      }
      const share = reducedMotion ? 1 : 1 - 0.5 ** (elapsed / PIE_HALF_LIFE);
      progress += (rules.progress - progress) * share;

      drawScenery(shapes, reducedMotion ? 0 : seconds);
      drawLog(shapes, rules);
      drawPie(shapes, progress);
      if (last) drawEcho(shapes, last, (seconds - echoedAt) / ECHO_SECONDS);
      sparkLayer.draw(sparks, 1, seconds);
      if (!rules.won) drawTarget(shapes, rules.x, rules.drawnY(alpha));
      showSpeed(rules.speed);
      showTime(tenthsOf(rules.steps));
    },
    dispose: () => sparkLayer.dispose(),
  };
}

function drawTarget(shapes: Batch, x: number, y: number): void {
  shapes.opacity = 0.45;
  shapes.disc(x, y, MARKER_ORBIT, WHITE);
  shapes.opacity = 1;
  shapes.ring(x, y, RING_RADIUS, layout.RING_WIDTH, BLACK);
  for (let marker = 0; marker < MARKERS; marker++) {
    const markerX = x + Math.cos((marker * TURN) / MARKERS) * MARKER_ORBIT;
    const markerY = y + Math.sin((marker * TURN) / MARKERS) * MARKER_ORBIT;
    shapes.disc(markerX, markerY, MARKER_RADIUS, BLACK);
    shapes.disc(markerX, markerY, MARKER_RADIUS - 1.3, WHITE);
  }
  shapes.disc(x, y, INNER_RADIUS, GREY);
  shapes.disc(x, y, INNER_RADIUS - 2, 0xb4b8c0);
  const arm = INNER_RADIUS - 4;
  shapes.line(x - arm, y, x + arm, y, 3, RED);
  shapes.line(x, y - arm, x, y + arm, 3, RED);
  shapes.ring(x, y, 11, 2, RED);
}

const circle = { x: 0, y: 0, radius: 0 };

function drawLog(shapes: Batch, { presses, last }: ViewfinderRules): void {
  const pitch = layout.logPitch(presses);
  for (let i = 0; last && i < presses; i++) {
    const { x, y, radius } = layout.placeInLog(i, pitch, circle);
    if (i === presses - 1) shapes.disc(x, y, radius * 1.28, WHITE);
    shapes.disc(x, y, radius, i === presses - 1 ? VERDICT_COLORS[last.verdict] : GREY);
  }
}

/** A notch on the rim marks each net success. */
function drawPie(shapes: Batch, progress: number): void {
  const { x, y, radius } = PIE;
  shapes.disc(x, y, radius + 5, WHITE);
  shapes.disc(x, y, radius + 2, NAVY);
  if (progress > 0.002) shapes.pie(x, y, radius, -TURN / 4, Math.min(progress + 0.001, 1) * TURN, GOLD);
  for (let notch = 0; notch < WINNING_LEVEL; notch++) {
    const angle = (notch * TURN) / WINNING_LEVEL;
    shapes.disc(x + Math.cos(angle) * (radius + 2), y + Math.sin(angle) * (radius + 2), 1.6, WHITE);
  }
}

/** Shows where the press fell and, if it took a target, where that was. `age` runs from 0 to 1. */
function drawEcho(shapes: Batch, { verdict, x, y, targetX, targetY }: Shot, age: number): void {
  if (age >= 1) return;
  const color = VERDICT_COLORS[verdict];
  shapes.opacity = 1 - age;
  if (verdict !== 'irrelevant') {
    shapes.ring(targetX, targetY, RING_RADIUS + (verdict === 'success' ? 26 : -8) * age, 5, color);
    shapes.ring(targetX, targetY, INNER_RADIUS, 2, color);
  }
  shapes.ring(x, y, 5 + 9 * age, 2, color);
  shapes.opacity = 1;
}
