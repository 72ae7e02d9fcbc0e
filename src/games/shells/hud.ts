/** The text of Shells: the score, the chain meter, the well's charge, floating scores and tips. */

import { addElement, liveText } from '../../dom/elements.ts';
import type { ViewContext } from '../game.ts';
import { CHAIN_STEPS, MAX_WORTH_DEPTH, worthAt } from './chain.ts';
import { SHADES } from './kinds.ts';
import { addScore, addWellMeter, createHudRoot, liveVariable, whole } from './meters.ts';
import type { NewsItem } from './news.ts';
import { SHADE_COLORS } from './palette.ts';
import type { ShellsRules } from './rules.ts';
import { addTips } from './tips.ts';

/** Floating scores on screen at once. A flood has none, as they would hide it. */
const FLOATERS = 20;
const FLOAT_MS = 900;
const RISE = { opacity: [1, 1, 0], translate: ['0 0', '0 -34px', '0 -44px'], scale: [1.35, 1, 1] };
const FADE = { opacity: [1, 1, 0] };

const CSS_SHADES = SHADE_COLORS.map(
  (color) => `#${(Number(color) & 0xffffff).toString(16).padStart(6, '0')}`,
);

function addPoints(root: HTMLElement, rules: ShellsRules, context: ViewContext): () => void {
  return addScore(root, rules, context, () => (rules.flood ? rules.shells.count : undefined));
}

function addChainMeter(root: HTMLElement, { chain, shots, shells }: ShellsRules): () => void {
  const box = addElement(root, 'div', 'shells-chain');
  const setText = liveText<number>(
    addElement(box, 'p', ''),
    (depth) => `Chain ${whole(depth + 1)} · ×${whole(worthAt(depth))}`,
  );
  const setFill = liveVariable(addElement(box, 'div', 'shells-bar'), '--fill');
  const setColor = liveVariable(box, '--color');
  const setShown = liveVariable(box, '--shown');
  return (): void => {
    setShown(Math.min((4 * chain.stepsLeft) / CHAIN_STEPS, 1));
    setText(chain.depth);
    setFill(Math.min((chain.depth + 1) / (MAX_WORTH_DEPTH + 1), 1));
    setColor(CSS_SHADES[shots.shadeAt(chain.depth, shells.radius) % SHADES]);
  };
}

function addFloaters(root: HTMLElement, rules: ShellsRules, context: ViewContext): () => void {
  const floaters = Array.from({ length: FLOATERS }, () => addElement(root, 'span', 'shells-floater'));
  let used = 0;
  return rules.news.follow(({ event, x, y, shade, worth }: NewsItem): void => {
    if (event !== 'burst' || rules.sinceCrash >= 0 || rules.flood) return;
    const floater = floaters[used++ % FLOATERS];
    const size = 20 + 3 * Math.min(Math.log2(worth), 6);
    floater.textContent = `+${whole(worth)}`;
    floater.style.cssText = `left: ${x}px; top: ${y}px; font-size: ${size}px; color: ${CSS_SHADES[shade]}`;
    floater.animate(context.reducedMotion ? FADE : RISE, FLOAT_MS);
  });
}

/** Returns what brings the HUD up to date. */
export function createHud(rules: ShellsRules, context: ViewContext): (seconds: number) => void {
  const root = createHudRoot(context);
  const parts = [addFloaters, addPoints, addChainMeter, addWellMeter, addTips].map((add) =>
    add(root, rules, context),
  );
  return (seconds: number): void => {
    for (let i = 0; i < parts.length; i++) parts[i](seconds);
  };
}
