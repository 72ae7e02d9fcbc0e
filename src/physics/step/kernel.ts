/** The passes that exist twice: in TypeScript (scalar-kernel.ts), and as WebAssembly SIMD (kernel/). */
export interface Kernel {
  /** These take a range of solid bodies. */
  predict(start: number, end: number): void;
  findStray(start: number, end: number): number;
  gather(start: number, end: number): void;
  keep(start: number, end: number): void;
  accelerate(start: number, end: number): void;
  move(start: number, end: number): void;
  commit(start: number, end: number): void;
  /** This takes a range of public indices. */
  publish(start: number, end: number): void;
  /** These take the words at which a run of contact groups starts and ends. */
  prepare(start: number, end: number): void;
  recall(start: number, end: number): void;
  bounce(start: number, end: number): void;
  warmStart(start: number, end: number): void;
  solve(start: number, end: number): void;
  relax(start: number, end: number): void;
  hold(start: number, end: number): void;
  /** This takes the words of a list of pairs, with free words after it, and their strip's first body. */
  sift(start: number, end: number, first: number): number;
}
