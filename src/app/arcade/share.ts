/** The end screen's line to share, and its button. */
import { addElement } from '../../dom/elements.ts';

export function addShare(panel: HTMLElement, text: string): void {
  // A press on it isn't an answer to the screen.
  const box = addElement(panel, 'div', 'share second');
  const line = addElement(box, 'p', '', text);
  const hasSheet = 'share' in navigator && matchMedia('(pointer: coarse)').matches;
  const button = addElement(box, 'button', 'button', hasSheet ? 'Share' : 'Copy');
  button.addEventListener('click', async ({ detail }) => {
    // After a click, Enter must still play again.
    if (detail > 0) button.blur();
    try {
      await (hasSheet ? navigator.share({ text }) : navigator.clipboard.writeText(text));
      if (!hasSheet) button.textContent = 'Copied';
    } catch (error) {
      if ((error as Error).name === 'AbortError') return;
      getSelection()?.selectAllChildren(line);
      button.textContent = 'Copy it by hand';
    }
  });
}
