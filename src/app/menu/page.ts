/** The home page: the games, the sandbox, the stress lab, the benchmark and the examples, each one click away. */
import shell from '../../../assets/icon.svg?no-inline';
import { addElement } from '../../dom/elements.ts';
import { Gamepads, Input, Loop, listenToKeyboard } from '../../index.ts';
import type { PageContext } from '../page.ts';
import { type Backdrop, createBackdrop } from './backdrop.ts';
import { addCards } from './cards.ts';
import { BINDINGS, steer } from './steering.ts';
import './menu.css';

export default async function openMenu(context: PageContext): Promise<void> {
  const { root, canvas, signal } = context;
  document.title = 'Shellstorm';
  root.classList.add('menu');
  const front = addElement(root, 'div', 'front');
  const header = addElement(front, 'header', '');
  const title = addElement(header, 'h1', '');
  Object.assign(addElement(title, 'img', ''), { src: shell, alt: '' });
  addElement(addElement(title, 'span', '', 'Shell'), 'em', '', 'storm');
  addElement(header, 'p', '', 'Tens of thousands of colliding shells, live in your browser.');
  const nav = addElement(front, 'nav', '');
  addCards(nav, context);

  const input = new Input(BINDINGS);
  input.intercept = (press): boolean => {
    steer([...nav.querySelectorAll('a')], press);
    return true;
  };
  listenToKeyboard(input, signal);
  const gamepads = new Gamepads(input);

  let backdrop: Backdrop | undefined;
  const loop: Loop = new Loop({
    poll: () => gamepads.poll(),
    step: () => signal.aborted || backdrop?.step(),
    draw: (alpha) => signal.aborted || backdrop?.draw(alpha, loop.stats),
  });
  loop.start();
  context.onLeave(() => loop.stop());
  // The menu is of use without its backdrop, and is the place to say why nothing can be drawn.
  const explain = (error: Error): undefined => {
    if (signal.aborted) return;
    canvas.remove();
    addElement(header, 'p', 'trouble', `The games can't be drawn here. ${error.message}`).role = 'alert';
  };
  backdrop = await createBackdrop(context, front).catch(explain);
}
