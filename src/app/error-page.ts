/** What is shown in place of a page that failed. The cause may quote a URL, so it is only ever set as text. */
import { addElement } from '../dom/elements.ts';
import { LoadError } from './load-error.ts';

export function showError(root: HTMLElement, cause: unknown): void {
  root.replaceChildren();
  root.className = 'page failure';
  const panel = addElement(root, 'div', 'panel');
  addElement(panel, 'h1', '', "Shellstorm can't show this page");
  addElement(panel, 'p', 'cause', cause instanceof Error ? cause.message : String(cause)).role = 'alert';
  // With a target, a link loads the app afresh.
  const target = cause instanceof LoadError ? '_self' : '';
  Object.assign(addElement(panel, 'a', 'button', location.search ? 'Back to the menu' : 'Try again'), {
    href: './',
    target,
  });
  document.title = 'Error · Shellstorm';
}
