/** The text of Shells: the score, the chain meter, the well's charge, floating scores and tips. */

import { addElement, liveText } from '../../dom/elements.ts';
import type { ViewContext } from '../game.ts';
import { CHAIN_STEPS, MAX_WORTH_DEPTH, worthAt } from './chain.ts';
import { SHADES } from './kinds.ts';
import type { NewsItem } from './news.ts';
import { SHADE_COLORS } from './palette.ts';
import type { ShellsRules } from './rules.ts';
import './shells.css';
import { addTips } from './tips.ts';
import { WELL_STEPS } from './well.ts';

/** Floating scores on screen at once. A flood has none, as they would hide it. */
const FLOATERS = 20;
const FLOAT_MS = 900;
const RISE = { opacity: [1, 1, 0], translate: ['0 0', '0 -34px', '0 -44px'], scale: [1.35, 1, 1] };
const FADE = { opacity: [1, 1, 0] };

const CSS_SHADES = SHADE_COLORS.map(
  (color) => `#${(Number(color) & 0xffffff).toString(16).padStart(6, '0')}`,
);
const whole = new Intl.NumberFormat('en').format;

/** Returns a setter for a CSS variable, which touches the DOM only when the value changes. */
function liveVariable<Value>(element: HTMLElement, name: string): (value: Value) => void {
  let shown: Value | undefined;
  return (value: Value): void => {
    if (value !== shown) element.style.setProperty(name, String(value));
    shown = value;
  };
}

function addScore(root: HTMLElement, rules: ShellsRules, context: ViewContext): () => void {
  const box = addElement(root, 'div', 'shells-score');
  const setScore = liveText(addElement(box, 'p', 'shells-points'), whole);
  const note = addElement(box, 'p', 'shells-note');
  const setBest = liveText<number>(note, (best) => (best > 0 ? `Best ${whole(best)}` : ''));
  const setShells = liveText<number>(note, (count) => `${whole(count)} shells · unranked`);
  return (): void => {
    setScore(rules.chain.score);
    if (rules.flood) setShells(rules.shells.count);
    else setBest(context.best ?? 0);
  };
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

function addWellMeter(root: HTMLElement, { well }: ShellsRules): () => void {
  const meter = addElement(root, 'div', 'shells-well');
  const label = addElement(meter, 'p', '');
  const setLabel = liveText<string>(addElement(label, 'span', ''));
  addElement(label, 'span', 'shells-key for-keys', ' ↑');
  const setFill = liveVariable(addElement(meter, 'div', 'shells-bar'), '--fill');
  return (): void => {
    const { charge, stepsLeft } = well;
    meter.classList.toggle('shells-ready', charge === 1);
    setLabel(stepsLeft > 0 ? 'Gather, then fire' : charge === 1 ? 'Well ready' : 'Well');
    setFill(stepsLeft > 0 ? stepsLeft / WELL_STEPS : charge);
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
  const root = addElement(context.hud, 'div', 'shells-hud');
  root.classList.toggle('shells-upright', context.field.width < context.field.height);
  const parts = [addFloaters, addScore, addChainMeter, addWellMeter, addTips].map((add) =>
    add(root, rules, context),
  );
  return (seconds: number): void => {
    for (let i = 0; i < parts.length; i++) parts[i](seconds);
  };
}
