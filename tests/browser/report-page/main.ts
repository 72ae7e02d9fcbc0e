/** The benchmark page's report alone, for results that this machine could never measure. It notes what the charts draw. */
import '../../../src/app/style.css';
import '../../../src/app/bench/bench.css';
import { Report } from '../../../src/app/bench/report.ts';

const pen = CanvasRenderingContext2D.prototype;
const { clearRect, fillRect, fillText } = pen;
pen.clearRect = function (...given) {
  this.canvas.drawn = { labels: [], lineY: undefined };
  clearRect.apply(this, given);
};
pen.fillRect = function (x, y, ...size) {
  this.canvas.drawn.lineY = y;
  fillRect.call(this, x, y, ...size);
};
pen.fillText = function (text, x, y) {
  this.canvas.drawn.labels.push({ text, x, width: this.measureText(text).width });
  fillText.call(this, text, x, y);
};

const sheet = document.querySelector('main').appendChild(document.createElement('div'));
sheet.className = 'sheet';
let report = null;

/** Returns each chart's labels, the height of its dashed line, and those of its first line's points and of its highest. */
window.show = async (result) => {
  report?.dispose();
  report = new Report(sheet);
  report.finish(result);
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return report.charts.charts.map(({ plot }) => {
    const [counts, ...lines] = plot.data;
    const heightOf = (ms) => plot.valToPos(ms, 'y', true);
    const points = counts.flatMap((count, i) =>
      lines[0][i] === null ? [] : { count, y: heightOf(lines[0][i]) },
    );
    const filled = 1 - (heightOf(Math.max(...lines.flat())) - plot.bbox.top) / plot.bbox.height;
    return { ...plot.ctx.canvas.drawn, points, filled };
  });
};
