/** A suite is a file in suites/ that default-exports a `Suite`. The file's name is its name for `--only`. */

export interface Settings {
  /** Run at tiny sizes, only to prove that everything works. */
  quick: boolean;
  /** Another checkout, with its library built. */
  against?: string;
}

export interface Table {
  title: string;
  columns: string[];
  rows: string[][];
}

export interface Target {
  work: string;
  goal: string;
  measured: string;
  /** Left out where there is no goal to meet, or nothing could be measured. */
  met?: boolean;
}

export interface Findings {
  targets: Target[];
  tables: Table[];
  /** SVG text, by its file name in assets/. */
  charts?: Record<string, string>;
}

export interface Suite {
  /** Suites run, and are listed, from the lowest number up. */
  order: number;
  run(settings: Settings): Promise<Findings>;
}

export const FRAME_MS = 1000 / 60;

export const whole = (value: number): string => Math.round(value).toLocaleString('en');
export const figure = (value: number): string => (value >= 100 ? whole(value) : value.toPrecision(3));
export const times = (ratio: number): string => `${figure(ratio)}×`;
export const milliseconds = (ms: number): string => `${figure(ms)} ms`;
export const percent = (share: number): string =>
  `${share >= 10 ? whole(100 * share) : (100 * share).toFixed(1)}%`;

export function atLeast(work: string, value: number, goal: number, format = times): Target {
  return { work, goal: `at least ${tidy(format(goal))}`, measured: format(value), met: value >= goal };
}

export function atMost(work: string, value: number, goal: number, format = times): Target {
  return { work, goal: `at most ${tidy(format(goal))}`, measured: format(value), met: value <= goal };
}

/** A goal is exact, so it needs no trailing zeros. */
function tidy(text: string): string {
  return text.replace(/\.0+(?!\d)|(?<=\.[1-9])0+(?!\d)/, '');
}

export function progress(message: string): void {
  console.error(`  ${message}`);
}
