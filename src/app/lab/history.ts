/**
 * Undo and redo, with no DOM. An entry takes back one action and leaves time alone. The few actions that are
 * themselves a leap in time, such as going on from a rewound moment, are taken back by leaping again.
 */
import { type Patch, revert } from '../../scenes/sandbox/patch.ts';
import type { Experiment, LiveName, Moment } from './experiment.ts';
import { bytesOf, MAX_BYTES, type Past } from './timeline.ts';

const MAX_UNDOS = 100;

/** What takes an action back. */
type Remedy =
  | { patches: readonly Patch[] }
  /** `named` is what the set-up held, which is nothing for the scene's own value. */
  | { setting: LiveName; value: number; named: number | undefined }
  | { moment: Moment; past?: Past };

export type Entry = Remedy & {
  /** The action, as a noun. */
  label: string;
  /** Actions in a row with the same one count as one, as the values along a slider's drag do. */
  series?: string;
  /** The step at which it was done to a rewound scene. The entry below it is then that leap. */
  leaptAt?: number;
  /** An action that a leap has taken back with it. */
  carried?: Entry;
};

const LEAP = 'going on from the past';

export class History {
  /** Counts up with every action, undo and redo. */
  edition = 0;
  private readonly experiment: Experiment;
  private readonly maxBytes: number;
  private undos: Entry[] = [];
  private redos: Entry[] = [];

  constructor(experiment: Experiment, maxBytes: number = MAX_BYTES) {
    this.experiment = experiment;
    this.maxBytes = maxBytes;
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  get canRedo(): boolean {
    return this.redos.length > 0;
  }

  /** Whether the scene is rewound to before something that was done to it. */
  get leavesWork(): boolean {
    const { visit } = this.experiment.timeline;
    return visit !== undefined && visit.shown.edition !== visit.present.edition;
  }

  /** Of the snapshots that it holds, besides one timeline. */
  get bytes(): number {
    return bytesOf(this.undos.flatMap((entry) => ('moment' in entry ? entry.moment : [])));
  }

  /** Call it after an action has changed the scene. Without an entry, the action can't be undone by itself. */
  did(entry?: Entry): void {
    const { timeline, steps } = this.experiment;
    const { visit } = timeline;
    if (visit) this.push({ label: LEAP, moment: visit.shown, past: timeline.setAside() });
    timeline.dropLater();
    this.edition++;
    const continues =
      entry?.series !== undefined && entry.series === this.undos.at(-1)?.series && !this.canRedo;
    if (entry && !continues) this.push(visit ? { ...entry, leaptAt: steps } : entry);
    this.redos = [];
  }

  /** Call it before each step. Returns whether the scene was rewound. */
  goOn(): boolean {
    const { timeline } = this.experiment;
    const { visit } = timeline;
    if (visit && this.leavesWork) {
      this.push({ label: LEAP, moment: visit.present, past: { ...timeline.setAside(), back: 0 } });
      this.redos = [];
      this.edition++;
    }
    timeline.dropLater();
    return visit !== undefined;
  }

  /** Returns the action's label, if there was one. A rewound scene first returns to the present. */
  undo(): string | undefined {
    const entry = this.undos.pop();
    if (!entry) return undefined;
    this.toPresent();
    // Until time moves on, a change to the past and the leap that it caused are one action.
    const leap = entry.leaptAt === this.experiment.steps ? this.undos.pop() : undefined;
    this.redos.push(leap ? { ...this.apply(leap), carried: entry } : this.apply(entry));
    return entry.label;
  }

  redo(): string | undefined {
    const entry = this.redos.pop();
    if (!entry) return undefined;
    this.toPresent();
    this.push(this.apply(entry));
    if (entry.carried) this.push(entry.carried);
    return (entry.carried ?? entry).label;
  }

  /** For an action that nothing can take back, nor therefore those before it. */
  didForGood(): void {
    this.did();
    this.undos = [];
  }

  /** Follows on from the history of an experiment that this one has started again, so that undo returns to it. */
  follow(earlier: Experiment): void {
    if (earlier.timeline.whyUnavailable) return;
    earlier.history.toPresent();
    this.undos = earlier.history.undos;
    this.edition = earlier.history.edition + 1;
    this.push({ label: 'the reset', moment: earlier.snapshot(), past: earlier.timeline.setAside() });
  }

  private toPresent(): void {
    const { timeline } = this.experiment;
    timeline.seek(0);
    timeline.dropLater();
  }

  /** Returns the entry that takes this one back. */
  private apply(entry: Entry): Entry {
    const { experiment } = this;
    const { scene, setup, timeline } = experiment;
    const { label } = entry;
    let inverse: Remedy;
    if ('patches' in entry) inverse = { patches: scene.sandbox ? revert(scene.sandbox, entry.patches) : [] };
    else if ('setting' in entry) {
      inverse = {
        setting: entry.setting,
        value: experiment.liveValue(entry.setting),
        named: setup[entry.setting],
      };
      experiment.setLive(entry.setting, entry.value);
      setup[entry.setting] = entry.named;
    } else {
      inverse = { moment: experiment.snapshot(), past: timeline.setAside() };
      experiment.restore(entry.moment);
      timeline.takeUp(entry.past);
      // The next step would drop the later moments again.
      if (timeline.back > 0) setup.paused = true;
    }
    this.edition++;
    return { ...inverse, label };
  }

  /** Only the latest leap keeps its timeline. The earlier ones keep the present that it led to. */
  private push(entry: Entry): void {
    const slim = (each: Entry): Entry => {
      if (!('moment' in entry && 'moment' in each && each.past)) return each;
      const { moments, back } = each.past;
      return { label: each.label, moment: back > 0 ? moments[moments.length - 1] : each.moment };
    };
    this.undos = [...this.undos.map(slim), entry].slice(-MAX_UNDOS);
    while (this.bytes > this.maxBytes) this.undos.shift();
  }
}
