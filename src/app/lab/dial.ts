/**
 * A number in the panel: a slider for the useful values, which may be logarithmic, beside a field that takes
 * any allowed value as people type it. lil-gui's own slider is linear, and clamps what is typed.
 */
import type { GUI } from 'lil-gui';
import { parseNumber, RANGES } from '../../scenes/index.ts';
import { round } from './setup.ts';

const NOTCHES = 200;

export interface DialOptions {
  name: keyof typeof RANGES;
  label: string;
  logarithmic?: boolean;
  /** True also reports each value on the way of a drag. */
  live?: boolean;
  change(value: number): void;
  refuse(cause: unknown): void;
}

/** Shows a value with the slider spanning `min` to `max`. Undefined disables the dial. */
export type Dial = (value: number | undefined, min: number, max: number) => void;

export function addDial(folder: GUI, { name, label, logarithmic, live, change, refuse }: DialOptions): Dial {
  const field = { text: '' };
  const controller = folder.add(field, 'text').name(label);
  const slider = document.createElement('input');
  Object.assign(slider, { type: 'range', max: NOTCHES, ariaLabel: `${label} slider` });
  controller.$widget.prepend(slider);
  controller.domElement.classList.add('dial');

  const range: { min: number; max: number; whole?: boolean } = RANGES[name];
  const [toScale, fromScale] = logarithmic ? [Math.log, Math.exp] : [Number, Number];
  let [low, high] = [0, 1];
  const write = (value: number | undefined): void => {
    field.text = value?.toLocaleString('en', { maximumSignificantDigits: range.whole ? 21 : 3 }) ?? '';
    slider.ariaValueText = field.text;
    controller.updateDisplay();
  };
  const slid = (): number => {
    const value = round(fromScale(low + ((high - low) * slider.valueAsNumber) / NOTCHES), 2);
    return Math.min(Math.max(range.whole ? Math.round(value) : value, range.min), range.max);
  };

  slider.addEventListener('input', () => (live ? change(slid()) : write(slid())));
  slider.addEventListener('change', () => live || change(slid()));
  controller.onFinishChange((text: string) => {
    try {
      change(parseNumber(name, text, range));
    } catch (error) {
      refuse(error);
    }
  });
  return (value, min, max) => {
    [low, high] = [toScale(min), toScale(max)];
    slider.disabled = value === undefined;
    controller.disable(slider.disabled);
    // Rounding could otherwise pull the knob back from where the arrow keys put it.
    if (value !== slid()) slider.value = String(((toScale(value ?? min) - low) / (high - low)) * NOTCHES);
    write(value);
  };
}
