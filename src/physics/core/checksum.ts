/** XXH32 with seed 0, after Yann Collet's specification. It takes whole stripes of 16 bytes, as a snapshot has no others. */

const PRIME_1 = 0x9e3779b1 | 0;
const PRIME_2 = 0x85ebca77 | 0;
const PRIME_3 = 0xc2b2ae3d | 0;

const rotate = (word: number, by: number): number => (word << by) | (word >>> (32 - by));
const mix = (sum: number, word: number): number =>
  Math.imul(rotate((sum + Math.imul(word, PRIME_2)) | 0, 13), PRIME_1);

export function xxh32(words: Int32Array): number {
  let a = (PRIME_1 + PRIME_2) | 0;
  let b = PRIME_2;
  let c = 0;
  let d = -PRIME_1 | 0;
  for (let at = 0; at < words.length; at += 4) {
    a = mix(a, words[at]);
    b = mix(b, words[at | 1]);
    c = mix(c, words[at | 2]);
    d = mix(d, words[at | 3]);
  }
  let hash = (rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18) + words.byteLength) | 0;
  hash = Math.imul(hash ^ (hash >>> 15), PRIME_2);
  hash = Math.imul(hash ^ (hash >>> 13), PRIME_3);
  return (hash ^ (hash >>> 16)) >>> 0;
}
