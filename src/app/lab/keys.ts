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
};

export type Action = keyof typeof BINDINGS;

/** How each of the camera's keys moves it: across, down and in. */
export const CAMERA_KEYS = {
  zoomIn: [0, 0, ZOOM_STEP],
  zoomOut: [0, 0, 1 / ZOOM_STEP],
  left: [-STRIDE, 0, 1],
  right: [STRIDE, 0, 1],
  up: [0, -STRIDE, 1],
  down: [0, STRIDE, 1],
};
