/** The parts of the HUD that every mode of Shells has. Each returns what brings it up to date. */
import { addElement, liveText } from '../../dom/elements.ts';
import type { ViewContext } from '../game.ts';
import './shells.css';
import { WELL_STEPS, type Well } from './well.ts';

export const whole = new Intl.NumberFormat('en').format;

/** Returns a setter for a CSS variable, which touches the DOM only when the value changes. */
export function liveVariable<Value>(element: HTMLElement, name: string): (value: Value) => void {
  let shown: Value | undefined;
  return (value: Value): void => {
    if (value !== shown) element.style.setProperty(name, String(value));
    shown = value;
  };
}

export function createHudRoot(context: ViewContext): HTMLElement {
  const root = addElement(context.hud, 'div', 'shells-hud');
  root.classList.toggle('shells-upright', context.field.width < context.field.height);
  return root;
}

/** `countUnranked` gives the shells of a run that sets no best. */
export function addScore(
  root: HTMLElement,
  rules: { readonly score: number },
  context: ViewContext,
  countUnranked?: () => number | undefined,
): () => void {
  const box = addElement(root, 'div', 'shells-score');
  const setScore = liveText(addElement(box, 'p', 'shells-points'), whole);
  const note = addElement(box, 'p', 'shells-note');
  // Read once, as the saved best follows the score through a record run.
  const best = context.best ?? 0;
  const setBeaten = liveText<boolean>(note, (isBeaten) => {
    note.classList.toggle('shells-beaten', isBeaten);
    return best > 0 ? `Best ${whole(best)}${isBeaten ? ' beaten' : ''}` : '';
  });
  const setShells = liveText<number>(note, (count) => {
    note.classList.remove('shells-beaten');
    return `${whole(count)} shells · unranked`;
  });
  return (): void => {
    const shells = countUnranked?.();
    setScore(rules.score);
    if (shells === undefined) setBeaten(rules.score > best);
    else setShells(shells);
  };
}

export function addWellMeter(root: HTMLElement, rules: { readonly well: Well }): () => void {
  const meter = addElement(root, 'div', 'shells-well');
  const label = addElement(meter, 'p', '');
  const setLabel = liveText<string>(addElement(label, 'span', ''));
  addElement(label, 'span', 'shells-key for-keys', ' ↑');
  const setFill = liveVariable(addElement(meter, 'div', 'shells-bar'), '--fill');
  return (): void => {
    const { charge, stepsLeft } = rules.well;
    meter.classList.toggle('shells-ready', charge === 1);
    setLabel(stepsLeft > 0 ? 'Gather, then fire' : charge === 1 ? 'Well ready' : 'Well');
    setFill(stepsLeft > 0 ? stepsLeft / WELL_STEPS : charge);
  };
}
