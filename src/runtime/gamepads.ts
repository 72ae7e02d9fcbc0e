/** Gamepads have no events for their buttons, so they are read each frame and their changes become presses. */
import type { Input } from './input.ts';

/** Codes by button index in the standard mapping. The two stick clicks have none. */
const CODES = [
  ...['PadA', 'PadB', 'PadX', 'PadY', 'PadL1', 'PadR1', 'PadL2', 'PadR2', 'PadSelect', 'PadStart', '', ''],
  ...['PadUp', 'PadDown', 'PadLeft', 'PadRight'],
];
const FIRST_DIRECTION = CODES.indexOf('PadUp');
/** Shares of a stick's travel that press and release a direction. The gap stops a trembling stick repeating. */
const PRESS_TILT = 0.5;
const RELEASE_TILT = 0.35;
/** An axis within this tilt for this many polls is at rest in the middle. A pedal only passes through there. */
const REST_TILT = 0.2;
const REST_POLLS = 30;

/** All connected pads act as one. The left stick doubles as the direction pad. */
export class Gamepads<Action extends string = string> {
  private readonly input: Input<Action>;
  private readonly wasDown = CODES.map(() => false);
  /** By the browser's slot. */
  private readonly sticks: (Stick | undefined)[] = [];
  private primed = false;

  constructor(input: Input<Action>) {
    this.input = input;
  }

  /** A button that is already down at the first poll belongs to whatever came before, and isn't a press. */
  poll(pads: readonly (Gamepad | null)[] = connectedPads()): void {
    this.readSticks(pads);
    for (let button = 0; button < CODES.length; button++) {
      const tilt = this.wasDown[button] ? RELEASE_TILT : PRESS_TILT;
      let down = false;
      for (let i = 0; i < pads.length; i++) {
        down ||= Boolean(pads[i]?.buttons[button]?.pressed || this.sticks[i]?.leans(button, tilt));
      }
      if (down === this.wasDown[button] || CODES[button] === '') continue;
      this.wasDown[button] = down;
      if (!down) this.input.release(CODES[button]);
      else if (this.primed) this.input.press(CODES[button]);
    }
    this.primed = true;
  }

  private readSticks(pads: readonly (Gamepad | null)[]): void {
    const { sticks } = this;
    sticks.length = pads.length;
    for (let i = 0; i < pads.length; i++) {
      const pad = pads[i];
      if (!pad) sticks[i] = undefined;
      else if (!sticks[i] || sticks[i]?.padId !== pad.id) sticks[i] = new Stick(pad);
      else sticks[i]?.read(pad);
    }
  }
}

/** A permissions policy can forbid gamepads, and asking for them then throws. */
function connectedPads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads?.() ?? [];
  } catch {
    return [];
  }
}

/**
 * A pad's first two axes. Outside the standard mapping either may be a pedal or a throttle, which rests at an end.
 * So one that is first seen off centre counts only once it has rested in the middle.
 */
class Stick {
  readonly padId: string;
  private readonly tilts = [0, 0];
  /** For each axis, the polls that it must still rest for. */
  private readonly restPollsLeft: number[];

  constructor(pad: Gamepad) {
    const offCentre = (axis: number): boolean => Math.abs(pad.axes[axis]) > RELEASE_TILT;
    this.padId = pad.id;
    this.restPollsLeft = [0, 1].map((axis) =>
      pad.mapping !== 'standard' && offCentre(axis) ? REST_POLLS : 0,
    );
    this.read(pad);
  }

  read({ axes }: Gamepad): void {
    const { tilts, restPollsLeft } = this;
    for (let axis = 0; axis < 2; axis++) {
      if (restPollsLeft[axis] === 0) tilts[axis] = axes[axis] ?? 0;
      else restPollsLeft[axis] = Math.abs(axes[axis]) < REST_TILT ? restPollsLeft[axis] - 1 : REST_POLLS;
    }
  }

  /** Whether it leans further than `tilt` in the direction that `button` stands for. */
  leans(button: number, tilt: number): boolean {
    const direction = button - FIRST_DIRECTION;
    return direction >= 0 && this.tilts[direction < 2 ? 1 : 0] * (direction % 2 === 0 ? -1 : 1) > tilt;
  }
}
