/** The page round the picture: the bar, the places for the overlay and the controls, messages, and the dock. */
import { addElement } from '../../dom/elements.ts';
import { type IconName, icon } from '../icons.ts';
import { showNotice } from '../notice.ts';
import type { PageContext } from '../page.ts';
import { Dock } from './dock.ts';
import type { Action } from './keys.ts';

/** How long a passing remark stays, in ms. An error stays until it is dismissed or a change succeeds. */
const REMARK_MS = 2500;

export class Frame {
  /** A button has been pressed. */
  onAction: (action: Action) => void = () => {};
  readonly dock: Dock;
  readonly picture: HTMLElement;
  readonly exit: HTMLAnchorElement;
  readonly captions: HTMLElement;
  /** Offers a machine while there is nothing to see. */
  readonly example: HTMLElement;
  readonly gauges: HTMLElement;
  readonly controls: HTMLElement;
  readonly overlayButton: HTMLElement;
  private readonly root: HTMLElement;
  private readonly controlsButton: HTMLElement;
  private readonly heading: HTMLElement;
  private readonly description: HTMLElement;
  private readonly status: HTMLElement;
  private readonly explanation: HTMLElement;
  private readonly hints: HTMLElement;
  private dismissError: (() => void) | undefined;
  private state = '';
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** The controls start closed, which leaves the room to the picture. */
  constructor({ root, canvas, link, onLeave }: PageContext) {
    this.root = root;
    root.classList.add('lab');
    const bar = addElement(root, 'div', 'bar');
    const back = addElement(bar, 'a', 'button back');
    back.href = link();
    back.ariaLabel = 'Arcade';
    back.append(icon('back'));
    addElement(back, 'span', '', 'Arcade');
    this.exit = back;
    const scenes = addElement(addElement(bar, 'h1', ''), 'button', 'button scenes');
    scenes.title = 'Choose a scene (G)';
    addElement(scenes, 'span', 'unseen', 'Scene: ');
    this.heading = addElement(scenes, 'span', 'name', 'Stress lab');
    scenes.append(icon('more'));
    scenes.addEventListener('click', () => this.onAction('scenes'));
    this.description = addElement(bar, 'p', '');
    const machines = addIconButton(bar, 'machines', 'Machines', 'L');
    machines.classList.add('machines');
    addElement(machines, 'span', '', 'Machines');
    machines.addEventListener('click', () => this.onAction('machines'));
    addIconButton(bar, 'save', 'Save and share', 'M').addEventListener('click', () => this.onAction('share'));
    this.controlsButton = addIconButton(bar, 'flask', 'Controls', 'C');
    this.overlayButton = addIconButton(bar, 'graph', 'Frame statistics', 'O');

    this.controls = addElement(root, 'section', 'controls');
    this.controls.ariaLabel = 'Controls';
    const picture = addElement(root, 'div', 'picture');
    picture.append(canvas);
    this.picture = picture;
    const captions = addElement(picture, 'div', 'captions');
    this.captions = captions;
    this.status = addElement(captions, 'p', 'status');
    this.hints = addElement(captions, 'div', 'hints');
    this.hints.ariaLive = 'polite';
    this.status.role = 'status';
    this.explanation = Object.assign(addElement(picture, 'p', 'explanation'), { ariaLive: 'polite' });
    this.example = addElement(picture, 'button', 'button example', 'Open a machine');
    this.example.addEventListener('click', () => this.onAction('machines'));
    this.example.hidden = true;
    this.gauges = addElement(root, 'div', 'gauges');

    this.dock = new Dock(root, (action) => this.onAction(action));

    // A clicked button would keep the focus, and take Space and Enter from the page.
    for (const button of root.querySelectorAll('.button'))
      button.addEventListener('mousedown', (event) => event.preventDefault());
    this.controlsButton.addEventListener('click', () => this.toggleControls());
    this.toggleControls(false);
    onLeave(() => clearTimeout(this.timer));
    onLeave(() => this.clearError());
  }

  /** The picture's width over its height. */
  get aspect(): number {
    return this.picture.clientWidth / this.picture.clientHeight;
  }

  toggleControls(open = this.controls.hidden === true): void {
    this.controls.hidden = !open;
    this.root.classList.toggle('with-controls', open);
    this.controlsButton.ariaPressed = String(open);
  }

  showScene(name: string, description: string, isSandbox: boolean): void {
    document.title = `${name}${isSandbox ? '' : ' · Stress lab'} · Shellstorm`;
    this.root.classList.toggle('sandbox', isSandbox);
    this.heading.textContent = name;
    this.description.textContent = description;
    this.heading.title = description;
  }

  /** `state` stays over the picture until the next call. It explains a picture that is still or blank. */
  showState(state: string, paused: boolean): void {
    clearTimeout(this.timer);
    this.state = state;
    this.status.textContent = state;
    this.dock.showPaused(paused);
  }

  /** Says in the middle of the picture why it is empty. */
  explain(text: string): void {
    if (this.explanation.textContent !== text) this.explanation.textContent = text;
  }

  /** Says how to use a tool, and then fades. */
  hint(text: string): void {
    this.hints.replaceChildren();
    if (text) addElement(this.hints, 'p', 'hint', text);
  }

  remark(text: string): void {
    clearTimeout(this.timer);
    if (this.status.textContent !== text) this.status.textContent = text;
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

function addIconButton(bar: HTMLElement, name: IconName, label: string, key: string): HTMLElement {
  const button = addElement(bar, 'button', 'button icon-button');
  button.ariaLabel = label;
  button.ariaKeyShortcuts = key;
  button.append(icon(name));
  button.title = `${label} (${key})`;
  return button;
}
