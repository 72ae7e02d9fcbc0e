import { expect, test } from 'vitest';
import { unrollLoops } from '../../tools/unroll-loops.ts';

const compile = (source) => new Function('n', `const seen = [];\n${source}\nreturn seen;`);

test.each([
  'for (let i = 0; i < n; i++) seen.push(i);',
  'for (let i = 0, j = n; i < j; i++, j--) { const sum = i + 2 * j; seen.push(sum); }',
  'for (let i = 0; i < n; i++) { if (i % 3 === 1) continue; if (i === 9) break; seen.push(i); }',
  'for (let i = 0; i < n; ) { if (seen.push(i) % 3 === 0) continue; i++; }',
  'for (let i = 0; ; i++) { if (i >= n) break; seen.push(i); }',
  'for (let i = 0; i < n; i++) for (let j = 0; j < i; j++) seen.push(i * j);',
])('an unrolled loop does what it did: %s', (loop) => {
  const source = `seen.push('½');\n// @unroll\n${loop}\n// @unroll\n${loop}`;
  const unrolled = unrollLoops(source, 'loop.ts');
  expect(unrolled.match(/seen\.push/g)).toHaveLength(1 + 2 * 4);
  for (let n = 0; n < 13; n++) expect(compile(unrolled)(n)).toEqual(compile(source)(n));
});

test.each([
  ['// @unroll\nwhile (n--) {}', 'must precede a for loop'],
  ['// @unroll\nfor (const each of n) {}', 'must precede a for loop'],
  ['// @unroll\nfor (;;) {\n// @unroll\nfor (;;) {}\n}', "can't be within another"],
])('a misplaced mark fails the build: %s', (source, message) => {
  expect(() => unrollLoops(source, 'loop.ts')).toThrow(message);
});
