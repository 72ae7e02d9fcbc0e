export * from './overlay/index.ts';
export * from './physics/index.ts';
export * from './render/index.ts';
export * from './runtime/index.ts';
