/** The lab's set-up, and its form as a query. Only what differs from the defaults is written. */
import {
  defineEmptyScene,
  findScene,
  parseChoice,
  parseNumber,
  parseSwitch,
  SCENES,
  type SceneDefinition,
} from '../../scenes/index.ts';
import { readOptions, type UrlOptions } from '../url-options.ts';

/** The name that stands for a visitor's own scene file. */
export const OWN_FILE = 'file';
/** The sandbox's scene. An address may also call it `sandbox`. */
export const EMPTY = 'empty';
export const ZOOM = { min: 0.01, max: 10_000 };

const SWITCHES = {
  physics: true,
  drawing: true,
  cells: false,
  contacts: false,
  speed: false,
  awake: false,
  paused: false,
};
/** The empty scene's width, and the multiple of which it is chosen. */
export const WIDTH = { min: 600, max: 2400, whole: true };
const WIDTH_STEP = 20;
const PLACE = { min: -1e9, max: 1e9 };
const NUMBERS = {
  waves: { min: 0, max: 1000, whole: true },
  size: { min: 1e-5, max: 1e5 },
  x: PLACE,
  y: PLACE,
  zoom: ZOOM,
};

export type Switch = keyof typeof SWITCHES;

export interface Setup extends UrlOptions, Record<Switch, boolean> {
  stress: string;
  /** Where a scene file is, relative to the page. */
  src?: string;
  /** Of the empty scene. */
  width?: number;
  /** Keeps the last seconds. Default: only in a scene that starts without bodies. */
  rewind?: boolean;
  /** Waves added, and the factor by which bodies were resized, since the scene started. */
  waves?: number;
  size?: number;
  /** The world point in the middle of the picture, and its magnification. */
  x?: number;
  y?: number;
  zoom?: number;
}

/** A bad option throws an error that names it and its range. */
export function readSetup(query: URLSearchParams): Setup {
  const names = SCENES.map(({ name }) => name);
  const given = (query.get('stress') || names[0]).replace(/^sandbox$/i, EMPTY);
  const stress = parseChoice('stress', given, [...names, EMPTY, OWN_FILE]);
  const setup: Setup = { stress, ...readOptions(query), ...SWITCHES };
  if (stress === OWN_FILE) setup.src = query.get('src') ?? undefined;
  const width = stress === EMPTY ? query.get('width') : null;
  if (width !== null) setup.width = parseNumber('width', width, WIDTH);
  for (const name of Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]) {
    const text = query.get(name);
    if (text !== null) setup[name] = parseNumber(name, text, NUMBERS[name]);
  }
  for (const name of [...(Object.keys(SWITCHES) as Switch[]), 'rewind' as const]) {
    const text = query.get(name);
    if (text !== null) setup[name] = parseSwitch(name, text);
  }
  return setup;
}

export function formatSetup(setup: Setup): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(setup)) {
    if (value === undefined || value === SWITCHES[name as Switch]) continue;
    query.set(name, String(typeof value === 'boolean' ? Number(value) : value));
  }
  return `?${query}`;
}

export function defineNamedScene(stress: string, width?: number): SceneDefinition {
  return stress === EMPTY ? defineEmptyScene(width) : findScene(stress);
}

/** The width at which the empty scene fills a picture of this shape. */
export function widthFor(aspect: number): number {
  const fitting = Math.floor((aspect * (defineEmptyScene().file?.height ?? 0)) / WIDTH_STEP) * WIDTH_STEP;
  return Math.min(Math.max(fitting || 0, WIDTH.min), WIDTH.max);
}

/** Keeps a number short enough to read in an address or a field. */
export function round(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}
