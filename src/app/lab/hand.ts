/** Uses the chosen tool on an experiment, from a press to its release, and notes it for undo. It has no DOM. */
import type { Vector } from '../../index.ts';
import { revert } from '../../scenes/sandbox/patch.ts';
import { createStroke, type Stroke, type Use } from '../../scenes/sandbox/strokes/index.ts';
import { Editor, type EditorListener } from './editor.ts';
import type { Experiment, Moment } from './experiment.ts';
import { type Choice, TOOLS, type Tool } from './tools.ts';

/** The whirl's pull and swirl, in reaches a second squared, and the share of speed that it takes in a second. */
const PULL = 9;
const SWIRL = 7;
const DRAG = 2.5;
/** A stroke that a second finger ends within this many steps was only the start of a pinch. */
const PINCH_STEPS = 20;

export class Hand {
  /** Where it is in the world, and the reach of its whirl, which the other brushes are sized by. */
  readonly at = { x: 0, y: 0 };
  reach = 0;
  readonly editor: Editor;
  private readonly experiment: Experiment;
  private readonly choice: Choice;
  private readonly listener: EditorListener;
  /** The use of a tool that is under way, and the step at which it began. Stirring has no stroke. */
  private active: { tool: Tool; stroke?: Stroke; before?: Moment; since: number } | undefined;

  constructor(experiment: Experiment, choice: Choice, listener: EditorListener) {
    this.experiment = experiment;
    this.choice = choice;
    this.listener = listener;
    this.editor = new Editor(experiment, listener);
  }

  get isDown(): boolean {
    return this.active !== undefined;
  }

  get stroke(): Stroke | undefined {
    return this.active?.stroke;
  }

  /** Stirring and grabbing need steps. */
  get canPress(): boolean {
    const { physics, paused } = this.experiment.setup;
    return (physics && !paused) || (this.choice.tool !== 'stir' && this.choice.tool !== 'grab');
  }

  press(at: Vector): void {
    this.release();
    const { experiment, editor } = this;
    const { tool, variant, size } = this.choice;
    const { scene, timeline, steps } = experiment;
    const use = tool !== 'stir' && ({ tool, variant, size } as Use);
    const stroke =
      use && scene.sandbox ? createStroke(scene.sandbox, use, this.reach, editor.selection) : undefined;
    const mayTear = variant === 'anything' && Boolean(scene.linked) && !timeline.whyUnavailable;
    this.active = { tool, stroke, before: mayTear ? experiment.snapshot() : undefined, since: steps };
    this.move(at);
  }

  move({ x, y }: Vector): void {
    Object.assign(this.at, { x, y });
    this.editor.attempt(() => this.stroke?.move({ x, y }));
  }

  /** Call it before each step of the scene. */
  step(): void {
    const { active, at, reach } = this;
    if (active?.stroke) this.editor.attempt(() => active.stroke?.step?.());
    if (active?.tool !== 'stir') return;
    const { world, view } = this.experiment.scene;
    const extent = Math.max(view.width, view.height);
    if (Math.abs(at.x - view.x) > 2 * extent || Math.abs(at.y - view.y) > 2 * extent) return;
    world.attract(at.x, at.y, reach, PULL * reach, SWIRL * reach, DRAG);
  }

  release(): void {
    const { active } = this;
    this.active = undefined;
    if (!active?.stroke) return;
    const { history, work } = this.experiment;
    const { tool, stroke, before } = active;
    const label = TOOLS[tool].action;
    this.editor.attempt(() => stroke.end?.());
    if (stroke.undo.length === 0 && !stroke.hasTorn) return;
    if (!stroke.hasTorn) history.did({ label, patches: stroke.undo });
    else if (before) history.did({ label, moment: before });
    else history.didForGood();
    // A throw makes nothing.
    if (stroke.hasTorn || stroke.undo.some((patch) => !('motions' in patch))) work.touch();
    this.listener.changed();
  }

  /** Ends a stroke without its draft or its blast. One that has only just begun is taken back. */
  cancel(): void {
    const { active } = this;
    const { scene, timeline, steps } = this.experiment;
    if (scene.sandbox && active?.stroke && (active.stroke.undo.length > 0 || active.stroke.hasTorn)) {
      if (active.stroke.hasTorn || steps - active.since >= PINCH_STEPS) this.release();
      else if (timeline.back > 0) timeline.seek(timeline.back);
      else revert(scene.sandbox, active.stroke.undo);
    }
    this.active = undefined;
  }
}
