/** Joins the pointer, the keys and the tool bar to the hand that uses the tools. */
import type { Input, Renderer } from '../../index.ts';
import type { Machine } from '../../scenes/sandbox/machines/index.ts';
import { Aim } from './aim.ts';
import { Cursor } from './cursor.ts';
import { EDITS, type Edit } from './editor.ts';
import type { Experiment } from './experiment.ts';
import type { Frame } from './frame.ts';
import type { Point, ToolTarget } from './gestures.ts';
import { Hand } from './hand.ts';
import { Inspector } from './inspector.ts';
import { type Action, AIM_KEYS } from './keys.ts';
import { Choice, isTool, TOOLS, type Tool, type Variant } from './tools.ts';

/** The whirl's reach, as a share of the picture's shorter side. */
const REACH = 0.16;
const CAMERA_HINT = { mouse: 'Right-drag to pan, and scroll to zoom.', fingers: 'Two fingers pan and zoom.' };
const KEYS_HINT = 'W, A, S and D aim. Enter or E starts and ends. V changes the kind.';

interface Setting {
  renderer: Renderer;
  experiment: Experiment;
  hand: Hand;
  cursor: Cursor;
}

export class Workbench implements ToolTarget {
  private readonly frame: Frame;
  private readonly changed: () => void;
  private readonly choice = new Choice();
  private readonly aim: Aim;
  private readonly inspector: Inspector;
  private setting: Setting;

  /** `changed` runs after each use of a tool that changed the scene. */
  constructor(frame: Frame, renderer: Renderer, experiment: Experiment, changed: () => void) {
    this.frame = frame;
    this.changed = changed;
    this.aim = new Aim(renderer.canvas as HTMLCanvasElement, (to) => this.point(to, 'keys'));
    this.setting = this.settle(renderer, experiment);
    frame.dock.onPick = (variant): void => this.pick(variant);
    this.inspector = new Inspector(frame.picture, (property, value) =>
      this.setting.hand.editor.set(property, value),
    );
    this.choose(experiment.isBlank ? 'pour' : 'stir');
  }

  /** Follows a new renderer or a new experiment. */
  present(renderer: Renderer, experiment: Experiment): void {
    const isOther = experiment.definition !== this.setting.experiment.definition;
    this.setting = this.settle(renderer, experiment);
    if (!experiment.scene.sandbox) this.choose('stir');
    else if (isOther && experiment.isBlank && this.choice.tool === 'stir') this.choose('pour');
    this.showChoice();
  }

  /** A machine that has just been opened is there to be taken apart. */
  introduce({ title, description }: Machine): void {
    this.choose('select');
    this.frame.hint(`${title}: ${description}`);
  }

  showSelection(): void {
    this.inspector.show(this.setting.hand.editor.properties);
  }

  /** Returns whether the action is one of the tools'. */
  act(action: Action, byKey: boolean): boolean {
    if (isTool(action)) this.choose(action, byKey);
    else if (action === 'variant') this.pick();
    else if (action === 'size') this.resize();
    else if (EDITS.includes(action as Edit)) this.edit(action as Edit);
    else if (action === 'cancel') this.escape();
    else if (action === 'use') this.useByKey();
    else if (action in AIM_KEYS) {
      if (this.setting.cursor.pointer !== 'keys') this.frame.hint(KEYS_HINT);
      const [dx, dy] = AIM_KEYS[action as keyof typeof AIM_KEYS];
      this.aim.nudge(dx, dy);
    } else return false;
    return true;
  }

  canPress(): boolean {
    return this.setting.hand.canPress;
  }

  press(at: Point): void {
    this.release();
    this.point(at, undefined);
    this.frame.hint('');
    this.setting.hand.press(this.setting.hand.at);
  }

  drag(to: Point): void {
    this.point(to, undefined);
  }

  hover(at: Point | undefined): void {
    const { hand, cursor } = this.setting;
    // A stroke that the keys began is theirs to end.
    if (hand.isDown) return;
    if (at) this.point(at, 'mouse');
    else cursor.pointer = undefined;
  }

  release(): void {
    const { hand, cursor } = this.setting;
    if (hand.isDown && this.choice.tool === 'blast') cursor.flash(this.choice.size);
    hand.release();
    this.presentSelection();
  }

  cancel(): void {
    this.setting.hand.cancel();
    this.showSelection();
  }

  step(): void {
    this.setting.hand.step();
  }

  /** Call it in each frame, after the scene is drawn. */
  draw(input: Input<Action>): void {
    this.aim.glide(input);
    this.measure();
    this.setting.cursor.draw(this.choice);
  }

  private settle(renderer: Renderer, experiment: Experiment): Setting {
    const refuse = (message: string): void => this.frame.remark(message);
    const hand = new Hand(experiment, this.choice, { changed: this.changed, refuse });
    return { renderer, experiment, hand, cursor: new Cursor(renderer, hand, experiment.scene.sandbox) };
  }

  private choose(tool: Tool, byKey: boolean = false): void {
    const { hand, experiment } = this.setting;
    if (tool !== 'stir' && !experiment.scene.sandbox) {
      this.frame.remark("A game's scene can only be stirred.");
      return;
    }
    if (hand.stroke?.drafts) hand.cancel();
    hand.release();
    if (tool !== 'select') this.deselect();
    this.choice.tool = tool;
    this.showChoice();
    const camera = CAMERA_HINT[matchMedia('(pointer: coarse)').matches ? 'fingers' : 'mouse'];
    const more = byKey ? KEYS_HINT : tool === 'stir' ? camera : '';
    this.frame.hint(`${TOOLS[tool].hint} ${more}`.trim());
  }

  /** Select has no kinds, and goes through the things instead. */
  private pick(variant?: Variant): void {
    if (this.choice.tool === 'select') this.setting.hand.editor.selection?.next();
    else this.choice.pick(variant);
    this.showChoice();
    this.presentSelection();
  }

  private presentSelection(): void {
    const { renderer, hand } = this.setting;
    const { selection } = hand.editor;
    this.showSelection();
    if (!selection?.things.length) return;
    const { top, height } = this.frame.picture.getBoundingClientRect();
    const { x, y } = selection.middle;
    this.inspector.avoid(renderer.camera.toClient(x, y).y < top + height / 3);
    this.frame.hint('');
  }

  private resize(): void {
    this.choice.resize();
    this.showChoice();
  }

  private edit(edit: Edit): void {
    this.release();
    this.setting.hand.editor.edit(edit);
  }

  private escape(): void {
    if (this.setting.hand.isDown) this.cancel();
    else this.deselect();
  }

  private deselect(): void {
    const { selection } = this.setting.hand.editor;
    if (selection) selection.keys = [];
    this.showSelection();
  }

  private showChoice(): void {
    this.frame.dock.showChoice(this.choice, this.setting.experiment.scene.sandbox !== undefined);
  }

  /** One press puts the tool down and the next lifts it, so nobody has to hold two keys. */
  private useByKey(): void {
    const { hand } = this.setting;
    const { tool } = this.choice;
    if (hand.isDown) {
      this.release();
      return;
    }
    this.aim.shift(0, 0);
    if (hand.canPress) hand.press(hand.at);
    else this.frame.remark(`${TOOLS[tool].label} needs a running scene.`);
    this.showSelection();
    if (tool === 'blast' || tool === 'drain' || tool === 'joint') this.release();
  }

  private point(at: Point, pointer: Cursor['pointer']): void {
    const { renderer, hand, cursor } = this.setting;
    cursor.pointer = pointer;
    this.measure();
    hand.move(renderer.camera.toWorld(at.x, at.y));
  }

  private measure(): void {
    const { renderer, experiment, hand } = this.setting;
    const { canvas, camera } = renderer;
    const { width, height } = experiment.scene.view;
    hand.reach =
      REACH * Math.min(Math.min(canvas.width, canvas.height) / camera.scale, Math.max(width, height));
  }
}
