/**
 * A file describes its scene at one count. For another, something gives way so that the scene stays as
 * full: the bodies' radius, the world's area, or its width. The result is again a scene file.
 */
import {
  type Area,
  checkSceneFile,
  type Overrides,
  type Piece,
  type Rect,
  type SceneFile,
} from './format.ts';
import { rowsThatFit } from './lattice.ts';
import { RANGES } from './options.ts';

/** The file at `overrides.count`, with the other overrides applied on top. */
export function applyOverrides(file: SceneFile, overrides: Overrides): SceneFile {
  const { count = file.count } = overrides;
  const fitted = fitCount(file, checkSceneFile({ ...file, count }).count);
  const {
    radius = fitted.radius,
    spread = fitted.spread,
    gravity = fitted.gravity,
    restitution = fitted.restitution,
    seed = fitted.seed,
  } = overrides;
  return checkSceneFile({ ...fitted, radius, spread, gravity, restitution, seed });
}

export function fitCount(file: SceneFile, count: number): SceneFile {
  if (count === file.count) return file;
  if (file.fit === 'radius') return { ...fitRadius(file, count), count };
  if (file.fit === 'width') return { ...stretch(file, widthFor(file, count) / file.width, 1), count };
  const factor = Math.sqrt(count / file.count);
  return { ...stretch(file, factor, factor), count };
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
  return {
    ...file,
    radius,
    gravity: file.gravity * pull,
    warmUpSteps: Math.min(Math.round(file.warmUpSteps / pace), 100_000),
    groups: file.groups.map((group) => ({
      ...group,
      vx: group.vx * pace,
      vy: group.vy * pace,
      speed: group.speed.map((each) => each * pace),
    })),
  };
}

/** Bodies stacked in rows keep their depth exactly, so the width goes by whole columns. */
function widthFor(file: SceneFile, count: number): number {
  const [{ area, pitch, size }] = file.groups;
  const rows = pitch && area?.shape === 'box' ? rowsThatFit(area.height, pitch * size * file.radius) : 1;
  const columns = (bodies: number): number => Math.ceil(bodies / Math.max(1, rows));
  return (file.width * columns(count)) / columns(file.count);
}

function stretch(file: SceneFile, across: number, down: number): SceneFile {
  const round = Math.min(across, down);
  const rect = <Shape extends Rect>(it: Shape): Shape => ({
    ...it,
    x: it.x * across,
    y: it.y * down,
    width: it.width * across,
    height: it.height * down,
  });
  const area = (it: Area): Area =>
    it.shape === 'box' ? rect(it) : { ...it, x: it.x * across, y: it.y * down, radius: it.radius * round };
  const piece = (it: Piece): Piece => {
    const repeat = it.repeat && { ...it.repeat, dx: it.repeat.dx * across, dy: it.repeat.dy * down };
    if (it.shape !== 'segment') return { ...area(it), repeat };
    const ends = { x1: it.x1 * across, y1: it.y1 * down, x2: it.x2 * across, y2: it.y2 * down };
    return { ...it, ...ends, radius: it.radius * round, repeat };
  };
  return {
    ...file,
    width: file.width * across,
    height: file.height * down,
    view: file.view && rect(file.view),
    terrain: file.terrain.map(piece),
    groups: file.groups.map((group) => ({ ...group, area: group.area && area(group.area) })),
  };
}
