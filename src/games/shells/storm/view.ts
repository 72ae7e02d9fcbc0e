/** Storm's picture, and its text: hearts, the goal and the clock, each stage's name, and a word on what to do now. */
import { addElement, liveText } from '../../../dom/elements.ts';
import type { View, ViewContext } from '../../game.ts';
import { addScore, addWellMeter, createHudRoot, liveVariable, whole } from '../meters.ts';
import { addChoice } from './choice.ts';
import { FULL_TRAY } from './fields/crates.ts';
import { NET_LIMIT } from './fields/net.ts';
import { HEART } from './health.ts';
import { StormPicture } from './picture.ts';
import { GOALS } from './plan.ts';
import type { StormRules } from './rules.ts';
import { STAGE_STEPS, type Stage } from './stage.ts';
import './storm.css';

/** Steps for which a stage's name shows. */
const TITLE_STEPS = 270;
/** The net's warning comes this many shells before it snaps. */
const SNAP_WARNING = 120;

function addHearts(root: HTMLElement, { health }: StormRules): () => void {
  const box = addElement(root, 'div', 'storm-hearts');
  box.role = 'img';
  let [pips, most] = [0, 0];
  return (): void => {
    if (pips === health.pips && most === health.most) return;
    ({ pips, most } = health);
    box.ariaLabel = `${pips / HEART} of ${most / HEART} hearts`;
    box.replaceChildren();
    for (let from = 0; from < most; from += HEART)
      addElement(box, 'i', '').style.setProperty(
        '--fill',
        String(Math.min(Math.max((pips - from) / HEART, 0), 1)),
      );
  };
}

function addGoal(root: HTMLElement, rules: StormRules): () => void {
  const box = addElement(root, 'div', 'storm-goal');
  const line = addElement(box, 'p', '');
  const setLabel = liveText<string>(addElement(line, 'span', ''));
  const setCount = liveText<number>(addElement(line, 'b', ''), (count) =>
    count < 0 ? '×2' : `${count}/${rules.stage.target}`,
  );
  const setClock = liveText<number>(addElement(line, 'span', 'storm-clock'), (left) => `${left}s`);
  const setFill = liveVariable(addElement(box, 'div', 'shells-bar'), '--fill');
  let shown: Stage | undefined;
  return (): void => {
    const { stage } = rules;
    if (stage !== shown) setCount(-1);
    shown = stage;
    setClock(Math.ceil((STAGE_STEPS - stage.steps) / 60));
    // The field runs on behind the choice, but no longer counts.
    if (rules.idle) return;
    box.classList.toggle('storm-met', stage.met);
    setLabel(stage.met ? 'Goal met! Points' : GOALS[stage.plan.fields[0]].counts);
    setCount(stage.met ? -1 : stage.progress);
    setFill(Math.min(stage.progress / stage.target, 1));
  };
}

function addChain(root: HTMLElement, { chain }: StormRules): () => void {
  const box = addElement(root, 'p', 'storm-chain');
  const setDepth = liveText<number>(box, (depth) => (depth > 2 ? `Chain ${depth + 1}` : ''));
  return (): void => setDepth(chain.depth);
}

function addTitle(root: HTMLElement, rules: StormRules): () => void {
  const box = addElement(root, 'div', 'storm-title');
  box.role = 'status';
  let shown: Stage | undefined;
  return (): void => {
    const { steps, plan, number, target } = rules.stage;
    const stage = !rules.idle && steps > 0 && steps < TITLE_STEPS ? rules.stage : undefined;
    if (stage === shown) return;
    shown = stage;
    box.replaceChildren();
    if (!stage) return;
    const goal = GOALS[plan.fields[0]];
    addElement(
      box,
      'p',
      'storm-hint',
      rules.day ? `Storm of ${rules.day}, stage ${number}` : `Stage ${number}`,
    );
    addElement(box, 'h2', '', plan.name);
    addElement(box, 'b', '', goal.describe(target, number));
    addElement(box, 'p', 'storm-hint', goal.hint);
  };
}

/** What the leading field asks for now. A number is the net's load. */
function cueOf(stage: Stage): string | number {
  const { net, tide, crates, wheel, plan, beetle } = stage;
  const [lead] = plan.fields;
  if (lead === 'net' && net) return net.sinceOpen < 0 ? net.load : '';
  if (lead === 'tide' && tide) return tide.isHigh ? 'High tide: fire!' : 'Hold your fire';
  if (lead === 'wheel' && wheel) return wheel.openSteps > 0 ? '' : 'Shoot the bell';
  if (!crates) return '';
  const seesaw = crates.seesaws[beetle.x < stage.land.width / 2 ? 0 : 1];
  if (seesaw.sinceFall >= 0) return 'Run to the other seesaw';
  return seesaw.load >= FULL_TRAY ? "It's full: fire!" : 'Shelter, and let it fill';
}

function addCue(root: HTMLElement, rules: StormRules): () => void {
  const box = addElement(root, 'p', 'storm-cue');
  const setCue = liveText<string | number>(box, (cue) => {
    let text = String(cue);
    if (typeof cue === 'number') {
      const wanted = rules.stage.net?.catch ?? 0;
      const urge = cue > NET_LIMIT - SNAP_WARNING ? 'about to snap!' : 'cut it now!';
      text = cue < wanted ? `${whole(cue)} of ${whole(wanted)}: hold your fire` : `${whole(cue)}: ${urge}`;
    }
    box.classList.toggle('storm-met', text.endsWith('!'));
    return text;
  });
  return (): void => setCue(rules.idle || rules.stage.steps < TITLE_STEPS ? '' : cueOf(rules.stage));
}

export function createStormView(rules: StormRules, context: ViewContext): View {
  const picture = new StormPicture(rules, context.renderer);
  const root = createHudRoot(context);
  root.classList.add('storm-hud');
  const parts = [addScore, addWellMeter, addHearts, addGoal, addChain, addCue, addTitle, addChoice].map(
    (add) => add(root, rules, context),
  );
  return {
    draw(alpha: number, seconds: number): void {
      picture.draw(alpha, seconds, context.reducedMotion);
      for (let i = 0; i < parts.length; i++) parts[i]();
    },
    dispose: () => picture.dispose(),
  };
}
