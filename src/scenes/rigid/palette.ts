/** The styles of a file's rigid bodies, or of its links. Equal looks share one, so that a file may have many entries. */
import type { Link, Rigid } from './format.ts';

const TWINE = '#d9b382';

type Look = Rigid['looks'][number] & Partial<Pick<Link, 'strainColor' | 'width'>>;

export interface Palette {
  styles: Look[];
  /** For each entry, the style of each of its looks. */
  indices: number[][];
}

function looksOf(entry: Rigid | Link): Look[] {
  if ('looks' in entry) return entry.looks;
  return [{ color: entry.color ?? TWINE, strainColor: entry.strainColor, width: entry.width }];
}

export function paletteOf(entries: readonly (Rigid | Link)[] = []): Palette {
  const styles: Look[] = [];
  const known = new Map<string, number>();
  const indexOf = (look: Look): number => {
    const key = JSON.stringify(look);
    const index = known.get(key) ?? styles.push(look) - 1;
    known.set(key, index);
    return index;
  };
  return { styles, indices: entries.map((entry) => looksOf(entry).map(indexOf)) };
}
