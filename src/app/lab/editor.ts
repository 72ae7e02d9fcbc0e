/** The edits that a button or a key makes: of what is selected, and Clear. Each is one entry for undo. It has no DOM. */
import { applyPatch, type Patch, type Things } from '../../scenes/sandbox/patch.ts';
import { type Property, propertiesOf, type Value, withProperty } from '../../scenes/sandbox/properties.ts';
import { Selection } from '../../scenes/sandbox/selection.ts';
import { clear } from '../../scenes/sandbox/strokes/erase.ts';
import { Refusal } from '../../scenes/sandbox/supply.ts';
import type { Experiment } from './experiment.ts';

/** Radians for each press. */
const TURN = Math.PI / 12;

export const EDITS = ['turnLeft', 'turnRight', 'copy', 'delete', 'clear'] as const;
export type Edit = (typeof EDITS)[number];

export interface EditorListener {
  /** An action has ended, and has changed the scene. */
  changed(): void;
  refuse(message: string): void;
}

export class Editor {
  /** A game's scene has none. */
  readonly selection: Selection | undefined;
  private readonly experiment: Experiment;
  private readonly listener: EditorListener;

  constructor(experiment: Experiment, listener: EditorListener) {
    const { sandbox } = experiment.scene;
    this.experiment = experiment;
    this.listener = listener;
    this.selection = sandbox && new Selection(sandbox);
  }

  /** Those of the first selected thing that has any. A change goes to all that have it. */
  get properties(): Property[] {
    return (
      this.selection?.things.map(({ item }) => propertiesOf(item)).find(({ length }) => length > 0) ?? []
    );
  }

  edit(edit: Edit): void {
    const { selection } = this;
    if (selection && edit === 'clear') this.note('clearing', clear(selection.sandbox));
    else if (!selection?.things.length) this.listener.refuse('Select something first.');
    else if (edit === 'delete') this.apply('deleting', selection.deleted());
    else if (edit === 'copy') this.copy(selection);
    else {
      const turn = edit === 'turnLeft' ? -TURN : TURN;
      this.apply('the turn', selection.moved({ pivot: selection.middle, dx: 0, dy: 0, turn }));
    }
  }

  set({ field, label }: Property, value: Value): void {
    const { things = [], keys = [] } = this.selection ?? {};
    const series = typeof value === 'number' ? `${field} ${keys}` : undefined;
    this.apply(`the change of “${label}”`, withProperty(things, field, value), series);
  }

  /** Tells the listener of a `Refusal`. */
  attempt(act: () => void): void {
    try {
      act();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.listener.refuse(error.message);
    }
  }

  private copy(selection: Selection): void {
    const things = selection.copied();
    this.apply('the copy', things, undefined, () => (selection.keys = [...things.keys()]));
  }

  private apply(label: string, things: Things, series?: string, then?: () => void): void {
    const { sandbox } = this.experiment.scene;
    if (!sandbox || things.size === 0) return;
    this.attempt(() => {
      const undo = applyPatch(sandbox, { things });
      then?.();
      this.note(label, [undo], series);
    });
  }

  private note(label: string, patches: Patch[], series?: string): void {
    if (patches.length === 0) return;
    this.experiment.history.did({ label, patches, series });
    this.experiment.work.touch();
    this.listener.changed();
  }
}
