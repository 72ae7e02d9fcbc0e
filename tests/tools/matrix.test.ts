import { expect, inject, test } from 'vitest';
import { matrix } from '../matrix.ts';

test('the whole matrix runs exactly when the command asks for it', () => {
  expect(inject('mode')).toBeTypeOf('string');
  expect(matrix('short', 'whole')).toBe(inject('mode') === 'full' ? 'whole' : 'short');
});
