/**
 * Best scores and settings, kept in localStorage as one versioned JSON value.
 * Whatever storage does, this sitting remembers its own changes, and a value that can't be read is left alone.
 */
import * as v from 'valibot';

const KEY = 'shellstorm';

const SaveSchema = v.looseObject({
  version: v.literal(1),
  bests: v.record(v.string(), v.pipe(v.number(), v.finite())),
  settings: v.looseObject({ muted: v.optional(v.boolean()), overlay: v.optional(v.boolean()) }),
});
type Save = v.InferOutput<typeof SaveSchema>;
type Setting = 'muted' | 'overlay';

export class Saves {
  private readonly storage: () => Storage;
  private readonly sitting: Save;

  /** `storage` is a function because merely reading `window.localStorage` can throw. */
  constructor(storage: () => Storage) {
    this.storage = storage;
    this.sitting = this.read() ?? blank();
  }

  best(game: string): number | undefined {
    return this.sitting.bests[game];
  }

  /** Keeps `score` if it beats the best, and says whether it did. No points at all are never a best. */
  submit(game: string, score: number, better: 'higher' | 'lower'): boolean {
    if (better === 'higher' && score === 0) return false;
    const pick = better === 'higher' ? Math.max : Math.min;
    const before = this.best(game);
    this.change((save) => {
      save.bests[game] = pick(score, save.bests[game] ?? score);
    });
    return this.best(game) !== before;
  }

  setting(name: Setting): boolean | undefined {
    return this.sitting.settings[name];
  }

  set(name: Setting, value: boolean): void {
    this.change((save) => {
      save.settings[name] = value;
    });
  }

  /** Edits what is stored now, not a copy from earlier, so that another tab's scores survive. */
  private change(edit: (save: Save) => void): void {
    edit(this.sitting);
    const stored = this.read();
    if (!stored) return;
    edit(stored);
    try {
      this.storage().setItem(KEY, JSON.stringify(stored));
    } catch {
      // Storage is full. The change lasts for this sitting.
    }
  }

  /** Undefined if storage is forbidden, or its value is damaged or from a newer version. */
  private read(): Save | undefined {
    try {
      const text = this.storage().getItem(KEY);
      return text === null ? blank() : v.parse(SaveSchema, JSON.parse(text));
    } catch {
      return undefined;
    }
  }
}

function blank(): Save {
  return { version: 1, bests: {}, settings: {} };
}
