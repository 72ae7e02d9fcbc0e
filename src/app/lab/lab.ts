/** The stress lab: it runs an experiment on the stage, and turns keys, gestures and controls into changes to it. */
import { defineFileScene, findScene, formatSceneFile, type SceneDefinition } from '../../scenes/index.ts';
import { download } from '../download.ts';
import type { PageContext } from '../page.ts';
import { Stage } from '../stage.ts';
import { Address } from './address.ts';
import { Experiment } from './experiment.ts';
import { readSceneFile } from './files.ts';
import { Frame } from './frame.ts';
import { listenToGestures, type Point } from './gestures.ts';
import { type Action, BINDINGS, CAMERA_KEYS } from './keys.ts';
import { Panel } from './panel.ts';
import { Picture } from './picture.ts';
import { OWN_FILE, type Setup, type Switch } from './setup.ts';
import { Viewport } from './viewport.ts';

/** What one press of ] multiplies the radii by. */
const GROWTH = 1.15;
/** From this count a build is long enough to announce. */
const SLOW_BUILD = 100_000;

const AS_STARTED = { waves: undefined, size: undefined };
const WHOLE_VIEW = { x: undefined, y: undefined, zoom: undefined };
const OWN_VALUES = Object.fromEntries(
  ['count', 'radius', 'spread', 'gravity', 'restitution'].map((name) => [name, undefined]),
);

export class Lab {
  private readonly context: PageContext;
  private readonly frame: Frame;
  private readonly stage: Stage<Action>;
  private readonly panel: Panel;
  private readonly address: Address;
  private experiment: Experiment;
  private picture: Picture;
  private viewport: Viewport;
  /** The latest scene asked for, until it is built. A build that is no longer this one is dropped. */
  private wanted: { definition: SceneDefinition; changes: Partial<Setup> } | undefined;

  /** Takes over `experiment`, and disposes of it or its successor on leaving. */
  constructor(context: PageContext, experiment: Experiment) {
    const { root, canvas, signal, onLeave } = context;
    this.context = context;
    this.experiment = experiment;
    onLeave(() => this.experiment.scene.dispose());
    this.address = new Address(signal);
    this.frame = new Frame(context, (action) => this.act(action));
    this.stage = new Stage(context, {
      bindings: BINDINGS,
      step: () => this.step(),
      draw: (alpha) => this.draw(alpha),
      view: () => undefined,
      world: () => this.experiment.scene.world,
      overlay: { parent: this.frame.gauges, button: this.frame.overlayButton },
    });
    this.stage.overlay.element.style.position = 'static';
    this.stage.input.intercept = ({ action }): boolean => {
      if (action) this.act(action);
      return true;
    };
    this.panel = new Panel(this.frame.controls, {
      restart: (changes) => this.restart(changes),
      choose: (name) => this.choose(name),
      setLive: (name, value) => this.setLive(name, value),
      setSwitch: (name, on) => this.setSwitch(name, on),
      setFeed: (feed) => this.setFeed(feed),
      open: (file) => this.open(file),
      save: () => this.save(),
      refuse: (cause) => this.refuse(cause),
    });
    onLeave(() => this.panel.dispose());
    this.picture = new Picture(this.stage.renderer, experiment);
    this.viewport = new Viewport(this.stage.renderer, experiment);
    onLeave(() => this.picture.dispose());

    listenToGestures(canvas, signal, {
      canStir: () => this.experiment.setup.physics && !this.experiment.setup.paused,
      stir: (at) => (this.viewport.stirring = at),
      move: (from, to, factor) => this.moveCamera(from, to, factor),
    });
    root.addEventListener('dragover', (event) => event.preventDefault());
    root.addEventListener('drop', (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void this.open(file);
    });
  }

  start(): void {
    this.show();
    this.stage.start();
  }

  private step(): void {
    if (this.wanted || !this.experiment.setup.physics) return;
    this.viewport.stir();
    this.experiment.step();
  }

  private draw(alpha: number): void {
    this.viewport.update();
    this.picture.draw(alpha);
    this.viewport.drawWhirl();
  }

  private act(action: Action): void {
    const { experiment, frame } = this;
    const { scene, setup } = experiment;
    if (action === 'wave') {
      const added = experiment.addWave();
      this.commit();
      if (added > 0) frame.remark(`+${added.toLocaleString('en')} bodies`);
      else frame.remark(scene.addWave ? 'No room for another wave.' : 'This scene has no waves.');
    } else if (action === 'smaller' || action === 'larger') {
      const changed = experiment.resize(action === 'larger' ? GROWTH : 1 / GROWTH);
      this.commit();
      if (!changed) frame.remark(`These bodies can't be any ${action}.`);
    } else if (action === 'step') {
      this.stage.loop.stepOnce();
      this.setSwitch('paused', true);
    } else if (action === 'fit') {
      this.viewport.showAll();
      this.commit();
    } else if (action === 'pause') this.setSwitch('paused', !setup.paused);
    else if (action === 'reset') this.restart({});
    else if (action === 'controls') frame.toggleControls();
    else {
      const { middle } = this.viewport;
      const [dx, dy, factor] = CAMERA_KEYS[action];
      this.moveCamera({ x: middle.x + dx, y: middle.y + dy }, middle, factor);
    }
  }

  private moveCamera(from: Point, to: Point, factor: number): void {
    this.viewport.move(from, to, factor);
    this.address.writeSoon(this.experiment);
  }

  private setLive(name: 'gravity' | 'restitution', value: number): void {
    if (name === 'gravity') this.experiment.setGravity(value);
    else this.experiment.setRestitution(value);
    this.frame.clearError();
    this.show();
    this.address.writeSoon(this.experiment);
  }

  private setSwitch(name: Switch, on: boolean): void {
    this.experiment.setup[name] = on;
    this.commit();
  }

  private setFeed(feed: Setup['feed']): void {
    this.experiment.setup.feed = feed;
    this.picture.dispose();
    this.stage.useFeed(feed);
    this.present();
  }

  private choose(stress = this.experiment.setup.stress): void {
    const own = stress === OWN_FILE;
    const src = own ? this.experiment.setup.src : undefined;
    const definition = own ? this.experiment.definition : findScene(stress);
    void this.build(definition, { ...OWN_VALUES, ...WHOLE_VIEW, stress, src });
  }

  private restart(changes: Partial<Setup>): void {
    const { wanted } = this;
    // Another count may make the world another size.
    const view = 'count' in changes ? WHOLE_VIEW : {};
    void this.build(wanted?.definition ?? this.experiment.definition, {
      ...wanted?.changes,
      ...view,
      ...changes,
    });
  }

  private async open(file: File): Promise<void> {
    try {
      const definition = defineFileScene(await readSceneFile(file));
      const changes = { ...OWN_VALUES, ...WHOLE_VIEW, stress: OWN_FILE, src: undefined, seed: undefined };
      await this.build(definition, changes);
    } catch (error) {
      this.refuse(`${file.name}: ${(error as Error).message}`);
    }
  }

  private save(): void {
    try {
      download(`${this.experiment.definition.name}.json`, formatSceneFile(this.experiment.save()));
    } catch (error) {
      this.refuse(error);
    }
  }

  private async build(definition: SceneDefinition, changes: Partial<Setup>): Promise<void> {
    const request = { definition, changes };
    const dropped = (): boolean => this.wanted !== request || this.context.signal.aborted;
    const setup = (): Setup => ({ ...this.experiment.setup, ...AS_STARTED, ...changes });
    this.wanted = request;
    const { count = definition.count } = setup();
    if (count >= SLOW_BUILD) {
      this.frame.showState(`Placing ${count.toLocaleString('en')} bodies…`, setup().paused);
      await afterPaint();
    }
    if (dropped()) return;
    let next: Experiment;
    try {
      next = await Experiment.create(definition, setup());
    } catch (error) {
      if (dropped()) return;
      this.wanted = undefined;
      return this.refuse(error);
    }
    if (dropped()) return next.scene.dispose();
    this.wanted = undefined;
    // Other controls may have been used during the build.
    const { gravity, restitution } = setup();
    if (gravity !== undefined) next.setGravity(gravity);
    if (restitution !== undefined && restitution !== next.setup.restitution) next.setRestitution(restitution);
    Object.assign(next.setup, setup());
    this.picture.dispose();
    this.experiment.scene.dispose();
    this.experiment = next;
    this.frame.clearError();
    this.present();
  }

  /** Puts the experiment on the stage's renderer, after either was replaced. */
  private present(): void {
    this.picture = new Picture(this.stage.renderer, this.experiment);
    this.viewport = new Viewport(this.stage.renderer, this.experiment);
    this.commit();
  }

  private refuse(cause: unknown): void {
    if (this.context.signal.aborted) return;
    this.frame.showError(cause);
    this.show();
  }

  private commit(): void {
    this.show();
    this.address.write(this.experiment);
  }

  private show(): void {
    const { definition, setup } = this.experiment;
    const states = [
      setup.paused && 'Paused',
      !setup.physics && 'Physics off',
      !setup.drawing && 'Drawing off',
    ];
    this.stage.loop.paused = setup.paused;
    this.stage.loop.idle = !setup.physics;
    this.frame.showScene(definition.name, definition.description);
    this.frame.showState(states.filter(Boolean).join(' · '), setup.paused);
    this.panel.show(this.experiment);
  }
}

/** Lets the browser show what is on the page before a long piece of work. */
function afterPaint(): Promise<void> {
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}
