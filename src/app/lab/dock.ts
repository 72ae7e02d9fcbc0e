/** The buttons under the picture: the tools and their variants, the lab's actions, and the timeline. */
import { addElement } from '../../dom/elements.ts';
import { type IconName, icon } from '../icons.ts';
import type { Action } from './keys.ts';
import type { Timeline } from './timeline.ts';
import { type Choice, TOOL_NAMES, TOOLS, type Tool, VARIANT_LABELS, type Variant } from './tools.ts';

/** Each action's key and label. */
const BUTTONS = {
  wave: ['F', 'Wave'],
  smaller: ['[', 'Smaller'],
  larger: [']', 'Larger'],
  undo: ['Z', 'Undo'],
  redo: ['Y', 'Redo'],
  size: ['H', 'Size'],
  turnLeft: ['U', 'Turn left'],
  turnRight: ['I', 'Turn right'],
  copy: ['K', 'Copy'],
  delete: ['Del', 'Delete'],
  clear: ['', 'Clear'],
  reset: ['R', 'Reset'],
  fit: ['0', 'Fit'],
  pause: ['P', 'Pause'],
  step: ['N', 'Step'],
  rewind: ['T', 'Rewind'],
} as const;
const TOOL_BUTTONS = ['size', 'turnLeft', 'turnRight', 'copy', 'delete', 'clear'] as const;

export class Dock {
  readonly element: HTMLElement;
  onPick: (variant: Variant) => void = () => {};
  /** The timeline has been dragged to so many moments before the present. */
  onSeek: (back: number) => void = () => {};
  private readonly tools: [Tool, HTMLButtonElement][];
  private readonly variants: [Variant, HTMLButtonElement][];
  private readonly actions = new Map<Action, HTMLButtonElement>();
  private readonly pause: HTMLButtonElement;
  private readonly toolButtons: [Action, HTMLButtonElement][];
  private readonly more: HTMLButtonElement;
  private readonly timeline: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly seconds: HTMLElement;

  constructor(parent: HTMLElement, act: (action: Action) => void) {
    const dock = addElement(parent, 'div', 'dock');
    this.element = dock;
    const tools = addGroup(dock, 'tools', 'Tools');
    this.tools = TOOL_NAMES.map((tool) => {
      const { label, key, hint } = TOOLS[tool];
      const button = addTile(tools, tool, label, key, () => act(tool));
      button.title = hint;
      return [tool, button];
    });
    const variants = addGroup(dock, 'variants', 'Kinds');
    this.variants = (Object.keys(VARIANT_LABELS) as Variant[]).map((variant) => [
      variant,
      addTile(variants, variant, VARIANT_LABELS[variant], '', () => this.onPick(variant)),
    ]);
    const add = (to: HTMLElement, action: keyof typeof BUTTONS): HTMLButtonElement => {
      const button = addTile(to, action, BUTTONS[action][1], BUTTONS[action][0], () => act(action));
      this.actions.set(action, button);
      return button;
    };
    this.toolButtons = TOOL_BUTTONS.map((action) => [action, add(variants, action)]);
    const crowd = addGroup(dock, 'crowd', "The scene's bodies");
    for (const action of ['wave', 'smaller', 'larger'] as const) add(crowd, action);
    const time = addGroup(dock, 'time', 'Undo and time');
    for (const action of ['undo', 'redo', 'rewind'] as const) add(time, action);
    this.pause = add(time, 'pause');
    this.more = addTile(time, 'more', 'More', '', () => this.showMore(this.more.ariaPressed !== 'true'));
    this.timeline = addElement(time, 'div', 'timeline');
    this.slider = this.addSlider();
    this.seconds = addElement(this.timeline, 'span', '');
    const extras = addGroup(time, 'extras', 'The scene');
    for (const action of ['step', 'reset', 'fit'] as const) add(extras, action);
  }

  showChoice({ tool, variant, variants, size }: Choice, canBuild: boolean): void {
    const buttons: readonly Action[] = TOOLS[tool].buttons ?? [];
    for (const [name, button] of this.toolButtons) {
      button.hidden = !buttons.includes(name);
      if (name === 'size') button.children[1].textContent = `Size ${size === 0.5 ? '½' : size}`;
    }
    for (const [name, button] of this.tools) {
      button.ariaPressed = String(name === tool);
      button.disabled = name !== 'stir' && !canBuild;
    }
    for (const [name, button] of this.variants) {
      button.hidden = !variants.includes(name);
      button.ariaPressed = String(name === variant);
    }
    this.element.classList.toggle('with-variants', variants.length + buttons.length > 0);
    this.showMore(false);
  }

  /** A button with a reason looks disabled, and can still be pressed to hear it. */
  showLimits(whyNot: (action: Action) => string): void {
    for (const [action, button] of this.actions) {
      button.title = whyNot(action);
      button.ariaDisabled = String(button.title !== '');
    }
  }

  showPaused(paused: boolean): void {
    this.pause.children[0].replaceWith(icon(paused ? 'play' : 'pause'));
    this.pause.children[1].textContent = paused ? 'Resume' : 'Pause';
  }

  /** Its label is how far it reaches, or else how far back the scene stands. */
  showTimeline({ length, back, seconds, secondsBack }: Timeline, isRecording: boolean): void {
    const { slider } = this;
    slider.disabled = !isRecording || length === 0;
    slider.title = isRecording ? '' : 'Press Rewind to keep the last seconds.';
    slider.min = String(-Math.max(length, 1));
    slider.value = String(-back);
    slider.ariaValueText = back === 0 ? 'Now' : `${secondsBack.toFixed(1)} seconds back`;
    slider.style.setProperty('--seconds', String(slider.disabled ? 10 : Math.max(seconds, 1).toFixed(1)));
    this.timeline.classList.toggle('rewound', back > 0);
    const text = back > 0 ? `−${secondsBack.toFixed(1)} s` : isRecording ? `${seconds.toFixed(1)} s` : 'Off';
    // Even the same text would have the browser paint the dock again.
    if (text !== this.seconds.textContent) this.seconds.textContent = text;
  }

  private showMore(open: boolean): void {
    this.more.ariaPressed = String(open);
    this.element.classList.toggle('with-more', open);
  }

  private addSlider(): HTMLInputElement {
    const slider = addElement(this.timeline, 'input', '');
    Object.assign(slider, { type: 'range', max: 0, ariaLabel: 'Timeline' });
    slider.addEventListener('input', () => this.onSeek(-slider.valueAsNumber));
    // A focused slider keeps the keys to itself, which suits only whoever came by Tab.
    slider.addEventListener('pointerup', () => setTimeout(() => slider.blur()));
    return slider;
  }
}

function addGroup(parent: HTMLElement, className: string, label: string): HTMLElement {
  return Object.assign(addElement(parent, 'div', className), { role: 'group', ariaLabel: label });
}

function addTile(
  parent: HTMLElement,
  name: IconName,
  label: string,
  key: string,
  press: () => void,
): HTMLButtonElement {
  const button = addElement(parent, 'button', 'button tile');
  button.name = name;
  button.append(icon(name));
  addElement(button, 'span', '', label);
  button.addEventListener('click', press);
  if (!key) return button;
  button.ariaKeyShortcuts = key === 'Del' ? 'Delete' : key;
  addElement(button, 'kbd', '', key).ariaHidden = 'true';
  return button;
}
