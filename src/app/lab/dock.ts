/** The buttons under the picture: the tools and their variants, the lab's actions, and the timeline. */
import { addElement } from '../../dom/elements.ts';
import { type IconName, icon } from '../icons.ts';
import type { History } from './history.ts';
import type { Action } from './keys.ts';
import { type Choice, TOOL_NAMES, TOOLS, type Tool, VARIANT_LABELS, type Variant } from './tools.ts';

/** Each action's key and label. */
const BUTTONS = {
  wave: ['F', 'Wave'],
  smaller: ['[', 'Smaller'],
  larger: [']', 'Larger'],
  undo: ['Z', 'Undo'],
  reset: ['R', 'Reset'],
  fit: ['0', 'Fit'],
  pause: ['P', 'Pause'],
  step: ['N', 'Step'],
  rewind: ['T', 'Rewind'],
} as const;

export class Dock {
  readonly element: HTMLElement;
  onPick: (variant: Variant) => void = () => {};
  /** The timeline has been dragged to so many moments before the present. */
  onSeek: (back: number) => void = () => {};
  private readonly tools: [Tool, HTMLButtonElement][];
  private readonly variants: [Variant, HTMLButtonElement][];
  private readonly actions = new Map<Action, HTMLButtonElement>();
  private readonly pause: HTMLButtonElement;
  private readonly rewind: HTMLButtonElement;
  private readonly timeline: HTMLInputElement;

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
    add(dock, 'undo');
    this.pause = add(dock, 'pause');
    add(dock, 'step');
    this.rewind = add(dock, 'rewind');
    this.timeline = this.addTimeline();
    const crowd = addGroup(dock, 'crowd', "The scene's bodies");
    for (const action of ['wave', 'smaller', 'larger'] as const) add(crowd, action);
    for (const action of ['reset', 'fit'] as const) add(dock, action);
  }

  showChoice({ tool, variant, variants }: Choice, canBuild: boolean): void {
    for (const [name, button] of this.tools) {
      button.ariaPressed = String(name === tool);
      button.disabled = name !== 'stir' && !canBuild;
    }
    for (const [name, button] of this.variants) {
      button.hidden = !variants.includes(name);
      button.ariaPressed = String(name === variant);
    }
    this.element.classList.toggle('with-variants', variants.length > 0);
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

  showHistory(history: History, isRecording: boolean): void {
    const { timeline } = this;
    const { length, back, secondsBack } = history;
    this.rewind.ariaPressed = String(isRecording);
    timeline.disabled = !isRecording || length === 0;
    timeline.title = isRecording ? '' : 'Rewind is off.';
    timeline.min = String(-Math.max(length, 1));
    timeline.value = String(-back);
    timeline.ariaValueText = back === 0 ? 'Now' : `${secondsBack.toFixed(1)} seconds back`;
  }

  private addTimeline(): HTMLInputElement {
    const timeline = addElement(this.element, 'input', 'timeline');
    Object.assign(timeline, { type: 'range', max: 0, ariaLabel: 'Timeline' });
    timeline.addEventListener('input', () => this.onSeek(-timeline.valueAsNumber));
    // A focused slider keeps the keys to itself, which suits only whoever came by Tab.
    timeline.addEventListener('pointerup', () => setTimeout(() => timeline.blur()));
    return timeline;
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
  button.ariaKeyShortcuts = key;
  addElement(button, 'kbd', '', key).ariaHidden = 'true';
  return button;
}
