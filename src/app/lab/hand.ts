/** Uses the chosen tool on an experiment, from a press to its release, and notes it for undo. It has no DOM. */
import type { Vector } from '../../index.ts';
import type { Item } from '../../scenes/index.ts';
import { exampleFor } from '../../scenes/sandbox/example.ts';
import { createStroke, type Stroke, type Use } from '../../scenes/sandbox/strokes.ts';
import { Refusal } from '../../scenes/sandbox/supply.ts';
import type { Experiment } from './experiment.ts';
import type { Mark } from './history.ts';
import type { Choice, Tool } from './tools.ts';

/** The whirl's pull and swirl, in reaches a second squared, and the share of speed that it takes in a second. */
const PULL = 9;
const SWIRL = 7;
const DRAG = 2.5;
/** A stroke that a second finger ends within this many steps was only the start of a pinch. */
const PINCH_STEPS = 20;

export interface HandListener {
  /** A stroke has ended, and has changed the scene. */
  changed(): void;
  refuse(message: string): void;
}

export class Hand {
  /** Where it is in the world, and the reach of its whirl, which the other brushes are sized by. */
  readonly at = { x: 0, y: 0 };
  reach = 0;
  private readonly experiment: Experiment;
  private readonly choice: Choice;
  private readonly listener: HandListener;
  /** The use of a tool that is under way, and the step at which it began. Stirring has no stroke. */
  private active: { tool: Tool; stroke?: Stroke; mark?: Mark; since: number } | undefined;

  constructor(experiment: Experiment, choice: Choice, listener: HandListener) {
    this.experiment = experiment;
    this.choice = choice;
    this.listener = listener;
  }

  get isDown(): boolean {
    return this.active !== undefined;
  }

  get draft(): Item | undefined {
    return this.active?.stroke?.draft;
  }

  /** Stirring and grabbing need steps. */
  get canPress(): boolean {
    const { physics, paused } = this.experiment.setup;
    return (physics && !paused) || (this.choice.tool !== 'stir' && this.choice.tool !== 'grab');
  }

  press(at: Vector): void {
    this.release();
    const { tool, variant } = this.choice;
    const { scene, history, steps } = this.experiment;
    const use = tool !== 'stir' && ({ tool, variant } as Use);
    const stroke = use && scene.sandbox ? createStroke(scene.sandbox, use, this.reach) : undefined;
    this.active = { tool, stroke, mark: stroke?.isLive ? history.mark() : undefined, since: steps };
    this.move(at);
  }

  move({ x, y }: Vector): void {
    Object.assign(this.at, { x, y });
    this.attempt(() => this.active?.stroke?.move({ x, y }));
  }

  /** Call it before each step of the scene. */
  step(): void {
    const { active, at, reach } = this;
    if (active?.stroke) this.attempt(() => active.stroke?.step?.());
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
    const { history, unsaved } = this.experiment;
    const { tool, stroke } = active;
    const mark = stroke.isLive ? active.mark : history.mark();
    this.attempt(() => stroke.end?.());
    if (!stroke.changed) return;
    history.keep(mark);
    unsaved.bodies ||= tool === 'pour' || tool === 'erase';
    unsaved.drawing ||= stroke.draft !== undefined || tool === 'erase';
    this.listener.changed();
  }

  /** It counts as one use of a tool, and as nothing that needs saving. */
  drawExample(): void {
    const { scene, history } = this.experiment;
    const { sandbox } = scene;
    if (!sandbox) return;
    this.release();
    history.keep(history.mark());
    for (const item of exampleFor(sandbox)) this.attempt(() => sandbox.place(item));
    this.listener.changed();
  }

  /** Ends a stroke without its draft or its blast. One that has only just begun is taken back. */
  cancel(): void {
    const { active, experiment } = this;
    if (active?.stroke?.changed) {
      if (active.mark && experiment.steps - active.since < PINCH_STEPS)
        experiment.history.returnTo(active.mark);
      else this.release();
    }
    this.active = undefined;
  }

  private attempt(act: () => void): void {
    try {
      act();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.listener.refuse(error.message);
    }
  }
}
