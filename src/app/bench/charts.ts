/** One scene's two charts: frame time against count, and where a colliding frame's time goes. */
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { addElement } from '../../dom/elements.ts';
import type { Sample, SceneResult } from '../../measure/index.ts';
import { logMarks, spanOf } from './axes.ts';
import { FRAME_MS, LIMIT_MS } from './search.ts';

const MUTED = '#aab5d9';
const GRID = { stroke: '#202a4d', width: 1 };
const PHASE_COLORS = {
  sort: '#4cc9f0',
  contacts: '#ffd23f',
  projectiles: '#ff9f43',
  solve: '#ff5470',
  finish: '#b388ff',
  draw: '#3ddc84',
  gpu: '#f2f5ff',
};
/** A chart's height, in rem. */
const HEIGHT = 15;
/** The room that a number takes along the count axis, and along the time axis, in rem. */
const LABEL = { width: 2.5, height: 1.25 };
/** uPlot's code for a logarithmic scale. */
const LOG = 3;

const MOUSE_EVENTS = ['mousedown', 'mouseup', 'mousemove', 'mouseenter', 'mouseleave', 'dblclick'];

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

interface Line {
  label: string;
  color: string;
  work: Sample['work'];
  read(sample: Sample): number | undefined;
}

/** The time that decided whether the count holds. */
const frameMs = ({ judgedMs }: Sample): number | undefined => judgedMs;

const FRAME_LINES: Line[] = [
  { label: 'colliding', color: '#3ddc84', work: 'colliding', read: frameMs },
  { label: 'drawn only', color: '#4cc9f0', work: 'drawn', read: frameMs },
];
const PHASE_LINES = Object.entries(PHASE_COLORS).map(
  ([label, color]): Line => ({ label, color, work: 'colliding', read: ({ phaseMs }) => phaseMs[label] }),
);

/** Logarithmic, so that a count far past the limit doesn't flatten those near it. */
const FRAME_SCALE: uPlot.Scale = {
  distr: LOG,
  range: (_, min, max) => spanOf(min || FRAME_MS, max || FRAME_MS, 10, 20),
};
/** A phase is a part of a frame, so this one follows its lines and not the frame's limit. */
const PHASE_SCALE: uPlot.Scale = { range: (_, __, max) => [0, spanOf(max || FRAME_MS)[1]] };

export class Charts {
  private readonly charts: Chart[];

  constructor(parent: HTMLElement) {
    this.charts = [
      new Chart(parent, 'Frame time against count', FRAME_LINES, FRAME_SCALE),
      new Chart(parent, 'Time by phase, colliding', PHASE_LINES, PHASE_SCALE),
    ];
  }

  show(scene: SceneResult): void {
    for (const chart of this.charts) chart.show(scene);
  }

  dispose(): void {
    for (const chart of this.charts) chart.dispose();
  }
}

class Chart {
  private readonly title: string;
  private readonly lines: Line[];
  private readonly caption: HTMLElement;
  private readonly plot: uPlot;
  private readonly observer: ResizeObserver;

  constructor(parent: HTMLElement, title: string, lines: Line[], y: uPlot.Scale) {
    const figure = addElement(parent, 'figure', 'box');
    this.title = title;
    this.lines = lines;
    this.caption = addElement(figure, 'figcaption', '');
    const holder = addElement(figure, 'div', '');
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    this.plot = new uPlot(optionsFor(lines, y, rem), [], holder);
    // uPlot's own listeners know only a mouse, so these replace them.
    const { over } = this.plot;
    over.addEventListener('pointerdown', (event) => this.point(event));
    over.addEventListener('pointermove', (event) => this.point(event));
    this.observer = new ResizeObserver(() =>
      this.plot.setSize({ width: holder.clientWidth, height: HEIGHT * rem }),
    );
    this.observer.observe(holder);
  }

  show({ name, samples }: SceneResult): void {
    const shown = samples.filter(({ work }) => this.lines.some((line) => line.work === work));
    const counts = [...new Set(shown.map(({ count }) => count))].sort((a, b) => a - b);
    const columns = this.lines.map(({ work, read }) =>
      counts.map((count) => {
        const sample = shown.find((each) => each.count === count && each.work === work);
        return (sample && read(sample)) ?? null;
      }),
    );
    this.caption.textContent = `${this.title}: ${name}`;
    this.plot.setData([counts, ...columns]);
  }

  dispose(): void {
    this.observer.disconnect();
    this.plot.destroy();
  }

  /** Marks the count nearest to the pointer, and gives its values in the legend. */
  private point({ clientX }: PointerEvent): void {
    const { plot } = this;
    const count = plot.data[0]?.[plot.posToIdx(clientX - plot.over.getBoundingClientRect().left)];
    if (count) plot.setCursor({ left: plot.valToPos(count, 'x'), top: 0 });
  }
}

function optionsFor(lines: Line[], y: uPlot.Scale, rem: number): uPlot.Options {
  const font = `${0.75 * rem}px system-ui, sans-serif`;
  const axis: uPlot.Axis = {
    stroke: MUTED,
    grid: GRID,
    ticks: { show: false },
    font,
    filter: (_, all) => all,
  };
  const isLog = y.distr === LOG;
  const marksAlong =
    (side: 'width' | 'height'): uPlot.Axis.Splits =>
    (plot, _, min, max) =>
      logMarks([min, max], plot.bbox[side] / (LABEL[side] * rem * devicePixelRatio));
  return {
    width: HEIGHT * rem,
    height: HEIGHT * rem,
    cursor: { y: false, bind: Object.fromEntries(MOUSE_EVENTS.map((name) => [name, () => null])) },
    scales: {
      x: { time: false, distr: LOG, range: (_, min, max) => spanOf(min || 1000, max || 1e5) },
      y,
    },
    axes: [
      {
        ...axis,
        size: 2 * rem,
        splits: marksAlong('width'),
        values: (_, counts) => counts.map(compact.format),
      },
      {
        ...axis,
        size: 3.75 * rem,
        space: 2 * rem,
        ...(isLog && { splits: marksAlong('height') }),
        values: (_, times) => times.map((ms) => `${ms} ms`),
      },
    ],
    series: [
      { label: 'bodies', value: (_, count) => count?.toLocaleString('en') ?? '–' },
      ...lines.map(
        ({ label, color }): uPlot.Series => ({
          label,
          stroke: color,
          width: rem / 8,
          spanGaps: true,
          points: { show: true, size: rem / 2.5, fill: color },
          value: (_, ms) => (typeof ms === 'number' ? `${ms.toFixed(ms < 1 ? 2 : 1)} ms` : '–'),
        }),
      ),
    ],
    hooks: { drawAxes: isLog ? [(plot): void => drawLimit(plot, rem * devicePixelRatio)] : [] },
  };
}

/** The dashed line under which a count holds 60 fps. `rem` is in the canvas's pixels. */
function drawLimit(plot: uPlot, rem: number): void {
  const { ctx: pen, bbox } = plot;
  const y = plot.valToPos(LIMIT_MS, 'y', true);
  pen.save();
  pen.fillStyle = MUTED;
  pen.textAlign = 'left';
  pen.textBaseline = 'bottom';
  pen.fillText('60 fps', bbox.left + rem / 4, y - rem / 4);
  for (let x = 0; x < bbox.width; x += rem / 2) pen.fillRect(bbox.left + x, y, rem / 4, rem / 16);
  pen.restore();
}
