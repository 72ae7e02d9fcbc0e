/** Plays the games' events through the arcade's real effects, sound and synthesiser, into a recording. */
import * as zzfx from 'zzfx';
import { Effects } from '../../../src/app/arcade/effects.ts';
import { GAME_NAMES, loadGame } from '../../../src/app/games.ts';
import { Sound } from '../../../src/app/sound.ts';

const RATE = 44_100;
const SECONDS = 3;

// ZzFX detunes each voice by this. Voices in tune add up to the most.
Math.random = () => 0.5;

/** Reports each of `events` in each of the first `frames`, and measures the left speaker. */
async function record(effects, events, frames, strength) {
  const audio = new OfflineAudioContext(2, SECONDS * RATE, RATE);
  zzfx.ZZFX.audioContext = Object.defineProperty(audio, 'state', { value: 'running' });
  const sound = new Sound({ setting: () => false }, async () => zzfx);
  await sound.wake();
  const player = new Effects(effects, sound, { matches: true });
  for (let frame = 0; frame < frames; frame++) {
    audio.suspend(frame / 60).then(() => {
      for (const event of events) player.event(event, 1, strength);
      player.update((frame * 1000) / 60);
      audio.resume();
    });
  }
  const samples = (await audio.startRendering()).getChannelData(0);
  const peakOf = (part) => part.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  return { peak: peakOf(samples), tail: peakOf(samples.subarray(-RATE / 10)) };
}

window.recordAll = async () => {
  const [alone, together] = [{}, {}];
  for (const name of GAME_NAMES) {
    const { effects } = await loadGame(name);
    const events = Object.keys(effects).filter((event) => effects[event].sound);
    for (const event of events) alone[`${name} ${event}`] = await record(effects, [event], 1, 1);
    together[name] = await record(effects, events, 90, 100);
  }
  return { alone, together };
};
