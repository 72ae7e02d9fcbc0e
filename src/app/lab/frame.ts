/** The page round the picture: the bar, the places for the overlay and the controls, messages, and the keys. */
import { addElement } from '../../dom/elements.ts';
import { type IconName, icon } from '../icons.ts';
import { showNotice } from '../notice.ts';
import type { PageContext } from '../page.ts';

/** How long a passing remark stays, in ms. An error stays until it is dismissed or a change succeeds. */
const REMARK_MS = 2500;
/** From this width the controls start open, as they leave room enough for the picture. */
const WIDE = '(min-width: 1200px)';

/** Each button in the dock: its action, the key that it shows, and its label. */
const DOCK = [
  ['wave', 'F', 'Wave'],
  ['smaller', '[', 'Smaller'],
  ['larger', ']', 'Larger'],
  ['pause', 'P', 'Pause'],
  ['step', 'N', 'Step'],
  ['reset', 'R', 'Reset'],
  ['fit', '0', 'Fit'],
] as const;

type DockAction = (typeof DOCK)[number][0];

export class Frame {
  readonly gauges: HTMLElement;
  readonly controls: HTMLElement;
  readonly overlayButton: HTMLElement;
  private readonly root: HTMLElement;
  private readonly controlsButton: HTMLElement;
  private readonly heading: HTMLElement;
  private readonly description: HTMLElement;
  private readonly status: HTMLElement;
  private readonly pauseLabel: HTMLElement;
  private dismissError: (() => void) | undefined;
  private state = '';
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor({ root, canvas, link, onLeave }: PageContext, act: (action: DockAction) => void) {
    this.root = root;
    root.classList.add('lab');
    const bar = addElement(root, 'div', 'bar');
    const back = addElement(bar, 'a', 'button back');
    back.href = link();
    back.ariaLabel = 'Arcade';
    back.append(icon('back'));
    addElement(back, 'span', '', 'Arcade');
    this.heading = addElement(bar, 'h1', '', 'Stress lab');
    this.description = addElement(bar, 'p', '');
    this.controlsButton = addTool(bar, 'flask', 'Controls', 'C');
    this.overlayButton = addTool(bar, 'graph', 'Frame statistics', 'O');

    this.controls = addElement(root, 'section', 'controls');
    this.controls.ariaLabel = 'Controls';
    const picture = addElement(root, 'div', 'picture');
    picture.append(canvas);
    this.status = addElement(picture, 'p', 'status');
    this.status.role = 'status';
    this.gauges = addElement(root, 'div', 'gauges');

    const dock = addElement(root, 'div', 'dock');
    const labels = DOCK.map(([action, key, label]) => {
      const button = addElement(dock, 'button', 'button');
      button.ariaKeyShortcuts = key;
      button.addEventListener('click', () => act(action));
      addElement(button, 'kbd', '', key).ariaHidden = 'true';
      return addElement(button, 'span', '', label);
    });
    this.pauseLabel = labels[DOCK.findIndex(([action]) => action === 'pause')];
    addElement(dock, 'p', 'hint mouse', 'Drag to stir · right-drag to pan · scroll to zoom');
    addElement(dock, 'p', 'hint fingers', 'One finger stirs · two pan and zoom');

    // A clicked button would keep the focus, and take Space from the page.
    for (const row of [bar, dock]) row.addEventListener('mousedown', (event) => event.preventDefault());
    this.controlsButton.addEventListener('click', () => this.toggleControls());
    this.toggleControls(matchMedia(WIDE).matches);
    onLeave(() => clearTimeout(this.timer));
    onLeave(() => this.clearError());
  }

  toggleControls(open = this.controls.hidden === true): void {
    this.controls.hidden = !open;
    this.root.classList.toggle('with-controls', open);
    this.controlsButton.ariaPressed = String(open);
  }

  showScene(name: string, description: string): void {
    document.title = `${name} · Stress lab · Shellstorm`;
    this.heading.textContent = name;
    this.description.textContent = description;
  }

  /** `state` stays over the picture until the next call. It explains a picture that is still or blank. */
  showState(state: string, paused: boolean): void {
    clearTimeout(this.timer);
    this.state = state;
    this.status.textContent = state;
    this.pauseLabel.textContent = paused ? 'Resume' : 'Pause';
  }

  remark(text: string): void {
    clearTimeout(this.timer);
    this.status.textContent = text;
    this.timer = setTimeout(() => this.status.replaceChildren(this.state), REMARK_MS);
  }

  showError(cause: unknown): void {
    this.clearError();
    this.dismissError = showNotice(cause instanceof Error ? cause.message : String(cause));
  }

  clearError(): void {
    this.dismissError?.();
  }
}

function addTool(bar: HTMLElement, name: IconName, label: string, key: string): HTMLElement {
  const button = addElement(bar, 'button', 'button tool');
  button.ariaLabel = label;
  button.append(icon(name));
  addElement(button, 'kbd', '', key).ariaHidden = 'true';
  button.title = `${label} (${key})`;
  return button;
}
