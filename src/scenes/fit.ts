/**
 * A file describes its scene at one count. For another, something gives way so that the scene stays as
 * full: the bodies' radius, the world's area, or its width. The result is again a scene file.
 */

import { BREAK_FORCE, HERTZ, MAX_DAMPING } from './fields.ts';
import {
  checkSceneFile,
  LINE,
  type Net,
  OVERRIDE_NAMES,
  type Overrides,
  type Rope,
  type SceneFile,
  type Sheet,
} from './format.ts';
import { rowsThatFit } from './lattice.ts';
import { shareOut } from './layout.ts';
import { lengthOf } from './length.ts';
import { clamp, RANGES } from './options.ts';
import { paceRigids, stretchRigids } from './rigid/fit.ts';
import { transform } from './terrain.ts';

/**
 * Bodies may grow until, without their spread, they would cover this share of the world. A closed world
 * stops sooner, so that its saved set-up can be laid out again.
 */
const MAX_COVER = { open: 0.85, closed: 0.55 };

/** The file at `overrides.count`, with the other overrides applied on top. */
export function applyOverrides(file: SceneFile, overrides: Overrides): SceneFile {
  const { count = file.count } = overrides;
  const fitted = fitCount(file, checkSceneFile({ ...file, count }).count);
  const given = OVERRIDE_NAMES.filter((name) => overrides[name] !== undefined);
  return checkSceneFile({ ...fitted, ...Object.fromEntries(given.map((name) => [name, overrides[name]])) });
}

export function fitCount(file: SceneFile, count: number): SceneFile {
  if (count === file.count) return file;
  // An empty scene has no fullness to keep.
  if (file.count === 0) return { ...file, count };
  if (file.fit === 'radius') return { ...fitRadius(file, count), count };
  if (file.fit === 'width') return { ...stretch(file, widthFor(file, count) / file.width, 1), count };
  const factor = Math.sqrt(count / file.count);
  return { ...stretch(file, factor, factor), count };
}

/**
 * The radius that a running scene's bodies may grow to, or must shrink to after a wave. It may always be as
 * full as it was at its `start`.
 */
export function largestRadius(file: SceneFile, start: SceneFile): number {
  const { width, height, groups } = file;
  const areaOf = (scene: SceneFile): number =>
    shareOut(scene).reduce((sum, count, i) => sum + count * Math.PI * groups[i].size ** 2, 0);
  const largest = Math.max(...shareOut(file).map((count, i) => (count > 0 ? groups[i].size : 0)));
  const room = Math.min(
    Math.sqrt((MAX_COVER[file.openTop ? 'open' : 'closed'] * width * height) / areaOf(file)),
    Math.min(width, height) / (4 * largest),
    RANGES.radius.max,
  );
  return Math.max(room, start.radius * Math.sqrt(start.count / file.count));
}

/**
 * Overlap in a pile grows with rows × gravity ÷ radius, which in a fixed field is count × gravity. So gravity
 * falls as the count rises. Speeds follow its root, which keeps the shape of every arc.
 */
function fitRadius(file: SceneFile, count: number): SceneFile {
  const { maxRadius = Math.min(file.width, file.height) / 20, maxGravity = RANGES.gravity.max } = file;
  const fewer = file.count / count;
  const largest = Math.max(file.radius, Math.min(maxRadius, RANGES.radius.max));
  const radius = Math.min(Math.max(file.radius * Math.sqrt(fewer), RANGES.radius.min), largest);
  const strongest = file.gravity === 0 ? 1 : Math.max(1, maxGravity / Math.abs(file.gravity));
  const pull = Math.min(fewer, strongest);
  const pace = Math.sqrt(pull);
  const shrink = file.radius / radius;
  const paced = (damping: number): number => Math.min(damping * pace, MAX_DAMPING);
  return {
    ...file,
    ...paceRigids(file, shrink, pull),
    radius,
    gravity: file.gravity * pull,
    damping: paced(file.damping),
    warmUpSteps: Math.min(Math.round(file.warmUpSteps / pace), 100_000),
    terrain: file.terrain.map(({ motion, ...piece }) =>
      motion
        ? {
            ...piece,
            motion: { ...motion, vx: motion.vx * pace, vy: motion.vy * pace, spin: motion.spin * pace },
          }
        : piece,
    ),
    groups: file.groups.map((group) => ({
      ...group,
      vx: group.vx * pace,
      vy: group.vy * pace,
      speed: group.speed.map((each) => each * pace),
      damping: group.damping && paced(group.damping),
    })),
    streams: file.streams.map(({ sweep, ...stream }) => ({
      ...stream,
      // It pours the same area in the scene's own time.
      rate: stream.rate * pace * shrink * shrink,
      vx: stream.vx * pace,
      vy: stream.vy * pace,
      seconds: stream.seconds / pace,
      sweep: sweep && { ...sweep, seconds: sweep.seconds / pace },
    })),
    // A rope keeps its bodies, and bears the same load under other gravity.
    ropes: file.ropes.map((rope) => ({
      ...rope,
      damping: rope.damping && paced(rope.damping),
      links: scaleLinks(rope, pull, pace),
    })),
    sheets: file.sheets.map((sheet) => ({
      ...refine(sheet, shrink, pull),
      damping: sheet.damping && paced(sheet.damping),
    })),
  };
}

/**
 * A sheet with `factor` times the columns and rows, so that it keeps its share of the count. Its load is spread over
 * more links, and its springs sag as much at the same hertz.
 */
function refine(sheet: Sheet, factor: number, pull: number): Sheet {
  const columns = clamp(Math.floor(sheet.columns * factor), LINE);
  const rows = clamp(Math.floor(sheet.rows * factor), LINE);
  const closer = Math.min((sheet.columns - 1) / (columns - 1), (sheet.rows - 1) / (rows - 1), 1 / factor);
  const radius = clamp(sheet.radius * closer, RANGES.radius);
  return { ...sheet, columns, rows, radius, links: scaleLinks(sheet, pull / factor, 1) };
}

/** Bodies stacked in rows keep their depth exactly, so the width goes by whole columns. */
function widthFor(file: SceneFile, count: number): number {
  const [{ area, pitch, size }] = file.groups;
  const rows = pitch && area?.shape === 'box' ? rowsThatFit(area.height, pitch * size * file.radius) : 1;
  const columns = (bodies: number): number => Math.ceil(bodies / Math.max(1, rows));
  return (file.width * columns(count)) / columns(file.count);
}

function stretch(file: SceneFile, across: number, down: number): SceneFile {
  const stretched = <Shape extends object>(shape: Shape): Shape =>
    transform(shape, { across, down, dx: 0, dy: 0 });
  return {
    ...file,
    ...stretchRigids(file, across, down),
    width: file.width * across,
    height: file.height * down,
    view: file.view && stretched(file.view),
    terrain: file.terrain.map(stretched),
    groups: file.groups.map((group) => ({ ...group, area: group.area && stretched(group.area) })),
    streams: file.streams.map((stream) => ({
      ...stream,
      area: stretched(stream.area),
      rate: stream.rate * across,
      sweep: stream.sweep && stretched(stream.sweep),
    })),
    ropes: file.ropes.map((rope) => {
      const longer = { ...stretched(rope), radius: rope.radius, sag: rope.sag * down };
      const count = scaleLine(rope.count, spanOf(longer) / spanOf(rope) || 1);
      return { ...longer, count, links: scaleLinks(rope, across * down, 1) };
    }),
    sheets: file.sheets.map(
      (sheet): Sheet => ({
        ...stretched(sheet),
        radius: sheet.radius,
        columns: scaleLine(sheet.columns, across),
        rows: scaleLine(sheet.rows, down),
        links: scaleLinks(sheet, down, 1),
      }),
    ),
  };
}

function spanOf({ x1, y1, x2, y2 }: Rope): number {
  return lengthOf(x2 - x1, y2 - y1);
}

/** The bodies in a line with `factor` times the links. Rounding down never crowds them. */
function scaleLine(bodies: number, factor: number): number {
  return clamp(Math.floor((bodies - 1) * factor) + 1, LINE);
}

function scaleLinks({ links }: Net, load: number, pace: number): Net['links'] {
  const { hertz, breakForce } = links;
  return {
    ...links,
    hertz: clamp(hertz * pace, HERTZ),
    breakForce: breakForce && clamp(breakForce * load, BREAK_FORCE),
  };
}
