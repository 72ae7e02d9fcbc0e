/**
 * Input as the simulation sees it, with no DOM in it. Devices, bots and tests all call `press` and `release`,
 * and each fixed step takes a snapshot. Presses are queued, so none is lost or reordered between two steps.
 */

/**
 * The codes that trigger each action: a `KeyboardEvent.code` such as 'KeyW', a typed character such as '[',
 * a gamepad code such as 'PadA', or 'Pointer'. An action's own name is always a code for it too.
 */
export type Bindings<Action extends string> = Readonly<Record<Action, readonly string[]>>;

export interface Press<Action extends string = string> {
  readonly code: string;
  /** What the key types, as in `KeyboardEvent.key`. Empty for other devices. */
  readonly key: string;
  readonly action: Action | undefined;
  /** Where the pointer was, in field coordinates. */
  readonly x: number;
  readonly y: number;
  /** The interpolation of the frame on screen at that moment, to judge the press against what was drawn. */
  readonly alpha: number;
}

export interface Pointer {
  /** In field coordinates. NaN until the pointer is first seen. */
  readonly x: number;
  readonly y: number;
  /** Whether it moved since the step before. */
  readonly moved: boolean;
  readonly down: boolean;
}

/** One step's input. It is valid until the next snapshot. */
export interface InputSnapshot<Action extends string = string> {
  /** Every press since the step before, bound or not, in order. */
  readonly presses: readonly Press<Action>[];
  readonly pointer: Pointer;
  /** Whether the action is down, or was tapped since the step before. */
  held(action: Action): boolean;
  /** Whether the action went down since the step before. */
  pressed(action: Action): boolean;
}

export class Input<Action extends string = string> {
  /** Set this in `draw`. Presses are stamped with it. */
  alpha = 1;
  /** Sees each press at once, even while the loop is paused. Returning true keeps it from the steps. */
  intercept: ((press: Press<Action>) => boolean) | undefined;
  private readonly actions = new Map<string, Action>();
  /** The codes that are down, and beside them their actions. */
  private readonly downCodes: string[] = [];
  private readonly downActions: (Action | undefined)[] = [];
  private readonly queue: Press<Action>[] = [];
  private readonly pointer = { x: Number.NaN, y: Number.NaN, moved: false };
  private readonly current = {
    presses: [] as Press<Action>[],
    pointer: { x: Number.NaN, y: Number.NaN, moved: false, down: false },
    held: (action: Action): boolean => this.downActions.includes(action) || this.current.pressed(action),
    pressed: (action: Action): boolean => {
      const { presses } = this.current;
      for (let i = 0; i < presses.length; i++) if (presses[i].action === action) return true;
      return false;
    },
  };

  constructor(bindings: Bindings<Action>) {
    for (const action in bindings) {
      for (const code of [action, ...bindings[action]]) this.actions.set(code, action);
    }
  }

  /** The action of a key. Its place on the keyboard wins over what it types. */
  actionOf(code: string, key = ''): Action | undefined {
    return this.actions.get(code) ?? this.actions.get(key);
  }

  /** Holds `code` down, and queues a press. */
  press(code: string, key = ''): void {
    const action = this.actionOf(code, key);
    const press = { code, key, action, x: this.pointer.x, y: this.pointer.y, alpha: this.alpha };
    if (this.intercept?.(press)) return;
    this.queue.push(press);
    if (this.downCodes.includes(code)) return;
    this.downCodes.push(code);
    this.downActions.push(action);
  }

  release(code: string): void {
    const index = this.downCodes.indexOf(code);
    if (index < 0) return;
    this.downCodes.splice(index, 1);
    this.downActions.splice(index, 1);
  }

  /** A press and its release. */
  tap(code: string, key = ''): void {
    this.press(code, key);
    this.release(code);
  }

  /** Presses or releases `code` only if that changes it, for callers that know a state and not its edges. */
  hold(code: string, down: boolean): void {
    if (!down) this.release(code);
    else if (!this.downCodes.includes(code)) this.press(code);
  }

  /** Puts the pointer at a place in the field. A click is this, then a press of 'Pointer'. */
  movePointer(x: number, y: number): void {
    const { pointer } = this;
    pointer.moved ||= x !== pointer.x || y !== pointer.y;
    pointer.x = x;
    pointer.y = y;
  }

  /** Lets go of everything that is down. Queued presses still count. */
  releaseAll(): void {
    this.downCodes.length = 0;
    this.downActions.length = 0;
  }

  /** Takes what happened since the last call. Call it once in each step. */
  snapshot(): InputSnapshot<Action> {
    const { current, pointer, queue } = this;
    current.presses.length = 0;
    for (let i = 0; i < queue.length; i++) current.presses.push(queue[i]);
    queue.length = 0;
    current.pointer.x = pointer.x;
    current.pointer.y = pointer.y;
    current.pointer.moved = pointer.moved;
    current.pointer.down = this.downCodes.includes('Pointer');
    pointer.moved = false;
    return current;
  }
}
