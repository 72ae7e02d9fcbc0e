export type { FigureSources, Figures } from './figures.ts';
export { Overlay, type OverlayOptions } from './overlay.ts';
