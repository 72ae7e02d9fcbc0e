/**
 * Turns a game's events into sound, shake and flashes, and keeps them bearable however many arrive.
 * Events only mark a cue. Once a frame, each marked cue plays, at its highest pitch and greatest strength.
 */
import type { Effect } from '../../games/game.ts';
import type { Sound } from '../sound.ts';

/** WCAG 2.3.1 allows three large flashes in any second. This gap, in ms, can't fit a fourth. */
const FLASH_GAP_MS = 350;
/** A sound repeated sooner than this, in ms, is heard as a buzz. */
const SOUND_GAP_MS = 45;
/** Shake and flash halve in this many ms. */
const HALF_LIFE_MS = 60;
/** Below these, in field units and in opacity, they can't be seen and are ended. */
const LEAST_SHAKE = 0.2;
const LEAST_FLASH = 0.01;
/** The most that an event's strength can multiply a volume by. */
const MAX_VOLUME = 2;

interface Cue {
  readonly effect: Effect;
  pitch: number;
  /** 0 when the event hasn't happened since the last frame. */
  strength: number;
  soundedAt: number;
}

export class Effects {
  /** How far to shake the field now, and the opacity of the flash over it. */
  shake = 0;
  flash = 0;
  private readonly byName = new Map<string, Cue>();
  private readonly cues: Cue[];
  private readonly sound: Pick<Sound, 'play'>;
  private readonly reducedMotion: { readonly matches: boolean };
  private time = 0;
  private flashedAt = -Infinity;

  constructor(
    effects: Readonly<Record<string, Effect>>,
    sound: Pick<Sound, 'play'>,
    reducedMotion: { readonly matches: boolean },
  ) {
    for (const [name, effect] of Object.entries(effects)) {
      this.byName.set(name, { effect, pitch: 0, strength: 0, soundedAt: -Infinity });
    }
    this.cues = [...this.byName.values()];
    this.sound = sound;
    this.reducedMotion = reducedMotion;
  }

  event(name: string, pitch = 1, strength = 1): void {
    const cue = this.byName.get(name);
    if (!cue) throw new Error(`The game reported "${name}", which isn't among its effects.`);
    cue.pitch = Math.max(cue.pitch, pitch);
    cue.strength = Math.max(cue.strength, strength);
  }

  /** Says whether a large flash may be shown now, and counts it if so. */
  mayFlash(): boolean {
    if (this.reducedMotion.matches || this.time - this.flashedAt < FLASH_GAP_MS) return false;
    this.flashedAt = this.time;
    return true;
  }

  /** Call once a frame, with the time in ms. */
  update(time: number): void {
    const fade = 0.5 ** ((time - this.time) / HALF_LIFE_MS);
    this.time = time;
    this.shake = this.shake > LEAST_SHAKE ? this.shake * fade : 0;
    this.flash = this.flash > LEAST_FLASH ? this.flash * fade : 0;
    for (const cue of this.cues) if (cue.strength > 0) this.play(cue);
  }

  private play(cue: Cue): void {
    const { sound, shake = 0, flash } = cue.effect;
    if (sound && this.time - cue.soundedAt >= SOUND_GAP_MS) {
      cue.soundedAt = this.time;
      this.sound.play(sound, cue.pitch, Math.min(cue.strength, MAX_VOLUME));
    }
    if (!this.reducedMotion.matches) this.shake = Math.max(this.shake, shake * cue.strength);
    if (flash && this.mayFlash()) this.flash = Math.min(1, flash * cue.strength);
    cue.pitch = 0;
    cue.strength = 0;
  }
}
