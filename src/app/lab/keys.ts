/** The lab's keys. Brackets and signs go by what they type, since layouts put them in different places. */

/** How far an arrow key pans, in CSS pixels, and how much + magnifies. */
const STRIDE = 120;
const ZOOM_STEP = 1.5;

export const BINDINGS = {
  wave: ['KeyF', 'PadA'],
  smaller: ['[', 'PadLeft'],
  larger: [']', 'PadRight'],
  pause: ['KeyP', 'Space', 'PadStart'],
  step: ['KeyN', 'Period'],
  reset: ['KeyR', 'PadB'],
  controls: ['KeyC'],
  fit: ['Digit0', 'Numpad0'],
  zoomIn: ['+', '='],
  zoomOut: ['-'],
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  scenes: ['KeyG'],
  share: ['KeyM'],
  undo: ['z', 'Z'],
  redo: ['y', 'Y'],
  machines: ['KeyL'],
  rewind: ['KeyT'],
  earlier: ['Comma'],
  select: ['KeyQ'],
  part: ['KeyB'],
  joint: ['KeyJ'],
  stir: ['Digit1'],
  pour: ['Digit2'],
  tap: ['Digit3'],
  drain: ['Digit4'],
  wall: ['Digit5'],
  spinner: ['Digit6'],
  rope: ['Digit7'],
  grab: ['Digit8'],
  blast: ['Digit9'],
  erase: ['KeyX'],
  variant: ['KeyV'],
  size: ['KeyH'],
  turnLeft: ['KeyU'],
  turnRight: ['KeyI'],
  copy: ['KeyK'],
  delete: ['Delete', 'Backspace'],
  clear: [],
  use: ['Enter', 'NumpadEnter', 'KeyE'],
  cancel: ['Escape'],
  aimLeft: ['KeyA'],
  aimRight: ['KeyD'],
  aimUp: ['KeyW'],
  aimDown: ['KeyS'],
};

export type Action = keyof typeof BINDINGS;

export const AIM_KEYS = { aimLeft: [-1, 0], aimRight: [1, 0], aimUp: [0, -1], aimDown: [0, 1] };

/** How each of the camera's keys moves it: across, down and in. */
export const CAMERA_KEYS = {
  zoomIn: [0, 0, ZOOM_STEP],
  zoomOut: [0, 0, 1 / ZOOM_STEP],
  left: [-STRIDE, 0, 1],
  right: [STRIDE, 0, 1],
  up: [0, -STRIDE, 1],
  down: [0, STRIDE, 1],
};

const CHORDS: Record<string, Action | undefined> = { z: 'undo', 'shift z': 'redo', y: 'redo', d: 'copy' };

/** With Ctrl or Command, outside a text field. The bindings leave every such chord to the browser. */
export function listenForChords(signal: AbortSignal, act: (action: Action) => void): void {
  const down = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const action = CHORDS[(event.shiftKey ? 'shift ' : '') + event.key.toLowerCase()];
    if (!action || (event.target as Element).closest('[type=text]')) return;
    event.preventDefault();
    act(action);
  };
  window.addEventListener('keydown', down, { signal });
}
