/** What the lab's modal dialogs share. Their contents must fill them, as a press on the dialog itself is its backdrop's. */
import { addElement } from '../../dom/elements.ts';
import './dialog.css';

/** The page behind listens at the window, so keys stop here, and go to `onKey`. */
export function addDialog(
  parent: HTMLElement,
  className: string,
  onKey?: (event: KeyboardEvent) => void,
): HTMLDialogElement {
  const dialog = addElement(parent, 'dialog', `dialog ${className}`);
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  dialog.addEventListener('keydown', (event) => {
    // A closed dialog may keep the focus until the next frame.
    if (!dialog.open) return;
    event.stopPropagation();
    onKey?.(event);
  });
  return dialog;
}

/** Names a dialog, and gives it a heading and a Close button in `parent`. */
export function addTitle(dialog: HTMLDialogElement, parent: HTMLElement, title: string): void {
  dialog.ariaLabel = title;
  const header = addElement(parent, 'header', '');
  addElement(header, 'h2', '', title);
  addElement(header, 'button', 'button', 'Close').addEventListener('click', () => dialog.close());
}

/** Resolves to whether the visitor chose `yes`. Escape and the backdrop mean no. */
export function ask(parent: HTMLElement, question: string, yes: string): Promise<boolean> {
  const dialog = Object.assign(addDialog(parent, 'question'), { role: 'alertdialog', ariaLabel: question });
  const sheet = addElement(dialog, 'div', '');
  addElement(sheet, 'p', '', question);
  addElement(sheet, 'button', 'button', 'Cancel').addEventListener('click', () => dialog.close());
  addElement(sheet, 'button', 'button primary', yes).addEventListener('click', () => dialog.close(yes));
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      answer(dialog.returnValue === yes);
    });
  });
}
