/** The results on the page: tables that fill as the run goes, notes, charts and the export. */
import { addElement } from '../../dom/elements.ts';
import {
  type BenchmarkResult,
  formatResult,
  type Headline,
  listCaveats,
  type SceneResult,
} from '../../measure/index.ts';
import { download } from '../disk.ts';
import { Charts } from './charts.ts';
import { formatMarkdown } from './markdown.ts';
import type { Work } from './probe.ts';
import {
  type Cell,
  describeChange,
  describeHardware,
  describeHeadline,
  describeRamp,
  describeSavedRun,
  describeSetUp,
  describeSlowScreen,
  nameHeadline,
} from './summary.ts';
import { fillCell, Table } from './table.ts';

export class Report {
  private readonly element: HTMLElement;
  private readonly verdict: HTMLElement;
  private readonly headline: HTMLElement;
  private readonly ramps: Table;
  private readonly saved: Table;
  private readonly notes: HTMLElement;
  private readonly caveats: HTMLElement;
  private readonly footer: HTMLElement;
  private readonly charts: Charts;
  private readonly noted = new Set<string>();
  private old: BenchmarkResult | undefined;
  private result: BenchmarkResult | undefined;

  /** `old` is an earlier run to compare with. */
  constructor(parent: HTMLElement, old?: BenchmarkResult) {
    this.old = old;
    this.element = addElement(parent, 'section', 'report');
    const box = addElement(this.element, 'div', 'box');
    this.verdict = addElement(box, 'div', '');
    this.headline = Object.assign(addElement(box, 'div', 'headline'), { hidden: true });
    this.ramps = new Table(box, 'Most bodies at 60 fps', ['Scene', 'Colliding', 'Drawn only']);
    this.saved = new Table(box, 'From the saved state', ['Sandbox', 'Step', 'Frames']);
    this.notes = addElement(box, 'div', 'notes');
    this.caveats = addElement(box, 'div', 'notes');
    this.footer = addElement(box, 'div', 'machine');
    this.charts = new Charts(addElement(this.element, 'div', 'charts'));
  }

  showHeadline(headline: Headline): void {
    this.headline.hidden = false;
    this.headline.replaceChildren();
    addElement(this.headline, 'h2', '', nameHeadline(headline));
    const list = addElement(this.headline, 'dl', '');
    for (const [name, cell] of Object.entries(describeHeadline(headline, this.old))) {
      const entry = addElement(list, 'div', '');
      addElement(entry, 'dt', '', name);
      fillCell(addElement(entry, 'dd', ''), cell);
    }
  }

  /** Charts the scene at `charted`. A scene's name is a button that charts it. */
  show(scenes: readonly SceneResult[], charted = scenes.length - 1): void {
    const { old } = this;
    this.ramps.clear();
    this.saved.clear();
    const buttons = scenes.map((scene, index) => {
      const before = old?.scenes.find((each) => each.name === scene.name);
      const ramp = (work: Work): Cell => [
        ...describeRamp(scene, work),
        old && describeChange(before, scene, work),
      ];
      const name = scene.saved
        ? this.saved.addRow(describeSavedRun(scene, old))
        : this.ramps.addRow([ramp('colliding'), ramp('drawn')]);
      const button = addElement(name, 'button', 'button', scene.name);
      button.title = 'Show its charts';
      button.addEventListener('click', () => chart(index));
      return button;
    });
    const chart = (index: number): void => {
      for (const [i, button] of buttons.entries()) button.ariaPressed = String(i === index);
      if (scenes[index]) this.charts.show(scenes[index]);
    };
    chart(charted);
  }

  compare(old: BenchmarkResult): void {
    this.old = old;
    if (!this.result) return;
    if (this.result.headline) this.showHeadline(this.result.headline);
    this.show(this.result.scenes, 0);
    this.caveats.replaceChildren();
    for (const sentence of listCaveats(old, this.result.hardware, describeSetUp))
      addElement(this.caveats, 'p', '', sentence);
    this.caveats.scrollIntoView({ block: 'nearest' });
  }

  note(sentence: string): void {
    if (!this.noted.has(sentence)) addElement(this.notes, 'p', '', sentence);
    this.noted.add(sentence);
  }

  finish(result: BenchmarkResult): void {
    const { hardware, invalidReason } = result;
    this.result = result;
    if (result.headline) this.showHeadline(result.headline);
    if (this.old) this.compare(this.old);
    else this.show(result.scenes, 0);
    if (invalidReason)
      addElement(this.verdict, 'p', 'invalid', `Invalid run. ${invalidReason}`).role = 'alert';
    const slowScreen = describeSlowScreen(hardware);
    if (slowScreen) this.note(slowScreen);
    // The charts and the picture's size are the scenes'. The first result has neither.
    const hasScenes = result.scenes.length > 0;
    if (!hasScenes) this.element.querySelector('.charts')?.remove();
    addElement(
      this.footer,
      'p',
      '',
      describeHardware(hasScenes ? hardware : { ...hardware, canvas: undefined }),
    );
    this.addCopyButton(formatMarkdown(result));
    addElement(this.footer, 'button', 'button', 'Export JSON').addEventListener('click', () =>
      download(`shellstorm-${result.date.slice(0, 19).replaceAll(':', '-')}`, formatResult(result)),
    );
    this.verdict.parentElement?.scrollIntoView({ block: 'nearest' });
  }

  dispose(): void {
    this.charts.dispose();
    this.element.remove();
  }

  private addCopyButton(markdown: string): void {
    const button = addElement(this.footer, 'button', 'button', 'Copy as Markdown');
    let byHand: HTMLTextAreaElement | undefined;
    button.ariaLive = 'polite';
    button.addEventListener('click', async () => {
      try {
        await navigator.clipboard.writeText(markdown);
        button.textContent = 'Copied';
      } catch {
        // A page that came by plain HTTP from another machine, as it may to a phone, has no clipboard.
        byHand ??= addElement(this.footer, 'textarea', '');
        Object.assign(byHand, { value: markdown, readOnly: true, rows: 8, ariaLabel: 'The run as Markdown' });
        byHand.focus();
        byHand.select();
        button.textContent = 'Copy it by hand';
      }
    });
  }
}
