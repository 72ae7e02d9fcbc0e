import { expect, test, vi } from 'vitest';
import { Saves } from '../../src/app/saves.ts';
import { Sound } from '../../src/app/sound.ts';

const BLIP = Object.freeze([1, 0.1, 440]);

function setUp() {
  const audioContext = { state: 'suspended', resume: async () => (audioContext.state = 'running') };
  const playing = new Set();
  const synthesise = vi.fn();
  class ZZFXSound {
    constructor(parameters) {
      parameters[1] = 0;
      synthesise();
    }
    play(_, pitch) {
      playing.add(pitch);
      return { stop: () => playing.delete(pitch) };
    }
  }
  const load = vi.fn(async () => ({ ZZFX: { audioContext }, ZZFXSound }));
  return { sound: new Sound(new Saves(() => undefined), load), audioContext, playing, load, synthesise };
}

test('nothing loads or sounds before a gesture', () => {
  const { sound, playing, load } = setUp();
  sound.play(BLIP, 1, 1);
  expect([load.mock.calls.length, playing.size]).toEqual([0, 0]);
});

test.each(['suspended', 'interrupted'])(
  'the next gesture resumes %s audio, with no backlog',
  async (state) => {
    const { sound, playing, audioContext } = setUp();
    await sound.wake();
    audioContext.state = state;
    sound.play(BLIP, 1, 1);
    await sound.wake();
    sound.play(BLIP, 2, 1);
    expect([...playing]).toEqual([2]);
  },
);

test('the newest ten voices play, from samples made once', async () => {
  const { sound, playing, synthesise } = setUp();
  await sound.wake();
  for (let pitch = 1; pitch <= 100; pitch++) sound.play(BLIP, pitch, 1);
  expect([...playing]).toEqual([91, 92, 93, 94, 95, 96, 97, 98, 99, 100]);
  expect(synthesise).toHaveBeenCalledOnce();
});

test('muting ends what is playing and starts nothing', async () => {
  const { sound, playing } = setUp();
  await sound.wake();
  sound.play(BLIP, 1, 1);
  sound.muted = true;
  sound.play(BLIP, 2, 1);
  expect(playing.size).toBe(0);
});

test('a failed load is tried again on the next gesture', async () => {
  const { sound, playing, load } = setUp();
  load.mockRejectedValueOnce(new Error('offline'));
  await sound.wake();
  await sound.wake();
  sound.play(BLIP, 1, 1);
  expect(playing.size).toBe(1);
});
