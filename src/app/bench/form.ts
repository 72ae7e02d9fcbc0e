/** What to run: the first result, the scenes, a saved sandbox, SIMD and threads. The address follows all but the file. */
import { addElement } from '../../dom/elements.ts';
import { MAX_THREADS } from '../../index.ts';
import type { BenchmarkResult, SavedScene } from '../../measure/index.ts';
import { findScene, SCENES } from '../../scenes/index.ts';
import type { PageContext } from '../page.ts';
import { HEADLINE, type Plan } from './run.ts';
import { addSandboxPicker } from './sandbox-picker.ts';

/** One scene of each kind of work. All of them together take several minutes. */
const USUAL_SCENES = 'flood,gas,pile';
/** What stands for the first result in an address's list of scenes. */
const HEADLINE_NAME = 'headline';

function readList(list: string): Pick<Plan, 'headline' | 'scenes'> {
  const isWord = (text: string, word: string): boolean => text.trim().toLowerCase() === word;
  if (isWord(list, 'all')) return { headline: true, scenes: SCENES };
  const names = (list || `${HEADLINE_NAME},${USUAL_SCENES}`).split(',');
  const scenes = names.filter((name) => !isWord(name, HEADLINE_NAME)).map((name) => findScene(name, 'bench'));
  return { headline: scenes.length < names.length, scenes };
}

function addCheckbox(parent: HTMLElement, text: string, checked: boolean): HTMLInputElement {
  const label = addElement(parent, 'label', 'chip');
  const input = Object.assign(addElement(label, 'input', ''), { type: 'checkbox', checked });
  label.append(text);
  return input;
}

export interface Form {
  plan(): Plan;
  /** Ticks the scenes of an earlier run, if it has any of them. */
  match(old: BenchmarkResult): void;
}

export function addForm(fields: HTMLFieldSetElement, { query, options }: PageContext): Form {
  const addGroup = (legend: string): HTMLElement => {
    const group = addElement(fields, 'fieldset', '');
    addElement(group, 'legend', '', legend);
    return group;
  };
  const chosen = readList(query.get('bench') ?? '');
  const sceneGroup = addGroup('Scenes');
  const headline = addCheckbox(sceneGroup, `${HEADLINE.count.toLocaleString('en')} first`, chosen.headline);
  const boxes = SCENES.map((scene) => addCheckbox(sceneGroup, scene.name, chosen.scenes.includes(scene)));
  let sandbox: { scene: SavedScene; box: HTMLInputElement } | undefined;

  const engine = addGroup('Engine');
  const simd = addCheckbox(engine, 'SIMD', options.simd ?? true);
  const threads = addElement(addElement(engine, 'label', 'chip', 'Threads'), 'select', '');
  threads.add(new Option('auto', ''));
  for (let count = 1; count <= MAX_THREADS; count++) threads.add(new Option(String(count)));
  threads.value = String(options.threads ?? '');

  const plan = (): Plan => ({
    headline: headline.checked,
    scenes: SCENES.filter((_, i) => boxes[i].checked),
    saved: sandbox?.box.checked ? sandbox.scene : undefined,
    simd: simd.checked,
    threads: Number(threads.value) || undefined,
    seed: options.seed,
  });
  const writeAddress = (): void => {
    const names = plan().scenes.map(({ name }) => name);
    if (headline.checked) names.unshift(HEADLINE_NAME);
    const now = new URLSearchParams(query);
    now.set('bench', names.join(','));
    now.set('simd', simd.checked ? '' : '0');
    now.set('threads', threads.value);
    for (const name of ['simd', 'threads']) if (!now.get(name)) now.delete(name);
    history.replaceState(null, '', `?${now}`.replaceAll('%2C', ','));
  };
  const match = (old: BenchmarkResult): void => {
    const had = SCENES.map(({ name }) => old.scenes.some((scene) => scene.name === name));
    if (old.headline || had.includes(true)) {
      for (const [i, box] of boxes.entries()) box.checked = had[i];
      headline.checked = Boolean(old.headline);
    }
    writeAddress();
  };
  addSandboxPicker(fields, (scene) => {
    sandbox?.box.parentElement?.remove();
    sandbox = { scene, box: addCheckbox(sceneGroup, scene.name, true) };
    for (const box of [headline, ...boxes]) box.checked = false;
    writeAddress();
  });
  fields.addEventListener('change', writeAddress);
  return { plan, match };
}
