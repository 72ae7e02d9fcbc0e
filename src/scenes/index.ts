export {
  blame,
  checkDocument,
  checkSize,
  type DocumentFormat,
  decodeDocument,
  parseDocument,
} from './documents.ts';
export { defineFileScene, resumeFileScene } from './file-scene.ts';
export { applyOverrides } from './fit.ts';
export type { MaterialName, Overrides, Rect, SceneFile } from './format.ts';
export { formatSceneFile, MATERIAL_NAMES, OVERRIDE_NAMES, parseSceneFile, SCENE_FORMAT } from './format.ts';
export { type Layout, layOut } from './layout.ts';
export { parseChoice, parseNumber, parseOptions, parseSwitch, RANGES, type Range } from './options.ts';
export { defineEmptyScene, findScene, SCENES } from './registry.ts';
export { DRAWING_FORMAT, type Drawing, type Item } from './sandbox/drawing.ts';
export { drawingOf, type Sandbox } from './sandbox/sandbox.ts';
export {
  checkSandboxSize,
  decodeSandbox,
  defineSavedScene,
  encodeSandbox,
  isSandbox,
  MAX_SANDBOX_BYTES,
  SANDBOX_EXTENSION,
  SANDBOX_PREFIX_BYTES,
} from './sandbox/saved.ts';
export type { Scene, SceneDefinition, SceneOptions, SceneState, SceneView } from './scene.ts';
export { countBodies } from './scene.ts';
