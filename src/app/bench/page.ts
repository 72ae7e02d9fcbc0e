/** The benchmark page: `?bench`, or `?bench=gas,pile` to choose its scenes. */
import { addElement } from '../../dom/elements.ts';
import { Renderer } from '../../index.ts';
import type { BenchmarkResult } from '../../measure/index.ts';
import { icon } from '../icons.ts';
import type { PageContext } from '../page.ts';
import { addBaseline } from './baseline.ts';
import { addForm } from './form.ts';
import { Report } from './report.ts';
import { Run } from './run.ts';
import './bench.css';

/** Large and sharp screens draw no more than this, which keeps devices comparable. */
const MAX_PIXELS = 1280 * 720;
const INTRO =
  'It times a flood of 50,000, then raises each scene’s count until frames take over 1/60 s: with every body colliding, and only drawn. Keep this tab in view, and at its width. It takes a minute or two.';
const SOFTWARE =
  'Software rendering: this browser draws without a GPU, so the counts will be far below what the machine could do.';

export default function openBenchmark(context: PageContext): void {
  const { root, canvas, signal, onLeave } = context;
  document.title = 'Benchmark · Shellstorm';
  root.classList.add('bench');
  const bar = addElement(root, 'div', 'bar');
  const back = Object.assign(addElement(bar, 'a', 'button'), { href: context.link() });
  back.append(icon('back'), 'Arcade');
  addElement(bar, 'h1', '', 'Benchmark');

  const sheet = addElement(root, 'div', 'sheet');
  const setup = addElement(sheet, 'div', 'box');
  addElement(setup, 'h2', 'pitch', 'How many bodies can this device take?');
  addElement(setup, 'p', 'intro', INTRO);
  const fields = addElement(setup, 'fieldset', 'fields');
  const { plan, match } = addForm(fields, context);
  let baseline: BenchmarkResult | undefined;
  addBaseline(fields, (old) => {
    baseline = old;
    match(old);
    report?.compare(old);
  });
  const button = addElement(setup, 'button', 'button primary run', 'Run the benchmark');

  const monitor = addElement(sheet, 'div', 'box monitor');
  const screen = addElement(monitor, 'div', 'display');
  screen.append(canvas, icon('gauge'));
  const progress = Object.assign(addElement(monitor, 'progress', ''), { value: 0, ariaLabel: 'Progress' });
  const status = Object.assign(addElement(monitor, 'p', 'status', 'Ready.'), { role: 'status' });
  const renderer = new Renderer(canvas, { feed: context.options.feed, maxPixels: MAX_PIXELS });
  if (renderer.stats.software) addElement(monitor, 'p', 'software', SOFTWARE);

  let run: Run | undefined;
  let report: Report | undefined;
  onLeave(() => {
    run?.cancel();
    report?.dispose();
    renderer.dispose();
  });

  const showRunning = (running: boolean): void => {
    fields.disabled = running;
    button.textContent = running ? 'Cancel' : 'Run again';
    button.classList.toggle('primary', !running);
    // On a large screen the layout follows the window's height too, and the picture must not.
    const { width, height } = screen.getBoundingClientRect();
    screen.style.cssText = running ? `width: ${width}px; height: ${height}px` : '';
  };
  const start = async (): Promise<void> => {
    report?.dispose();
    progress.value = 0;
    const shown = new Report(sheet, baseline);
    report = shown;
    showRunning(true);
    screen.classList.add('used');
    run = new Run(renderer, plan(), {
      progress(text: string, share: number): void {
        if (status.textContent !== text) status.textContent = text;
        progress.value = Math.max(progress.value, share);
      },
      headline: (headline) => shown.showHeadline(headline),
      measured: (scenes) => shown.show(scenes),
      note: (sentence) => shown.note(sentence),
    });
    const result = await run.finish();
    if (signal.aborted) return;
    run = undefined;
    showRunning(false);
    progress.value = Number(result.valid);
    status.textContent = result.invalidReason ?? 'Finished.';
    shown.finish(result);
  };
  button.addEventListener('click', () => {
    // The browser skips some of the work for a canvas that is out of sight.
    monitor.scrollIntoView({ block: 'nearest' });
    // The monitor is as tall as the form, which may be taller than the window.
    canvas.scrollIntoView({ block: 'nearest' });
    if (run) run.cancel();
    else if (plan().headline || plan().scenes.length > 0 || plan().saved) void start();
    else status.textContent = 'Choose at least one scene.';
  });
}
