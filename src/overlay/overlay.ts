/**
 * The FPS overlay. It redraws on a slow timer of its own, outside the frames that it measures, and not at
 * all while closed. Its styles are inline, so it needs no stylesheet.
 */
import { isReservedKey } from '../runtime/devices.ts';
import {
  compactRows,
  type FigureSources,
  type Figures,
  formatRenderer,
  fullRows,
  type Row,
  readFigures,
} from './figures.ts';
import { colorOf, drawGraph, GRAPH_HEIGHT, GRAPH_WIDTH, LATE } from './graph.ts';

/** Numbers that change faster than this, in ms, can't be read. */
const REFRESH_MS = 250;
/** In a window no wider or no higher than this, the full table would hide too much of the picture. */
const SMALL = { width: 760, height: 580 };
const SURFACE = 'background:#0b1020d9;color:#dfe5fb;border:1px solid #35416e;border-radius:.6em;';

export interface OverlayOptions extends FigureSources {
  /** It sits at the top right of this, which must be positioned. Default: the body. */
  parent?: HTMLElement;
  /** Default: true. */
  open?: boolean;
  /** Shows only the main figures. Default: on a small screen. */
  compact?: boolean;
  /** The `KeyboardEvent.code` that toggles it. Default: 'KeyO'. */
  key?: string;
  /** A button of yours to toggle it, in place of its own. */
  button?: HTMLElement;
  /** Runs when the key or the button has toggled it. */
  onToggle?(open: boolean): void;
}

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  css: string,
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  element.style.cssText = css;
  return element;
}

function showRows(parent: HTMLElement, rows: Row[], justify: string): void {
  parent.replaceChildren();
  for (const [label, value] of rows) {
    const row = add(parent, 'div', `display:flex;gap:1ch;justify-content:${justify}`);
    add(row, 'span', 'overflow:hidden;color:#aab5d9').textContent = label;
    add(row, 'span', '').textContent = value;
  }
}

export class Overlay {
  /** Restyle this to move the overlay. */
  readonly element: HTMLElement;
  private readonly sources: FigureSources;
  private readonly button: HTMLElement;
  private readonly panel: HTMLElement;
  private readonly fps: HTMLElement;
  private readonly aside: HTMLElement;
  private readonly graph: HTMLElement;
  private readonly pen: CanvasRenderingContext2D | null;
  private readonly table: HTMLElement;
  private readonly note: HTMLElement;
  private readonly renderer: HTMLElement;
  private readonly listeners = new AbortController();
  /** The characters in the compact table's longest row so far. */
  private widest = 13;
  private chosenCompact: boolean | undefined;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(options: OverlayOptions) {
    const { parent = document.body, key = 'KeyO', open = true } = options;
    this.sources = options;
    this.chosenCompact = options.compact;
    this.element = add(
      parent,
      'div',
      'position:absolute;top:.6em;right:.6em;z-index:1;display:grid;gap:.4em;justify-items:end;' +
        'pointer-events:none;font:.75rem/1.35 ui-monospace,Menlo,Consolas,monospace;text-align:left',
    );
    this.button = options.button ?? this.addButton();
    this.panel = add(this.element, 'section', `${SURFACE}box-sizing:border-box;padding:.4em .6em`);
    this.panel.ariaLabel = 'Frame statistics';
    const head = add(this.panel, 'div', 'display:flex;gap:0 .5em;align-items:center;margin-bottom:.3em');
    this.fps = add(head, 'div', 'flex:none;min-width:7ch;font-size:1.4em;font-weight:700;white-space:pre');
    this.aside = add(head, 'div', 'flex:none;width:10.5ch;white-space:pre');
    const graph = add(head, 'canvas', 'flex:1;width:0;background:#141b34');
    Object.assign(graph, { width: GRAPH_WIDTH, height: GRAPH_HEIGHT, role: 'img', ariaLabel: 'Frame times' });
    this.graph = graph;
    // This keeps the graph in main memory, and off the GPU that is being measured.
    this.pen = graph.getContext('2d', { willReadFrequently: true });
    this.table = add(this.panel, 'div', 'display:grid;column-gap:1.5ch;white-space:pre');
    this.note = add(this.panel, 'div', `margin-top:.4em;font-size:.9em;color:${LATE}`);
    this.renderer = add(this.panel, 'div', 'font-size:.9em;color:#aab5d9;overflow-wrap:anywhere');

    const { signal } = this.listeners;
    signal.addEventListener('abort', options.loop.stats.follow(options));
    const toggle = (): void => {
      this.open = !this.open;
      options.onToggle?.(this.open);
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.code === key && !event.repeat && !isReservedKey(event)) toggle();
    };
    this.button.addEventListener('click', toggle, { signal });
    window.addEventListener('keydown', onKey, { signal });
    this.open = open;
  }

  get open(): boolean {
    return !this.panel.hidden;
  }

  set open(open: boolean) {
    this.panel.hidden = !open;
    this.button.ariaPressed = String(open);
    clearInterval(this.timer);
    if (!open) return;
    this.timer = setInterval(() => this.refresh(), REFRESH_MS);
    this.refresh();
  }

  get compact(): boolean {
    return this.chosenCompact ?? (innerWidth <= SMALL.width || innerHeight <= SMALL.height);
  }

  /** Undefined leaves it to the screen's size. */
  set compact(compact: boolean | undefined) {
    this.chosenCompact = compact;
    this.refresh();
  }

  /** The figures as they are now, in a new object. It works while the overlay is closed too. */
  figures(): Figures {
    return readFigures(this.sources);
  }

  dispose(): void {
    clearInterval(this.timer);
    this.listeners.abort();
    this.element.remove();
  }

  private addButton(): HTMLElement {
    const css = `${SURFACE}font:inherit;min-height:2.4em;padding:0 1em;cursor:pointer;pointer-events:auto`;
    const button = add(this.element, 'button', css);
    button.textContent = 'Stats';
    // A clicked button would keep the focus, and take Space and Enter from the page.
    button.onmousedown = (event): void => event.preventDefault();
    return button;
  }

  private refresh(): void {
    const { compact, panel } = this;
    const figures = this.figures();
    panel.style.fontSize = compact ? '.85em' : '';
    this.graph.style.height = compact ? '1.5em' : '2.75em';
    this.fps.textContent = `${figures.fps > 0 ? figures.fps.toFixed(figures.fps < 9.95 ? 1 : 0) : '–'} FPS`;
    this.fps.style.color = colorOf(figures.frameMs);
    // Side by side, a value at the right of its cell would seem to belong to the next label.
    const justify = compact ? 'flex-start' : 'space-between';
    const rows = compact ? compactRows(figures) : fullRows(figures);
    // The columns only ever widen, so that they hold still while a figure wavers.
    this.widest = Math.max(this.widest, ...(compact ? rows.map((row) => row.join(' ').length) : []));
    const columns = `repeat(auto-fit,minmax(max(${this.widest}.5ch,30%),1fr))`;
    this.table.style.gridTemplateColumns = compact ? columns : '100%';
    panel.style.width = `var(--overlay-width,${compact ? 2 * this.widest + 6 : 27}ch)`;
    this.aside.hidden = !compact;
    showRows(this.aside, rows.splice(0, compact ? 1 : 0), justify);
    showRows(this.table, rows, justify);
    this.note.textContent = figures.engine?.note ?? '';
    this.renderer.textContent = formatRenderer(figures);
    this.note.hidden = this.renderer.hidden = compact;
    if (this.pen) drawGraph(this.pen, this.sources.loop.stats);
  }
}
