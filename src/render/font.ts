/** Sets a 2D pen's font from one as users write it, whose size may be left out. */

export type Pen = OffscreenCanvasRenderingContext2D;

const TEXT_FONT = 'system-ui, sans-serif';
/** Some systems' own fonts have plain outlines of emoji, which would win over the coloured ones. */
const EMOJI_FONT = `"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", ${TEXT_FONT}`;
const ONLY_EMOJI = /^\p{Emoji_Presentation}+$/u;
/** What comes before a CSS font's size, and then the size, if there is one. */
const FONT_SIZE = /^\s*((?:(?:italic|oblique|bold|normal|small-caps|\d+)\s+)*)(?:[\d.]+[a-z%]\S*\s+)?/i;
const UNSET_FONT = '1px no-font';

/** Whether `text` needs a web font that hasn't loaded. */
function awaitsFont(font: string, text: string): boolean {
  // A worker has its fonts where a page has its document.
  const { fonts } = (globalThis.document ?? globalThis) as Partial<Document>;
  if (fonts?.check(font, text) !== false) return false;
  // Before Chrome 120, `check` also fails for a font that is installed or unknown, which is never in the set.
  const isNamed = ({ family }: FontFace): boolean =>
    font.toLowerCase().includes(family.replace(/^["']|["']$/g, '').toLowerCase());
  return [...fonts].some((face) => face.status !== 'loaded' && isNamed(face));
}

/** Returns the font, with a size of `pixels`. `label` names the text's options in errors. */
export function setFont(
  pen: Pen,
  text: string,
  font: string | undefined,
  pixels: number,
  label: string,
): string {
  if (typeof text !== 'string') throw new TypeError(`${label}.text must be a string, got ${text}`);
  font ??= ONLY_EMOJI.test(text) ? EMOJI_FONT : TEXT_FONT;
  const sized = `${font}`.replace(FONT_SIZE, `$1 ${pixels}px `);
  // A pen ignores a font that it can't read.
  pen.font = UNSET_FONT;
  const unset = pen.font;
  pen.font = sized;
  if (pen.font === unset) throw new RangeError(`${label}.font must be a CSS font, got ${font}`);
  if (awaitsFont(sized, text)) {
    throw new Error(`${label}.font hasn't loaded. Await fonts.load(${JSON.stringify(sized.trim())}) first`);
  }
  return sized;
}
