/** The part of ZzFX that the app uses. The package has no types. */
declare module 'zzfx' {
  export const ZZFX: { audioContext: AudioContext };

  export class ZZFXSound {
    /** Synthesises the samples once. It writes to `parameters`. */
    constructor(parameters: number[]);
    play(volume: number, pitch: number): AudioBufferSourceNode;
  }
}
