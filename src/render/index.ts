export type { Batch, RectOptions, TerrainColors, TerrainPiece } from './batch.ts';
export type { Camera, FitOptions } from './camera.ts';
export { type Color, mixColors } from './color.ts';
export type { FeedName } from './feed.ts';
export type { Layer, LayerArrays, LayerOptions } from './layer.ts';
export { packLook } from './look.ts';
export { Renderer, type RendererOptions, type RenderStats } from './renderer.ts';
export type { CustomShape, Shape, Style } from './shapes.ts';
export { type Burst, type SparkOptions, Sparks } from './sparks.ts';
