import type { Game } from '../game.ts';

/** Six steps are a tenth of a second, which is what a time is shown to. */
export function tenthsOf(steps: number): number {
  return Math.round(steps / 6);
}

export function formatTenths(tenths: number): string {
  return `${(tenths / 10).toFixed(1)} s`;
}

export const SHORTEST_TIME: Game['best'] = {
  better: 'lower',
  format: (steps) => formatTenths(tenthsOf(steps)),
};
