/** The home page: the games, the stress lab and the benchmark, each one click away. */
import shell from '../../../assets/icon.svg';
import { addElement } from '../../dom/elements.ts';
import { Gamepads, Input, Loop, listenToKeyboard, type Press } from '../../index.ts';
import type { PageContext } from '../page.ts';
import { type Backdrop, createBackdrop } from './backdrop.ts';
import { addCards } from './cards.ts';
import './menu.css';

const BINDINGS = {
  previous: ['ArrowLeft', 'ArrowUp', 'PadLeft', 'PadUp'],
  next: ['ArrowRight', 'ArrowDown', 'PadRight', 'PadDown'],
  open: ['Enter', 'PadA', 'PadStart'],
};

export default async function openMenu(context: PageContext): Promise<void> {
  const { root, signal } = context;
  document.title = 'Shellstorm';
  root.classList.add('menu');
  const front = addElement(root, 'div', 'front');
  const header = addElement(front, 'header', '');
  const title = addElement(header, 'h1', '');
  Object.assign(addElement(title, 'img', ''), { src: shell, alt: '' });
  addElement(addElement(title, 'span', '', 'Shell'), 'em', '', 'storm');
  addElement(header, 'p', '', 'Tens of thousands of colliding shells, live in your browser.');
  const nav = addElement(front, 'nav', '');
  const scores = addCards(nav, context);

  const input = new Input(BINDINGS);
  input.intercept = (press): boolean => steer([...nav.querySelectorAll('a')], press);
  listenToKeyboard(input, signal);
  const gamepads = new Gamepads(input);

  let backdrop: Backdrop | undefined;
  const loop = new Loop({
    poll: () => gamepads.poll(),
    step: () => signal.aborted || backdrop?.step(),
    draw: (alpha) => signal.aborted || backdrop?.draw(alpha),
  });
  loop.start();
  context.onLeave(() => loop.stop());
  [backdrop] = await Promise.all([createBackdrop(context), scores]);
}

/** Arrow keys and a gamepad move the focus round the cards. With none focused, the first is meant. */
function steer(cards: HTMLElement[], { action }: Press): boolean {
  const focused = cards.indexOf(document.activeElement as HTMLElement);
  if (action === 'open') cards[Math.max(focused, 0)].click();
  else if (action === 'next') cards[(focused + 1) % cards.length].focus();
  else if (action === 'previous') cards.at(Math.max(focused, 0) - 1)?.focus();
  return true;
}
