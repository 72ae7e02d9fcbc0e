import type { Plugin } from 'vite';

export function inlinePhysics(): Plugin {
  return { name: 'inline-physics' };
}
