/** Messages that lie over the top of a page, about things that the page itself can't show. */
import { addElement } from '../dom/elements.ts';

/** Shows `text` until the visitor dismisses it, or the returned function is called. */
export function showNotice(text: string): () => void {
  const list = document.querySelector('.notices') ?? addElement(document.body, 'aside', 'notices');
  const notice = addElement(list, 'div', 'notice');
  const dismiss = (): void => notice.remove();
  addElement(notice, 'p', '', text).role = 'alert';
  addElement(notice, 'button', 'button', 'OK').addEventListener('click', dismiss);
  return dismiss;
}
