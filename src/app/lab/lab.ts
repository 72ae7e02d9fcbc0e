/** The stress lab: it runs an experiment on the stage, and turns keys, gestures and controls into changes to it. */
import { decodeSandbox, defineEmptyScene, formatSceneFile, SCENES } from '../../scenes/index.ts';
import type { Machine } from '../../scenes/sandbox/machines/index.ts';
import { FULL } from '../../scenes/sandbox/supply.ts';
import { ANY_FILE, addFilePicker, download, readScene } from '../disk.ts';
import type { PageContext } from '../page.ts';
import { Stage } from '../stage.ts';
import { Address, addressOf } from './address.ts';
import { Builder } from './builder.ts';
import type { Experiment, LiveName } from './experiment.ts';
import type { Frame } from './frame.ts';
import { Gallery } from './gallery.ts';
import { listenToGestures, type Point } from './gestures.ts';
import { type Action, AIM_KEYS, BINDINGS, CAMERA_KEYS, listenForChords } from './keys.ts';
import { Library } from './library.ts';
import { whyNot } from './limits.ts';
import { Panel } from './panel.ts';
import { Picture } from './picture.ts';
import { describeWave, explainEmptyPicture } from './remarks.ts';
import { round, type Setup, type Switch, widthFor } from './setup.ts';
import { Sharing } from './sharing.ts';
import { fetchFromShelf, type Kept } from './shelf.ts';
import { redo, rewind, seek, setRecording, undo } from './time-travel.ts';
import { Guard } from './unsaved.ts';
import { findVisible, Viewport } from './viewport.ts';
import { Workbench } from './workbench.ts';

/** What one press of ] multiplies the radii by. */
const GROWTH = 1.15;
/** From this count a build is long enough to announce. */
const SLOW_BUILD = 100_000;
/** Frames between looks for a body in view, each of which may have to go through them all. */
const LOOK_EVERY = 15;

export class Lab {
  private readonly context: PageContext;
  private readonly frame: Frame;
  private readonly stage: Stage<Action>;
  private readonly panel: Panel;
  private readonly address: Address;
  private readonly builder: Builder;
  private readonly workbench: Workbench;
  private readonly gallery: Gallery;
  private readonly sharing: Sharing;
  private readonly library: Library;
  private readonly guard: Guard;
  private picture: Picture;
  private viewport: Viewport;
  private readonly visible = { x: 0, y: 0, width: 0, height: 0 };

  /** Takes over `experiment`, and disposes of it or its successor on leaving. */
  constructor(context: PageContext, frame: Frame, experiment: Experiment) {
    const { root, canvas, signal, onLeave } = context;
    this.context = context;
    this.builder = new Builder(experiment, signal, {
      announce: (count) => this.announce(count),
      built: () => {
        this.picture.dispose();
        this.frame.clearError();
        this.library.withdraw();
        this.present();
      },
      refuse: (cause) => this.refuse(cause),
    });
    onLeave(() => this.experiment.scene.dispose());
    this.address = new Address(signal);
    this.guard = new Guard(
      context,
      frame.exit,
      () => this.experiment,
      () => this.address.written,
    );
    this.frame = frame;
    frame.onAction = (action): void => this.act(action);
    frame.dock.onSeek = (back): void => this.travel((current) => seek(current, back));
    this.stage = new Stage(context, {
      bindings: BINDINGS,
      step: () => this.step(),
      draw: (alpha) => this.draw(alpha),
      view: () => undefined,
      world: () => this.experiment.scene.world,
      overlay: {
        parent: frame.gauges,
        button: frame.overlayButton,
        open: !experiment.isBlank,
        canSleep: () => this.experiment.toFile()?.sleep ?? false,
      },
      onContextLost: () => this.setSwitch('paused', true),
    });
    this.stage.overlay.element.style.position = 'static';
    this.stage.input.intercept = ({ action }): boolean => {
      if (action) this.act(action, true);
      // The input must go on to note which of these are held.
      return !(action && action in AIM_KEYS);
    };
    listenForChords(signal, (action) => this.act(action));
    const pickFile = addFilePicker(root, (file) => this.open(file), ANY_FILE);
    this.panel = new Panel(this.frame.controls, {
      restart: (changes) => this.restart(() => this.builder.restart(changes)),
      restoreDefaults: () => this.restart(() => this.builder.restoreDefaults()),
      setLive: (name, value) => this.setLive(name, value),
      setSwitch: (name, on) => this.setSwitch(name, on),
      setRecording: (on) => this.travel((current) => setRecording(current, on)),
      setFeed: (feed) => this.setFeed(feed),
      setCompact: (compact) => (this.stage.overlay.compact = compact),
      pickFile,
      save: () => this.panel.finishTyping() && this.builder.whenBuilt(() => this.save()),
      refuse: (cause) => this.refuse(cause),
    });
    onLeave(() => this.panel.dispose());
    this.picture = new Picture(this.stage.renderer, experiment);
    this.viewport = new Viewport(this.stage.renderer, experiment);
    onLeave(() => this.picture.dispose());
    this.workbench = new Workbench(frame, this.stage.renderer, experiment, () => {
      this.library.withdraw();
      this.commit();
    });
    this.gallery = new Gallery(root, [defineEmptyScene(), ...SCENES], (name) =>
      this.replace(() => this.builder.choose(name, widthFor(frame.aspect))),
    );
    this.library = new Library(root, {
      openMachine: (machine) =>
        this.replace(() => {
          this.builder.openMachine(machine);
          this.builder.whenBuilt(() => this.workbench.introduce(machine));
        }),
      openKept: (kept) => this.replace(() => this.openKept(kept)),
      keep: () => this.guard.keeper.keep(),
      refuse: (cause) => this.refuse(cause),
    });
    this.sharing = new Sharing(context, frame, {
      experiment: () => this.experiment,
      address: () => new URL(addressOf(this.experiment), location.href).href,
      pickFile,
      showLibrary: () => this.library.open(),
      inFull: (capture) => this.stage.resolution.inFull(capture),
      refuse: (cause) => this.refuse(cause),
    });

    listenToGestures(canvas, signal, this.workbench, (from, to, factor) => this.moveCamera(from, to, factor));
    root.addEventListener('dragover', (event) => event.preventDefault());
    root.addEventListener('drop', (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void this.open(file);
    });
  }

  /** `machine` is the one that the address named. */
  start(machine?: Machine): void {
    const { setup, work } = this.experiment;
    if (machine) this.workbench.introduce(machine);
    else if (!work.isUnsaved) void this.library.offer(this.frame.captions, setup.stress);
    this.show();
    this.stage.start();
  }

  private get experiment(): Experiment {
    return this.builder.current;
  }

  private step(): void {
    const { experiment, frame } = this;
    const { history, timeline, scene, isRecording } = experiment;
    if (this.builder.building || !experiment.setup.physics) return;
    const { leavesWork } = history;
    if (history.goOn()) this.commit();
    if (leavesWork) frame.remark('Undo brings back what you did later.');
    if (isRecording && timeline.record()) frame.dock.showTimeline(timeline, true);
    this.workbench.step();
    experiment.step();
    if (scene.sandbox?.hasStalledTap) frame.remark(FULL);
  }

  private draw(alpha: number): void {
    this.viewport.update();
    this.picture.draw(alpha);
    this.workbench.draw(this.stage.input);
    if (this.stage.loop.stats.frames % LOOK_EVERY > 0) return;
    const visible = findVisible(this.stage.renderer, this.visible);
    this.frame.explain(explainEmptyPicture(this.experiment.scene.world, visible));
  }

  private act(action: Action, byKey: boolean = false): void {
    const { builder } = this;
    // A value that is still being typed comes first. If it is refused, the scene and the message stay.
    if (!this.panel.finishTyping() || this.workbench.act(action, byKey)) return;
    if (action === 'wave') this.attempt(action, () => this.addWave());
    else if (action === 'smaller' || action === 'larger') this.attempt(action, () => this.resize(action));
    else if (action === 'step') this.attempt(action, () => this.stepOnce());
    else if (action === 'fit') {
      this.viewport.showAll();
      this.commit();
    } else if (action === 'pause') this.setSwitch('paused', !this.experiment.setup.paused);
    else if (action === 'reset') this.restart(() => builder.restart({}));
    else if (action === 'controls') this.frame.toggleControls();
    else if (action === 'scenes') this.gallery.open(this.experiment.setup.stress);
    else if (action === 'share') builder.whenBuilt(() => this.sharing.open());
    else if (action === 'undo') this.travel(undo);
    else if (action === 'redo') this.travel(redo);
    else if (action === 'machines') this.library.open();
    else if (action === 'rewind') this.travel(rewind);
    else if (action === 'earlier') this.travel((current) => seek(current, current.timeline.back + 1));
    else {
      const { middle } = this.viewport;
      const [dx, dy, factor] = CAMERA_KEYS[action as keyof typeof CAMERA_KEYS];
      this.moveCamera({ x: middle.x + dx, y: middle.y + dy }, middle, factor);
    }
  }

  /** Acts on the scene that was last asked for, or says why it can't. */
  private attempt(action: Action, act: () => void): void {
    this.builder.whenBuilt(() => {
      const reason = whyNot(action, this.experiment);
      if (reason) this.frame.remark(reason);
      else act();
    });
  }

  private stepOnce(): void {
    this.stage.loop.stepOnce();
    this.setSwitch('paused', true);
  }

  /** A build that is under way has been agreed to already. */
  private restart(build: () => void): void {
    this.workbench.release();
    if (this.builder.building) build();
    else this.guard.beforeRestart(build, () => this.show());
  }

  /** Builds something else, once the work here is kept or given up. */
  private replace(build: () => void | Promise<void>): void {
    this.workbench.release();
    if (!this.experiment.work.isUnsaved) void build();
    else
      void this.guard.mayDiscard().then((yes) => (yes && !this.context.signal.aborted ? build() : undefined));
  }

  private travel(go: (experiment: Experiment) => string): void {
    this.workbench.release();
    const news = go(this.experiment);
    this.commit();
    if (news) this.frame.remark(news);
  }

  private addWave(): void {
    const { experiment, frame } = this;
    const before = experiment.toFile();
    const added = experiment.addWave();
    this.commit();
    frame.remark(describeWave(added, before, experiment.toFile()));
  }

  private resize(way: 'smaller' | 'larger'): void {
    const changed = this.experiment.resize(way === 'larger' ? GROWTH : 1 / GROWTH);
    this.commit();
    if (!changed) this.frame.remark(`These bodies can't be any ${way}.`);
  }

  private moveCamera(from: Point, to: Point, factor: number): void {
    this.viewport.move(from, to, factor);
    this.address.writeSoon(this.experiment);
  }

  private setLive(name: LiveName, value: number): void {
    this.workbench.release();
    this.experiment.adjust(name, value);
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

  private async open(file: File): Promise<void> {
    try {
      const opened = await readScene(file);
      this.replace(() => this.builder.open(opened, file.name));
    } catch (error) {
      this.refuse(error);
    }
  }

  private async openKept(kept: Kept): Promise<void> {
    try {
      this.builder.open(decodeSandbox(await fetchFromShelf(kept)), 'Kept work', kept.slot);
    } catch (error) {
      this.refuse(error);
    }
  }

  private save(): void {
    try {
      const file = this.experiment.save();
      download(file.name, formatSceneFile(file));
      if (file.radius !== this.experiment.toFile()?.radius)
        this.frame.remark(`Saved with radius ${round(file.radius, 3)}, so that the bodies start apart.`);
    } catch (error) {
      this.refuse(error);
    }
  }

  private async announce(count: number): Promise<void> {
    if (count < SLOW_BUILD) return;
    this.stage.loop.idle = true;
    this.frame.showState(`Placing ${count.toLocaleString('en')} bodies…`, this.experiment.setup.paused);
    await afterPaint();
  }

  /** Puts the experiment on the stage's renderer, after either was replaced. */
  private present(): void {
    this.picture = new Picture(this.stage.renderer, this.experiment);
    this.viewport = new Viewport(this.stage.renderer, this.experiment);
    this.workbench.present(this.stage.renderer, this.experiment);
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
    const { definition, setup, timeline, isRecording, title, isBlank } = this.experiment;
    const states = [
      setup.paused && 'Paused',
      timeline.back > 0 && `${timeline.secondsBack.toFixed(1)} s back`,
      !setup.physics && 'Physics off',
      !setup.drawing && 'Drawing off',
    ];
    this.stage.loop.paused = setup.paused;
    this.stage.loop.idle = !setup.physics;
    this.frame.showScene(title, definition.description, isBlank);
    this.frame.showState(states.filter(Boolean).join(' · '), setup.paused);
    this.frame.dock.showTimeline(timeline, isRecording);
    this.workbench.showSelection();
    this.guard.keeper.keepSoon();
    this.frame.dock.showLimits((action) => whyNot(action, this.experiment));
    this.frame.example.hidden = !this.experiment.isStillBlank;
    this.panel.show(this.experiment, this.stage.overlay.compact);
  }
}

/** Lets the browser show what is on the page before a long piece of work. */
function afterPaint(): Promise<void> {
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}
