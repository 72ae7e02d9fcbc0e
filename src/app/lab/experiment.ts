/**
 * A set-up and the scene that runs it, kept in agreement, with no DOM. Some changes act on the running scene.
 * The others build a new one, which replaces the old only once it exists, so a refused change loses nothing.
 */
import {
  type Drawing,
  layOut,
  MATERIAL_NAMES,
  type MaterialName,
  RANGES,
  resumeFileScene,
  type Scene,
  type SceneDefinition,
  type SceneFile,
  type SceneState,
} from '../../scenes/index.ts';
import { History } from './history.ts';
import { EMPTY, round, type Setup } from './setup.ts';
import { Timeline } from './timeline.ts';
import { Work } from './work.ts';

/** What each further try at saving multiplies the radius by. */
const SAVING_SHRINK = 0.9;

/** The settings that act on a running scene. */
export type LiveName = 'gravity' | MaterialName;

const LABELS = {
  gravity: 'Gravity',
  restitution: 'Restitution',
  friction: 'Friction',
  rollingResistance: 'Rolling resistance',
};

/** The scene's state, and the options that change with it. */
export interface Moment {
  readonly state: SceneState;
  readonly live: Pick<Setup, LiveName | 'waves' | 'size'>;
  /** The history's, at the time. */
  readonly edition: number;
}

export class Experiment {
  readonly definition: SceneDefinition;
  readonly setup: Setup;
  readonly scene: Scene;
  /** The set-up as the scene started, before any wave or resizing. */
  readonly start: SceneFile | undefined;
  readonly history = new History(this);
  readonly timeline = new Timeline(this);
  readonly work = new Work(this);

  /** Builds the scene, and repeats a drawing and the set-up's waves and resizing. */
  static async create(definition: SceneDefinition, setup: Setup, drawing?: Drawing): Promise<Experiment> {
    const scene = await definition.create({ ...setup, waves: true, tools: true });
    const experiment = new Experiment(definition, { ...setup, waves: undefined, size: undefined }, scene);
    try {
      if (drawing) scene.sandbox?.redraw(drawing);
    } catch (error) {
      scene.dispose();
      throw error;
    }
    for (let left = setup.waves ?? 0; left > 0 && experiment.addWave() > 0; left--);
    if (setup.size !== undefined) experiment.resize(setup.size);
    return experiment;
  }

  /** Goes on from a state of the definition's scene. */
  static async resume(definition: SceneDefinition, setup: Setup, state: SceneState): Promise<Experiment> {
    const experiment = new Experiment(
      definition,
      { ...setup },
      await resumeFileScene(state, { threads: setup.threads, simd: setup.simd }),
    );
    const { start, file } = state;
    const gravity = experiment.scene.world.gravity.y;
    if (gravity !== file.gravity) experiment.setup.gravity = gravity;
    for (const name of MATERIAL_NAMES) if (file[name] !== start[name]) experiment.setup[name] = file[name];
    return experiment;
  }

  private constructor(definition: SceneDefinition, setup: Setup, scene: Scene) {
    this.definition = definition;
    this.setup = setup;
    this.scene = scene;
    this.start = scene.toFile?.();
  }

  /** The clock of undo and rewind. It stays at 0 in a game's scene, which has neither. */
  get steps(): number {
    return this.scene.stepCount ?? 0;
  }

  /** The scene's name as it is shown. */
  get title(): string {
    return this.isBlank && this.definition.name === EMPTY ? 'Sandbox' : this.definition.name;
  }

  /** Whether the scene has no bodies of its own, and so is there to be built in. */
  get isBlank(): boolean {
    return this.definition.count === 0;
  }

  /** Whether it is blank, and nothing has been drawn or poured in it. */
  get isStillBlank(): boolean {
    const { world } = this.scene;
    return (
      this.isBlank && world.count + world.terrain.length === 0 && this.scene.sandbox?.placed.length === 0
    );
  }

  get isRecording(): boolean {
    return (this.setup.rewind ?? this.isBlank) && !this.timeline.whyUnavailable;
  }

  /** Given an earlier moment, it may overwrite that one's memory. */
  snapshot(earlier?: Moment): Moment {
    const state = this.scene.snapshot?.(earlier?.state);
    if (!state) throw new Error(`${this.definition.name} needs a game's rules, which a file can't hold.`);
    const { gravity, restitution, friction, rollingResistance, waves, size } = this.setup;
    return {
      state,
      live: { gravity, restitution, friction, rollingResistance, waves, size },
      edition: this.history.edition,
    };
  }

  /** What a sandbox file holds: a moment, and how it is shown. */
  toState({ state }: Moment = this.snapshot()): SceneState {
    const { paused, x, y, zoom } = this.setup;
    return paused || [x, y, zoom].some((value) => value !== undefined)
      ? { ...state, view: { paused, x, y, zoom } }
      : state;
  }

  restore({ state, live }: Moment): void {
    this.scene.restore?.(state);
    Object.assign(this.setup, live);
  }

  step(): void {
    this.history.goOn();
    this.scene.step();
  }

  /** Returns how many bodies came. */
  addWave(): number {
    const { scene, setup } = this;
    // A wave may shrink the bodies. It does so from their own size, as it will when the address is opened.
    const { size } = setup;
    if (size && scene.addWave) this.scale(1 / size);
    const added = scene.addWave?.() ?? 0;
    if (size && scene.addWave) this.scale(size);
    if (added === 0) return 0;
    setup.waves = (setup.waves ?? 0) + 1;
    // A wave goes by the gravity that the scene started with.
    if (setup.gravity !== undefined) this.setGravity(setup.gravity);
    this.history.did();
    return added;
  }

  /** Returns whether the bodies changed. */
  resize(factor: number): boolean {
    const changed = this.scale(factor);
    if (changed) this.history.did();
    return changed;
  }

  liveValue(name: LiveName): number {
    return this.toFile()?.[name] ?? 0;
  }

  /** Changes a setting as an action that can be undone. */
  adjust(name: LiveName, value: number): void {
    const before = { setting: name, value: this.liveValue(name), named: this.setup[name] };
    if (!this.definition.file || value === before.value) return;
    this.setLive(name, value);
    this.history.did({ ...before, label: `the change of “${LABELS[name]}”`, series: name });
  }

  setLive(name: LiveName, value: number): void {
    if (name === 'gravity') this.setGravity(value);
    else this.setMaterial(name, value);
  }

  /** It does nothing in a game's scene, whose rules set the gravity and the material. */
  setGravity(gravity: number): void {
    if (!this.definition.file) return;
    this.setup.gravity = gravity;
    this.scene.world.setGravity(0, gravity);
  }

  setMaterial(name: MaterialName, value: number): void {
    if (!this.scene.setMaterial) return;
    this.scene.setMaterial(name, value);
    this.setup[name] = value;
  }

  /** The set-up as it is now, or undefined for a scene that needs a game's rules. */
  toFile(): SceneFile | undefined {
    const file = this.scene.toFile?.();
    return file && { ...file, gravity: this.setup.gravity ?? file.gravity };
  }

  /** The set-up as a file that is sure to open. Bodies too large to start clear of each other are made smaller. */
  save(): SceneFile {
    let file = this.toFile();
    if (!file)
      throw new Error(`${this.definition.name} needs a game's rules, which a scene file can't hold.`);
    for (;;) {
      try {
        layOut(file);
        return file;
      } catch (error) {
        file = { ...file, radius: round(file.radius * SAVING_SHRINK, 3) };
        if (file.radius < RANGES.radius.min) throw error;
      }
    }
  }

  private scale(factor: number): boolean {
    const applied = this.scene.resize?.(factor) ?? 1;
    const size = round((this.setup.size ?? 1) * applied, 6);
    this.setup.size = Math.abs(size - 1) < 1e-4 ? undefined : size;
    return Math.abs(applied - 1) > 1e-4;
  }
}
