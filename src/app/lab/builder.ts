/** Holds the running experiment, and builds its successors. Only the latest request counts. */
import {
  blame,
  type Drawing,
  defineEmptyScene,
  defineFileScene,
  drawingOf,
  MATERIAL_NAMES,
  OVERRIDE_NAMES,
  type SceneDefinition,
  type SceneFile,
  type SceneState,
} from '../../scenes/index.ts';
import { drawMachine, MACHINE_WIDTH, type Machine } from '../../scenes/sandbox/machines/index.ts';
import { Experiment } from './experiment.ts';
import { defineNamedScene, EMPTY, OWN_FILE, type Setup, WIDTH } from './setup.ts';

const AS_STARTED = { waves: undefined, size: undefined };
const WHOLE_VIEW = { x: undefined, y: undefined, zoom: undefined };
const OWN_VALUES = Object.fromEntries(
  OVERRIDE_NAMES.filter((name) => name !== 'seed').map((name) => [name, undefined]),
);

export interface BuildListener {
  /** Runs before a build of `count` bodies, which waits for it. */
  announce(count: number): Promise<void>;
  /** `current` is a new one. The old is disposed of afterwards. */
  built(): void;
  refuse(cause: unknown): void;
}

interface Request {
  definition: SceneDefinition;
  changes: Partial<Setup>;
  drawing?: Drawing;
  /** Where to go on from, in place of the scene's start. */
  state?: SceneState;
  /** The file to name if the build fails. */
  fileName?: string;
  /** Where the browser keeps the state, if it came from there. */
  slot?: string;
  /** Whether it starts the running scene again, and so is the same work. */
  isRestart?: boolean;
}

export class Builder {
  current: Experiment;
  private readonly signal: AbortSignal;
  private readonly listener: BuildListener;
  /** The latest scene asked for, until it is built. A build that is no longer this one is dropped. */
  private wanted: Request | undefined;
  private readonly waiting: (() => void)[] = [];

  constructor(first: Experiment, signal: AbortSignal, listener: BuildListener) {
    this.current = first;
    this.signal = signal;
    this.listener = listener;
  }

  get building(): boolean {
    return this.wanted !== undefined;
  }

  /** Runs `act` on the scene that was last asked for: now, once it is built, or never if it is refused. */
  whenBuilt(act: () => void): void {
    if (this.wanted) this.waiting.push(act);
    else act();
  }

  /** Starts a scene with its own values. `width` is for the empty one. */
  choose(stress: string, width: number): void {
    void this.build(this.requestFor(stress, width));
  }

  /** A machine starts running. */
  openMachine(machine: Machine): void {
    const { definition, changes } = this.requestFor(EMPTY, MACHINE_WIDTH);
    void this.build({ definition, changes: { ...changes, paused: false }, drawing: drawMachine(machine) });
  }

  /** Starts the scene again with these changes, and with what has been drawn in it. */
  restart(changes: Partial<Setup>): void {
    const { current } = this;
    // What was drawn after a rewound moment is kept too.
    current.timeline.seek(0);
    const latest: Request = this.wanted ?? {
      definition: current.definition,
      changes: {},
      isRestart: true,
      drawing: current.scene.sandbox?.toDrawing(),
    };
    // Another count may make the world another size.
    const view = 'count' in changes ? WHOLE_VIEW : {};
    void this.build({
      definition: latest.definition,
      drawing: latest.drawing,
      isRestart: latest.isRestart,
      changes: { ...latest.changes, ...view, ...changes },
    });
  }

  restoreDefaults(): void {
    this.restart(OWN_VALUES);
  }

  open(opened: SceneFile | SceneState, fileName: string, slot?: string): void {
    const changes = {
      ...OWN_VALUES,
      ...WHOLE_VIEW,
      stress: OWN_FILE,
      src: undefined,
      width: undefined,
      seed: undefined,
    };
    if (!('world' in opened)) {
      void this.build({ definition: defineFileScene(opened), changes, fileName });
      return;
    }
    const { start, sandbox, view } = opened;
    const source = isEmptyScene(start) ? { stress: EMPTY, width: start.width } : {};
    void this.build({
      definition: defineFileScene(start),
      changes: { ...changes, ...source, paused: false, ...view },
      drawing: drawingOf(sandbox),
      state: opened,
      fileName,
      slot,
    });
  }

  private requestFor(stress: string, width: number): Request {
    const changes = {
      ...OWN_VALUES,
      ...WHOLE_VIEW,
      stress,
      src: undefined,
      width: stress === EMPTY ? width : undefined,
    };
    return { definition: defineNamedScene(stress, width), changes };
  }

  private async build(request: Request): Promise<void> {
    const { definition, changes, drawing, state, fileName } = request;
    const dropped = (): boolean => this.wanted !== request || this.signal.aborted;
    const setup = (): Setup => ({ ...this.current.setup, ...AS_STARTED, ...changes });
    this.wanted = request;
    await this.listener.announce(state?.count ?? setup().count ?? definition.count);
    if (dropped()) return;
    let next: Experiment;
    try {
      next = await (state
        ? Experiment.resume(definition, setup(), state)
        : Experiment.create(definition, setup(), drawing));
    } catch (error) {
      if (dropped()) return;
      this.wanted = undefined;
      this.waiting.length = 0;
      return this.listener.refuse(fileName ? blame(fileName, error) : error);
    }
    if (dropped()) return next.scene.dispose();
    this.wanted = undefined;
    // Other controls may have been used during the build.
    const { gravity } = setup();
    if (gravity !== undefined) next.setGravity(gravity);
    for (const name of MATERIAL_NAMES) {
      const value = setup()[name];
      if (value !== undefined && value !== next.setup[name]) next.setMaterial(name, value);
    }
    const later = Object.entries(setup()).filter(([name]) => !(name in changes));
    Object.assign(next.setup, Object.fromEntries(later));
    const old = this.current;
    this.current = next;
    handOver(request, old, next);
    this.listener.built();
    old.scene.dispose();
    for (const act of this.waiting.splice(0)) act();
  }
}

/** Whether the address can name it, and so needn't hold it. */
function isEmptyScene(file: SceneFile): boolean {
  const { width } = file;
  if (!Number.isInteger(width) || width < WIDTH.min || width > WIDTH.max) return false;
  return JSON.stringify(file) === JSON.stringify(defineEmptyScene(width).file);
}

function handOver({ changes, slot, isRestart }: Request, old: Experiment, next: Experiment): void {
  if (slot) {
    next.work.replaces = slot;
    next.work.touch();
  } else if (isRestart) {
    next.work.follow(old.work);
    // Only a scene that starts as the old one did can go back to that one's state.
    const isPlain = Object.keys(changes).length === 0;
    if (isPlain && (old.history.canUndo || old.work.isUnsaved)) next.history.follow(old);
  }
}
