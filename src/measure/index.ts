export {
  describeRatio,
  findStepped,
  listCaveats,
  MAX_PAGE_WARM_UP_STEPS,
  physicsMs,
  STEP_NOISE,
} from './compare.ts';
export { type Bodies, measureEnergy, measureOverlap, measureRmsSpeed } from './quality.ts';
export type { BenchmarkResult, Hardware, Headline, Sample, SceneResult } from './result.ts';
export { createResult, formatResult, parseResult, RESULT_FORMAT } from './result.ts';
export { describeSaved, isSaved, readSavedScene, rehearse, type SavedScene } from './saved.ts';
export { listSettings, type Settings, settingsOf } from './settings.ts';
export { median, percentile } from './statistics.ts';
export { DEFAULT_STEPS, timeScene } from './time-scene.ts';
