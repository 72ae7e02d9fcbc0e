/** Whether an experiment holds something of the visitor's own that no file does. A link that was only opened doesn't. */
import type { Experiment } from './experiment.ts';

export class Work {
  /** Its name in the browser's storage. */
  slot = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  /** The kept work that it was opened from, until it is kept in its place. Another tab may still be writing there. */
  replaces: string | undefined;
  private readonly experiment: Experiment;
  private isOwn = false;
  private isEdited = false;
  private savedSteps = -1;

  constructor(experiment: Experiment) {
    this.experiment = experiment;
  }

  /** A tap of one's own goes on making something after a save. */
  get isUnsaved(): boolean {
    const { scene, steps } = this.experiment;
    return (
      this.isEdited || (this.isOwn && steps !== this.savedSteps && scene.sandbox?.hasRunningTap === true)
    );
  }

  /** Whether it is unsaved, and has bodies that a restart wouldn't bring back. */
  get hasUnsavedBodies(): boolean {
    const { world, sandbox } = this.experiment.scene;
    if (!sandbox || !this.isUnsaved) return false;
    for (let i = 0; i < world.count; i++) if (sandbox.isPoured(i)) return true;
    return false;
  }

  /** The visitor has drawn, poured, erased or edited something. */
  touch(): void {
    this.isOwn = this.isEdited = true;
  }

  /** An undo or a redo counts only in a scene that has been worked on. */
  retouch(): void {
    this.isEdited ||= this.isOwn;
  }

  /** A file of a rewound moment doesn't hold the later ones. */
  markSaved(): void {
    if (this.experiment.timeline.back > 0) return;
    this.isEdited = false;
    this.savedSteps = this.experiment.steps;
  }

  /** The experiment is a restart of that one. */
  follow(earlier: Work): void {
    this.slot = earlier.slot;
    this.replaces = earlier.replaces;
    this.isOwn = earlier.isOwn;
    this.isEdited = earlier.isUnsaved;
  }
}
