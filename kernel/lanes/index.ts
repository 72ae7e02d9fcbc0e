/** The passes are written against these functions. The build of the JavaScript kernel reads one.ts in this file's place. */
export * from './four';
