/** The colours of Shells, and the styles that bodies' looks index. */
import bolt from '../../../shaders/games/shells/bolt.glsl?raw';
import { type Color, mixColors, type Style } from '../../index.ts';
import { SHADES } from './kinds.ts';

export const NIGHT = 0x0b1020;
const GREEN_SHELL = 0x3ddc84;
export const RED_SHELL = 0xff5470;
export const SKY_BLUE = 0x4cc9f0;
export const VIOLET = 0xb388ff;
export const CREAM = 0xfff4d8;

/** A chain goes round these, from gold. */
const WHEEL = [0xffd23f, 0xff9a3c, 0xff5c8a, 0xe05cff, 0x8f7bff, 0x4c9df0, 0x3fe8e0, 0xb6f24a];

export const SHADE_COLORS: readonly Color[] = Array.from({ length: SHADES }, (_, shade) => {
  const place = (shade * WHEEL.length) / SHADES;
  const from = Math.floor(place);
  return mixColors(WHEEL[from], WHEEL[(from + 1) % WHEEL.length], place - from);
});

/** In the order of `STYLE`. Halos cost five times the pixels, so a flood does without. */
export function bodyStyles(glow: number, starScale: number): Style[] {
  return [
    { shape: 'disc', color: NIGHT, scale: 0 },
    { shape: 'shell', color: GREEN_SHELL },
    { shape: 'shell', color: RED_SHELL, param: 1 },
    { shape: { name: 'bolt', glsl: bolt, reach: 4 }, color: SKY_BLUE, glow },
    ...SHADE_COLORS.map((color): Style => ({ shape: 'star', color, spin: 9, glow, scale: starScale })),
  ];
}

export const PLAY_STYLES = bodyStyles(0.8, 1.15);
/** A flood's stars are thin, to slow its front, and are drawn nearly as large as its shells. */
export const FLOOD_STYLES = bodyStyles(0, 2.8);
