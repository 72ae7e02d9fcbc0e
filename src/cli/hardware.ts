import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import type { Hardware } from '../measure/index.ts';

export function detectHardware(): Hardware {
  return {
    cpu: cpus()[0]?.model.trim(),
    cores: availableParallelism(),
    memoryGb: Math.round(totalmem() / 2 ** 30),
    platform: `${type()} ${machine()}`,
    runtime: `Node ${process.versions.node}`,
  };
}

export function describeHardware({ cpu = 'Unknown processor', cores, platform, runtime }: Hardware): string {
  return `${cpu}, ${cores} ${cores === 1 ? 'core' : 'cores'}, ${platform}, ${runtime}`;
}
