/** Tag's words, as DOM text over the canvas. Each screen's are made when it opens. */

import { addElement, liveText } from '../../dom/elements.ts';
import type { ViewContext } from '../game.ts';
import { type Box, NO, OTHERS, REPLAY, YES } from './layout.ts';
import type { Screen, TagRules } from './rules.ts';
import './tag.css';

/** Returns what brings the text up to date. */
export function createText(rules: TagRules, context: ViewContext): () => void {
  const card = addElement(context.hud, 'div', '');
  card.ariaLive = 'polite';
  const strip = addElement(context.hud, 'div', 'tag-strip');
  const showMoves = liveText(addElement(strip, 'span', ''), (moves: number) => `Moves: ${moves}`);
  const showKeys = liveText(addElement(strip, 'span', ''), (keys: readonly string[]) => keys.join(' '));
  addElement(strip, 'span', 'tag-hint for-keys', 'W A S D to move');
  const legend = addElement(
    context.hud,
    'p',
    'tag-legend',
    'Ring: it rests. Dots: its leaps. Letters: your keys.',
  );
  let shown: Screen | undefined;

  return (): void => {
    showMoves(rules.chase.moves);
    showKeys(rules.keys);
    if (rules.screen === shown) return;
    shown = rules.screen;
    strip.hidden = legend.hidden = shown !== 'game' && shown !== 'won';
    card.className = `tag-card tag-${shown}`;
    card.replaceChildren();
    fillCard(card, rules, context);
  };
}

function fillCard(card: HTMLElement, rules: TagRules, context: ViewContext): void {
  const say = (heading: string, line: string, touchLine = ''): void => {
    addElement(card, 'h2', '', heading);
    addElement(card, 'p', touchLine && 'for-keys', line);
    if (touchLine) addElement(card, 'p', 'for-touch', touchLine);
  };
  switch (rules.screen) {
    case 'welcome':
      say('Welcome to my game!', 'Press any key to continue', 'Tap to continue');
      addElement(
        card,
        'p',
        'tag-small for-keys',
        'Herd the star into a corner, where it can’t leap away. W, A, S and D move.',
      );
      addElement(
        card,
        'p',
        'tag-small for-touch',
        'Herd the star into a corner, where it can’t leap away. Tap the arrows to move.',
      );
      break;
    case 'won':
      say('You win!', 'Move the pointer here, press Enter or tap', 'Tap to go on');
      break;
    case 'again':
      addElement(card, 'h2', '', 'Do you want to play again?');
      addChoice(card, 'Yes', YES, () => context.tap('yes'));
      addChoice(card, 'No', NO, () => context.tap('no'));
      addElement(card, 'p', 'tag-small', `This win: ${rules.chase.moves} moves. Best ever: ${context.best}.`);
      break;
    case 'goodbye':
      say('Goodbye!', `Fewest number of moves: ${rules.fewestMoves}`);
      addChoice(card, 'Play again', REPLAY, () => context.tap('yes'));
      addOver(card, 'a', 'Other games', OTHERS).href = context.menuLink;
  }
}

/** The rules judge a pointer's press by the box. The button is there for keyboards and screen readers. */
function addChoice(card: HTMLElement, label: string, box: Box, choose: () => void): void {
  addOver(card, 'button', label, box).addEventListener('click', (event) => event.detail === 0 && choose());
}

function addOver<Tag extends 'a' | 'button'>(
  card: HTMLElement,
  tag: Tag,
  label: string,
  box: Box,
): HTMLElementTagNameMap[Tag] {
  const element = addElement(card, tag, '', label);
  element.style.cssText = `left: ${box.x}px; top: ${box.y}px; width: ${box.width}px; height: ${box.height}px`;
  return element;
}
