/** Garbage is counted by V8's sampling heap profiler, which also sees what has already been collected. */
import type { HeapProfiler } from 'node:inspector';

/** An interval this short samples every allocation. */
export const SAMPLING = {
  samplingInterval: 16,
  includeObjectsCollectedByMajorGC: true,
  includeObjectsCollectedByMinorGC: true,
};

/** Bytes allocated under calls of the function called `name`, which leaves out the profiler's own. */
export function bytesAllocatedIn(
  name: string,
  node: HeapProfiler.SamplingHeapProfileNode,
  inside = false,
): number {
  const counts = inside || node.callFrame.functionName === name;
  const below = node.children.map((child) => bytesAllocatedIn(name, child, counts));
  return below.reduce((sum, bytes) => sum + bytes, counts ? node.selfSize : 0);
}

export const formatBytes = (bytes: number): string => `${Math.round(bytes).toLocaleString('en')} bytes`;
