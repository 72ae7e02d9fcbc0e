/** The lab's controls. They hold no state of their own: `show` writes the experiment's into them. */
import { type Controller, GUI } from 'lil-gui';
import { MAX_BODIES, MAX_THREADS } from '../../index.ts';
import type { MaterialName } from '../../scenes/index.ts';
import { addDial, type Dial, type DialOptions } from './dial.ts';
import type { Experiment } from './experiment.ts';
import { releaseFocusAfterPointer } from './focus.ts';
import type { Setup, Switch } from './setup.ts';
import './panel.css';

const AUTO = 'auto';
const MIN_SLIDER_COUNT = 100;
/** The gravity slider's unit for a scene that has none, in radii a second squared. */
const USUAL_GRAVITY = 40;

export interface PanelActions {
  /** Starts the scene again with these changes. */
  restart(changes: Partial<Setup>): void;
  restoreDefaults(): void;
  setLive(name: 'gravity' | MaterialName, value: number): void;
  setSwitch(name: Switch, on: boolean): void;
  setRecording(on: boolean): void;
  setFeed(feed: Setup['feed']): void;
  setCompact(compact: boolean): void;
  pickFile(): void;
  save(): void;
  refuse(cause: unknown): void;
}

export class Panel {
  private readonly gui: GUI;
  private readonly values: Record<string, string | boolean> = { threads: '', feed: '' };
  private readonly dials: Record<string, Dial> = {};
  private readonly sleepSwitch: Controller;
  private readonly saveButton: Controller;
  private refused = false;

  constructor(container: HTMLElement, actions: PanelActions) {
    const { values } = this;
    const { restart } = actions;
    const refuse = (cause: unknown): void => {
      this.refused = true;
      actions.refuse(cause);
    };
    this.gui = new GUI({ container, injectStyles: false });
    const addSwitch = (folder: GUI, name: string, label: string): Controller => {
      values[name] = false;
      return folder.add(values, name).name(label);
    };
    const addView = (folder: GUI, name: Switch, label: string): Controller =>
      addSwitch(folder, name, label).onChange((on: boolean) => actions.setSwitch(name, on));
    const addButton = (folder: GUI, label: string, press: () => void): Controller =>
      folder.add({ press }, 'press').name(label);

    const scene = this.gui.addFolder('Scene');
    const dial = (name: DialOptions['name'], label: string, more?: Partial<DialOptions>): void => {
      const change = (value: number): void => restart({ [name]: value });
      this.dials[name] = addDial(scene, { name, label, change, refuse, ...more });
    };
    dial('count', 'Bodies', { logarithmic: true });
    dial('radius', 'Radius', { logarithmic: true });
    dial('spread', 'Spread');
    const liveDial = (name: 'gravity' | MaterialName, label: string): void =>
      dial(name, label, { live: true, change: (value) => actions.setLive(name, value) });
    liveDial('gravity', 'Gravity');
    liveDial('restitution', 'Restitution');
    liveDial('friction', 'Friction');
    liveDial('rollingResistance', 'Rolling resistance');
    this.sleepSwitch = addSwitch(scene, 'sleep', 'Sleep').onChange((sleep: boolean) => restart({ sleep }));
    addSwitch(scene, 'rewind', 'Keep the last 10 s').onChange(actions.setRecording);
    addButton(scene, 'Restore defaults', actions.restoreDefaults);

    const view = this.gui.addFolder('View');
    addView(view, 'speed', 'Colour by speed');
    addView(view, 'awake', 'Colour by sleep');
    addView(view, 'cells', 'Occupied cells');
    addView(view, 'contacts', 'Contacts and joints');
    addSwitch(view, 'figures', 'All statistics').onChange((on: boolean) => actions.setCompact(!on));

    const engine = this.gui.addFolder('Engine');
    addView(engine, 'physics', 'Physics');
    addView(engine, 'drawing', 'Drawing');
    addSwitch(engine, 'simd', 'SIMD').onChange((on: boolean) => restart({ simd: on ? undefined : false }));
    engine
      .add(values, 'threads', [AUTO, ...Array.from({ length: MAX_THREADS }, (_, i) => String(i + 1))])
      .name('Threads')
      .onChange((text: string) => restart({ threads: text === AUTO ? undefined : Number(text) }));
    engine
      .add(values, 'feed', [AUTO, 'attributes', 'batched'])
      .name('Feed')
      .onChange((feed: Setup['feed'] | typeof AUTO) => actions.setFeed(feed === AUTO ? undefined : feed));

    const files = this.gui.addFolder('Scene file');
    addButton(files, 'Open or drop a file…', actions.pickFile);
    this.saveButton = addButton(files, 'Save this set-up', actions.save);
    releaseFocusAfterPointer(container);
  }

  /** Uses the value in the field that has the focus, as Enter would. Returns false if it is refused. */
  finishTyping(): boolean {
    this.refused = false;
    this.gui.domElement.querySelector<HTMLElement>('[type=text]:focus')?.blur();
    return !this.refused;
  }

  show(experiment: Experiment, compact: boolean): void {
    const { dials } = this;
    const { setup, definition, start } = experiment;
    const file = experiment.toFile();
    const { simd = true, threads = AUTO, feed = AUTO } = setup;
    const sleep = file?.sleep ?? false;
    Object.assign(this.values, setup, {
      sleep,
      simd,
      threads: String(threads),
      feed,
      figures: !compact,
      rewind: experiment.isRecording,
    });
    this.sleepSwitch.enable(file !== undefined);
    this.saveButton.enable(file !== undefined);

    // The sliders' spans come from the scene's start, so that they hold still during a drag.
    const { radius = 1, gravity = 0 } = start ?? {};
    const pull = Math.abs(gravity) || USUAL_GRAVITY * radius;
    dials.count(file?.count ?? setup.count ?? definition.count, MIN_SLIDER_COUNT, MAX_BODIES);
    dials.radius(file?.radius, radius / 3, radius * 3);
    dials.spread(file?.spread, 0, 0.9);
    dials.gravity(file?.gravity, -pull, 4 * pull);
    dials.restitution(file?.restitution, 0, 1);
    dials.friction(file?.friction, 0, 1.5);
    dials.rollingResistance(file?.rollingResistance, 0, 0.5);
    for (const controller of this.gui.controllersRecursive()) controller.updateDisplay();
  }

  dispose(): void {
    this.gui.destroy();
  }
}
