/**
 * Best scores, settings and lessons, kept in localStorage as one versioned JSON value. Whatever storage does, this tab
 * remembers its own changes, nothing stored is destroyed, and the player is told if scores aren't being kept.
 */
import * as v from 'valibot';
import type { Lessons } from '../games/game.ts';

const KEY = 'shellstorm';

const ScoreSchema = v.pipe(v.number(), v.finite());
const SaveSchema = v.looseObject({
  version: v.literal(1),
  bests: v.record(v.string(), ScoreSchema),
  settings: v.looseObject({ muted: v.optional(v.boolean()), overlay: v.optional(v.boolean()) }),
});
const NewerSchema = v.object({ version: v.pipe(v.number(), v.gtValue(1)) });
const RemainsSchema = v.object({ bests: v.record(v.string(), v.unknown()) });
type Save = v.InferOutput<typeof SaveSchema>;
type Setting = 'muted' | 'overlay';

/** The name under which a best is saved. */
export function bestKey(game: string, mode: string | undefined): string {
  return mode ? `${game}-${mode}` : game;
}

export class Saves {
  private readonly storage: () => Storage;
  private readonly tell: (trouble: string) => void;
  private readonly told = new Set<string>();
  /** What this tab has read and changed, whether or not storage took it. */
  private memory = blank();

  /** `storage` is a function because merely reading `window.localStorage` can throw. `tell` hears each trouble once. */
  constructor(storage: () => Storage, tell: (trouble: string) => void = (): void => {}) {
    this.storage = storage;
    this.tell = tell;
    this.memory = this.peek() ?? this.memory;
  }

  best(game: string): number | undefined {
    return this.memory.bests[game];
  }

  /** Keeps `score` if it beats the best of every tab, and says whether it did. No points at all are never a best. */
  submit(game: string, score: number, better: 'higher' | 'lower'): boolean {
    if (better === 'higher' && score === 0) return false;
    const rivals = [this.best(game), this.peek()?.bests[game]].filter((best) => best !== undefined);
    const best = (better === 'higher' ? Math.max : Math.min)(score, ...rivals);
    this.memory.bests[game] = best;
    if (rivals.includes(best)) return false;
    this.change((save) => {
      save.bests[game] = best;
    });
    return true;
  }

  setting(name: Setting): boolean | undefined {
    return this.memory.settings[name];
  }

  set(name: Setting, value: boolean): void {
    this.change((save) => {
      save.settings[name] = value;
    });
  }

  /** Each lesson is a setting of its own, which every version 1 reader keeps without knowing it. */
  lessons(game: string): Lessons {
    const keys = new Map<string, string>();
    // Asked every frame, so each key is joined only once.
    const keyOf = (name: string): string => {
      if (!keys.has(name)) keys.set(name, `learnt-${game}-${name}`);
      return keys.get(name) as string;
    };
    return {
      has: (name) => this.memory.settings[keyOf(name)] === true,
      add: (name) =>
        this.change((save) => {
          save.settings[keyOf(name)] = true;
        }),
    };
  }

  /** Edits what is stored now, not a copy from earlier, so that another tab's scores survive. */
  private change(edit: (save: Save) => void): void {
    try {
      const stored = this.read();
      if (!stored)
        this.warn('A newer Shellstorm saved its scores here, so new ones last only until this tab closes.');
      else {
        edit(stored);
        this.storage().setItem(KEY, JSON.stringify(stored));
      }
    } catch {
      this.warn(
        "The browser's storage is full or turned off, so new scores last only until this tab closes.",
      );
    }
    edit(this.memory);
  }

  /** What is stored, if anything can be read. A refusal is told only once there is something to keep. */
  private peek(): Save | undefined {
    try {
      return this.read();
    } catch {
      return undefined;
    }
  }

  /** Undefined if the value is from a newer version. Throws if storage does. */
  private read(): Save | undefined {
    const text = this.storage().getItem(KEY);
    if (text === null) return blank();
    const data = parseJson(text);
    if (v.is(SaveSchema, data)) return data;
    return v.is(NewerSchema, data) ? undefined : this.repair(text, data);
  }

  /** Sets a damaged value aside, and starts again from this tab's bests and those that can still be read. */
  private repair(text: string, data: unknown): Save {
    const storage = this.storage();
    let aside = `${KEY}-damaged`;
    for (let n = 2; (storage.getItem(aside) ?? text) !== text; n++) aside = `${KEY}-damaged-${n}`;
    storage.setItem(aside, text);

    const save = structuredClone(this.memory);
    for (const [game, best] of Object.entries(v.is(RemainsSchema, data) ? data.bests : {})) {
      if (v.is(ScoreSchema, best)) save.bests[game] ??= best;
    }
    storage.setItem(KEY, JSON.stringify(save));
    this.warn(
      `Your saved scores were damaged. The old value is kept in the browser's storage as "${aside}", and saving goes on.`,
    );
    return save;
  }

  private warn(trouble: string): void {
    if (!this.told.has(trouble)) this.tell(trouble);
    this.told.add(trouble);
  }
}

function blank(): Save {
  return { version: 1, bests: {}, settings: {} };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
