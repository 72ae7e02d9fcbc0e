/** What stands round the fields and is no body: posts, clouds, the tide's mark, the sluice, and the warnings. */
import type { Batch } from '../../../index.ts';
import type { Land } from '../arena.ts';
import { RED_SHELL } from '../palette.ts';
import { BELL, BURROW, CRATE_FACE, GOLD, GREEN, PEARL, POST, ROPE, STRATUM } from './art.ts';
import { CRATE, type Crates, FULL_TRAY } from './fields/crates.ts';
import { BURROW_HEIGHT, type Dune } from './fields/dune.ts';
import type { Net } from './fields/net.ts';
import type { Tide } from './fields/tide.ts';
import {
  BELL_RADIUS,
  HOUSE_RADIUS,
  HOUSE_RISE,
  MAX_OPEN_STEPS,
  SLUICE_WIDTH,
  type Wheel,
} from './fields/wheel.ts';
import { GRAVITY, TIMBER_STYLE } from './site.ts';
import type { Stage } from './stage.ts';
import { BOULDER_RADIUS, FLIGHT_SECONDS, GATHER_STEPS, POUR_STEPS } from './weather.ts';

const CLOUD = 0x59628f;
const IRON = 0x2b2440;
const MARK = 0x8fd3ff;
const GLASS = '#8fd3ff14';
const GLASS_RIM = { outline: '#8fd3ff66', outlineWidth: 2.5 };
const ROUNDED = { radius: 8 };
/** In units. */
const DASH = 32;
const PROP_PITCH = 320;

/** Under the dune: the far wall of the beetle's burrow, and the props that hold its roof up. */
export function drawBurrow(shapes: Batch, { width, ground }: Land): void {
  const roof = ground - BURROW_HEIGHT - DASH;
  shapes.rect(0, roof, width, ground - roof, BURROW);
  for (let x = PROP_PITCH / 2; x < width; x += PROP_PITCH) {
    shapes.line(x, roof, x, ground, 14, POST);
    shapes.line(x, roof + 80, x - 50, roof + 20, 9, POST);
    shapes.line(x, roof + 80, x + 50, roof + 20, 9, POST);
  }
}

/** Over the dune: bands that darken it towards its foot. */
export function drawStrata(shapes: Batch, { crest }: Dune, { width, ground }: Land): void {
  const depth = ground - BURROW_HEIGHT - crest;
  for (let band = 0; band < 4; band++)
    shapes.rect(0, crest + (depth * (band + 0.1)) / 4.3, width, 10 + 9 * band, STRATUM);
}

/** Under the bodies. */
export function drawBehind(shapes: Batch, stage: Stage): void {
  const { land, net, crates, wheel } = stage;
  drawShowerPath(shapes, stage);
  if (net) drawPoles(shapes, net, land.ground);
  if (wheel) drawHouse(shapes, wheel, land.ground);
  if (crates) for (const { x, y } of crates.seesaws) drawTrestle(shapes, x, y, 44, land.ground);
}

/** Over the bodies. */
export function drawInFront(shapes: Batch, stage: Stage, alpha: number): void {
  const { world, dune, tide, crates, wheel } = stage;
  const { x, y, previousX, previousY } = world.bodies;
  for (let k = 0; dune && k < dune.pearls.length; k++) {
    const i = world.indexOf(dune.pearls[k]);
    shapes.sprite(PEARL, mix(previousX[i], x[i], alpha), mix(previousY[i], y[i], alpha), 11);
  }
  for (let k = 0; k < stage.boulders.length; k++) {
    const i = world.indexOf(stage.boulders[k]);
    shapes.ring(
      mix(previousX[i], x[i], alpha),
      mix(previousY[i], y[i], alpha),
      BOULDER_RADIUS + 6,
      3,
      RED_SHELL,
    );
  }
  if (tide && stage.plan.fields[0] === 'tide') drawTideMark(shapes, tide, stage);
  if (crates) drawSeesaws(shapes, crates, stage, alpha);
  if (wheel) drawSluice(shapes, wheel, stage.plan.fields[0] === 'wheel');
  drawCloud(shapes, stage);
}

/** Over the ground: where each boulder will land, wider as it nears. */
export function drawMarks(shapes: Batch, { world, boulders, land }: Stage): void {
  const { bodies } = world;
  for (let k = 0; k < boulders.length; k++) {
    const i = world.indexOf(boulders[k]);
    const drop = Math.max(land.ground - BOULDER_RADIUS - bodies.y[i], 0);
    const seconds = (Math.sqrt(bodies.vy[i] ** 2 + 2 * GRAVITY * drop) - bodies.vy[i]) / GRAVITY;
    const x = bodies.x[i] + bodies.vx[i] * seconds;
    const near = Math.max(1 - seconds / FLIGHT_SECONDS, 0);
    shapes.opacity = 0.35;
    shapes.pie(x, land.ground, 42, Math.PI, Math.PI, RED_SHELL);
    shapes.opacity = 1;
    shapes.line(x - 40 * near, land.ground + 3, x + 40 * near, land.ground + 3, 8, RED_SHELL);
  }
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** From 0 to 1 and back, as a shower comes and goes. */
function cloudiness({ weather: { showerAge } }: Stage): number {
  return Math.max(Math.min(showerAge / 20, (GATHER_STEPS + POUR_STEPS + 20 - showerAge) / 20, 1), 0);
}

function drawShowerPath(shapes: Batch, stage: Stage): void {
  const { showers, showerX } = stage.weather;
  if (!showers || cloudiness(stage) === 0) return;
  shapes.opacity = 0.08 * cloudiness(stage);
  shapes.rect(showerX - showers.reach, 0, 2 * showers.reach, stage.land.ground, MARK);
  shapes.opacity = 1;
}

function drawCloud(shapes: Batch, stage: Stage): void {
  const { showers, showerX } = stage.weather;
  if (!showers || cloudiness(stage) === 0) return;
  for (let puff = -2; puff <= 2; puff++) {
    const radius = 46 - 7 * Math.abs(puff);
    shapes.disc(showerX + (puff * showers.reach) / 2, mix(-50, 0, cloudiness(stage)), radius, CLOUD);
  }
}

function drawTrestle(shapes: Batch, x: number, y: number, spread: number, ground: number): void {
  shapes.line(x, y, x - spread, ground, 11, POST);
  shapes.line(x, y, x + spread, ground, 11, POST);
  shapes.line(x - 0.6 * spread, mix(y, ground, 0.6), x + 0.6 * spread, mix(y, ground, 0.6), 8, POST);
}

function drawHouse(shapes: Batch, { x, y }: Wheel, ground: number): void {
  drawTrestle(shapes, x, y, 70, ground);
  shapes.line(x, y - HOUSE_RISE, x, y, 2 * HOUSE_RADIUS, GLASS, GLASS_RIM);
}

function drawPoles(shapes: Batch, { left, right, top }: Net, ground: number): void {
  for (let side = -1; side <= 1; side += 2) {
    const x = side < 0 ? left : right;
    shapes.line(x, top, x + 50 * side, ground, 12, POST);
    shapes.disc(x, top, 11, ROPE);
  }
}

function drawTideMark(shapes: Batch, tide: Tide, { land }: Stage): void {
  const y = land.ground - tide.depth;
  shapes.opacity = tide.isHigh ? 1 : 0.6;
  for (let x = DASH / 4; x < land.width; x += DASH) shapes.rect(x, y, DASH / 2, 3, tide.isHigh ? GOLD : MARK);
  shapes.opacity = 1;
}

/** A ring round each pivot fills as the tray does. */
function drawSeesaws(shapes: Batch, { seesaws }: Crates, { world }: Stage, alpha: number): void {
  const { count, look, x, y, angle, previousX, previousY, previousAngle } = world.rigids;
  for (let i = 0; i < count; i++) {
    if (look[i] !== TIMBER_STYLE.crate) continue;
    const turn = mix(previousAngle[i], angle[i], alpha);
    shapes.sprite(
      CRATE_FACE,
      mix(previousX[i], x[i], alpha),
      mix(previousY[i], y[i], alpha),
      CRATE / 2,
      turn,
    );
  }
  for (const seesaw of seesaws) {
    const full = Math.min(seesaw.load / FULL_TRAY, 1);
    shapes.disc(seesaw.x, seesaw.y + 8, 19, IRON);
    if (full > 0)
      shapes.pie(seesaw.x, seesaw.y + 8, 14, -Math.PI / 2, 2 * Math.PI * full, full < 1 ? GOLD : GREEN);
  }
}

function drawSluice(
  shapes: Batch,
  { x, y, sluice, funnel, bell, openSteps, turns }: Wheel,
  isGoal: boolean,
): void {
  const left = sluice.x - SLUICE_WIDTH / 2 - 8;
  const width = SLUICE_WIDTH + 16;
  for (const line of funnel)
    for (let k = 0; k < 4; k += 2) shapes.line(line[k], line[k + 1], line[k + 2], line[k + 3], 10, CLOUD);
  shapes.rect(left + 8, 0, SLUICE_WIDTH, sluice.y - 20, POST);
  shapes.rect(left, sluice.y - 30, width, 38, CLOUD, ROUNDED);
  shapes.rect(left + 8, sluice.y - 16, SLUICE_WIDTH, 10, IRON);
  if (openSteps > 0)
    shapes.rect(left + 8, sluice.y - 16, (SLUICE_WIDTH * openSteps) / MAX_OPEN_STEPS, 10, GREEN);
  shapes.disc(x, y, 30, IRON);
  if (isGoal && turns % 1 > 0) shapes.pie(x, y, 24, -Math.PI / 2, 2 * Math.PI * (turns % 1), GOLD);
  shapes.line(bell.x, 0, bell.x, bell.y - BELL_RADIUS, 2, ROPE);
  shapes.sprite(BELL, bell.x, bell.y, BELL_RADIUS + 4, 0.2 * Math.sin(4 * shapes.seconds));
}
