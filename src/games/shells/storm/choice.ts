/** Between stages: how the last one went, and three upgrades to pick from. */
import { addElement } from '../../../dom/elements.ts';
import type { ViewContext } from '../../game.ts';
import { whole } from '../meters.ts';
import { DEAF_STEPS, GOAL_POINTS, PICKS, type StormRules } from './rules.ts';
import { UPGRADES } from './upgrades.ts';

function describeCost(misses: number): string {
  return `That costs ${misses === 1 ? 'a heart' : `${misses} hearts`}. The next in a row costs ${misses + 1}`;
}

/** Returns what brings it up to date. */
export function addChoice(root: HTMLElement, rules: StormRules, context: ViewContext): () => void {
  const box = addElement(root, 'div', 'storm-choice');
  box.ariaLive = 'polite';
  let cards: HTMLElement[] = [];

  function fill(): void {
    const { stage, offer, levels } = rules;
    const { met } = rules.passages[rules.passages.length - 1];
    addElement(box, 'h2', met ? 'storm-met' : 'storm-missed', met ? 'Goal met!' : 'Goal missed');
    addElement(
      box,
      'p',
      '',
      met ? `${whole(GOAL_POINTS * stage.number)} points, and a heart mends` : describeCost(rules.misses),
    );
    const row = addElement(box, 'div', 'storm-cards');
    cards = offer.map((upgrade, k) => {
      const { name, does } = UPGRADES[upgrade];
      const card = addElement(row, 'button', 'storm-card');
      addElement(card, 'kbd', 'for-keys', String(k + 1));
      addElement(card, 'b', '', levels[upgrade] > 0 ? `${name} ${levels[upgrade] + 1}` : name);
      addElement(card, 'span', '', does);
      card.addEventListener('click', () => context.tap(PICKS[k]));
      return card;
    });
    addElement(box, 'p', '', `Pick one for ${rules.route(stage.number + 1).name}`);
    addElement(box, 'p', 'storm-hint for-keys', 'Press 1, 2 or 3, or ← → and Enter');
  }

  return (): void => {
    const isOpen = rules.screen === 'choice';
    if (isOpen && cards.length === 0) fill();
    if (!isOpen && cards.length > 0) {
      box.replaceChildren();
      cards = [];
    }
    for (let k = 0; k < cards.length; k++) {
      cards[k].classList.toggle('storm-marked', k === rules.marked);
      cards[k].ariaDisabled = String(rules.screenSteps <= DEAF_STEPS);
    }
  };
}
