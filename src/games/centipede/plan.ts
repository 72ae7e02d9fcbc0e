/**
 * The shape of a level: its grid, its three bands and what starts on it. The swarm is the ordinary plan with
 * larger numbers, which is all that the rules know of it.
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
/** Two thirds of them are segments, and the rest mushrooms. */
export const SWARM_BODIES = 32_000;
/** Before a plan's scale: the ship's radius, and the room under it for its engine's flame. */
export const SHIP_RADIUS = 13;
export const CLEARANCE = 8;

const TOP_ROWS = 2;
const BOTTOM_ROWS = 2;
const SHIP_ROWS = 6;
/** Cells for each body of a swarm. With fewer, the centipedes can't be told apart. */
const CELLS_PER_BODY = 3.2;
/** The ship and the spider. */
const ACTORS = 2;
/** The smallest swarm has those and one segment. */
export const LEAST_BODIES = ACTORS + 1;
/** Room is kept for this many volleys in flight. */
const VOLLEYS = 48;

export interface Plan {
  readonly swarm: boolean;
  readonly columns: number;
  readonly rows: number;
  /** The first row of the main field, of the ship's rows and of the bottom band. */
  readonly mainRow: number;
  readonly shipRow: number;
  readonly bottomRow: number;
  readonly segments: number;
  readonly mushrooms: number;
  /** Multiplies the size and speed of the ship, its blasts and the spider, so that a huge field shows them. */
  readonly scale: number;
  /** Blasts in a volley, and steps between volleys while the trigger is held. */
  readonly spread: number;
  readonly reloadSteps: number;
}

export function ordinaryPlan(field: Size): Plan {
  const rows = field.height / CELL;
  return {
    swarm: false,
    columns: field.width / CELL,
    rows,
    mainRow: TOP_ROWS,
    shipRow: rows - SHIP_ROWS,
    bottomRow: rows - BOTTOM_ROWS,
    segments: CENTIPEDE_LENGTH,
    mushrooms: 30,
    scale: 1,
    spread: 1,
    reloadSteps: 9,
  };
}

/** A field of the same proportions that starts with `bodies` on it, or as near as a world allows. */
export function swarmPlan(field: Size, bodies: number): Plan {
  const zoom = Math.max(1, Math.sqrt((bodies * CELLS_PER_BODY) / (field.width * field.height)) * CELL);
  const rows = Math.round((zoom * field.height) / CELL);
  const scale = Math.round(zoom / 2);
  const spread = 10 * scale + 1;
  const crowd = Math.max(LEAST_BODIES, Math.min(bodies, MAX_BODIES - spread * VOLLEYS)) - ACTORS;
  const segments = Math.ceil((crowd * 2) / 3);
  return {
    swarm: true,
    columns: Math.round((zoom * field.width) / CELL),
    rows,
    mainRow: Math.round(zoom * TOP_ROWS),
    shipRow: rows - SHIP_ROWS * scale,
    // Just deep enough for the ship to run along it.
    bottomRow: rows - Math.ceil(((2 * SHIP_RADIUS + CLEARANCE) * scale) / CELL),
    segments,
    mushrooms: crowd - segments,
    scale,
    spread,
    reloadSteps: 3,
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
