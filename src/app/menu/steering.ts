/** Arrow keys and a gamepad move the focus round the menu's cards, as they lie on the screen. */
import type { Press } from '../../index.ts';

export const BINDINGS = {
  previous: ['ArrowLeft', 'PadLeft'],
  next: ['ArrowRight', 'PadRight'],
  up: ['ArrowUp', 'PadUp'],
  down: ['ArrowDown', 'PadDown'],
  open: ['Enter', 'PadA', 'PadStart'],
};

/** With no card focused, the first is meant. */
export function steer(cards: HTMLElement[], { action }: Press): void {
  const focused = cards.indexOf(document.activeElement as HTMLElement);
  if (action === 'open') cards[Math.max(focused, 0)].click();
  else if (action && focused < 0) cards[0].focus();
  else if (action === 'next') cards[(focused + 1) % cards.length].focus();
  else if (action === 'previous') cards.at(focused - 1)?.focus();
  else if (action) nearest(cards, cards[focused], action === 'down' ? 1 : -1)?.focus();
}

/** The card in the next row down (1) or up (-1) that starts nearest to `from`, without starting to its right. */
function nearest(cards: HTMLElement[], from: HTMLElement, direction: number): HTMLElement | undefined {
  const gap = (card: HTMLElement): number => (card.offsetTop - from.offsetTop) * direction;
  return cards
    .filter((card) => gap(card) > 0 && card.offsetLeft <= from.offsetLeft)
    .sort((a, b) => gap(a) - gap(b) || b.offsetLeft - a.offsetLeft)[0];
}
