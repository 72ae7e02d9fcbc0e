export { AutoResolution, type AutoResolutionOptions } from './auto-resolution.ts';
export { listenToButton, listenToKeyboard, listenToPointer } from './devices.ts';
export { FrameStats, type FrameSummary } from './frame-stats.ts';
export { Gamepads } from './gamepads.ts';
export { type Bindings, Input, type InputSnapshot, type Pointer, type Press } from './input.ts';
export { Loop, type LoopOptions } from './loop.ts';
export { Random } from './random.ts';
