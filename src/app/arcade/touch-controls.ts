/** The on-screen pad and buttons. They show on a touch screen, or once a finger has been used. */

import { addElement } from '../../dom/elements.ts';
import type { TouchControls } from '../../games/game.ts';
import { type Input, listenToButton } from '../../index.ts';
import { icon } from '../icons.ts';

export function addTouchControls(
  root: HTMLElement,
  { pad = {}, buttons = [] }: TouchControls,
  input: Input,
  signal: AbortSignal,
): void {
  const add = (parent: HTMLElement, action: string, className: string): HTMLElement => {
    const button = addElement(parent, 'button', className);
    button.tabIndex = -1;
    listenToButton(input, signal, button, action);
    return button;
  };

  const padElement = addElement(root, 'div', 'pad');
  for (const [direction, action] of Object.entries(pad)) {
    const button = add(padElement, action, direction);
    button.ariaLabel = `Move ${direction}`;
    button.append(icon('arrow'));
    letThumbSlide(button, action, input);
  }
  const buttonsElement = addElement(root, 'div', 'buttons');
  for (const { action, label } of buttons) add(buttonsElement, action, '').textContent = label;

  root.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
  root.addEventListener('pointerup', (event) => event.pointerType === 'touch' && root.classList.add('touch'));
  for (const element of [padElement, buttonsElement]) {
    element.addEventListener('contextmenu', (event) => event.preventDefault());
  }
}

/** A thumb that rolls from one direction to the next changes direction without lifting. */
function letThumbSlide(button: HTMLElement, action: string, input: Input): void {
  button.addEventListener('pointerdown', (event) => button.releasePointerCapture(event.pointerId));
  button.addEventListener('pointerleave', () => input.release(action));
  button.addEventListener('pointermove', (event) => event.buttons === 1 && input.hold(action, true));
}
