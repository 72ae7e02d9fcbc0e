/** The properties of what is selected, as controls in a corner of the picture. */
import { addElement } from '../../dom/elements.ts';
import type { Property, Value } from '../../scenes/sandbox/properties.ts';
import { releaseFocusAfterPointer } from './focus.ts';
import './inspector.css';

const SLIDER_STEP = 0.05;

export class Inspector {
  private readonly element: HTMLElement;
  private readonly change: (property: Property, value: Value) => void;
  /** The fields that have controls now, and what writes a value into each. */
  private fields = '';
  private writers: ((value: Value) => void)[] = [];

  constructor(parent: HTMLElement, change: (property: Property, value: Value) => void) {
    this.element = Object.assign(addElement(parent, 'div', 'inspector'), {
      role: 'group',
      ariaLabel: 'Properties',
    });
    this.element.hidden = true;
    this.change = change;
    releaseFocusAfterPointer(this.element);
  }

  /** The controls stay while the fields do, so that a drag or the focus isn't cut short. */
  show(properties: readonly Property[]): void {
    const fields = properties.map(({ field }) => field).join();
    if (fields !== this.fields) {
      this.fields = fields;
      this.element.replaceChildren();
      this.element.hidden = properties.length === 0;
      this.writers = properties.map((property) => this.addControl(property));
    }
    for (const [i, { value }] of properties.entries()) this.writers[i](value);
  }

  /** Moves it out of the way of a selection that is near the top. */
  avoid(isHigh: boolean): void {
    this.element.classList.toggle('low', isHigh);
  }

  private addControl(property: Property): (value: Value) => void {
    const label = addElement(this.element, 'label', '');
    addElement(label, 'span', '', property.label);
    if ('choices' in property) {
      const select = Object.assign(addElement(label, 'select', ''), { ariaLabel: property.label });
      for (const choice of property.choices)
        select.add(new Option(choice[0].toUpperCase() + choice.slice(1), choice));
      select.addEventListener('change', () => this.change(property, select.value));
      return (value) => (select.value = String(value));
    }
    const input = Object.assign(addElement(label, 'input', ''), { ariaLabel: property.label });
    if (!('min' in property)) {
      input.type = 'checkbox';
      input.addEventListener('change', () => this.change(property, input.checked));
      return (value) => (input.checked = value === true);
    }
    Object.assign(input, { type: 'range', min: property.min, max: property.max, step: SLIDER_STEP });
    const figure = addElement(label, 'span', 'figure');
    input.addEventListener('input', () => this.change(property, input.valueAsNumber));
    return (value) => {
      input.value = String(value);
      figure.textContent = `${value}${property.unit}`;
    };
  }
}
