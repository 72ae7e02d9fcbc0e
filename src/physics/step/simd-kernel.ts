import type { Kernel } from './kernel.ts';
import type { StepState } from './state.ts';

/** The WebAssembly passes, bound to one world. Each thread needs an instance of its own. */
export function simdKernel(module: WebAssembly.Module, memory: WebAssembly.Memory, state: StepState): Kernel {
  const { kept, sorted } = state;
  // The names are those that kernel/arrays.ts imports.
  const arrays: Record<string, ArrayBufferView> = {
    settings: state.settings,
    publicX: state.x,
    publicY: state.y,
    previousX: state.previousX,
    previousY: state.previousY,
    publicVx: state.vx,
    publicVy: state.vy,
    place: state.place,
    keptPose: kept.pose,
    keptMatter: kept.matter,
    keptTags: kept.tags,
    paths: state.grid.input,
    circles: state.grid.circles,
    binUsed: state.grid.binUsed,
    suspect: state.suspect,
    source: state.grid.from,
    pose: sorted.pose,
    matter: sorted.matter,
    tags: sorted.tags,
    motion: state.motion,
    contacts: state.contacts,
    heldCount: state.heldCount,
    heldPartner: state.heldPartner,
    heldImpulse: state.heldImpulse,
  };
  const addresses = Object.fromEntries(
    Object.entries(arrays).map(([name, array]) => [name, array.byteOffset]),
  );
  return new WebAssembly.Instance(module, { env: { memory }, arrays: addresses })
    .exports as unknown as Kernel;
}
