/** Gives the keys back to the page after a control has been used with a pointer. */

/** A focused control keeps the keys to itself. That suits whoever came by Tab, and nobody who clicked. */
export function releaseFocusAfterPointer(container: HTMLElement): void {
  let byPointer = false;
  container.addEventListener('pointerdown', () => (byPointer = true), true);
  container.addEventListener('keydown', () => (byPointer = false), true);
  const release = (selector: string): void => {
    if (byPointer) container.querySelector<HTMLElement>(`:is(${selector}):focus`)?.blur();
  };
  container.addEventListener('change', () => release('select, [type=checkbox], [type=range]'));
  container.addEventListener('click', () => release('button, [type=range]'));
}
