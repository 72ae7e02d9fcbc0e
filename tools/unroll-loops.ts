/**
 * Writes out the body of each `for` loop that follows a `// @unroll` line several times. V8 checks every typed array
 * afresh in each turn of a JavaScript loop, which is a third of a short one's instructions, but only once within a turn.
 * The loop's test still runs between the copies, so its meaning is the same.
 *
 * An inner loop or a call makes V8 check again. So a rare path that has one should end with `continue`, which skips
 * the remaining copies.
 */

import { type ESTree, parseSync, Visitor } from 'vite';

export const UNROLL = '// @unroll';
const COPIES = 4;

export function unrollLoops(source: string, path: string): string {
  const loops: ESTree.ForStatement[] = [];
  const isMarked = ({ start }: ESTree.Span): boolean => source.slice(0, start).trimEnd().endsWith(UNROLL);
  new Visitor({ ForStatement: (loop) => isMarked(loop) && loops.push(loop) }).visit(
    parseSync(path, source).program,
  );
  if (loops.length !== source.split(UNROLL).length - 1)
    throw new Error(`${path}: ${UNROLL} must precede a for loop.`);
  if (loops.some(({ start }, k) => k > 0 && start < loops[k - 1].end)) {
    throw new Error(`${path}: a loop with ${UNROLL} can't be within another.`);
  }

  const text = (node: ESTree.Span | null): string => (node ? source.slice(node.start, node.end) : '');
  return loops.reduceRight((result, { test, update, body }) => {
    const between = `\n${text(update)};\nif (!(${text(test) || true})) break;\n`;
    const copies = Array(COPIES).fill(text(body)).join(between);
    return `${result.slice(0, body.start)}{${copies}}${result.slice(body.end)}`;
  }, source);
}
