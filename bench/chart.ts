/** Step time against count as an SVG: one panel a scene, with both axes logarithmic and shared. */
import { FRAME_MS } from './suite.ts';

export interface Panel {
  title: string;
  counts: number[];
  /** A line may stop before the last count. */
  lines: { name: string; ms: number[] }[];
}

const PLOT = { left: 64, top: 44, width: 370, height: 330, gap: 72 };
const LEGEND_WIDTH = 190;
/** Greens for this engine's three paths, then one hue for each peer. */
const COLOURS = ['#9cf7c4', '#3ddc84', '#1f9d5c', '#ff5470', '#ffd23f', '#4cc9f0', '#b388ff'];
const [PAPER, RULE, INK] = ['#0d1220', '#232c45', '#c9d3ee'];

/** Maps the powers of ten that enclose `values` to 0..1. */
function logScale(values: number[]): { ticks: number[]; at(value: number): number } {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const span = Math.max(Math.ceil(Math.log10(Math.max(...values))) - low, 1);
  return {
    ticks: Array.from({ length: span + 1 }, (_, i) => Number(`1e${low + i}`)),
    at: (value) => (Math.log10(value) - low) / span,
  };
}

function label(x: number, y: number, content: string, anchor = 'middle'): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${content}</text>`;
}

export function drawChart(panels: Panel[]): string {
  const across = logScale(panels.flatMap(({ counts }) => counts));
  const up = logScale([FRAME_MS, ...panels.flatMap(({ lines }) => lines.flatMap(({ ms }) => ms))]);
  const compact = new Intl.NumberFormat('en', { notation: 'compact' });
  const bottom = PLOT.top + PLOT.height;
  const y = (ms: number): number => Math.round(bottom - PLOT.height * up.at(ms));

  const parts = panels.flatMap(({ title, counts, lines }, index) => {
    const left = PLOT.left + index * (PLOT.width + PLOT.gap);
    const x = (count: number): number => Math.round(left + PLOT.width * across.at(count));
    return [
      label(left + PLOT.width / 2, PLOT.top - 16, `<tspan font-weight="bold">${title}</tspan>: ms a step`),
      label(left + PLOT.width / 2, bottom + 42, 'bodies'),
      ...across.ticks.flatMap((count) => [
        `<path d="M${x(count)} ${PLOT.top}V${bottom}" stroke="${RULE}"/>`,
        label(x(count), bottom + 20, compact.format(count)),
      ]),
      ...up.ticks.flatMap((ms) => [
        `<path d="M${left} ${y(ms)}h${PLOT.width}" stroke="${RULE}"/>`,
        label(left - 8, y(ms) + 4, `${ms}`, 'end'),
      ]),
      `<path d="M${left} ${y(FRAME_MS)}h${PLOT.width}" stroke="${INK}" stroke-dasharray="4 4"/>`,
      label(left + 6, y(FRAME_MS) - 6, '60 fps', 'start'),
      ...lines.flatMap(({ ms }, line) => [
        `<path d="M${ms.map((time, i) => `${x(counts[i])} ${y(time)}`).join('L')}" fill="none" stroke="${COLOURS[line]}" stroke-width="2"/>`,
        ...ms.map(
          (time, i) => `<circle cx="${x(counts[i])}" cy="${y(time)}" r="3" fill="${COLOURS[line]}"/>`,
        ),
      ]),
    ];
  });

  // Listed from the slowest to the fastest, as the lines lie.
  const legendLeft = PLOT.left + panels.length * (PLOT.width + PLOT.gap) - PLOT.gap + 28;
  const legend = panels[0].lines.flatMap(({ name }, line, { length }) => {
    const row = PLOT.top + 12 + 26 * (length - 1 - line);
    const swatch = `<path d="M${legendLeft} ${row - 4}h18" stroke="${COLOURS[line]}" stroke-width="3"/>`;
    return [swatch, label(legendLeft + 26, row, name, 'start')];
  });

  const [width, height] = [legendLeft + LEGEND_WIDTH, bottom + 58];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="${INK}">`,
    '<title>Step time against the number of bodies, for each engine</title>',
    `<rect width="${width}" height="${height}" rx="8" fill="${PAPER}"/>`,
    ...parts,
    ...legend,
    '</svg>\n',
  ].join('\n');
}
