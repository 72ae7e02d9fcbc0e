/**
 * The FPS overlay. It redraws on a slow timer of its own, outside the frames that it measures, and does no work
 * at all while closed. Its styles are inline, so it needs no stylesheet.
 */
import { isReservedKey } from '../runtime/devices.ts';
import { type FigureSources, type Figures, formatRenderer, formatTable, readFigures } from './figures.ts';
import { colorOf, drawGraph, GRAPH_HEIGHT, GRAPH_WIDTH, LATE } from './graph.ts';

/** Numbers that change faster than this, in ms, can't be read. */
const REFRESH_MS = 250;
const SURFACE = 'background:#0b1020eb;color:#dfe5fb;border:1px solid #35416e;border-radius:.6em;';

export interface OverlayOptions extends FigureSources {
  /** It sits at the top right of this, which must be positioned. Default: the body. */
  parent?: HTMLElement;
  /** Default: true. */
  open?: boolean;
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

export class Overlay {
  /** Restyle this to move the overlay. */
  readonly element: HTMLElement;
  private readonly sources: FigureSources;
  private readonly button: HTMLElement;
  private readonly panel: HTMLElement;
  private readonly fps: HTMLElement;
  private readonly pen: CanvasRenderingContext2D | null;
  private readonly table: HTMLElement;
  private readonly note: HTMLElement;
  private readonly renderer: HTMLElement;
  private readonly listeners = new AbortController();
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(options: OverlayOptions) {
    const { parent = document.body, key = 'KeyO', open = true } = options;
    this.sources = options;
    this.element = add(
      parent,
      'div',
      'position:absolute;top:.6em;right:.6em;z-index:1;display:grid;gap:.4em;justify-items:end;' +
        'pointer-events:none;font:min(.75rem,2.5vh)/1.35 ui-monospace,Menlo,Consolas,monospace;text-align:left',
    );
    this.button = options.button ?? this.addButton();
    this.panel = add(
      this.element,
      'section',
      `${SURFACE}box-sizing:content-box;width:29ch;padding:.6em .8em`,
    );
    this.panel.ariaLabel = 'Frame statistics';
    this.fps = add(this.panel, 'div', 'font-size:1.75em;font-weight:700');
    const graph = add(this.panel, 'canvas', 'display:block;width:100%;margin:.2em 0 .5em;background:#141b34');
    Object.assign(graph, { width: GRAPH_WIDTH, height: GRAPH_HEIGHT, role: 'img', ariaLabel: 'Frame times' });
    // This keeps the graph in main memory, and off the GPU that is being measured.
    this.pen = graph.getContext('2d', { willReadFrequently: true });
    this.table = add(this.panel, 'div', 'white-space:pre');
    this.note = add(this.panel, 'div', `margin-top:.4em;font-size:.9em;color:${LATE}`);
    this.renderer = add(this.panel, 'div', 'font-size:.9em;color:#aab5d9;overflow-wrap:anywhere');

    const { signal } = this.listeners;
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
    const figures = this.figures();
    this.fps.textContent = `${figures.fps.toFixed(figures.fps < 10 ? 1 : 0)} FPS`;
    this.fps.style.color = colorOf(figures.frameMs);
    this.table.textContent = formatTable(figures);
    this.note.textContent = figures.engine?.note ?? '';
    this.renderer.textContent = formatRenderer(figures);
    if (this.pen) drawGraph(this.pen, this.sources.loop.stats);
  }
}
