/**
 * The shape of a level: its grid, its three bands and what starts on it. The ordinary game, Endless and the swarm
 * share their rules, and differ only in their plans.
 */
import { MAX_BODIES } from '../../index.ts';
import type { Size } from '../game.ts';

/** The side of a cell, in world units. A mushroom or a segment fills one. */
export const CELL = 30;
/** Both have an odd number of columns, so that the ship starts under a cell's centre. */
export const FIELD: Size = { width: 31 * CELL, height: 21 * CELL };
export const UPRIGHT_FIELD: Size = { width: 21 * CELL, height: 27 * CELL };
/** A head and its body. */
export const CENTIPEDE_LENGTH = 12;
/** The swarm that F starts. It has half as many mushrooms. */
export const SWARM_SEGMENTS = 20_000;
/** Before a plan's scale: the ship's radius, and the room under it for its engine's flame. */
export const SHIP_RADIUS = 13;
export const CLEARANCE = 8;

const TOP_ROWS = 2;
const BOTTOM_ROWS = 2;
const SHIP_ROWS = 6;
/** Cells for each body of a swarm. With fewer, the centipedes can't be told apart. */
const CELLS_PER_BODY = 3.2;
/** A swarm that is seen whole starts above this share of the field's height, so that the ship can clear a line of fire. */
const SWARM_DEPTH = 0.66;
/** A player's swarm: its scale, the depth of its ship's rows and bottom band, and its blasts in a volley. */
const FIGHT = { scale: 2, shipRows: 12, bottomRows: 6, spread: 21 };
/** The ship and the spider. */
const ACTORS = 2;
/** The smallest swarm has those and one segment. */
export const LEAST_BODIES = ACTORS + 1;
/** Room is kept for this many volleys in flight. */
const VOLLEYS = 48;

export interface Plan {
  readonly swarm: boolean;
  /** Whether waves follow one another. */
  readonly endless: boolean;
  /** The spider stalks a ship that keeps its place on this axis: 'x' punishes standing, and 'y' sweeping too. */
  readonly campAxis?: 'x' | 'y';
  readonly columns: number;
  readonly rows: number;
  /** The first row of the main field, of the ship's rows and of the bottom band. */
  readonly mainRow: number;
  readonly shipRow: number;
  readonly bottomRow: number;
  /** The highest row that blasts reach, and the row above which the centipedes start. */
  readonly reachRow: number;
  readonly frontRow: number;
  readonly segments: number;
  readonly mushrooms: number;
  /** Multiplies the size and speed of the ship, its blasts and the spider, so that a huge field shows them. */
  readonly scale: number;
  /** Blasts in a volley, and steps between volleys while the trigger is held. */
  readonly spread: number;
  readonly reloadSteps: number;
}

export function ordinaryPlan(field: Size, endless = false): Plan {
  const rows = field.height / CELL;
  return {
    swarm: false,
    endless,
    campAxis: endless ? 'x' : undefined,
    columns: field.width / CELL,
    rows,
    mainRow: TOP_ROWS,
    shipRow: rows - SHIP_ROWS,
    bottomRow: rows - BOTTOM_ROWS,
    // A wave is safe until it has left the top band, or a held trigger would meet it at the door.
    reachRow: endless ? TOP_ROWS : TOP_ROWS - 1,
    frontRow: TOP_ROWS,
    segments: CENTIPEDE_LENGTH,
    mushrooms: 30,
    scale: 1,
    spread: 1,
    reloadSteps: 9,
  };
}

/**
 * A field of the same proportions that starts with `bodies` on it, or as near as a world allows. Two thirds are
 * segments. The ship is large enough to be seen with the whole field, and its blasts reach all of it.
 */
export function swarmPlan(field: Size, bodies: number): Plan {
  const zoom = Math.max(1, Math.sqrt((bodies * CELLS_PER_BODY) / (field.width * field.height)) * CELL);
  const rows = Math.round((zoom * field.height) / CELL);
  const scale = Math.round(zoom / 2);
  const mainRow = Math.round(zoom * TOP_ROWS);
  const spread = 10 * scale + 1;
  const crowd = Math.max(LEAST_BODIES, Math.min(bodies, MAX_BODIES - spread * VOLLEYS)) - ACTORS;
  const segments = Math.ceil((crowd * 2) / 3);
  return {
    swarm: true,
    endless: false,
    columns: Math.round((zoom * field.width) / CELL),
    rows,
    mainRow,
    shipRow: rows - SHIP_ROWS * scale,
    // Just deep enough for the ship to run along it.
    bottomRow: rows - Math.ceil(((2 * SHIP_RADIUS + CLEARANCE) * scale) / CELL),
    reachRow: mainRow - 1,
    frontRow: Math.floor(rows * SWARM_DEPTH),
    segments,
    mushrooms: crowd - segments,
    scale,
    spread,
    reloadSteps: 3,
  };
}

/**
 * The swarm as a player meets it. The screen shows `scale` times the ordinary field each way, so the ship looks
 * and moves as it always does. Blasts end at the top of the screen, so all the fighting is in sight.
 */
export function fightPlan(field: Size): Plan {
  const whole = swarmPlan(field, (SWARM_SEGMENTS * 3) / 2 + ACTORS);
  const { scale, shipRows, bottomRows, spread } = FIGHT;
  const rowsInSight = (scale * field.height) / CELL;
  return {
    ...whole,
    campAxis: 'y',
    scale,
    spread,
    shipRow: whole.rows - shipRows,
    bottomRow: whole.rows - bottomRows,
    reachRow: whole.rows - rowsInSight,
    frontRow: whole.rows - Math.round(0.6 * rowsInSight),
  };
}

/** The most bodies that a level holds. A mushroom only ever takes a segment's place. */
export function capacityOf(plan: Plan): number {
  return plan.segments + plan.mushrooms + ACTORS + plan.spread * VOLLEYS;
}

/** The middle of a row or a column. */
export function centreOf(line: number): number {
  return line * CELL + CELL / 2;
}
