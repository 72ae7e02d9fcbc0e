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

/** All connected pads act as one. The left stick doubles as the direction pad. */
export class Gamepads<Action extends string = string> {
  private readonly input: Input<Action>;
  private readonly wasDown = CODES.map(() => false);
  private primed = false;

  constructor(input: Input<Action>) {
    this.input = input;
  }

  /** A button that is already down at the first poll belongs to whatever came before, and isn't a press. */
  poll(pads: readonly (Gamepad | null)[] = navigator.getGamepads?.() ?? []): void {
    for (let button = 0; button < CODES.length; button++) {
      const tilt = this.wasDown[button] ? RELEASE_TILT : PRESS_TILT;
      let down = false;
      for (let i = 0; i < pads.length; i++) down ||= isDown(pads[i], button, tilt);
      if (down === this.wasDown[button] || CODES[button] === '') continue;
      this.wasDown[button] = down;
      if (!down) this.input.release(CODES[button]);
      else if (this.primed) this.input.press(CODES[button]);
    }
    this.primed = true;
  }
}

function isDown(pad: Gamepad | null, button: number, tilt: number): boolean {
  if (!pad) return false;
  if (pad.buttons[button]?.pressed) return true;
  const direction = button - FIRST_DIRECTION;
  return direction >= 0 && pad.axes[direction < 2 ? 1 : 0] * (direction % 2 === 0 ? -1 : 1) > tilt;
}
